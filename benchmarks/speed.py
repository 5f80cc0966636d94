"""How long the bots think, in processor time on one core."""

from statistics import mean, quantiles
from time import process_time
from typing import Annotated, NamedTuple

import typer

import starhall
from benchmarks.common import Games, chosen, report

AIMS = {"normal": 500, "hard": 1000}  # Milliseconds for a late turn.
LATE = 0.75  # The share of a game's turns that have gone by.


class Timings(NamedTuple):
    late_turns: list[float]  # The seconds that one seat thought in one turn, or one round of turns.
    secret_answers: list[float]


def timed_game(name: str, bot: str, seed: int) -> Timings:
    """A turn lasts as long as `view.progress` stays the same."""
    game = starhall.new_game(name, seed=seed)
    bots = {seat: starhall.bot(bot, seed=seed + number) for number, seat in enumerate(game.seats)}
    thinking: dict[str, dict[str, float]] = {}
    secret = []
    while game.result is None:
        seat = game.waiting[0]
        view = game.view(seat)
        turn = thinking.setdefault(view.progress, {})
        began = process_time()
        action = bots[seat].choose(view)
        seconds = process_time() - began
        turn[seat] = turn.get(seat, 0) + seconds
        if view.decision.terms.secret:
            secret.append(seconds)
        game.apply(seat, action)
    late = list(thinking.values())[int(len(thinking) * LATE) :]
    return Timings([seconds for turn in late for seconds in turn.values()], secret)


def measure(name: str, bot: str, games: int) -> bool:
    played = [timed_game(name, bot, seed) for seed in range(games)]
    turns = [seconds * 1000 for it in played for seconds in it.late_turns]
    late = f"{bot}, in a game's last quarter: {mean(turns):.0f} ms a turn on average, {max(turns):.0f} ms at worst"
    met = report(late, f"{AIMS[bot]:,} ms", mean(turns) < AIMS[bot])
    if len(secret := [seconds * 1000 for it in played for seconds in it.secret_answers]) > 1:
        slow = quantiles(secret, n=1000, method="inclusive")[-1]
        report(
            f"  {len(secret):,} secret answers: {mean(secret):.2f} ms on average, "
            f"{slow:.1f} ms at the 99.9th percentile, {max(secret):.1f} ms at worst"
        )
    return met


def main(game: Games = None, games: Annotated[int, typer.Option(min=1)] = 3) -> None:
    """Exit 1 if a target is missed."""
    met = [measure(it, bot, games) for it in chosen(game, needs="hard") for bot in AIMS]
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
