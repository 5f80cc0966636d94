"""Kill a real server at random moments, while every game is played on it and each command is sent twice."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from tests.support import ordeal
from tests.support.postgres import Postgres


def main(
    kills: Annotated[int, typer.Option(min=1)] = 200,
    seed: int = 0,
    postgres: Annotated[bool, typer.Option("--postgres", help="On a PostgreSQL of its own, and not SQLite.")] = False,
) -> None:
    """The first action that is lost, doubled or rolled again ends the run, with exit status 1."""
    with TemporaryDirectory() as folder, ExitStack() as running:
        database = running.enter_context(Postgres(durable=True)).url if postgres else None
        tally = ordeal.run(Path(folder), kills, seed, database)
    print(f"{kills} kills, and no fault.", *(f"{number:,} {what}." for what, number in tally.items()))


if __name__ == "__main__":
    typer.run(main)
