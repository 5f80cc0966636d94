"""Tables as rows. Every state is kept, and nothing here plays a move again to find one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, func, insert, literal, select, update

from starhall import catalog
from starhall.engine import Game, Seat, saves
from starhall.hall.database import Database
from starhall.hall.deadlines import Clock, Deadline, deadlines_in
from starhall.hall.errors import AlreadyClaimed, NoSuchTable, StoreError
from starhall.hall.packing import pack, unpack
from starhall.hall.schema import component_sets, deadlines, hearings, links, moves, seats, tables
from starhall.hall.seating import Link, Occupant, hashed
from starhall.hall.table import Entry, Move, Table, computer_to_move, digest

WHOLE_EVERY = 128  # Opening a table unpacks at most this many states, however long its game.


class Store:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.database, self.clock = database, clock

    # Writing. Each public method is one transaction. One that changes a table returns it as it then stands.

    def create(
        self,
        table_id: str,
        game: Game[Any],
        occupants: Mapping[Seat, Occupant],
        tokens: Mapping[str, Link],
        shared_screen: bool,
    ) -> Table:
        components = saves.dump_components(game)
        set_id = sha256(components).digest()
        now = datetime.now(UTC)
        row = {"id": table_id, "game": game.rules.id, "components": set_id, "created_at": now, "moved_at": now}
        row |= {"step": -1, "whole_step": 0, "computer_to_move": False, "shared_screen": shared_screen}
        with self.database.writing() as db:
            if not db.scalar(select(func.count()).where(component_sets.c.digest == set_id)):
                db.execute(insert(component_sets), {"digest": set_id, "data": pack(components)})
            key = db.execute(insert(tables).returning(tables.c.key), row).scalar_one()
            for seat, occupant in occupants.items():
                db.execute(insert(seats), {"table_key": key, "seat": seat, **msgspec.structs.asdict(occupant)})
            for token, link in tokens.items():
                _add_link(db, key, token, link)
            in_order = {seat: occupants[seat] for seat in game.seats}
            heard = dict.fromkeys((None, *game.seats), 0)
            empty = Table(table_id, key, game, in_order, -1, b"", heard, shared_screen, {})
            return self._timed(db, _append(db, empty, game, [Move(tuple(game.events), saves.snapshot(game))]))

    def append(self, table: Table, game: Game[Any], played: Sequence[Move]) -> Table:
        """Store the moves that led from `table` to `game`."""
        with self.database.writing() as db:
            return self._timed(db, _append(db, table, game, played))

    def claim(self, table: Table, seat: Seat, name: str, token: str) -> Table:
        unclaimed = update(seats).where(seats.c.table_key == table.key, seats.c.seat == seat, seats.c.unclaimed)
        with self.database.writing() as db:
            if not db.execute(unclaimed.values(name=name, unclaimed=False)).rowcount:
                raise AlreadyClaimed
            _add_link(db, table.key, token, Link("seat", table.id, seat))
            return self._timed(db, replace(table, occupants={**table.occupants, seat: Occupant(name)}))

    def _timed(self, db: Connection, table: Table) -> Table:
        """Bring a changed table's deadlines up to date, in the transaction that changed it."""
        due = {} if table.shared_screen else deadlines_in(table.game, table.occupants, table.deadlines, self.clock())
        if due == table.deadlines:
            return table
        db.execute(delete(deadlines).where(deadlines.c.table_key == table.key))
        if due:
            rows = [{"table_key": table.key, "seat": seat, **msgspec.structs.asdict(due[seat])} for seat in due]
            db.execute(insert(deadlines), rows)
        return replace(table, deadlines=due)

    def restart_deadlines(self, grace: float) -> dict[str, float]:
        """Call before any table is loaded. Returns each table's earliest deadline.

        Nothing records when the server stopped, so each allowance begins afresh.
        """
        earliest = select(tables.c.id, func.min(deadlines.c.due)).join_from(deadlines, tables).group_by(tables.c.id)
        with self.database.writing() as db:
            db.execute(update(deadlines).values(due=literal(self.clock() + grace) + deadlines.c.seconds))
            return dict(db.execute(earliest).all())

    # Reading.

    def load(self, table_id: str) -> Table:
        with self.database.reading() as db:
            row = db.execute(select(tables, component_sets.c.data).join(component_sets).where(tables.c.id == table_id))
            if (found := row.one_or_none()) is None:
                raise NoSuchTable
            snapshot = _snapshot(db, found.key, found.whole_step, found.step)
            game = saves.restore(snapshot, unpack(found.data), catalog.rules)
            sitting = db.execute(select(seats).where(seats.c.table_key == found.key))
            occupants = {row.seat: Occupant(row.name, row.bot, row.unclaimed) for row in sitting}
            heard = {
                viewer: db.scalar(select(func.max(hearings.c.number)).where(*_heard_by(found.key, viewer))) or 0
                for viewer in (None, *game.seats)
            }
            timed = db.execute(select(deadlines).where(deadlines.c.table_key == found.key))
            due = {row.seat: Deadline(row.decision, row.seconds, row.due) for row in timed}
        in_order = {seat: occupants[seat] for seat in game.seats}
        return Table(table_id, found.key, game, in_order, found.step, snapshot, heard, found.shared_screen, due)

    def snapshot(self, table: Table, step: int) -> bytes:
        """The state as it was after any earlier move."""
        whole = select(func.max(moves.c.step)).where(
            moves.c.table_key == table.key, moves.c.step <= step, moves.c.whole
        )
        with self.database.reading() as db:
            return _snapshot(db, table.key, db.execute(whole).scalar_one(), step)

    def link(self, token: str) -> Link | None:
        query = select(links.c.role, tables.c.id, links.c.seat).join_from(links, tables)
        with self.database.reading() as db:
            row = db.execute(query.where(links.c.token_hash == hashed(token))).one_or_none()
        return Link(*row) if row else None

    def has_played(self, table: Table, seat: Seat, decision: str, command: bytes, as_last_move: bool) -> bool:
        """Whether the seat has played this action under this id, as then sent or in its canonical form."""
        same = moves.c.table_key == table.key, moves.c.seat == seat, moves.c.decision == decision
        with self.database.reading() as db:
            rows = db.execute(select(moves.c.step, moves.c.command, moves.c.action).where(*same)).all()
            if rows and as_last_move:
                last = db.scalar(select(func.max(moves.c.step)).where(*same[:2]))
                rows = [row for row in rows if row.step == last]
        return any(command in (row.command, digest(msgspec.json.decode(row.action))) for row in rows)

    def log(self, table: Table, viewer: Seat | None, after: int, until: int) -> list[Entry]:
        """The viewer's events numbered above `after`, up to and including `until`."""
        same_move = (moves.c.table_key == hearings.c.table_key) & (moves.c.step == hearings.c.step)
        query = (
            select(hearings.c.number, moves.c.events)
            .join_from(hearings, moves, same_move)
            .where(*_heard_by(table.key, viewer), hearings.c.number > after)
            .order_by(hearings.c.number)
            .limit(until - after)  # Each row holds at least one event.
        )
        with self.database.reading() as db:
            rows = db.execute(query).all()
        entries = []
        for last, packed in rows:
            seen = [event for event in saves.load_events(table.game.rules, unpack(packed)) if event.seen_by(viewer)]
            for number, event in enumerate(seen, start=last - len(seen) + 1):
                if after < number <= until:
                    entries.append(Entry(number, msgspec.structs.replace(event, audience=())))
        return entries

    def waiting_for_computer(self) -> Sequence[str]:
        with self.database.reading() as db:
            return db.scalars(select(tables.c.id).where(tables.c.computer_to_move)).all()


def _add_link(db: Connection, key: int, token: str, link: Link) -> None:
    db.execute(insert(links), {"token_hash": hashed(token), "role": link.role, "table_key": key, "seat": link.seat})


def _heard_by(key: int, viewer: Seat | None) -> tuple[Any, ...]:
    return hearings.c.table_key == key, hearings.c.viewer == (viewer or "")


def _snapshot(db: Connection, key: int, whole_step: int, step: int) -> bytes:
    chain = select(moves.c.state).where(moves.c.table_key == key, moves.c.step.between(whole_step, step))
    whole, *deltas = db.scalars(chain.order_by(moves.c.step))
    snapshot = unpack(whole)
    for delta in deltas:
        snapshot = unpack(delta, against=snapshot)
    return snapshot


def _append(db: Connection, table: Table, game: Game[Any], played: Sequence[Move]) -> Table:
    step, snapshot, heard = table.step, table.snapshot, dict(table.heard)
    changes = {"moved_at": datetime.now(UTC), "computer_to_move": bool(computer_to_move(game, table.occupants))}
    move_rows, hearing_rows = [], []
    for move in played:
        step += 1
        whole = step % WHOLE_EVERY == 0
        if whole:
            changes["whole_step"] = step
        move_rows.append(
            {
                "table_key": table.key,
                "step": step,
                "seat": move.seat,
                "decision": move.decision,
                "command": move.command,
                "whole": whole,
                "action": None if move.action is None else msgspec.json.encode(move.action),
                "events": pack(saves.dump_events(move.events)) if move.events else None,
                "state": pack(move.snapshot, against=None if whole else snapshot),
            }
        )
        snapshot = move.snapshot
        for viewer in heard:
            if count := sum(event.seen_by(viewer) for event in move.events):
                heard[viewer] += count
                hearing_rows.append(
                    {"table_key": table.key, "viewer": viewer or "", "number": heard[viewer], "step": step}
                )
    unmoved = update(tables).where(tables.c.key == table.key, tables.c.step == table.step)
    if not db.execute(unmoved, {"step": step, **changes}).rowcount:
        raise StoreError("The stored table is not the one in memory. Nothing was changed.")
    db.execute(insert(moves), move_rows)
    if hearing_rows:
        db.execute(insert(hearings), hearing_rows)
    return replace(table, game=game, step=step, snapshot=snapshot, heard=heard)
