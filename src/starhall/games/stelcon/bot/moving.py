"""Step 2: this seat's lines of its side's plan."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from starhall.engine import Action, Commit, Rewrite, Seat
from starhall.engine.drafts import redraft
from starhall.games.stelcon.bot.deployment import deploy
from starhall.games.stelcon.bot.forces import Unit, units_of
from starhall.games.stelcon.bot.outlook import Outlook
from starhall.games.stelcon.bot.temperament import Temperament
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.berths import MOVES
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.rules.movement import Movement
from starhall.games.stelcon.view import View

Line = Hop | Fly


class Navigator:
    """It writes its lines once a turn, and then accepts whatever sound plan its teammate makes of them."""

    def __init__(self, plan: Callable[[View], Iterable[Line]]) -> None:
        self.plan = plan
        self._wrote: dict[Seat, tuple[int, str | None]] = {}  # The latest turn, and the decision.

    def choose(self, view: View) -> Action:
        assert view.draft is not None
        question, lines = view.asked(Movement), view.draft.lines
        theirs = tuple(line for line in lines if not _own(view, line))
        if question.fault(view):
            return Rewrite(theirs) if theirs != lines and _sound(view, theirs) else question.default(view)
        turn, (then, decision) = view.galaxy.turn.number, self._wrote.get(view.me, (None, None))
        # If the same decision comes again, the lines were never entered.
        if (then == turn and decision != view.decision_id) or theirs != lines:
            return Commit()
        mine = list(self.plan(view))
        for attempt in (mine, [line for line in mine if isinstance(line, Hop)]):
            if attempt and _sound(view, (*lines, *attempt)):
                self._wrote[view.me] = (turn, view.decision_id)
                return Rewrite((*lines, *attempt))
        return Commit()


def _own(view: View, line: Line) -> bool:
    piece = view.galaxy.ships.get(line.pieces[0]) or view.galaxy.craft.get(line.pieces[0])
    return piece is not None and piece.seat == view.me


def _sound(view: View, lines: Sequence[Line]) -> bool:
    return not view.asked(Movement).fault(replace(view, draft=redraft(view, lines)))


def plan(view: View, temperament: Temperament) -> Iterator[Line]:
    outlook = Outlook(view, temperament)
    units = units_of(outlook.s, view.me)
    places = deploy(outlook, units).places
    for unit, to in zip(units, places, strict=True):
        for step in outlook.routes(unit.at)[to]:
            yield Hop(unit.id, step, dict.fromkeys(unit.riders, 1)) if unit.type == "ship" else Fly(unit.id, step)
    yield from _scouts(outlook, [unit for unit, to in zip(units, places, strict=True) if to == unit.at], places)


def _scouts(outlook: Outlook, idle: Sequence[Unit], entered: Sequence[Location]) -> Iterator[Fly]:
    """A squad that stays behind loses nothing by looking next door: it is back before the turn ends."""
    s, seen = outlook.s, {*entered, *outlook.view.scouted, *(ally.at for ally in outlook.allies)}
    for unit in idle:
        for squad in unit.riders if unit.type == "ship" else () if unit.type == "fighter" else (unit.id,):
            unknown = [to for to in s.adjacent[unit.at] if s.can_be_scouted(to) and to not in seen]
            if unknown and unit.at in outlook.ground and MOVES - s.galaxy.craft[squad].moved > 1:
                seen.add(unknown[0])
                yield Fly(squad, unknown[0])
