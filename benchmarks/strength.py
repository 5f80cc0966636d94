"""How well each game's bots play: win rates with seats rotated, against the targets in `targets.toml`."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, Literal

import typer

from benchmarks.common import Games, chosen, report
from starhall.lab.series import Venue
from starhall.lab.simulation import simulate

TARGETS = tomllib.loads(Path(__file__).with_name("targets.toml").read_text(encoding="utf-8"))


def play(game: str, match: Mapping[str, Any], seed: int, jobs: int | None) -> bool:
    bots, games = match["bots"].split(","), match["games"]
    target = match.get("except", {}).get(game, match["target"])
    standings = simulate(game, bots, games, seed, venue=Venue(jobs))
    wins, (low, high), scores = standings.wins[0], standings.intervals[0], standings.mean_scores
    measure = (
        f"{bots[0]} against {', '.join(bots[1:])}: {wins:g} of {games}, 95% interval {low:.0%} to {high:.0%}, "
        f"mean score {scores[0]:.1f} to {fmean(scores[1:]):.1f}"
    )
    return report(measure, f"{target:.0%}", wins / games >= target)


def main(
    game: Games = None,
    bot: Annotated[Literal["normal", "hard"] | None, typer.Option(help="Only this one's matches.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    """Exit 1 if a target is missed."""
    met = [
        play(it, match, TARGETS[level]["seed"], jobs)
        for level in ([bot] if bot else TARGETS)
        for it in chosen(game, needs=level)
        for match in TARGETS[level]["matches"]
    ]
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
