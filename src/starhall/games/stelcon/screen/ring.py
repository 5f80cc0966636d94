"""Where things lie on the map: the boards in a ring, with the reader's own at the bottom."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import cos, dist, hypot, radians, sin
from typing import NamedTuple

from starhall.games.stelcon.layout import Layout, Link, Location, board_of
from starhall.games.stelcon.view import View

Point = tuple[float, float]

RADIUS = 52  # Of a sector's disc.
MARGIN = 84
HEAD, FOOT = 16, 30  # More room: above for an attack's odds, and below for names and tucked cards.
# By the number of boards: how far out T, C, the flanks and H lie, how far aside the flanks, and the ring's turn.
SHAPES = {
    3: (98, 252, 236, 400, 165, 0),
    4: (122, 288, 290, 450, 162, 45),
    5: (138, 305, 328, 468, 142, 0),
    6: (160, 328, 394, 518, 127, 30),
}
BENDS = (0.0, 0.12, -0.12, 0.24, -0.24, 0.38, -0.38, 0.55, -0.55)


class Curve(NamedTuple):
    path: str
    ports: tuple[Point, Point]  # Where it leaves each disc.


class Ring:
    def __init__(self, layout: Layout, bottom: int) -> None:
        self.layout, self.bottom = layout, bottom
        top, centre, flank, home, aside, self.turn = SHAPES[layout.boards]
        self.offsets = {"H": (home, 0), "L": (flank, aside), "R": (flank, -aside), "T": (top, 0), "C": (centre, 0)}
        self.points: Mapping[Location, Point] = {
            at: self.on_board(board_of(at), *self.offsets[at[0]]) for at in layout.locations
        }
        self.bridge = lru_cache(maxsize=512)(self._bridge)

    def on_board(self, board: int, out: float, leftward: float) -> Point:
        angle = radians(90 + self.turn + 360 * (board - self.bottom) / self.layout.boards)
        return round(out * cos(angle) - leftward * sin(angle)), round(out * sin(angle) + leftward * cos(angle))

    @property
    def box(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.points.values(), strict=True)
        width, height = max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN
        return min(xs) - MARGIN, min(ys) - MARGIN - HEAD, width, height + HEAD + FOOT

    def outline(self, board: int) -> str:
        corners = [self.points[at] for place in "HLTR" if (at := f"{place}{board}") in self.points]
        return "M" + "L".join(f"{x} {y}" for x, y in corners) + ("Z" if corners[1:] else "h0")

    def line(self, a: Location, b: Location) -> Curve:
        return self._curve(a, b, 0)

    def bridges(self, links: Sequence[Link]) -> Iterator[tuple[Link, Curve]]:
        pairs = [sorted((link.a, link.b)) for link in links]
        for index, (link, pair) in enumerate(zip(links, pairs, strict=True)):
            yield link, self.bridge(link, pairs[:index].count(pair))

    def _bridge(self, link: Link, earlier: int = 0) -> Curve:
        """It bends as little as it can while keeping clear of other sectors, and of `earlier` links of the two."""
        a, b = sorted((link.a, link.b))
        others = [point for at, point in self.points.items() if at not in (a, b)]
        printed = any({a, b} == {it.a, it.b} for it in self.layout.links)

        def clearance(bend: float) -> float:
            samples = self._samples(a, b, bend)
            return min(RADIUS + 22, *(dist(sample, other) for sample in samples for other in others))

        bends = sorted(BENDS[3:] if printed else BENDS, key=clearance, reverse=True)
        return self._curve(link.a, link.b, bends[earlier % len(bends)] * (1 if link.a == a else -1))

    def _control(self, a: Location, b: Location, bend: float) -> Point:
        (ax, ay), (bx, by) = self.points[a], self.points[b]
        return (ax + bx) / 2 - (by - ay) * bend, (ay + by) / 2 + (bx - ax) * bend

    def _samples(self, a: Location, b: Location, bend: float) -> Sequence[Point]:
        corners = self.points[a], self._control(a, b, bend), self.points[b]
        weights = (((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in (step / 24 for step in range(25)))
        return [(_mix(corners, weight, 0), _mix(corners, weight, 1)) for weight in weights]

    def _curve(self, a: Location, b: Location, bend: float) -> Curve:
        control = self._control(a, b, bend)
        start, end = (_towards(self.points[at], control, RADIUS + 7) for at in (a, b))
        return Curve(f"M{start[0]} {start[1]}Q{control[0]:.0f} {control[1]:.0f} {end[0]} {end[1]}", (start, end))


def _mix(corners: Sequence[Point], weights: Sequence[float], axis: int) -> float:
    return sum(corner[axis] * weight for corner, weight in zip(corners, weights, strict=True))


def _towards(start: Point, goal: Point, length: float) -> Point:
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    return round(start[0] + dx * length / hypot(dx, dy)), round(start[1] + dy * length / hypot(dx, dy))


_ring = lru_cache(maxsize=32)(Ring)


def ring_of(view: View) -> Ring:
    return _ring(view.table.layout, board_of(view.table.home(view.seat)) if view.seat else 0)
