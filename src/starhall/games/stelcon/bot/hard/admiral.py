"""`hard`'s turn, from the dock moves to the draw. Small questions are answered as `normal` answers them."""

from collections.abc import Iterator
from functools import partial

from starhall import engine
from starhall.engine import Action
from starhall.games.stelcon.bot import answers, playing
from starhall.games.stelcon.bot.cards import Appraiser
from starhall.games.stelcon.bot.dock import dock_move, legal, salvage
from starhall.games.stelcon.bot.hard import orders, schemes
from starhall.games.stelcon.bot.hard.appraisal import Connoisseur
from starhall.games.stelcon.bot.hard.staff import Staff
from starhall.games.stelcon.bot.hard.weights import Weights
from starhall.games.stelcon.bot.moving import Line, Navigator
from starhall.games.stelcon.bot.player import Player
from starhall.games.stelcon.bot.temperament import NORMAL
from starhall.games.stelcon.rules.setup import unchosen
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Played
from starhall.games.stelcon.view import View

REPLANS = 4  # The most times that it plans one turn's building.
AT_ONCE = ("flare", "launch", "peek", "open_centre", "restore")  # The verbs that cannot spoil a plan.
AIMED = ("to_sector", "raze", "sabotage")  # They wait until it is known what the battles won.


def _waits(s: Situation, played: Played) -> bool:
    mode = s.mode(played)
    return mode.verb not in AT_ONCE and not mode.effects.slots


def _aimed(s: Situation, played: Played) -> bool:
    return s.mode(played).verb in (*AIMED, "chart")


class Admiral(Player):
    def __init__(self, weights: Weights, seed: int | None) -> None:
        super().__init__(NORMAL, seed)
        self.weights, self.staff, self.navigator = weights, Staff(weights), Navigator(self._moves)
        self._turn: object = None
        self._orders: list[Action] = []
        self._armed, self._replans = False, 0

    def choose(self, view: engine.View) -> Action:
        assert isinstance(view, View)
        self.staff.watch.note(view)
        return super().choose(view)

    def appraiser(self, view: View) -> Connoisseur:
        return Connoisseur(view, self.weights)

    def race(self, view: View) -> str:
        """Between two, the first move is worth more than any ability. After that it likes firepower, and then cards."""
        duel, races = len(view.seats) == 2, unchosen(view.table)

        def merit(race: str) -> tuple[bool, bool, int, bool]:
            traits = view.components.races[race].traits
            return duel and traits.first, bool(traits.tie_die), traits.hand, traits.first

        return max(self.random.sample(races, len(races)), key=merit)

    def peeked(self, judge: Appraiser) -> Action:
        return self.appraiser(judge.view).peeked()

    def star_dock(self, judge: Appraiser) -> Action | None:
        view = judge.view
        if (turn := (view.me, view.table.turn.number)) != self._turn:
            opening = (
                self._dock_move(view)
                or playing.own_time(judge, waits=_waits)
                or schemes.best_lane(judge, partial(self.staff.glance, view))
            )
            if opening:
                return opening
            self._turn, self._armed, self._replans = turn, False, 0
            self._orders = list(orders.ship_orders(*self.staff.plan(view, view.table)))
        return self._next_build(judge) or answers.collect_crew(judge) or playing.own_time(judge, waits=_waits)

    def _dock_move(self, view: View) -> Action | None:
        budget = view.table.turn.budgets[view.me]
        if not (budget.must_move or budget.may_move):
            return None
        if raised := salvage(view):
            return raised
        moves = orders.dock_orders(*self.staff.plan(view, view.table))
        return next((it for it in moves if legal(view, it)), None) or (dock_move(view) if budget.must_move else None)

    def _next_build(self, judge: Appraiser) -> Action | None:
        """Ships, then their cards, and then MODs. It plans again if a card has spoilt its orders, or left it short."""
        view = judge.view
        if not self._orders and not self._armed:
            if fitting := schemes.best_aim(judge, playing.FITTINGS, partial(self.staff.refitted, view)):
                return fitting
        elif legal(view, self._orders[0] if self._orders else None):
            return self._orders.pop(0) if self._orders else None
        self._orders, self._armed = [], True
        if self._replans < REPLANS:
            self._replans += 1
            means, plan = self.staff.plan(view, view.table)
            self._orders = [*orders.ship_orders(means, plan), *orders.mod_orders(means, plan)]
        while self._orders and not legal(view, self._orders[0]):
            self._orders.pop(0)
        return self._orders.pop(0) if self._orders else None

    def _moves(self, view: View) -> Iterator[Line]:
        return orders.move_orders(*self.staff.plan(view, view.situation))

    def after_battles(self, judge: Appraiser) -> Action | None:
        view = judge.view
        if judge.s.attacks:  # They are a teammate's to order, and may yet need its cards.
            return None
        return (
            playing.own_time(judge, waits=_aimed)
            or schemes.best_aim(judge, AIMED, partial(self.staff.standing, view))
            or self.appraiser(view).discard()
        )
