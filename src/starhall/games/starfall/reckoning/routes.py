"""How far apart two hexes are, by normal space or by known Starfall Points."""

from collections.abc import Mapping
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from starhall.games.starfall.mapboard import Hex, Quadrant, distance, hexes_of, neighbours, quadrant_of

DETOUR = 0.5  # A fall may come out anywhere, so it must save at least this many hexes.


class Way(NamedTuple):
    length: float  # In hexes, on average.
    point: Hex | None  # The first to fall through.


@cache
def from_exit(focus: Quadrant, to: Hex) -> float:
    return fmean(distance(hex, to) for hex in hexes_of(focus)) + DETOUR


class Routes:
    def __init__(self, foci: Mapping[Hex, Quadrant]) -> None:
        self.foci = tuple(sorted((point, focus) for point, focus in foci.items() if quadrant_of(point) != focus))

    def way(self, origin: Hex, to: Hex) -> Way:
        length, first = float(distance(origin, to)), None
        for focus, (before, point) in _exits(self.foci, origin).items():
            if before < length and (total := before + from_exit(focus, to)) < length:
                length, first = total, point
        return Way(length, first)

    def length(self, origin: Hex, to: Hex) -> float:
        return self.way(origin, to).length


@lru_cache(maxsize=2048)
def _exits(foci: tuple[tuple[Hex, Quadrant], ...], origin: Hex) -> Mapping[Quadrant, Way]:
    """The shortest way to a fall into each quadrant, by Dijkstra's method."""
    exits: dict[Quadrant, Way] = {}
    waiting = {(point, focus): Way(distance(origin, point), point) for point, focus in foci}
    while waiting:
        _, reached = nearest = min(waiting, key=waiting.__getitem__)
        exits[reached] = way = waiting[nearest]
        waiting = {
            (point, focus): min(known, Way(way.length + from_exit(reached, point), way.point))
            for (point, focus), known in waiting.items()
            if focus != reached
        }
    return exits


@lru_cache(maxsize=512)
def paths_within(origin: Hex, allowed: frozenset[Hex]) -> Mapping[Hex, tuple[Hex, ...]]:
    """A shortest path to each hex that can be reached through those alone."""
    paths: dict[Hex, tuple[Hex, ...]] = {origin: ()}
    queue = [origin]
    for hex in queue:
        for near in neighbours(hex):
            if near in allowed and near not in paths:
                paths[near] = (*paths[hex], near)
                queue.append(near)
    return paths
