"""`starhall join`."""

import json
from contextlib import closing
from typing import Annotated

import typer

from starhall.cli.series import bots_named
from starhall.engine import BadSetup


def join(
    link: Annotated[str, typer.Argument(help="An invitation to a table, or a seat's link.")],
    bot: Annotated[str, typer.Option(help="Such as normal, or my_bot:MyBot.")],
    name: Annotated[str | None, typer.Option(help="Shown at the table, if the link is an invitation.")] = None,
    seed: Annotated[int | None, typer.Option(help="For the bot.")] = None,
) -> None:
    """Seat a bot at a live table, and play to the end. Prints the result as JSON."""
    from starhall.lab import entrants
    from starhall.lab.client import Client, Refused

    if len(names := bots_named(bot)) != 1:
        raise BadSetup(f"Name one bot, not {len(names)}.")
    try:
        client = Client(link)
        with closing(client.http):
            entrants.check(client.game, names[0])  # First, so that a slip does not use up the invitation.
            typer.echo(f"Playing {client.seat}. To watch, or to join again: {client.sit_down(name)}", err=True)
            result = client.play(entrants.entrant(client.game, names[0], seed))
    except Refused as refusal:
        typer.echo(f"starhall: {refusal}", err=True)
        raise typer.Exit(1) from None
    typer.echo(json.dumps(result))
