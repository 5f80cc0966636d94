"""A plan of moves as the page lists it: in legs, each of which can be removed."""

from collections.abc import Sequence
from typing import NamedTuple

from starhall.engine import Refusal, Rewrite
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.screen.moves import own_pieces
from starhall.games.stelcon.view import View


class Leg(NamedTuple):
    """Lines that follow each other in the plan, and make the same jump."""

    origin: Location
    to: Location
    pieces: tuple[str, ...]
    indexes: tuple[int, ...]
    struck: Refusal | None


def legs(view: View) -> list[Leg]:
    if view.draft is None:
        return []
    places = {it.id: it.at for group in (view.galaxy.ships, view.galaxy.craft) for it in group.values()}
    found: list[Leg] = []
    for index, line in enumerate(view.draft.lines):
        struck = view.draft.struck.get(index)
        pieces = tuple(piece for piece in line.pieces if piece in places)  # A program may write any line.
        to = line.to if line.to in view.table.layout.locations else ""
        leg = Leg(places[pieces[0]] if pieces else "", to, pieces, (index,), struck)
        if found and found[-1][:2] == leg[:2] and not struck and not found[-1].struck:
            earlier = found.pop()
            leg = leg._replace(pieces=earlier.pieces + leg.pieces, indexes=earlier.indexes + leg.indexes)
        found.append(leg)
        places |= {} if struck else dict.fromkeys(pieces, to)
    return found


def concern_reader(view: View, plan: Sequence[Leg]) -> bool:
    """Whether any of the reader's own pieces move in it, and not only a teammate's."""
    return not own_pieces(view).isdisjoint(piece for leg in plan for piece in leg.pieces)


def without(view: View, leg: Leg) -> Rewrite:
    """Later lines of the same pieces go too, since they would start from the wrong place."""
    assert view.draft is not None
    gone, kept = set(leg.pieces), []
    for index, line in enumerate(view.draft.lines):
        if index in leg.indexes or (index > leg.indexes[0] and not leg.struck and gone.intersection(line.pieces)):
            gone.update(line.pieces)
        else:
            kept.append(line)
    return Rewrite(tuple(kept))
