"""How well the Stellar Conquest bots play: win rates with seats rotated, and what four `normal` bots make of a game."""

import time
from collections import Counter
from random import Random
from statistics import fmean
from typing import Annotated, NamedTuple

import typer

import starhall
from starhall.games.stellar_conquest.events import BattleBegan, Conquered
from starhall.lab.pool import run_all
from starhall.lab.simulation import simulate

GAME = "stellar-conquest"
MATCHES = (  # The bot that is measured comes first. Then the share of games that it must win, if there is one.
    (("normal", "random", "random", "random"), 0.95),
    (("normal", "easy"), 0.75),
    (("easy", "random"), 0.80),
    (("easy", "random", "random", "random"), None),
)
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


def report(measure: str, target: str = "", met: bool = True) -> bool:
    print(f"{measure} (target {target}: {'met' if met else 'MISSED'})" if target else measure, flush=True)
    return met


def main(
    games: Annotated[int, typer.Option(min=1, help="In each match.")] = 100,
    free_for_alls: Annotated[int, typer.Option(min=1, help="Games among four normal bots.")] = 30,
    seed: Annotated[int, typer.Option(help="Tune on any other.")] = 4400,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    """Exit 1 if a target for strength is missed. Times are reported, but depend on the machine."""
    met = []
    for bots, target in MATCHES:
        standings = simulate(GAME, bots, games, seed, jobs=jobs)
        wins, (low, high), scores = standings.wins[0], standings.intervals[0], standings.mean_scores
        measure = (
            f"{bots[0]} against {', '.join(bots[1:])}: {wins:g} of {games}, 95% interval {low:.0%} to {high:.0%}, "
            f"mean score {scores[0]:.1f} to {fmean(scores[1:]):.1f}"
        )
        met.append(report(measure, f"{target:.0%}", wins / games >= target) if target else report(measure))

    seeds = [Random(f"{seed}:free-for-all:{index}").getrandbits(48) for index in range(free_for_alls)]
    played = list(run_all(four_normal, seeds, jobs))
    points = fmean(game.points for game in played)
    warlike = sum(bool(game.battles and game.conquests) for game in played)
    late = [seconds for game in played for seconds in game.late_turns]
    met += [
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
