"""The engine's and the bots' speed in each game, through the public interface, in processor time on one core."""

from collections import Counter
from copy import deepcopy
from statistics import mean, quantiles
from time import process_time
from timeit import Timer
from typing import Annotated, Any, NamedTuple

import typer

import starhall
from benchmarks.common import Games, chosen
from starhall import catalog

LATE = 0.75  # The share of a game's turns that have gone by.


class Timings(NamedTuple):
    late_turns: list[float]  # The seconds that one seat thought in one turn, or one round of turns.
    secret_answers: list[float]
    middle: Any  # The game, halfway through.


def random_play(name: str, seeds: range) -> tuple[float, Counter[str]]:
    """A decision is `view`, `choose` and `apply`. Returns how many a second, and what the games held."""
    held: Counter[str] = Counter()
    began = process_time()
    for seed in seeds:
        game, bot = starhall.new_game(name, seed=seed), starhall.bot("random", seed=seed)
        while game.result is None:
            seat = game.waiting[0]
            held["decisions"] += 1
            held["events"] += len(game.apply(seat, bot.choose(game.view(seat))))
    return held["decisions"] / (process_time() - began), held


def timed_game(name: str, bot: str, seed: int) -> Timings:
    """A turn lasts as long as `view.progress` stays the same."""
    game = starhall.new_game(name, seed=seed)
    bots = {seat: starhall.bot(bot, seed=seed + number) for number, seat in enumerate(game.seats)}
    thinking: dict[str, dict[str, float]] = {}
    starts, secret = [], []
    while game.result is None:
        seat = game.waiting[0]
        view = game.view(seat)
        if view.progress not in thinking:
            starts.append(game.clone())
        turn = thinking.setdefault(view.progress, {})
        began = process_time()
        action = bots[seat].choose(view)
        seconds = process_time() - began
        turn[seat] = turn.get(seat, 0) + seconds
        if view.decision.terms.secret:
            secret.append(seconds)
        game.apply(seat, action)
    late = list(thinking.values())[int(len(thinking) * LATE) :]
    return Timings([seconds for turn in late for seconds in turn.values()], secret, starts[len(starts) // 2])


def microseconds(work: Any) -> float:
    calls, seconds = Timer(work, timer=process_time).autorange()
    return seconds / calls * 1e6


def measure(name: str, games: int) -> None:
    cold, _ = random_play(name, range(games))
    warm, held = random_play(name, range(games, 2 * games))
    seats = catalog.rules(name).usual_players
    print(f"Random play, {seats} seats: {warm:,.0f} decisions a second ({cold:,.0f} in the first {games} games)")
    print("  A game holds", ", ".join(f"{count / games:,.0f} {what}" for what, count in held.items()))

    bot = "normal" if "normal" in catalog.bots(name) else "random"
    played = [timed_game(name, bot, seed) for seed in range(max(1, games // 4))]
    turns, game = [seconds * 1000 for it in played for seconds in it.late_turns], played[0].middle
    print(f"{bot}, in a game's last quarter: {mean(turns):.0f} ms a turn on average, {max(turns):.0f} ms at worst")
    if len(secret := [seconds * 1000 for it in played for seconds in it.secret_answers]) > 1:
        slow = quantiles(secret, n=1000, method="inclusive")[-1]
        print(
            f"  {len(secret):,} secret answers: {mean(secret):.2f} ms on average, "
            f"{slow:.1f} ms at the 99.9th percentile, {max(secret):.1f} ms at worst"
        )
    clone, deep = microseconds(game.clone), microseconds(lambda: deepcopy(game.state))
    print(f"Clone in mid-game: {clone:.1f} µs, {deep / clone:,.0f} times as fast as deepcopy", flush=True)


def main(game: Games = None, games: Annotated[int, typer.Option(min=1)] = 20) -> None:
    for it in chosen(game):
        measure(it, games)


if __name__ == "__main__":
    typer.run(main)
