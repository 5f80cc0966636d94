"""How often each race of StelCon wins among four `normal` bots, and how many of those games end in a conquest."""

import time
from collections import Counter
from random import Random
from statistics import fmean, median
from typing import Annotated, NamedTuple

import typer

import starhall
from benchmarks.common import report
from starhall.games.stelcon import RULES
from starhall.games.stelcon.events import BattleBegan, Ended
from starhall.lab.pool import run_all
from starhall.lab.simulation import wilson_interval

LEAST, MOST = 0.15, 0.35
DECIDED = 0.7


class Chronicle(NamedTuple):
    shares: dict[str, float]  # Of the win, by race.
    first_won: bool
    at_the_limit: bool
    rounds: int
    battles: int
    seconds: float


def four_normal(seed: int) -> Chronicle:
    """The bots choose their races at random."""
    game, seeds = starhall.new_game(RULES.id, players=4, seed=seed), Random(seed)
    bots = {seat: starhall.bot("normal", seed=seeds.getrandbits(48)) for seat in game.seats}
    events, started = [], time.process_time()
    while game.result is None:
        seat = game.waiting[0]
        events += game.apply(seat, bots[seat].choose(game.view(seat)))
    galaxy, winners = game.view(None).galaxy, game.result.winners
    return Chronicle(
        {empire.race: (seat in winners) / len(winners) for seat, empire in galaxy.empires.items()},
        galaxy.sides[0][0] in winners,
        any(isinstance(event, Ended) and event.why == "round_limit" for event in events),
        galaxy.turn.round,
        sum(isinstance(event, BattleBegan) for event in events),
        time.process_time() - started,
    )


def main(
    games: Annotated[int, typer.Option(min=1)] = 900,
    seed: Annotated[int, typer.Option(help="Tune on any other.")] = 4400,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    """Exit 1 if a target is missed. Times are reported, but depend on the machine."""
    started = time.perf_counter()
    seeds = [Random(f"{seed}:balance:{index}").getrandbits(48) for index in range(games)]
    played = list(run_all(four_normal, seeds, jobs))
    met = []
    for race, count in sorted(Counter(race for game in played for race in game.shares).items()):
        wins = sum(game.shares.get(race, 0) for game in played)
        low, high = wilson_interval(wins, count)
        name = RULES.components.races[race].name
        measure = f"{name}: {wins:g} of {count}, {wins / count:.1%}, 95% interval {low:.0%} to {high:.0%}"
        met.append(report(measure, f"{LEAST:.0%} to {MOST:.0%}", LEAST <= wins / count <= MOST))
    decided = sum(not game.at_the_limit for game in played)
    met.append(
        report(f"Over before the round limit: {decided} of {games}", f"{DECIDED:.0%}", decided >= DECIDED * games)
    )
    rounds = [game.rounds for game in played]
    print(f"The seat that moves first wins {fmean(game.first_won for game in played):.1%}")
    print(
        f"A game: median {median(rounds):g} rounds, from {min(rounds)} to {max(rounds)}; "
        f"{fmean(game.battles for game in played):.0f} battles; {fmean(game.seconds for game in played):.2f} s"
    )
    print(f"The batch: {(time.perf_counter() - started) / 60:.1f} minutes")
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
