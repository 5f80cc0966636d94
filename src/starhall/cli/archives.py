"""`starhall tables`, `backup`, `restore`, `export` and `import`. Each may be run while a server is."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from starhall.cli.settings import Data, DatabaseUrl, place_of

if TYPE_CHECKING:
    from starhall.hall.database import Database

NewFile = Annotated[Path, typer.Argument(help="A file that does not exist yet.")]


def tables(data: Data = None, database: DatabaseUrl = None) -> None:
    """List the stored games."""
    from starhall.hall import archive

    with _opened(data, database) as opened:
        for table in archive.listing(opened):
            changed = datetime.fromtimestamp(table.changed_at, UTC)
            print(
                f"{table.id}  {changed:%Y-%m-%d %H:%M}Z  {'finished' if table.finished else 'running '}  {table.game}"
            )


def backup(file: NewFile, data: Data = None, database: DatabaseUrl = None) -> None:
    """Copy every game, as it stands at one moment."""
    from starhall.hall import archive

    with _opened(data, database) as opened:
        print(f"Games backed up to {file}: {archive.write(opened, file)}.")


def restore(file: Path, data: Data = None, database: DatabaseUrl = None) -> None:
    """Fill an empty data folder or database from a backup."""
    from starhall.hall import archive

    with _opened(data, database, may_be_new=True) as opened:
        print(f"Games restored: {len(archive.read(opened, file, time.time(), into_empty=True))}.")


def export(
    table: Annotated[str, typer.Argument(help="The game's id, or the first 8 characters of it.")],
    file: NewFile,
    data: Data = None,
    database: DatabaseUrl = None,
) -> None:
    """Copy one game, with its secrets and its players' links."""
    from starhall.hall import archive

    with _opened(data, database) as opened:
        found = [it.id for it in archive.listing(opened) if len(table) >= 8 and it.id.startswith(table.lower())]
        archive.write(opened, file, found[0] if len(found) == 1 else table)
        print(f"Exported to {file}. It holds every secret of the game.")


def import_(file: Path, data: Data = None, database: DatabaseUrl = None) -> None:
    """Add the games of an export or a backup."""
    from starhall.hall import archive

    with _opened(data, database, may_be_new=True) as opened:
        for table in archive.read(opened, file, time.time()):
            print(
                f"Imported {table.id}." + (f" Its host's page is /host/{table.host_token}" if table.host_token else "")
            )


@contextmanager
def _opened(data: Path | None, database: str | None, may_be_new: bool = False) -> Iterator["Database"]:
    from starhall.hall import NoSuchTable, StoreError
    from starhall.hall.database import FILE_NAME, open_database

    place = place_of(data, database)
    if isinstance(place, Path) and not may_be_new and not (place / FILE_NAME).exists():
        raise typer.TyperException(f"No games are kept in {place}.")
    try:
        with open_database(place) as opened:
            yield opened
    except (NoSuchTable, StoreError) as error:
        raise typer.TyperException(str(error)) from None
