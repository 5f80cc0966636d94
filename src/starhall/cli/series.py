"""What the commands that play bots share: their options, the progress bar and the table of results."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from starhall.engine import BadSetup

if TYPE_CHECKING:
    from starhall.lab.series import Venue

Game = Annotated[str, typer.Argument(help="A game, as `starhall games` lists it.")]
Games = Annotated[int, typer.Option(help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same results.")]
Options = Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="May be repeated.")]
Jobs = Annotated[int | None, typer.Option(help="How many processes.", show_default="one a core")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Records = Annotated[Path | None, typer.Option(help="Write a line of JSON for each game, and resume from those there.")]
Plot = Annotated[Path | None, typer.Option(help="Draw the results, as .png, .svg or .pdf.")]
Failures = Annotated[Path, typer.Option(help="The folder in which a game that fails is saved.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the results as JSON.")]

FAILURES = Path("failed-games")


def bots_named(text: str) -> list[str]:
    """An outside bot's module may be in the working folder."""
    from starhall.lab.entrants import parse_names

    names = parse_names(text)
    if any(":" in name for name in names):
        sys.path.append(str(Path.cwd()))
    return names


@contextmanager
def venue(
    games: int, jobs: int | None, scheduler: str | None, records: Path | None, failures: Path, plot: Path | None
) -> Iterator["Venue"]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from starhall.lab import with_extra
    from starhall.lab.series import SimulationFailed, Venue

    if plot:
        with_extra("plots", "A plot").check(plot)
    if plot and records and plot.resolve() == records.resolve():
        raise BadSetup("The plot and the records need a file each.")
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # No refresh thread, since the workers may be forked.
    bar = Progress(*columns, console=console, transient=True, auto_refresh=False, disable=not console.is_terminal)
    try:
        with redirect_stdout(sys.stderr), bar:  # What a bot prints stays out of the results.
            task = bar.add_task("Playing", total=games)
            yield Venue(jobs, scheduler, records, failures, lambda: bar.update(task, advance=1, refresh=True))
    except SimulationFailed as failure:
        typer.echo(f"starhall: {failure}", err=True)
        raise typer.Exit(1) from None


def heading(game: str, games: int, seed: int) -> str:
    return f"{game}: {games} game{'' if games == 1 else 's'}, seed {seed}"


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(Column("Bot", overflow="fold"), *(Column(it, justify="right") for it in columns), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, highlight=False, emoji=False).print(title, table)
