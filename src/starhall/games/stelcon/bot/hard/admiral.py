"""`hard`'s turn, from the dock moves to the draw. Small questions are answered as `normal` answers them."""

from collections.abc import Iterator

from starhall.engine import Action
from starhall.games.stelcon.bot import answers, playing
from starhall.games.stelcon.bot.cards import Appraiser
from starhall.games.stelcon.bot.dock import dock_move, legal, salvage
from starhall.games.stelcon.bot.hard import orders
from starhall.games.stelcon.bot.hard.appraisal import Connoisseur
from starhall.games.stelcon.bot.hard.fortunes import Fortunes
from starhall.games.stelcon.bot.hard.fronts import Theatre
from starhall.games.stelcon.bot.hard.judgement import Judge
from starhall.games.stelcon.bot.hard.plans import Means, Plan
from starhall.games.stelcon.bot.hard.search import Search
from starhall.games.stelcon.bot.hard.weights import Weights
from starhall.games.stelcon.bot.moving import Line, Navigator
from starhall.games.stelcon.bot.player import Player
from starhall.games.stelcon.bot.temperament import NORMAL
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Played
from starhall.games.stelcon.view import View

TRIALS = 700  # The plans that it judges for one decision.
REPLANS = 3  # The most times that it plans one turn's building.


def _awaits_battles(s: Situation, played: Played) -> bool:
    """A card for a sector waits until it is known what the battles won, unless it gives slots to build in."""
    mode = s.mode(played)
    return mode.verb == "to_sector" and not mode.effects.slots


def _awaits_building(s: Situation, played: Played) -> bool:
    return playing.fitting(s, played) or _awaits_battles(s, played)


class Admiral(Player):
    def __init__(self, weights: Weights, seed: int | None) -> None:
        super().__init__(NORMAL, seed)
        self.weights, self.navigator = weights, Navigator(self._moves)
        self._ground: object = None
        self._plan: Plan | None = None
        self._turn: object = None
        self._orders: list[Action] = []
        self._replans = 0

    def appraiser(self, view: View) -> Connoisseur:
        return Connoisseur(view, self.weights)

    def discard(self, judge: Appraiser) -> Action | None:
        assert isinstance(judge, Connoisseur)
        return judge.discard()

    def _planned(self, view: View, s: Situation) -> tuple[Means, Plan]:
        """Within a turn it mends its last plan, for as long as the map is the same."""
        ground, means = (view.me, s.turn.number, s.galaxy.sectors, s.galaxy.lanes), Means(s, view.me)
        search = Search(Judge(Theatre(view, s, self.weights, Fortunes(view)), means), TRIALS)
        earlier = self._plan if ground == self._ground else None
        self._ground, self._plan = ground, search.best(earlier)
        return means, self._plan

    def star_dock(self, judge: Appraiser) -> Action | None:
        return (
            self._dock_move(judge.view)
            or playing.own_time(judge, waits=_awaits_building)
            or self._next_build(judge.view)
            or answers.collect_crew(judge)
            or playing.own_time(judge, waits=_awaits_battles)
        )

    def _dock_move(self, view: View) -> Action | None:
        budget = view.table.turn.budgets[view.me]
        if not (budget.must_move or budget.may_move) or self._turn == (view.me, view.table.turn.number):
            return dock_move(view) if budget.must_move else None
        if raised := salvage(view):
            return raised
        moves = orders.dock_orders(*self._planned(view, view.table))
        return next((it for it in moves if legal(view, it)), None) or (dock_move(view) if budget.must_move else None)

    def _next_build(self, view: View) -> Action | None:
        """It plans again only if a card has spoilt its orders, or left it short of fuel."""
        if (turn := (view.me, view.table.turn.number)) != self._turn:
            self._turn, self._replans = turn, 0
        elif legal(view, self._orders[0] if self._orders else None):
            return self._orders.pop(0) if self._orders else None
        self._orders = []
        if self._replans < REPLANS:
            self._replans += 1
            means, plan = self._planned(view, view.table)
            self._orders = [*orders.ship_orders(means, plan), *orders.mod_orders(means, plan)]
        while self._orders and not legal(view, self._orders[0]):
            self._orders.pop(0)
        return self._orders.pop(0) if self._orders else None

    def _moves(self, view: View) -> Iterator[Line]:
        return orders.move_orders(*self._planned(view, view.situation))
