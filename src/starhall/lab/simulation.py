"""The same bots play again and again, for their win rates."""

from collections.abc import Mapping, Sequence
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from typing import Any

from msgspec import Struct

from starhall.lab.series import Series, Venue


class Standings(Struct, frozen=True):
    """Each list has one entry for each of `bots`."""

    game: str
    bots: list[str]
    games: int
    seed: int
    options: dict[str, Any]
    wins: list[float]  # A shared win is split.
    intervals: list[tuple[float, float]]  # Of the win rate: Wilson, 95%.
    mean_scores: list[float]


def simulate(
    game: str,
    bots: Sequence[str],
    games: int,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    venue: Venue | None = None,
    components: Path | None = None,
) -> Standings:
    """Every game moves the entries one seat on."""
    players = len(bots)
    series = Series.checked(game, bots, players, games, seed, options or {}).with_components(components)
    wins, scores = [0.0] * players, [0.0] * players
    for entries, played in series.play(lambda index: rotated(range(players), index), venue or Venue()):
        for place, entry in enumerate(entries):
            wins[entry] += played.wins[place]
            scores[entry] += played.scores[place]
    intervals = [wilson_interval(won, games) for won in wins]
    return Standings(game, list(bots), games, seed, series.options, wins, intervals, [it / games for it in scores])


def rotated(entries: Sequence[int], steps: int) -> list[int]:
    return [entries[(place - steps) % len(entries)] for place in range(len(entries))]


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf(0.975)
    centre = wins + z * z / 2
    spread = z * sqrt(max(0.0, wins * (games - wins)) / games + z * z / 4)
    return max(0.0, (centre - spread) / (games + z * z)), min(1.0, (centre + spread) / (games + z * z))
