"""3.3 to 3.7: where ships may go, and the way that they take by themselves. All from the seat's view."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from starhall.engine import Refusal
from starhall.games.stellar_conquest.board import Board, Hex
from starhall.games.stellar_conquest.routes import UNREACHABLE, Metric, Tether, after_step, metric
from starhall.games.stellar_conquest.rules.posts import (
    RANGE,
    bound_by_range,
    post_distances,
    range_allows,
    usable_posts,
)
from starhall.games.stellar_conquest.state import Group
from starhall.games.stellar_conquest.view import View


def moves_freely(view: View) -> bool:
    return "unlimited_communications" in view.me.technologies


def may_redirect(view: View, group: Group) -> bool:
    return not group.under_way or moves_freely(view)


class Course(NamedTuple):
    """One family of legal routes: the best by this metric, with these stars removed (SC-7)."""

    metric: Metric
    removed: frozenset[Hex]


class Position(NamedTuple):
    """A ship part-way through its move, and the courses that its steps so far still fit."""

    hex: Hex
    spent: int
    courses: tuple[Course, ...]


class Helm:
    """The legal steps of one group this turn."""

    def __init__(self, view: View, group: Group) -> None:
        self.board = view.board
        self.speed = view.me.speed
        self.enemy_stars = view.enemy_stars
        self.free = moves_freely(view)
        self.destination = group.destination
        self.distances = post_distances(view) if bound_by_range(view, group.type) else None
        self.start = self._start(group)

    def _start(self, group: Group) -> Position:
        if self.free or group.destination is None or group.spent >= self.speed:
            return Position(group.hex, group.spent, ())
        origin, *covered = group.leg or (group.hex,)
        spent = group.spent - len(covered)
        enemies = self.enemy_stars - {origin, group.destination}
        position = Position(
            origin,
            spent,
            tuple(
                Course(measure, removed)
                for measure in (metric(self.board, None), metric(self.board, self.speed))
                for removed in measure.detours(origin, spent, group.destination, enemies)
            ),
        )
        for hex in covered:
            position = Position(hex, position.spent + 1, self._fitting(position, hex, position.spent + 1))
        return position

    def _fitting(self, at: Position, to: Hex, spent: int) -> tuple[Course, ...]:
        goal = self.destination
        if goal is None:
            return ()
        return tuple([it for it in at.courses if it.metric.gains(at.hex, at.spent, to, spent, goal, it.removed)])

    def step(self, at: Position, to: Hex) -> Position | Refusal:
        if to not in self.board.neighbours[at.hex]:
            return Refusal("3.3.2", "A ship moves from hex to neighbouring hex.")
        if at.spent >= self.speed:
            if at.hex in self.enemy_stars:
                return Refusal("3.8.3", "A ship must stop at a star that holds enemy ships.")
            if at.hex in self.board.clouds:
                return Refusal("3.5.1", "A ship that enters a cloud goes no farther that turn.")
            return Refusal("3.3.4", f"Your ships move at most {self.speed} hexes a turn.")
        spent = after_step(self.board, self.speed, at.spent, to)
        if spent is None:
            return Refusal("3.5.1", "Entering a cloud takes a ship's whole turn.")
        if self.distances and not range_allows(self.distances, at.hex, to):
            return Refusal("3.6.1", f"Only scouts may go more than {RANGE} hexes from a command post.")
        courses = self._fitting(at, to, spent)
        if not courses and not self.free:
            if self.destination is None:
                return Refusal("3.7.1", "A ship needs a star for its destination before it moves.")
            return Refusal("3.7.2", "A ship must keep to a direct route to its destination.")
        return Position(to, self.speed if to in self.enemy_stars else spent, courses)

    def steps(self, at: Position) -> dict[Hex, Position]:
        if at.spent >= self.speed or not (at.courses or self.free):
            return {}
        tried = ((to, self.step(at, to)) for to in self.board.neighbours[at.hex])
        return {to: reached for to, reached in tried if isinstance(reached, Position)}

    @property
    def can_move(self) -> bool:
        at = self.start
        if at.spent >= self.speed or not (at.courses or self.free):
            return False
        return any(isinstance(self.step(at, to), Position) for to in self.board.neighbours[at.hex])

    def allows(self, path: Sequence[Hex]) -> Refusal | None:
        at = self.start
        for to in path:
            reached = self.step(at, to)
            if isinstance(reached, Refusal):
                return reached
            at = reached
        return None


class Voyage(NamedTuple):
    turns: tuple[tuple[Hex, ...], ...]  # The hexes entered this turn (perhaps none), next turn, and so on.
    stalls: bool  # Range stops it short of its destination (SC-11).


def voyage(view: View, convoy: Sequence[Group], destination: Hex) -> Voyage:
    turns = tuple(legs(view, convoy, destination))
    return Voyage(turns, stalls=(convoy[0].hex, *chain(*turns))[-1] != destination)


def legs(view: View, convoy: Sequence[Group], destination: Hex) -> Iterator[tuple[Hex, ...]]:
    """The way that ships, alike in place and in range, fly by themselves as things now stand, a turn at a time.

    They take a legal route of fewest turns, round enemy-held stars, and in range if one is. Unescorted transports
    stop a hex early if a turn would otherwise end at an unexplored star on the way.
    """
    board, me, leader = view.board, view.me, convoy[0]
    distances = post_distances(view) if bound_by_range(view, leader.type) else None
    at, spent = leader.hex, me.speed if leader.leg else leader.spent  # Ships moved by hand go no farther by themselves.
    leg: list[Hex] = []
    for to in _route(view, at, spent, destination, distances):
        if distances and not range_allows(distances, at, to):
            break
        while (used := after_step(board, me.speed, spent, to)) is None:
            early = at in board.stars and len(leg) > 1 and at not in me.surveys and _unescorted(convoy)
            yield tuple(leg[:-1] if early else leg)
            leg, spent = ([at], 1) if early else ([], 0)
        leg.append(to)
        at, spent = to, used
    yield tuple(leg)


def _unescorted(convoy: Sequence[Group]) -> bool:
    return any(group.type == "transport" for group in convoy) and not any(group.armed for group in convoy)


def _route(view: View, start: Hex, spent: int, goal: Hex, distances: Mapping[Hex, int] | None) -> tuple[Hex, ...]:
    enemies = view.enemy_stars
    if start in enemies or goal in enemies:
        enemies -= {start, goal}
    by_turns = metric(view.board, view.me.speed)
    quickest = by_turns.best(start, spent, goal, enemies)
    if distances is None or not range_allows(distances, start, goal):
        return quickest.hexes
    if max(map(distances.__getitem__, quickest.hexes), default=0) <= RANGE:
        return quickest.hexes
    tether = _tether(view.board, view.me.entry, usable_posts(view))
    if all(map(tether, (start, *quickest.hexes), quickest.hexes)):
        return quickest.hexes
    for measure in (by_turns, metric(view.board, None)):
        inside = measure.best(start, spent, goal, enemies, tether)
        direct = inside.cost == measure.cost(start, spent, goal, enemies)
        if direct or (moves_freely(view) and inside.cost < UNREACHABLE):  # SC-7 allows no longer way round.
            return inside.hexes
    return quickest.hexes


@lru_cache(maxsize=64)
def _tether(board: Board, entry: Hex, posts: tuple[Hex, ...]) -> Tether:
    """The same object for the same posts, so that routes found with it are remembered."""
    return partial(range_allows, board.post_distances(entry, posts))


def convoys(view: View) -> list[list[Group]]:
    """The ships that have somewhere to go, gathered so that escorts and their charges fly the same way."""
    together: dict[tuple[object, ...], list[Group]] = {}
    for group in view.me.groups:
        if group.destination and not group.held:
            key = (group.hex, group.destination, group.spent, group.leg, bound_by_range(view, group.type))
            together.setdefault(key, []).append(group)
    return list(together.values())
