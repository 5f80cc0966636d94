"""Hexes as SVG."""

from collections.abc import Collection, Iterable
from math import cos, pi, sin

from starhall.engine.hexes import Axial

RADIUS = 32
Point = tuple[float, float]

# Corner n and the next bound the side that faces neighbour n.
_CORNERS = [(RADIUS * cos((n - 2) * pi / 3), RADIUS * sin((n - 2) * pi / 3)) for n in range(6)]


def centre(place: Axial) -> Point:
    x, y = place.centre(RADIUS)
    return round(x, 1), round(y, 1)


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in points)


def _corner(place: Axial, number: int) -> Point:
    (x, y), (dx, dy) = place.centre(RADIUS), _CORNERS[number % 6]
    return round(x + dx, 1) + 0, round(y + dy, 1) + 0


def grid(places: Collection[Axial]) -> str:
    """Every side once."""
    sides = []
    for place in places:
        sides.append(line(_corner(place, number) for number in range(4)))
        for number, near in list(enumerate(place.neighbours()))[3:]:
            if near not in places:
                sides.append(line((_corner(place, number), _corner(place, number + 1))))
    return "".join(sides)


def outline(places: Collection[Axial]) -> str:
    """The closed borders of a region, its holes included."""
    onward = {
        _corner(place, number): _corner(place, number + 1)
        for place in sorted(places)
        for number, near in enumerate(place.neighbours())
        if near not in places
    }
    loops = []
    while onward:
        loop = [next(iter(onward))]
        while loop[-1] in onward:
            loop.append(onward.pop(loop[-1]))
        loops.append(line(loop) + "Z")
    return "".join(loops)


def box(places: Iterable[Axial]) -> tuple[float, float, float, float]:
    """Left, top, width and height, with a margin."""
    xs, ys = zip(*map(centre, places), strict=True)
    margin = 1.6 * RADIUS
    return min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin
