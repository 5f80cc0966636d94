"""What a game's module `chronicle` gives as `CHRONICLE`, for looking back on a game: growth, luck and the open map."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from starhall.engine import Event, Game, Seat, View


class Chance(NamedTuple):
    """One throw or draw, scored so that more is better for the seat."""

    seat: Seat
    what: str  # What is counted, such as "Hits scored".
    actual: float
    expected: float
    variance: float

    @classmethod
    def of_success(cls, seat: Seat, what: str, succeeded: bool, chance: float) -> "Chance":
        return cls(seat, what, succeeded, chance, chance * (1 - chance))


@dataclass(frozen=True)
class Chronicle:
    measures: Callable[[Any], Mapping[str, float]]  # Of a seat's own empire, from its view, by title.
    chances: Callable[[Sequence[Event], Game[Any]], Iterable[Chance]]  # From every event of a finished game.
    unveiled: Callable[[Game[Any]], View]  # A spectator's view of any moment, with every secret shown.


class Luck(NamedTuple):
    throws: int
    actual: float
    expected: float
    variance: float

    @property
    def percentile(self) -> float:
        """The share of games that would have gone worse, by the normal approximation."""
        return NormalDist().cdf((self.actual - self.expected) / sqrt(self.variance))


def luck_of(chances: Iterable[Chance]) -> dict[str, dict[Seat, Luck]]:
    """By what is counted. A certainty is no luck, and is left out."""
    totals: dict[str, dict[Seat, Luck]] = {}
    for seat, what, actual, expected, variance in chances:
        if variance > 1e-12:
            was = totals.setdefault(what, {}).get(seat, Luck(0, 0, 0, 0))
            totals[what][seat] = Luck(
                was.throws + 1, was.actual + actual, was.expected + expected, was.variance + variance
            )
    return totals
