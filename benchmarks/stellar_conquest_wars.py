"""What four `normal` bots make of a game of Stellar Conquest: how much they settle, and whether they fight."""

import time
from collections import Counter
from random import Random
from statistics import fmean
from typing import Annotated, NamedTuple

import typer

import starhall
from benchmarks.common import report
from starhall.games.stellar_conquest.events import BattleBegan, Conquered
from starhall.lab.pool import run_all

GAME = "stellar-conquest"
POINTS_HELD = 40
LATE = 33  # The first turn that counts as late in a game.


class Chronicle(NamedTuple):
    points: int
    battles: int
    conquests: int
    actions: int
    seconds: float
    late_turns: list[float]  # Each seat's thinking time in each, with the production that follows it.


def four_normal(seed: int) -> Chronicle:
    game = starhall.new_game(GAME, players=4, seed=seed)
    bots = {seat: starhall.bot("normal", seed=seed + place) for place, seat in enumerate(game.seats)}
    events: Counter[type] = Counter()
    thinking: dict[tuple[str, int], float] = {}
    actions, started = 0, time.process_time()
    while game.result is None:
        seat, turn = game.waiting[0], game.world.turn
        view, asked = game.view(seat), time.process_time()
        action = bots[seat].choose(view)
        thinking[seat, turn] = thinking.get((seat, turn), 0) + time.process_time() - asked
        events.update(map(type, game.apply(seat, action)))
        actions += 1
    late = [seconds for (_, turn), seconds in thinking.items() if turn >= LATE]
    points = sum(game.result.scores.values())
    return Chronicle(points, events[BattleBegan], events[Conquered], actions, time.process_time() - started, late)


def main(
    games: Annotated[int, typer.Option(min=1)] = 30,
    seed: Annotated[int, typer.Option(help="Tune on any other.")] = 4400,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    """Exit 1 if a target is missed. Times are reported, but depend on the machine."""
    seeds = [Random(f"{seed}:free-for-all:{index}").getrandbits(48) for index in range(games)]
    played = list(run_all(four_normal, seeds, jobs))
    points = fmean(game.points for game in played)
    warlike = sum(bool(game.battles and game.conquests) for game in played)
    late = [seconds for game in played for seconds in game.late_turns]
    met = [
        report(f"Four normal: {points:.1f} points held", str(POINTS_HELD), points >= POINTS_HELD),
        report(f"A battle and a conquest: {warlike} of {len(played)} games", "most", 2 * warlike > len(played)),
    ]
    print(
        f"A game: {fmean(game.battles for game in played):.0f} battles, "
        f"{fmean(game.conquests for game in played):.0f} conquests, "
        f"{fmean(game.actions for game in played):,.0f} actions, {fmean(game.seconds for game in played):.1f} s"
    )
    print(f"A turn from {LATE} on: mean {fmean(late) * 1000:.0f} ms, longest {max(late) * 1000:.0f} ms")
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
