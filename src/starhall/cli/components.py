"""`starhall components`."""

from pathlib import Path
from typing import Annotated

import typer

from starhall import catalog
from starhall.cli.series import Game
from starhall.components import folders
from starhall.engine import BadSetup

components = typer.Typer(help="A game's map, cards and tables, as CSV files to correct in a spreadsheet.")


@components.command()
def export(game: Game, folder: Annotated[Path, typer.Argument(help="It is made if need be.")]) -> None:
    """Write a game's default components. No file is overwritten."""
    texts = catalog.component_files(game.lower()).export()
    folders.write(folder, texts)
    typer.echo(f"Wrote {', '.join(texts)} to {folder}.")


@components.command()
def check(game: Game, folder: Annotated[Path, typer.Argument(help="It holds some or all of the files.")]) -> None:
    """List what differs from the defaults, and every error. With none, a game can be played with these files."""
    files = catalog.component_files(game.lower())
    try:
        edition = files.read(folders.read(folder))
    except BadSetup as error:
        typer.echo(f"error: {error}", err=True)
        raise typer.Exit(1) from None
    for line in (*edition.changes, *edition.notes):
        typer.echo(str(line).encode())  # In UTF-8, as the files are, whatever the locale.
    for fault in edition.faults:
        typer.echo(f"error: {fault}".encode(), err=True)
    typer.echo(edition.verdict)
    if edition.faults:
        raise typer.Exit(1)
