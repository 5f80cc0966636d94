"""What the benchmarks share: choosing games, reporting a figure against its target, and weighing a server."""

from collections.abc import Iterator
from typing import Annotated

import psutil
import typer

from starhall import BadSetup, catalog
from tests.support.server import Server

Games = Annotated[list[str] | None, typer.Argument(show_default="every installed game")]


def chosen(games: list[str] | None, needs: str = "random") -> Iterator[str]:
    """Each game that has the bot `needs`, after a heading for its rows."""
    try:
        names = {game: catalog.rules(game).name for game in games or catalog.game_ids()}
    except BadSetup as error:
        raise typer.BadParameter(str(error)) from None
    for game, name in names.items():
        print(f"## {name}", flush=True)
        if needs in catalog.bots(game):
            yield game
        else:
            print(f"Not measured, as it has no {needs} bot")


def report(measure: str, target: str = "", met: bool = True) -> bool:
    print(f"{measure} (target {target}: {'met' if met else 'MISSED'})" if target else measure, flush=True)
    return met


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6
