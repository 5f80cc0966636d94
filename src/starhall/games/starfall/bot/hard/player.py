"""Answers the questions of a turn from one plan, and leaves the rest to `normal`."""

from collections.abc import Iterator

from starhall import engine
from starhall.engine import Action
from starhall.games.starfall.bot import helm, moving, temperament
from starhall.games.starfall.bot.hard import budget, campaign, tactics
from starhall.games.starfall.bot.hard.council import Council
from starhall.games.starfall.bot.hard.labour import INFINITY, PI
from starhall.games.starfall.bot.hard.plan import Plan
from starhall.games.starfall.bot.hard.prospecting import Prospecting
from starhall.games.starfall.bot.hard.sites import MILITIA
from starhall.games.starfall.bot.hard.weights import Weights
from starhall.games.starfall.bot.odds import WARSHIPS
from starhall.games.starfall.bot.player import Player
from starhall.games.starfall.bot.staff import Errand, Party
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.rules.discovery import Probe
from starhall.games.starfall.rules.movement import Emerged, EndMovement, GoOn, Halt, Movement
from starhall.games.starfall.rules.operations import Operations
from starhall.games.starfall.view import View


class Hard(Player):
    def __init__(self, weights: Weights, seed: int | None) -> None:
        super().__init__(temperament.normal(seed))
        self.weights = weights
        self._plan: tuple[object, Plan] | None = None
        self._uses: tuple[object, dict[Hex, float]] = None, {}

    def choose(self, view: engine.View) -> Action:
        assert isinstance(view, View)
        if view.decision is not None and view.scenario.searching:  # With nothing to find, there is nothing to plan.
            council = Council(view, self.temperament, self.weights)
            match view.question:
                case Building():
                    return next(self._build(council), view.decision.default)
                case Movement():
                    return next(self._move(council))
                case Emerged():
                    return self._go_on(council)
                case Operations():
                    return next(tactics.operations(council, self.plan(council)))
        return super().choose(view)

    def plan(self, council: Council) -> Plan:
        """One serves a whole turn. Every order drawn from it is checked against the view, in case it is stale."""
        view = council.view
        stamp = view.seat, view.turn, view.order, view.me.home
        if self._plan is None or self._plan[0] != stamp:
            self._plan, self._uses = (stamp, Plan(council)), (None, {})
        return self._plan[1]

    def _prospecting(self, council: Council) -> Prospecting:
        plan, features = self.plan(council), council.view.features
        if self._uses[0] != features:
            self._uses = features, {}
        return Prospecting(council, plan, self._uses[1])

    def _build(self, council: Council) -> Iterator[Action]:
        yield from budget.defenses(council)
        yield from budget.orders(council, self.plan(council))

    def _jobs(self, council: Council) -> moving.Jobs:
        plan = self.plan(council)
        return (
            ([PI], lambda _: plan.errands(council, PI)),
            ([MILITIA], lambda _: campaign.militia_errands(council, plan)),
            (WARSHIPS, lambda _: campaign.errands(council, plan)),
            ([INFINITY], lambda _: plan.errands(council, INFINITY)),
        )

    def _move(self, council: Council) -> Iterator[Action]:
        yield from moving.tidy(council)
        yield from moving.dispatch(council, self._jobs(council))
        prospecting = self._prospecting(council)
        yield from moving.explore(council, prospecting)
        yield from map(Probe, prospecting.probes())
        yield EndMovement(probes=False)

    def _go_on(self, council: Council) -> Action:
        view, plan = council.view, self.plan(council)
        emerged = view.asked(Emerged)
        rest, here = emerged.course(view), view.me.fleets[emerged.fleet].hex
        if set(emerged.ships) == {"explorer"}:
            path = moving.explorer_path(council, self._prospecting(council), rest)
        elif set(emerged.ships) == {INFINITY}:
            party = Party(emerged.fleet, here, emerged.ships, False)
            goal = plan.goal_beyond(council, emerged.through[0], party)
            path = helm.path_for(council, Errand(party, goal), rest) if goal else ()
        else:
            return moving.go_on(council, self._jobs(council))
        return GoOn(path) if path else Halt()
