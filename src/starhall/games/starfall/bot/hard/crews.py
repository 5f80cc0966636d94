"""212 and 213: the exact odds of a crew, counted in turns, since a system may be colonized and developed in one."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from starhall.games.starfall.components import Components, ResultsTable
from starhall.games.starfall.reckoning.settling import Needs

LARGEST_PI, LARGEST_INFINITY = 18, 10

Stage = tuple[float, Mapping[int, float]]  # The mean attempts, and the chance of finishing with each number of ships.


class Outlook(NamedTuple):
    """For ships that keep trying until they succeed or are all lost."""

    chance: float
    turns: float
    losses: float


class Crews:
    def __init__(self, table: ResultsTable, pi_cf: int, infinity_cf: int) -> None:
        self.table, self.pi_cf, self.infinity_cf = table, pi_cf, infinity_cf
        self.chances = lru_cache(maxsize=None)(table.chances)
        self._stage = lru_cache(maxsize=20_000)(self._work_out_stage)
        self._outlook = lru_cache(maxsize=20_000)(self._work_out)

    def mean(self, strength: int) -> float:
        return sum(result * chance for result, chance in self.chances(strength).items())

    def outlook(self, pi: int, infinity: int, task: Needs) -> Outlook:
        pi, infinity = min(pi, LARGEST_PI), min(infinity, LARGEST_INFINITY)
        return self._outlook(pi, infinity, task.difference, task.development, task.resistance)

    def _work_out(self, pi: int, infinity: int, difference: int, development: int, resistance: int) -> Outlook:
        ships, (turns, colonized) = pi + infinity, self._stage(pi, infinity, difference, 0)
        chance = survivors = 0.0
        for left, likely in colonized.items():
            attempts, developed = self._stage(*_after(pi, infinity, ships - left), development, resistance)
            turns += likely * (attempts - bool(difference and attempts))
            chance += likely * sum(developed.values())
            survivors += likely * sum(count * also for count, also in developed.items())
        return Outlook(chance, turns, ships - survivors)

    def _work_out_stage(self, pi: int, infinity: int, points: int, resistance: int) -> Stage:
        """SF-39: with no `resistance` it is a colonization, and what fires back is the points that remain."""
        if points <= 0:
            return 0, {pi + infinity: 1}
        if not pi + infinity:
            return 0, {}
        attempts, moving, ends = 1.0, 0.0, dict[int, float]()
        for removed, likely in self.chances(pi * self.pi_cf + infinity * self.infinity_cf).items():
            for hits, also in self.chances(resistance or points).items():
                if removed or hits:
                    weight = likely * also
                    more, then = self._stage(*_after(pi, infinity, hits), max(0, points - removed), resistance)
                    moving, attempts = moving + weight, attempts + weight * more
                    for left, chance in then.items():
                        ends[left] = ends.get(left, 0) + weight * chance
        return attempts / moving, {left: chance / moving for left, chance in ends.items()}


def _after(pi: int, infinity: int, hits: int) -> tuple[int, int]:
    """Pi ships are lost first."""
    return max(0, pi - hits), max(0, infinity - max(0, hits - pi))


_crews = lru_cache(maxsize=2)(Crews)


def crews_of(components: Components) -> Crews:
    ships = components.ships
    return _crews(components.development, ships["pi_development"].development_cf, ships["development"].development_cf)
