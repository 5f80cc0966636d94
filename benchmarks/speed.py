"""The engine's and the bots' speed, through the public interface, in processor time on one core."""

from collections import Counter
from copy import deepcopy
from statistics import mean
from time import process_time
from timeit import Timer
from typing import Annotated, Any

import typer

import starhall

GAME = "stellar-conquest"
MIDDLE, LATE = 22, 33


def random_play(seeds: range) -> tuple[float, Counter[str]]:
    """A decision is `view`, `choose` and `apply`. Returns how many a second, and what the games held."""
    held: Counter[str] = Counter()
    began = process_time()
    for seed in seeds:
        game, bot = starhall.new_game(GAME, players=4, seed=seed), starhall.bot("random", seed=seed)
        while game.result is None:
            seat = game.waiting[0]
            held["decisions"] += 1
            for event in game.apply(seat, bot.choose(game.view(seat))):
                held["colonies"] += event.kind == "landed" and event.founded
                held["battles"] += event.kind == "battle_began"
    return held["decisions"] / (process_time() - began), held


def normal_game(seed: int) -> tuple[list[float], Any]:
    """The seconds that each seat thought in each late turn, its production included, and a game in its middle."""
    game = middle = starhall.new_game(GAME, players=4, seed=seed)
    bots = {seat: starhall.bot("normal", seed=seed + number) for number, seat in enumerate(game.seats)}
    thinking: dict[tuple[int, str], float] = {}
    while game.result is None:
        seat = game.waiting[0]
        view = game.view(seat)
        if view.turn == MIDDLE and middle is game:
            middle = game.clone()
        began = process_time()
        action = bots[seat].choose(view)
        thinking[view.turn, seat] = thinking.get((view.turn, seat), 0) + process_time() - began
        game.apply(seat, action)
    return [seconds for (turn, _), seconds in thinking.items() if turn >= LATE], middle


def microseconds(work: Any) -> float:
    calls, seconds = Timer(work, timer=process_time).autorange()
    return seconds / calls * 1e6


def main(games: Annotated[int, typer.Option(min=1)] = 20) -> None:
    cold, _ = random_play(range(games))
    warm, held = random_play(range(games, 2 * games))
    each = ", ".join(f"{count / games:.1f} {what}" for what, count in held.items())
    print(f"Random play, four seats: {warm:,.0f} decisions a second ({cold:,.0f} in the first {games} games)")
    print(f"  A game holds {each}")

    played = [normal_game(seed) for seed in range(max(1, games // 4))]
    turns, game = [seconds for late, _ in played for seconds in late], played[0][1]
    print(
        f"normal, from turn {LATE}: {mean(turns) * 1000:.0f} ms a turn on average, {max(turns) * 1000:.0f} ms at worst"
    )
    clone, deep = microseconds(game.clone), microseconds(lambda: deepcopy(game.state))
    print(f"Clone on turn {MIDDLE}: {clone:.1f} µs, {deep / clone:,.0f} times as fast as deepcopy")


if __name__ == "__main__":
    typer.run(main)
