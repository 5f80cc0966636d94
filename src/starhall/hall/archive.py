"""Backups and exported games. Each is a SQLite file, so the migrations upgrade it, and no rule is needed to copy it."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Table, func, insert, select, true, update

from starhall.engine import BadSave
from starhall.hall import schema
from starhall.hall.database import Database, Sqlite
from starhall.hall.errors import NoSuchTable, NotAllowed, StoreError
from starhall.hall.packing import unpack
from starhall.hall.schema import component_sets, hearings, links, moves, pulses, remarks, tables
from starhall.hall.seating import hashed, new_token
from starhall.hall.store import TABLE_ID, keep_components

BATCH = 500  # Rows.
PARTS = [part for part in schema.metadata.sorted_tables if "table_key" in part.c]
PUBLIC: Mapping[Table, ColumnElement[bool]] = {moves: true(), hearings: true(), remarks: remarks.c.hearer.is_(None)}


class Listed(NamedTuple):
    id: str
    game: str
    changed_at: float
    finished: bool


class Imported(NamedTuple):
    id: str
    host_token: str | None  # Made only if the file held no link for a host.


def listing(database: Database) -> list[Listed]:
    with database.reading() as db:
        query = select(*(tables.c[name] for name in Listed._fields)).order_by(tables.c.key)
        return [Listed(*row) for row in db.execute(query)]


def write(database: Database, file: Path, table_id: str | None = None, public: bool = False) -> int:
    """Copy all tables, or one, as they stand at one moment. Returns how many.

    A `public` copy is for players: only of a finished game, and with no link, address, note or private table talk.
    """
    with _scratch(file, near=file.parent) as path:
        with Sqlite(path) as copy, copy.writing() as target, database.frozen() as source:
            if table_id is not None and not TABLE_ID.fullmatch(table_id):
                raise NoSuchTable
            rows = source.execute(select(tables).where(true() if table_id is None else tables.c.id == table_id)).all()
            if table_id is not None and not rows:
                raise NoSuchTable
            if public and not rows[0].finished:
                raise NotAllowed("A running game holds secrets, so only the server's operator can export it.")
            for row in rows:
                _copy(source, target, row._asdict(), public)
            alive = source.scalar(select(pulses.c.at).filter_by(name="server"))
            target.execute(update(pulses).filter_by(name="server").values(at=alive))
        path.chmod(0o600)
        os.link(path, file)  # It appears whole or not at all, and replaces nothing.
    return len(rows)


def read(database: Database, file: Path, now: float, into_empty: bool = False) -> list[Imported]:
    """Add every table in the file, or none. The time since it was written counts as an outage."""
    with opened(file) as copy, copy.frozen() as source, database.writing() as target:
        rows = source.execute(select(tables).order_by(tables.c.key)).all()
        if not rows:
            raise StoreError(f"{file} holds no game.")
        if into_empty and target.scalar(select(func.count()).select_from(tables)):
            raise StoreError(f"The database {database.name} already holds games. Restore into an empty one.")
        for row in () if into_empty else rows:  # After a disaster, one damaged game must not hold back the rest.
            _check_whole(source, row.key, f"{file} is damaged, in the game {row.id}. Nothing was added.")
        lost = max(now - source.execute(select(pulses.c.at).filter_by(name="server")).scalar_one(), 1)
        return [_add(source, target, row._asdict(), lost) for row in rows]


@contextmanager
def opened(file: Path) -> Iterator[Database]:
    """A copy of a backup or an export, since opening one may migrate it."""
    with _scratch(file) as path:
        with file.open("rb") as original:
            if original.read(16) != b"SQLite format 3\0":
                raise StoreError(f"{file} is not a Starhall backup or export.")
        shutil.copyfile(file, path)
        try:
            copy = Sqlite(path)
        except StoreError as error:
            raise StoreError(str(error).replace(f"The database {path}", str(file))) from None
        with copy:
            yield copy


def _check_whole(source: Connection, key: int, complaint: str) -> None:
    """By the checksums of its states and events."""
    state = None
    try:
        for move in source.execute(select(moves).filter_by(table_key=key).order_by(moves.c.step)):
            state = unpack(move.state, against=None if move.whole else state)
            if move.events:
                unpack(move.events)
    except BadSave:
        raise StoreError(complaint) from None


def _add(source: Connection, target: Connection, row: dict[str, Any], lost: float) -> Imported:
    if target.scalar(select(tables.c.key).filter_by(id=row["id"])):
        raise StoreError(f"The game {row['id']} is already in this database. Nothing was added.")
    if row["alarm"] is not None:
        row |= {"alarm": 0, "lost": row["lost"] + lost}
    key = _copy(source, target, row, public=False)
    if target.scalar(select(func.count()).select_from(links).filter_by(table_key=key, role="host")):
        return Imported(row["id"], None)
    token = new_token()
    target.execute(insert(links).values(token_hash=hashed(token), role="host", table_key=key))
    return Imported(row["id"], token)


def _copy(source: Connection, target: Connection, row: dict[str, Any], public: bool) -> int:
    """Keys are given afresh, in the same order."""
    old = row.pop("key")
    packed = source.execute(select(component_sets.c.data).filter_by(digest=row["components"])).scalar_one()
    keep_components(target, row["components"], packed)
    if public:
        row["affairs"] = _without_secrets(row["affairs"])
    key: int = target.execute(insert(tables).returning(tables.c.key), row).scalar_one()
    for part, wanted in (PUBLIC if public else dict.fromkeys(PARTS, true())).items():
        columns: Sequence[Any] = [column for column in part.c if column.name != "key"]
        query = select(*columns).where(part.c.table_key == old, wanted).order_by(*part.primary_key)
        for batch in source.execute(query, execution_options={"yield_per": BATCH}).partitions():
            target.execute(insert(part), [each._asdict() | {"table_key": key} for each in batch])
    return key


def _without_secrets(stored: bytes) -> bytes:
    affairs = msgspec.json.decode(stored)
    chairs = {seat: {"occupant": it["occupant"], "sheet_key": "none"} for seat, it in affairs["chairs"].items()}
    return msgspec.json.encode(affairs | {"chairs": chairs, "last_requests": {}})


@contextmanager
def _scratch(file: Path, near: Path | None = None) -> Iterator[Path]:
    try:
        with TemporaryDirectory(dir=near) as folder:
            yield Path(folder, "copy.sqlite")
    except OSError as error:
        raise StoreError(f"{file} cannot be used: {error.strerror}.") from None
