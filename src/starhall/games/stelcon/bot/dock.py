"""Step 1: the dock moves, and then the turn's building."""

from collections.abc import Hashable

from starhall.engine import Action, IllegalAction
from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.outlook import Outlook
from starhall.games.stelcon.bot.spending import budget
from starhall.games.stelcon.bot.temperament import Temperament
from starhall.games.stelcon.bot.yard import Yard
from starhall.games.stelcon.rules import legality
from starhall.games.stelcon.rules.deeds import Done
from starhall.games.stelcon.rules.plays import Use
from starhall.games.stelcon.rules.star_dock import FEE, DockMove, dock_moves
from starhall.games.stelcon.view import View


def salvage(view: View) -> Use | None:
    """A skill that is used among the dock moves."""
    s, me = view.table, view.me
    for card in s.cards_of(me):
        for played in legality.every_aim(s, legality.uses(s, me, card, "dock")):
            return Use(card.id, played.mode, played.target)
    return None


def dock_move(view: View) -> Action | None:
    """Ships are repaired, the cheapest first, while there is fuel that nothing fixed needs."""
    s, me = view.table, view.me
    books = s.turn.budgets[me]
    if not books.must_move and not books.may_move:
        return None
    if raised := salvage(view):
        return raised
    spare = fuel.surplus(s, me)
    squads = sum(craft.type == "squad" for craft in s.craft_of(me))
    ready = sum(s.ship_class(me, hull).fuel for hull, at in s.galaxy.empires[me].docked.items() if at == "dry_dock")
    for hull in sorted((*books.must_move, *books.may_move), key=lambda hull: s.ship_class(me, hull).fuel):
        to = dock_moves(s, me, hull)[0]
        cost = s.ship_class(me, hull).fuel
        wanted = s.holds_home(me) and cost <= books.production and (ready < spare + squads or cost <= 2)
        if wanted and spare + (squads if to == "dry_dock" or not ready else 0) >= FEE:
            return DockMove(hull, to)
        if hull in books.must_move:
            return DockMove(hull, "salvage_yard")
    return None


class Quartermaster:
    """It plans a turn's spending once, and again only if things are not as the plan expects."""

    def __init__(self, temperament: Temperament) -> None:
        self.temperament = temperament
        self._turn: object = None
        self._plan: dict[Hashable, Action | None] = {}

    def next_build(self, view: View) -> Action | None:
        s, me = view.table, view.me
        yard = Yard(s, me)
        turn = (me, s.turn.number, s.galaxy.sectors)
        if turn != self._turn or yard.holdings not in self._plan or not legal(view, self._plan[yard.holdings]):
            self._turn, self._plan = turn, budget(Outlook(view, self.temperament), yard)
        return self._plan[yard.holdings]


def legal(view: View, action: Action | None) -> bool:
    """Holdings can look the same and yet differ, if another hand has played this seat."""
    assert view.decision is not None
    try:
        view.decision.check(action or Done())
    except IllegalAction:
        return False
    return True
