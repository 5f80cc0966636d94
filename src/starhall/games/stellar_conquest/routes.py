"""Shortest routes, by hexes or by turns, with some hexes taken off the map (SC-7). Pure geometry."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import starmap
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Board, Hex

TURN = 1000  # The cost of waiting for the next turn. A hex costs 1, so turns count first and hexes break ties.
UNREACHABLE = 10**9
NOTHING: frozenset[Hex] = frozenset()

Edges = Sequence[Sequence[tuple[int, int]]]
Tether = Callable[[Hex, Hex], bool]  # Whether a step from one hex to the other is allowed.


class Route(NamedTuple):
    cost: int
    hexes: tuple[Hex, ...]  # Those entered.


def after_step(board: Board, speed: int, spent: int, to: Hex) -> int | None:
    """The movement used once a ship has entered `to`, or None if it cannot this turn (3.3.4, SC-10)."""
    if to in board.clouds:
        return speed if spent == 0 else None
    return spent + 1 if spent < speed else None


def turns_from(board: Board, speed: int, start: Hex, spent: int, stops: frozenset[Hex]) -> dict[Hex, int]:
    """The fewest turns to every hex, this turn included, passing through none of `stops`."""
    turns = {start: 0}
    turn, setting_out = 1, [(start, spent)]
    while setting_out:
        for at, used in setting_out:  # It grows, breadth first, with all that this turn can reach.
            for near in board.neighbours[at]:
                if near not in turns and (after := after_step(board, speed, used, near)) is not None:
                    turns[near] = turn
                    if near not in stops:
                        setting_out.append((near, after))
        turn, setting_out = turn + 1, [(at, 0) for at, used in setting_out if used]
    return turns


class Metric:
    """One way of measuring routes: in turns at some speed or, with no speed, in hexes.

    A node is a hex together with the movement used so far this turn.
    """

    def __init__(self, board: Board, speed: int | None) -> None:
        self.board = board
        self.speed = speed
        self.width = 1 if speed is None else speed + 1
        edge = cache(lambda node, cost: (node, cost))  # Equal edges share one tuple, which saves megabytes.
        self.edges = [
            tuple(starmap(edge, self._moves(hex, spent))) for hex in board.hexes for spent in range(self.width)
        ]
        self.backward: list[list[tuple[int, int]]] = [[] for _ in self.edges]
        for node, moves in enumerate(self.edges):
            for reached, cost in moves:
                self.backward[reached].append(edge(node, cost))
        self._costs_to = lru_cache(maxsize=128)(self._find_costs_to)
        self._search = lru_cache(maxsize=512)(self._find_route)

    def best(
        self, start: Hex, spent: int, destination: Hex, removed: frozenset[Hex] = NOTHING, tether: Tether | None = None
    ) -> Route:
        return self._search(self._node(start, spent), destination, removed, tether)

    def cost(self, start: Hex, spent: int, destination: Hex, removed: frozenset[Hex] = NOTHING) -> int:
        if not removed:
            return self._costs_to(destination)[self._node(start, spent)]
        return UNREACHABLE if start in removed else self.best(start, spent, destination, removed).cost

    def detours(self, start: Hex, spent: int, destination: Hex, enemies: frozenset[Hex]) -> list[frozenset[Hex]]:
        """Subsets of `enemies` whose removal gives, between them, the best routes of every subset.

        A subset that misses some best route has no best route of its own, so only those that hit one are tried.
        """
        worst = self.cost(start, spent, destination, enemies)
        subsets = [NOTHING]
        for removed in subsets:
            if self.cost(start, spent, destination, removed) < worst:
                for hex in self.best(start, spent, destination, removed).hexes:
                    if hex in enemies and removed | {hex} not in subsets:
                        subsets.append(removed | {hex})
        return subsets

    def _node(self, hex: Hex, spent: int) -> int:
        return self.board.index[hex] * self.width + min(spent, self.width - 1)

    def _moves(self, hex: Hex, spent: int) -> Iterator[tuple[int, int]]:
        for near in self.board.neighbours[hex]:
            used = 0 if self.speed is None else after_step(self.board, self.speed, spent, near)
            if used is not None:
                yield self._node(near, used), 1
        if spent:
            yield self._node(hex, 0), TURN

    def _find_costs_to(self, destination: Hex) -> Sequence[int]:
        return array("i", _spread([self._node(destination, spent) for spent in range(self.width)], self.backward))

    def _find_route(self, start: int, destination: Hex, removed: frozenset[Hex], tether: Tether | None) -> Route:
        """A*, guided by the exact costs on the whole map."""
        to_go = self._costs_to(destination)
        hexes, width = self.board.hexes, self.width
        frontier: list[tuple[int, int, int, tuple[Hex, ...]]] = [(to_go[start], to_go[start], start, ())]
        settled = set()
        while frontier:
            total, rest, node, entered = heappop(frontier)
            if rest == 0:
                return Route(total, entered)
            if node in settled:
                continue
            settled.add(node)
            for reached, cost in self.edges[node]:
                hex = hexes[reached // width]
                if reached in settled or hex in removed:
                    continue
                if cost == TURN or tether is None or tether(hexes[node // width], hex):
                    path = entered if cost == TURN else (*entered, hex)
                    heappush(frontier, (total - rest + cost + to_go[reached], to_go[reached], reached, path))
        return Route(UNREACHABLE, ())


def _spread(sources: Sequence[int], edges: Edges) -> list[int]:
    """Dijkstra's costs from the nearest source to every node."""
    costs = [UNREACHABLE] * len(edges)
    frontier = [(0, source) for source in sources]
    for source in sources:
        costs[source] = 0
    while frontier:
        cost, node = heappop(frontier)
        if cost == costs[node]:
            for reached, step in edges[node]:
                if cost + step < costs[reached]:
                    costs[reached] = cost + step
                    heappush(frontier, (cost + step, reached))
    return costs


@lru_cache(maxsize=16)
def metric(board: Board, speed: int | None) -> Metric:
    return Metric(board, speed)
