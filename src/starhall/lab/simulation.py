"""Bots play a series of games against each other."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Any

from msgspec import Struct

from starhall import catalog
from starhall.engine import BadSetup, Game, IllegalAction, to_json
from starhall.lab.pool import run_all

MOST_DECISIONS = 200_000


class SimulationFailed(RuntimeError):
    """A bot or a rule failed. The message is one line, and names the game's seed."""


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
    jobs: int | None = 1,
    played: Callable[[], object] = lambda: None,
) -> Standings:
    """Play a series, calling `played` after each game. Results do not depend on `jobs`, which is all cores if None."""
    rules = catalog.rules(game)
    for name in bots:
        catalog.bot_for(game, name)
    if len(bots) not in rules.players:
        counts = ", ".join(map(str, rules.players))
        raise BadSetup(f"{rules.name} is for {counts} players. Name one bot for each seat, not {len(bots)} in all.")
    if games < 1:
        raise BadSetup(f"Play at least one game, not {games}.")
    if jobs is not None and jobs < 1:
        raise BadSetup(f"Use at least one job, not {jobs}.")
    settings = rules.read_options(options or {})
    if misfit := rules.misfit(len(bots), settings):
        raise BadSetup(misfit)
    chosen = to_json(settings)

    wins, scores = [0.0] * len(bots), [0.0] * len(bots)
    try:
        for outcome in run_all(partial(_play, game, tuple(bots), chosen, seed), range(games), jobs):
            for entry, (share, score) in enumerate(outcome):
                wins[entry] += share
                scores[entry] += score
            played()
    except BrokenProcessPool:
        raise SimulationFailed("A worker process died, perhaps for lack of memory.") from None
    intervals = [wilson_interval(won, games) for won in wins]
    return Standings(game, list(bots), games, seed, chosen, wins, intervals, [total / games for total in scores])


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf(0.975)
    centre = wins + z * z / 2
    spread = z * sqrt(max(0.0, wins * (games - wins)) / games + z * z / 4)
    return max(0.0, (centre - spread) / (games + z * z)), min(1.0, (centre + spread) / (games + z * z))


def parse_options(pairs: Iterable[str]) -> dict[str, str]:
    """Options as typed on a command line."""
    options: dict[str, str] = {}
    for pair in pairs:
        name, _, value = (part.strip() for part in pair.partition("="))
        name = name.lower().replace("-", "_")
        if not name or not value:
            raise BadSetup(f"An option is written name=value, not {pair!r}.")
        if options.setdefault(name, value) != value:
            raise BadSetup(f"The option {name!r} is given twice, with different values.")
    return options


def _play(
    game_id: str, names: tuple[str, ...], options: Mapping[str, Any], series_seed: int, index: int
) -> list[tuple[float, float]]:
    """Each entry's share of the win, and its score. Every game moves the entries one seat on."""
    seed = Random(f"{series_seed}:{index}").getrandbits(48)
    lineup = [names[(place - index) % len(names)] for place in range(len(names))]
    culprit = "the rules"
    try:
        game = Game.start(catalog.rules(game_id), len(names), seed, options)
        named = dict(zip(game.seats, lineup, strict=True))
        bots = {seat: catalog.bot_for(game_id, named[seat], seed + place) for place, seat in enumerate(game.seats)}
        for _ in range(MOST_DECISIONS):
            if game.result is not None:
                break
            seat = game.waiting[0]
            view = game.view(seat)
            culprit = bot = f"bot {named[seat]!r} in seat {seat}"
            action = bots[seat].choose(view)
            culprit = "the rules"
            try:
                game.apply(seat, action)
            except IllegalAction:
                culprit = bot
                raise
        if (result := game.result) is None:
            culprit = bot
            raise RuntimeError(f"The game has not ended after {MOST_DECISIONS:,} decisions.")
    except Exception as error:
        where = f"Game {index + 1} (seed {seed}, bots {','.join(lineup)})"
        raise SimulationFailed(
            " ".join(f"{where}: {culprit} failed: {type(error).__name__}: {error}".split())
        ) from error
    seats = [game.seats[(entry + index) % len(names)] for entry in range(len(names))]
    return [(1 / len(result.winners) if seat in result.winners else 0.0, result.scores[seat]) for seat in seats]
