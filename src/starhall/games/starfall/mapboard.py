"""101: the mapboard. Its layout is reconstructed: 36 by 36 flat-topped hexes, with odd columns half a hex lower."""

from collections.abc import Iterable, Mapping
from functools import cache

from starhall.engine.hexes import Axial

Hex = str  # Four dice: Omicron, Lamda, Area and Zone, such as "5246".
Quadrant = str  # The first two.

D66 = tuple(f"{red}{white}" for red in range(1, 7) for white in range(1, 7))
QUADRANTS: tuple[Quadrant, ...] = D66


def quadrant_of(hex: Hex) -> Quadrant:
    return hex[:2]


@cache
def hexes_of(quadrant: Quadrant) -> tuple[Hex, ...]:
    return tuple(quadrant + zone for zone in D66)


def column_and_row(hex: Hex) -> tuple[int, int]:
    omicron, lamda, area, zone = (int(digit) - 1 for digit in hex)
    return 6 * omicron + 3 * (area % 2) + zone % 3, 6 * lamda + 2 * (area // 2) + zone // 3


HEXES = tuple(hex for quadrant in QUADRANTS for hex in hexes_of(quadrant))
AXIAL = {hex: Axial.from_offset(*column_and_row(hex)) for hex in HEXES}
_AT: Mapping[tuple[int, int], Hex] = {place: hex for hex, place in AXIAL.items()}
_PLACE = {hex: (place.q, place.r) for hex, place in AXIAL.items()}  # Plain tuples unpack faster.


def distance(one: Hex, other: Hex) -> int:
    (q, r), (to_q, to_r) = _PLACE[one], _PLACE[other]
    return (abs(q - to_q) + abs(r - to_r) + abs(q - to_q + r - to_r)) // 2


def nearest(origin: Hex, hexes: Iterable[Hex]) -> Hex:
    """The first of those that are equally near."""
    (q, r), least, found = _PLACE[origin], len(HEXES), origin
    for hex in hexes:
        to_q, to_r = _PLACE[hex]
        if (twice := abs(q - to_q) + abs(r - to_r) + abs(q - to_q + r - to_r)) < least:
            least, found = twice, hex
    return found


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    return tuple(near for near in around(hex, 1) if near != hex)


@cache
def around(hex: Hex, radius: int) -> Mapping[Hex, int]:
    """The distance to each hex within `radius`, this one included, in the order of their codes."""
    q, r = _PLACE[hex]
    near = {to: away for dq, dr, away in _offsets(radius) if (to := _AT.get((q + dq, r + dr)))}
    return {to: near[to] for to in sorted(near)}


@cache
def _offsets(radius: int) -> tuple[tuple[int, int, int], ...]:
    centre = Axial(0, 0)
    return tuple((*place, centre.distance(place)) for place in centre.within(radius))


def shortest_path(origin: Hex, to: Hex) -> tuple[Hex, ...]:
    """The hexes entered on one of the shortest ways."""
    path = [origin]
    while path[-1] != to:
        path.append(nearest(to, neighbours(path[-1])))
    return tuple(path[1:])
