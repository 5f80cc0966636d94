"""Every group of bots meets in turn, and each bot gets a rating."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import comb
from typing import Any

from msgspec import Struct
from openskill.models import PlackettLuce

from starhall import catalog
from starhall.engine import BadSetup
from starhall.lab.matches import Played
from starhall.lab.series import Series, Venue
from starhall.lab.simulation import rotated

MOST_TABLES = 100_000


class Rating(Struct, frozen=True):
    bot: str
    rating: float
    deviation: float
    games: int
    wins: float


class Ratings(Struct, frozen=True):
    game: str
    players: int
    games: int
    seed: int
    options: dict[str, Any]
    ratings: list[Rating]  # The best first.


def tournament(
    game: str,
    bots: Sequence[str],
    games: int,
    players: int | None = None,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    venue: Venue | None = None,
) -> Ratings:
    """A round is one game at each table, and each round moves the bots one seat on."""
    if players is None:
        players = min((count for count in catalog.rules(game).players if count > 1), default=1)
    series = Series.checked(game, bots, players, games, seed, options or {})
    tables = _tables(bots, players, games)

    def lineup(index: int) -> list[int]:
        return rotated(tables[index % len(tables)], index // len(tables))

    model = PlackettLuce(tau=0)  # A bot's skill does not drift.
    skills = [model.rating() for _ in bots]
    counts, wins = [0] * len(bots), [0.0] * len(bots)
    for entries, played in series.play(lineup, venue or Venue()):
        rated = model.rate([[skills[entry]] for entry in entries], ranks=_ranks(played))
        for entry, [skill], won in zip(entries, rated, played.wins, strict=True):
            skills[entry] = skill
            counts[entry] += 1
            wins[entry] += won
    ratings = [Rating(bot, skills[at].mu, skills[at].sigma, counts[at], wins[at]) for at, bot in enumerate(bots)]
    return Ratings(game, players, games, seed, series.options, sorted(ratings, key=lambda it: -it.rating))


def _tables(bots: Sequence[str], players: int, games: int) -> list[tuple[int, ...]]:
    if players < 2:
        raise BadSetup("A tournament needs at least two players at a table.")
    if twice := next((name for place, name in enumerate(bots) if name in bots[:place]), None):
        raise BadSetup(f"Name each bot once. {twice!r} is named twice.")
    if len(bots) < players:
        raise BadSetup(f"Tables of {players} need at least {players} bots, not {len(bots)}.")
    count = comb(len(bots), players)
    if count > MOST_TABLES:
        raise BadSetup(f"That makes {count:,} tables, and a tournament has at most {MOST_TABLES:,}.")
    if games < count:
        raise BadSetup(f"Those bots make {count} different tables, so play at least {count} games, not {games}.")
    return list(combinations(range(len(bots)), players))


def _ranks(played: Played) -> list[float]:
    """The winners share the first place, as not every game is won on points. The rest go by their scores."""
    merits = [(1, 0.0) if won else (0, score) for won, score in zip(played.wins, played.scores, strict=True)]
    return [sum(other > merit for other in merits) for merit in merits]
