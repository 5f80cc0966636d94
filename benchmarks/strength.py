"""How well each game's bots play: win rates with seats rotated, against the targets in `targets.toml`."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from benchmarks.common import Games, chosen, report
from starhall import catalog
from starhall.lab.series import Venue
from starhall.lab.simulation import simulate

TARGETS = tomllib.loads(Path(__file__).with_name("targets.toml").read_text(encoding="utf-8"))


def matches(game: str) -> Iterator[str]:
    """The bot that is measured comes first."""
    rules = catalog.rules(game)
    full, least = rules.usual_players - 1, min(players for players in rules.players if players > 1) - 1
    usual = (("normal", "random", full), ("normal", "easy", least), ("easy", "random", least), ("easy", "random", full))
    yield from (",".join([bot, *[rival] * rivals]) for bot, rival, rivals in usual)
    yield from TARGETS.get(game, ())


def main(
    game: Games = None,
    games: Annotated[int, typer.Option(min=1, help="In each match.")] = 100,
    seed: Annotated[int, typer.Option(help="Tune on any other.")] = 4400,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    """Exit 1 if a target is missed."""
    met = []
    for it in chosen(game, needs="normal"):
        for match in dict.fromkeys(matches(it)):
            bots, target = match.split(","), TARGETS.get(it, {}).get(match)
            standings = simulate(it, bots, games, seed, venue=Venue(jobs))
            wins, (low, high), scores = standings.wins[0], standings.intervals[0], standings.mean_scores
            measure = (
                f"{bots[0]} against {', '.join(bots[1:])}: {wins:g} of {games}, 95% interval {low:.0%} to {high:.0%}, "
                f"mean score {scores[0]:.1f} to {fmean(scores[1:]):.1f}"
            )
            met.append(report(measure, f"{target:.0%}", wins / games >= target) if target else report(measure))
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
