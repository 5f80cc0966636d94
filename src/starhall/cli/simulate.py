"""`starhall simulate`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from starhall.engine import to_json

if TYPE_CHECKING:
    from starhall.lab.simulation import Standings


def simulate(
    game: Annotated[str, typer.Argument(help="A game, as `starhall games` lists it.")],
    bots: Annotated[str, typer.Option(help="One bot for each seat, such as normal,random. Seats rotate.")],
    games: Annotated[int, typer.Option(help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same results.")] = 0,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="May be repeated.")] = None,
    jobs: Annotated[int | None, typer.Option(help="How many processes.", show_default="one a core")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Let bots play each other, and report how often each wins."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from starhall.lab import simulation

    names = bots.lower().replace(",", " ").split()
    options = simulation.parse_options(option or [])
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # No refresh thread, since the workers may be forked.
    bar = Progress(*columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal)
    try:
        with bar:
            task = bar.add_task("Playing", total=games)
            standings = simulation.simulate(
                game.lower(), names, games, seed, options, jobs, lambda: bar.update(task, advance=1, refresh=True)
            )
    except simulation.SimulationFailed as failure:
        typer.echo(f"starhall: {failure}", err=True)
        raise typer.Exit(1) from None
    if as_json:
        typer.echo(json.dumps(to_json(standings)))
    else:
        _print_table(standings)


def _print_table(standings: "Standings") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    figures = [Column(title, justify="right") for title in ("Wins", "Win rate", "95% interval", "Mean score")]
    table = Table("Bot", *figures, box=box.SIMPLE_HEAD)
    rows = zip(standings.bots, standings.wins, standings.intervals, standings.mean_scores, strict=True)
    for name, wins, (low, high), score in rows:
        rate = wins / standings.games
        table.add_row(name, f"{round(wins, 2):g}", f"{rate:.1%}", f"{low:.1%} to {high:.1%}", f"{score:.1f}")
    plural = "" if standings.games == 1 else "s"
    heading = f"{standings.game}: {standings.games} game{plural}, seed {standings.seed}"
    Console(markup=False, highlight=False).print(heading, table)
