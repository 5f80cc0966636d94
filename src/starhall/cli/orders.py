"""`starhall orders`."""

import sys
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from starhall import catalog
from starhall.sheets import LARGEST_SHEET, BadSheet, Wording, decode

orders = typer.Typer(help="Order sheets, for the games that are played by mail.")


@orders.command()
def check(file: Annotated[Path, typer.Argument(help="The sheet, as UTF-8 text; or - for standard input.")]) -> None:
    """Check a sheet's wording, with no server. Names, costs and routes are checked by the receipt from its game."""
    wording = _read(file)
    for number, order in wording.orders:
        typer.echo(f"{number:>4}  {order}".encode())  # In UTF-8, as sheets are, whatever the locale.
    remarks = [(number, "error", it) for number, it in wording.errors]
    remarks += [(number, "note", it) for number, it in wording.notes]
    for number, kind, remark in sorted(remarks):
        print(f"line {number}: " * bool(number) + f"{kind}: {indent(remark, '    ').lstrip()}", file=sys.stderr)
    if wording.errors:
        raise typer.Exit(1)


def _read(file: Path) -> Wording:
    try:
        with sys.stdin.buffer if file == Path("-") else file.open("rb") as opened:
            text = decode(opened.read(LARGEST_SHEET + 1))
    except OSError as error:
        return Wording((), [(0, f"{file} cannot be read: {error.strerror}.")], ())
    except BadSheet as error:
        return Wording((), [(0, str(error))], ())
    every = [sheets for game_id in catalog.game_ids() if (sheets := catalog.order_sheets(game_id))]
    if not every:
        return Wording((), [(0, "No installed game has order sheets.")], ())
    return next((sheets for sheets in every if sheets.recognises(text)), every[0]).parse(text)
