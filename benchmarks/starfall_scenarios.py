"""Whether Starfall's bots grow: developed systems at the start and the end of each scenario that allows searching."""

from functools import partial
from random import Random
from statistics import fmean
from typing import Annotated, NamedTuple

import typer

import starhall
from benchmarks.common import report
from starhall.games.starfall import components
from starhall.games.starfall.options import OPTIONAL_RULES
from starhall.games.starfall.view import view_of
from starhall.lab.pool import run_all

GAME = "starfall"
BOTS = ("normal", "easy")


class Growth(NamedTuple):
    bot: str
    began: int
    ended: int


def play(scenario: int, lineup: tuple[str, ...], optional_rules: bool, seed: int) -> list[Growth]:
    """For each seat but the Enemy's, which has no systems."""
    options = dict.fromkeys(OPTIONAL_RULES, optional_rules)
    game = starhall.new_game(GAME, players=len(lineup), seed=seed, scenario=scenario, **options)
    named = dict(zip(game.seats, lineup, strict=True))
    bots = {seat: starhall.bot(named[seat], seed=seed + place) for place, seat in enumerate(game.seats)}
    began = {seat: len(view_of(game, seat).developed) for seat in game.seats if view_of(game, seat).me.home}
    while game.result is None:
        seat = game.waiting[0]
        game.apply(seat, bots[seat].choose(game.view(seat)))
    return [Growth(named[seat], count, len(view_of(game, seat).developed)) for seat, count in began.items()]


def main(
    games: Annotated[int, typer.Option(min=1, help="In each scenario.")] = 10,
    seed: Annotated[int, typer.Option(help="Tune on any other.")] = 4400,
    optional_rules: Annotated[bool, typer.Option(help="Play with all seven.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    """Two of each bot play at one table. Exit 1 if either fails to grow in some scenario."""
    met = []
    for number, scenario in components.load().scenarios.items():
        if not scenario.searching:
            continue
        seeds = [Random(f"{seed}:{number}:{index}").getrandbits(48) for index in range(games)]
        played = run_all(partial(play, int(number), BOTS * 2, optional_rules), seeds, jobs)
        seats = [growth for game in played for growth in game]
        for bot in BOTS:
            began, ended = (
                fmean(it.began for it in seats if it.bot == bot),
                fmean(it.ended for it in seats if it.bot == bot),
            )
            measure = f"Scenario {number}, {bot}: {began:g} developed systems at the start, {ended:.1f} at the end"
            met.append(report(measure, "more", ended > began))
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
