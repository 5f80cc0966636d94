"""101: the mapboard. Its layout is reconstructed: 36 by 36 flat-topped hexes, with odd columns half a hex lower."""

from collections.abc import Mapping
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
_AT = {place: hex for hex, place in AXIAL.items()}


def distance(one: Hex, other: Hex) -> int:
    return AXIAL[one].distance(AXIAL[other])


@cache
def neighbours(hex: Hex) -> tuple[Hex, ...]:
    return tuple(near for near in around(hex, 1) if near != hex)


@cache
def around(hex: Hex, radius: int) -> Mapping[Hex, int]:
    """The distance to each hex within `radius`, this one included, in the order of their codes."""
    centre = AXIAL[hex]
    return dict(sorted((_AT[place], centre.distance(place)) for place in centre.within(radius) if place in _AT))


def shortest_path(origin: Hex, to: Hex) -> tuple[Hex, ...]:
    """The hexes entered on one of the shortest ways."""
    path = [origin]
    while path[-1] != to:
        path.append(min(neighbours(path[-1]), key=lambda hex: distance(hex, to)))
    return tuple(path[1:])
