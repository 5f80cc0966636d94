"""Tables as rows. Every state is kept, and nothing here plays a move again to find one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Executable, bindparam, func, insert, select, text, update

from starhall import catalog
from starhall.engine import BadSave, Game, Seat, saves
from starhall.hall.affairs import Affairs
from starhall.hall.change import Change
from starhall.hall.database import Database
from starhall.hall.errors import NoSuchTable, TooMany
from starhall.hall.packing import Kept, pack, unpack
from starhall.hall.schema import component_sets, hearings, links, moves, outbox, remarks, tables
from starhall.hall.seating import Link, hashed
from starhall.hall.table import Table, digest

WHOLE_EVERY = 128  # Opening a table unpacks at most this many states, however long its game.
TABLE_ID = re.compile("[0-9a-f]{24}")

# Built once, since building a statement costs more than running it.
_UNCHANGED = update(tables).where(tables.c.key == bindparam("table"), tables.c.revision == bindparam("was"))
_REVISION = select(tables.c.revision).where(tables.c.key == bindparam("table"))
_LINK = (
    select(links.c.role, tables.c.id, links.c.seat)
    .join_from(links, tables)
    .where(links.c.token_hash == bindparam("hash"))
)
_PLAYED = select(moves.c.command, moves.c.action).where(
    moves.c.table_key == bindparam("table"), moves.c.seat == bindparam("by"), moves.c.decision == bindparam("id")
)
_INSERTS = {table: insert(table) for table in (moves, hearings, remarks, outbox)}


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    # Writing. Each method is one transaction, and returns the table as it then stands.

    def create(
        self, table_id: str, game: Game[Any], affairs: Affairs, begin: Callable[[Table], Change], most_tables: int
    ) -> Table:
        """`begin` makes the first change, to a table that has no move yet."""
        components = saves.dump_components(game)
        set_id = sha256(components).digest()
        row = {"id": table_id, "game": game.rules.id, "components": set_id, "created_at": 0, "changed_at": 0}
        row |= {"revision": 0, "step": -1, "whole_step": 0, "heard": b"", "affairs": b"", "finished": False, "lost": 0}
        with self.database.writing() as db:
            if db.execute(select(func.count()).select_from(tables).where(~tables.c.finished)).one()[0] >= most_tables:
                raise TooMany(f"This server already holds its limit of {most_tables:,} unfinished games.")
            keep_components(db, set_id, pack(components))
            key = db.execute(insert(tables).returning(tables.c.key), row).scalar_one()
            empty = Table(table_id, key, 0, game, affairs, -1, Kept(b""), dict.fromkeys((None, *game.seats), 0))
            change = begin(empty)
            first = _prepared(change, created_at=change.now)
            _write(db, [first])
        return first.table

    def save(self, changes: Sequence[Change]) -> list[Table | None]:
        """None stands for a change that was overtaken: its stored table is no longer the one that it was made to."""
        prepared = [_prepared(change) for change in changes]
        with self.database.writing() as db:
            saved = _write(db, prepared)
            for table in filter(None, saved):
                self.database.announce(db, table.id)
        return saved

    # Reading.

    def is_current(self, table: Table) -> bool:
        with self.database.reading() as db:
            return bool(db.scalar(_REVISION, {"table": table.key}) == table.revision)

    def load(self, table_id: str, known: Table | None = None) -> Table:
        """With an earlier moment of the table, only what has been played since is unpacked."""
        if not TABLE_ID.fullmatch(table_id):
            raise NoSuchTable
        with self.database.reading() as db:
            row = db.execute(select(tables, component_sets.c.data).join(component_sets).where(tables.c.id == table_id))
            if (found := row.one_or_none()) is None:
                raise NoSuchTable
            if known and found.whole_step <= known.step <= found.step:
                snapshot = _unpacked(db, found.key, known.step + 1, found.step, known.snapshot.read())
            else:
                snapshot = _unpacked(db, found.key, found.whole_step, found.step)
        game = saves.restore(snapshot, unpack(found.data), catalog.rules)
        try:
            affairs = msgspec.json.decode(found.affairs, type=Affairs)
            heard = dict(zip((None, *game.seats), msgspec.json.decode(found.heard, type=list[int]), strict=True))
        except (msgspec.DecodeError, ValueError) as error:
            raise BadSave(f"The stored table is damaged: {error}.") from None
        return Table(
            table_id,
            found.key,
            found.revision,
            game,
            affairs,
            found.step,
            Kept(snapshot),
            heard,
            found.alarm,
            found.lost,
        )

    def snapshot(self, table: Table, step: int) -> bytes:
        """The state as it was after any earlier move."""
        whole = select(moves.c.step).where(moves.c.table_key == table.key, moves.c.step <= step, moves.c.whole)
        with self.database.reading() as db:
            first = db.execute(whole.order_by(moves.c.step.desc()).limit(1)).scalar_one()
            return _unpacked(db, table.key, first, step)

    def game_at(self, table: Table, step: int) -> Game[Any]:
        return saves.restore(self.snapshot(table, step), saves.dump_components(table.game), catalog.rules)

    def link(self, token: str) -> Link | None:
        with self.database.reading() as db:
            row = db.execute(_LINK, {"hash": hashed(token)}).one_or_none()
        return Link(*row) if row else None

    def ids_beginning(self, word: str) -> Sequence[str]:
        if not TABLE_ID.fullmatch(word.ljust(24, "0")):
            return ()
        with self.database.reading() as db:
            between = tables.c.id.between(word.ljust(24, "0"), word.ljust(24, "f"))
            return db.scalars(select(tables.c.id).where(between).limit(10)).all()

    def has_played(self, table: Table, seat: Seat, decision: str, command: bytes) -> bool:
        """Whether the seat has played this action under this id, as then sent or in its canonical form."""
        if not (decision.isascii() and decision.isalnum()):
            return False
        with self.database.reading() as db:
            rows = db.execute(_PLAYED, {"table": table.key, "by": seat, "id": decision}).all()
        return any(command in (row.command, digest(msgspec.json.decode(row.action))) for row in rows)


def keep_components(db: Connection, set_id: bytes, packed: bytes) -> None:
    # Both databases spell this alike, and SQLAlchemy does not.
    statement = "INSERT INTO component_sets (digest, data) VALUES (:digest, :data) ON CONFLICT DO NOTHING"
    db.execute(text(statement), {"digest": set_id, "data": packed})


def _unpacked(db: Connection, key: int, first: int, last: int, before: bytes | None = None) -> bytes:
    chain = select(moves.c.state).where(moves.c.table_key == key, moves.c.step.between(first, last))
    for packed in db.scalars(chain.order_by(moves.c.step)):
        before = unpack(packed, against=before)
    if before is None:
        raise BadSave("The stored game is damaged: its last moves are missing.")
    return before


class _Prepared(NamedTuple):
    table: Table  # As it will stand.
    columns: dict[str, Any]
    statements: Sequence[Executable]
    rows: Mapping[Any, list[dict[str, Any]]]


def _write(db: Connection, prepared: Sequence[_Prepared]) -> list[Table | None]:
    current = {it.table.id: it for it in prepared if db.execute(_UNCHANGED, it.columns).rowcount}
    for statement in (statement for it in current.values() for statement in it.statements):
        db.execute(statement)
    for into, insertion in _INSERTS.items():
        if rows := [row | {"table_key": it.table.key} for it in current.values() for row in it.rows[into]]:
            db.execute(insertion, rows)
    return [it.table if it.table.id in current else None for it in prepared]


def _prepared(change: Change, **columns: Any) -> _Prepared:
    """States are packed before the transaction, so that this holds up no other writer."""
    table = change.table
    step, heard, progress = table.step, dict(table.heard), table.affairs.progress
    snapshot = table.snapshot.read() if change.moves else b""
    rows: dict[Any, list[dict[str, Any]]] = {moves: [], hearings: []}
    for move in change.moves:
        step += 1
        whole = step % WHOLE_EVERY == 0
        if whole:
            columns["whole_step"] = step
        rows[moves].append(
            {
                "step": step,
                "seat": move.seat,
                "decision": move.decision,
                "command": move.command,
                "whole": whole,
                "withdrawn": False,
                "milestone": move.progress if not step or (move.seat and move.progress != progress) else None,
                "action": None if move.action is None else msgspec.json.encode(move.action),
                "events": pack(saves.dump_events(table.game.rules, move.events)) if move.events else None,
                "rolls": msgspec.json.encode(move.rolls) if move.rolls else None,
                "state": pack(move.snapshot, against=None if whole else snapshot),
            }
        )
        snapshot, progress = move.snapshot, move.progress
        for viewer in heard:
            if count := sum(event.seen_by(viewer) for event in move.events):
                heard[viewer] += count
                rows[hearings].append({"viewer": viewer or "", "number": heard[viewer], "step": step})
    rows |= {remarks: [remark._asdict() for remark in change.remarks], outbox: change.notices}
    after = replace(
        table,
        revision=table.revision + 1,
        game=change.game,
        affairs=change.affairs,
        step=step,
        snapshot=Kept(snapshot) if change.moves else table.snapshot,
        heard=heard,
        alarm=change.alarm,
        lost=0,
        latest=tuple(event for move in change.moves for event in move.events),
    )
    columns |= {"revision": after.revision, "step": step, "changed_at": change.now, "alarm": after.alarm, "lost": 0}
    columns |= {"heard": msgspec.json.encode([*heard.values()]), "affairs": msgspec.json.encode(after.affairs)}
    columns |= {"finished": after.game.result is not None}
    return _Prepared(after, columns | {"table": table.key, "was": table.revision}, change.statements, rows)
