"""Whether a series of real games holds more memory the longer it runs."""

import gc
from itertools import count
from typing import Annotated

import psutil
import typer

from benchmarks.common import Games, chosen, report
from starhall.lab.series import Venue
from starhall.lab.simulation import simulate

MOST_GROWTH = 0.1  # The caches of maps and odds are bounded, but the rarer entries take long to fill.


def measure(game: str, games: int) -> bool:
    held, played = {}, count(1)

    def weigh() -> None:
        if (number := next(played)) in (games, 10 * games):
            gc.collect()
            held[number] = psutil.Process().memory_info().rss / 1e6

    simulate(game, ["normal", "random"], 10 * games, seed=1, venue=Venue(1, progress=weigh))
    early, late = held.values()
    weights = f"{early:.0f} MB after {games} games, and {late:.0f} MB after {10 * games}"
    return report(weights, f"under {MOST_GROWTH:.0%} more", late < early * (1 + MOST_GROWTH))


def main(game: Games = None, games: Annotated[int, typer.Option(min=1, help="In the shorter series.")] = 20) -> None:
    """Exit 1 if a target is missed."""
    met = [measure(it, games) for it in chosen(game, needs="normal")]
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
