"""Shortest routes, by hexes or by turns, with some hexes taken off the map (SC-7). Pure geometry."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Board, Hex

TURN = 1000  # The cost of waiting for the next turn. A hex costs 1, so turns count first and hexes break ties.
UNREACHABLE = 10**9
NOTHING: frozenset[Hex] = frozenset()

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
        nodes = list(range(len(board.hexes) * self.width))  # Shared, or each step would hold a number of its own.
        moves = (self._steps(hex, spent) for hex in board.hexes for spent in range(self.width))
        self.steps = [tuple(map(nodes.__getitem__, steps)) for steps in moves]
        steps_back: list[list[int]] = [[] for _ in nodes]
        for node, steps in zip(nodes, self.steps, strict=True):
            for reached in steps:
                steps_back[reached].append(node)
        self.steps_back = list(map(tuple, steps_back))
        self._costs_to = lru_cache(maxsize=len(board.stars) + 8)(self._find_costs_to)
        self._descend = lru_cache(maxsize=1024)(self._find_open_route)
        self._search = lru_cache(maxsize=256)(self._find_route)

    def best(
        self, start: Hex, spent: int, destination: Hex, removed: frozenset[Hex] = NOTHING, tether: Tether | None = None
    ) -> Route:
        node = self._node(start, spent)
        if tether is None and start not in removed:
            route = self._descend(node, destination)
            if removed.isdisjoint(route.hexes):
                return route
        return self._search(node, destination, removed, tether)

    def cost(self, start: Hex, spent: int, destination: Hex, removed: frozenset[Hex] = NOTHING) -> int:
        if not removed:
            return self._costs_to(destination)[self._node(start, spent)]
        return UNREACHABLE if start in removed else self.best(start, spent, destination, removed).cost

    def gains(self, at: Hex, spent: int, to: Hex, then_spent: int, destination: Hex, removed: frozenset[Hex]) -> bool:
        """Whether that step lies on a best route."""
        to_go = self._costs_to(destination)
        rest = self.cost(at, spent, destination, removed) if removed else to_go[self._node(at, spent)]
        least = to_go[self._node(to, then_spent)]  # Removing hexes makes no route shorter.
        return least < rest and (self.cost(to, then_spent, destination, removed) if removed else least) + 1 == rest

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

    def _steps(self, hex: Hex, spent: int) -> tuple[int, ...]:
        """The nodes that one more hex leads to, in rising order."""
        board, speed = self.board, self.speed
        moves = (
            (near, 0 if speed is None else after_step(board, speed, spent, near)) for near in board.neighbours[hex]
        )
        return tuple(board.index[near] * self.width + used for near, used in moves if used is not None)

    def _find_costs_to(self, destination: Hex) -> Sequence[int]:
        """Dijkstra's costs, backward. Few costs occur, so all the nodes that have one are taken together."""
        width, steps_back = self.width, self.steps_back
        costs = [UNREACHABLE] * len(steps_back)
        reached = defaultdict(list, {0: [self._node(destination, spent) for spent in range(width)]})
        while reached:
            cost = min(reached)
            onward: list[int] = []
            for node in reached.pop(cost):
                if cost < costs[node]:
                    costs[node] = cost
                    onward += steps_back[node]
                    if not node % width:
                        reached[cost + TURN] += range(node + 1, node + width)
            if onward:
                reached[cost + 1] += onward
        return array("H", costs)  # Every hex can be reached, and in under 40 turns even through cloud.

    def _find_open_route(self, node: int, destination: Hex) -> Route:
        """The route that `_find_route` would give on the whole map, where the costs leave nothing to search."""
        to_go, hexes, width = self._costs_to(destination), self.board.hexes, self.width
        cost = to_go[node]
        entered: list[Hex] = []
        while 0 < (rest := to_go[node]) < UNREACHABLE:
            if to_go[rested := node - node % width] == rest - TURN:
                entered += self._descend(rested, destination).hexes  # Next turn asks for it, so it is remembered.
                break
            for reached in self.steps[node]:
                if to_go[reached] == rest - 1:
                    entered.append(hexes[reached // width])
                    node = reached
                    break
        return Route(cost, tuple(entered))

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
            here, so_far = hexes[node // width], total - rest
            for reached in self.steps[node]:
                hex = hexes[reached // width]
                if reached not in settled and hex not in removed and (tether is None or tether(here, hex)):
                    heappush(frontier, (so_far + 1 + to_go[reached], to_go[reached], reached, (*entered, hex)))
            if (rested := node - node % width) not in settled and here not in removed:
                heappush(frontier, (so_far + TURN + to_go[rested], to_go[rested], rested, entered))
        return Route(UNREACHABLE, ())


@lru_cache(maxsize=16)
def metric(board: Board, speed: int | None) -> Metric:
    return Metric(board, speed)
