"""`starhall simulate`, `tournament` and `reproduce`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from starhall.cli import series
from starhall.engine import to_json
from starhall.lab import with_extra

Components = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Play with these component files.")]


def simulate(
    game: series.Game,
    bots: Annotated[str, typer.Option(help="One for each seat, such as normal,my_bot:MyBot. Seats rotate.")],
    games: series.Games = 100,
    seed: series.Seed = 0,
    option: series.Options = None,
    components: Components = None,
    jobs: series.Jobs = None,
    scheduler: series.Scheduler = None,
    records: series.Records = None,
    plot: series.Plot = None,
    failures: series.Failures = series.FAILURES,
    as_json: series.AsJson = False,
) -> None:
    """Let bots play each other, and report how often each wins."""
    from starhall.lab import simulation
    from starhall.lab.series import parse_options

    names, options = series.bots_named(bots), parse_options(option or [])
    with series.venue(games, jobs, scheduler, records, failures, plot) as venue:
        standings = simulation.simulate(game.lower(), names, games, seed, options, venue, components)
    title = series.heading(standings.game, games, seed)
    results = list(zip(names, standings.wins, standings.intervals, standings.mean_scores, strict=True))
    if as_json:
        typer.echo(json.dumps(to_json(standings)))
    else:
        rows = [
            (name, f"{round(wins, 2):g}", f"{wins / games:.1%}", f"{low:.1%} to {high:.1%}", f"{score:.1f}")
            for name, wins, (low, high), score in results
        ]
        series.print_table(title, ("Wins", "Win rate", "95% interval", "Mean score"), rows)
    if plot:
        from starhall.lab import plots

        points = [plots.Row(name, wins / games, *interval) for name, wins, interval, _ in results]
        plots.draw(plot, title, "Win rate, with its 95% interval", points, fair_share=1 / len(names))


def tournament(
    game: series.Game,
    bots: Annotated[str, typer.Option(help="All who take part, such as easy,normal,my_bot:MyBot.")],
    players: Annotated[int | None, typer.Option(help="At each table.", show_default="two")] = None,
    games: series.Games = 100,
    seed: series.Seed = 0,
    option: series.Options = None,
    jobs: series.Jobs = None,
    scheduler: series.Scheduler = None,
    records: series.Records = None,
    plot: series.Plot = None,
    failures: series.Failures = series.FAILURES,
    as_json: series.AsJson = False,
) -> None:
    """Let every group of bots meet, and rate each bot."""
    from starhall.lab.series import parse_options

    organiser = with_extra("tournament", "A tournament")
    names, options = series.bots_named(bots), parse_options(option or [])
    with series.venue(games, jobs, scheduler, records, failures, plot) as venue:
        results = organiser.tournament(game.lower(), names, games, players, seed, options, venue)
    title = series.heading(results.game, games, seed)
    if as_json:
        typer.echo(json.dumps(to_json(results)))
    else:
        rows = [
            (it.bot, f"{it.rating:.1f}", f"{it.deviation:.1f}", str(it.games), f"{round(it.wins, 2):g}")
            for it in results.ratings
        ]
        series.print_table(title, ("Rating", "Deviation", "Games", "Wins"), rows)
    if plot:
        from starhall.lab import plots

        spans = [(it.bot, it.rating, 2 * it.deviation) for it in results.ratings]
        points = [plots.Row(bot, rating, rating - doubt, rating + doubt) for bot, rating, doubt in spans]
        plots.draw(plot, title, "Rating, with two deviations either way", points)


def reproduce(
    game: series.Game,
    bots: Annotated[str, typer.Option(help="One for each seat, in seat order.")],
    seed: Annotated[int, typer.Option(help="The game's own seed, from its record or its failure.")],
    option: series.Options = None,
    components: Components = None,
) -> None:
    """Play one game of a series again, in this process. Prints its record, or the traceback of its failure."""
    from starhall.lab.matches import Failed, Match, play
    from starhall.lab.series import Series, parse_options

    names = series.bots_named(bots)
    one = Series.checked(game.lower(), names, len(names), 1, seed, parse_options(option or []))
    one = one.with_components(components)
    outcome = play(Match(1, one.game, one.options, seed, tuple(names), components=one.components), one.texts)
    if isinstance(outcome, Failed):
        typer.echo(f"{outcome.trace}starhall: {outcome.reason}", err=True)
        raise typer.Exit(1)
    typer.echo(json.dumps(to_json(outcome)))
