"""Delivers the notices in the outbox, and tries each again until it has gone."""

import logging
from collections.abc import Callable, Mapping
from threading import Event, Lock, Thread
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Row, delete, func, insert, select, update

from starhall.engine import Seat
from starhall.hall.affairs import Channel
from starhall.hall.change import Change
from starhall.hall.errors import NotKept, StoreError
from starhall.hall.notices import Notice
from starhall.hall.post import Post
from starhall.hall.room import Room
from starhall.hall.schema import links, outbox, tables
from starhall.hall.seating import Role, hashed, new_token
from starhall.hall.table import Table, word_for

logger = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = 5, 900  # Seconds. The wait doubles from one to the other.
NAP = 1.0


class Parcel(NamedTuple):
    """A notice, ready to go."""

    notice: Notice
    address: str
    table_id: str
    seat: Seat
    tokens: Mapping[Role, str]  # Fresh ones.
    report: str | None


class Undelivered(Exception):
    """The message is shown to the table's host, so it names no address."""


Carrier = Callable[[Parcel], None]


class Failure(NamedTuple):
    """It has no time, kind or count, any of which could show who is waited for."""

    seat: Seat
    channel: Channel
    cause: str


class Outbox:
    def __init__(self, room: Room, carriers: Mapping[Channel, Carrier]) -> None:
        self.room, self.database, self.carriers = room, room.store.database, carriers
        self._closed = False
        self._wakes = {channel: Event() for channel in carriers}
        self._rounds = {channel: Lock() for channel in carriers}
        room.attendants.append(self._attend)
        self.threads = [Thread(target=self._work, args=[channel], name=channel, daemon=True) for channel in carriers]
        for thread in self.threads:
            thread.start()

    def close(self) -> None:
        """A notice on its way is waited for, so that it is not sent twice."""
        self._closed = True
        for wake, thread in zip(self._wakes.values(), self.threads, strict=True):
            wake.set()
            thread.join()

    def flush(self) -> None:
        for channel in self.carriers:
            self._round(channel)

    def failures(self, table: Table) -> list[Failure]:
        failing = select(outbox.c.seat, outbox.c.channel, outbox.c.failure).where(
            outbox.c.table_key == table.key, outbox.c.due.is_not(None), outbox.c.failure.is_not(None)
        )
        with self.database.reading() as db:
            return sorted({row[:2]: Failure(*row) for row in db.execute(failing.order_by(outbox.c.key))}.values())

    def count_failing(self) -> int:
        failing = select(func.count()).where(outbox.c.due.is_not(None), outbox.c.failure.is_not(None))
        with self.database.reading() as db:
            return db.execute(failing).scalar_one()

    def _attend(self, _: Table, change: Change) -> None:
        for wake in self._wakes.values() if change.notices else ():
            wake.set()

    def _work(self, channel: Channel) -> None:
        while not self._closed:
            self._wakes[channel].clear()
            try:
                self._round(channel)
            except StoreError as error:
                logger.info("The outbox waits for the database. %s", error)
            self._wakes[channel].wait(NAP)

    def _round(self, channel: Channel) -> None:
        """Oldest first. An address that fails is not tried again in the same round."""
        failed: set[str] = set()
        with self._rounds[channel], self.database.claim(f"outbox {channel}") as mine:
            while mine and not self._closed and (row := self._next(channel, failed)):
                about = {"table": word_for(row.id), "seat": row.seat, "notice": row.kind, "channel": channel}
                failure = self._deliver(row)
                self._note(row, failure)
                if failure:
                    failed.add(row.address)
                    logger.warning("A notice is delayed: %s", failure, extra=about)
                else:
                    logger.info("A notice was delivered.", extra=about)

    def _next(self, channel: Channel, failed: set[str]) -> Row[Any] | None:
        due = select(outbox, tables.c.id).join(tables).where(outbox.c.due <= self.room.clock())
        with self.database.reading() as db:
            waiting = due.where(outbox.c.channel == channel, outbox.c.address.not_in(failed))
            return db.execute(waiting.order_by(outbox.c.key).limit(1)).first()

    def _deliver(self, row: Row[Any]) -> str | None:
        roles: list[Role] = ["confirm"] if row.kind == "confirm" else ["seat", "unsubscribe"]
        tokens = {role: new_token() for role in roles[: None if row.channel == "email" else 1]}
        made = [
            {"token_hash": hashed(token), "role": role, "table_key": row.table_key, "seat": row.seat}
            for role, token in tokens.items()
        ]
        with self.database.writing() as db:
            # The seat may have changed hands just now, and its notices gone with that.
            if not db.execute(update(outbox).filter_by(key=row.key).values(attempts=row.attempts + 1)).rowcount:
                return None
            db.execute(insert(links), made)
        try:
            notice = msgspec.json.decode(row.notice, type=Notice)
            self.carriers[row.channel](Parcel(notice, row.address, row.id, row.seat, tokens, self._report(row, notice)))
        except Exception as error:
            with self.database.writing() as db:
                db.execute(delete(links).where(links.c.token_hash.in_([link["token_hash"] for link in made])))
            if isinstance(error, Undelivered):
                return str(error)
            logger.exception("A notice could not be written.")
            return "The server could not write the notice."
        return None

    def _report(self, row: Row[Any], notice: Notice) -> str | None:
        if notice.year is None:
            return None
        try:
            return Post(self.room.store, self.room.table(row.id), row.seat).report(notice.year)
        except NotKept as missing:  # As after a rollback.
            return str(missing)

    def _note(self, row: Row[Any], failure: str | None) -> None:
        now = self.room.clock()
        wait = min(FIRST_RETRY * 2 ** min(row.attempts, 20), LONGEST_RETRY)
        queued = update(outbox).where(outbox.c.address == row.address, outbox.c.due.is_not(None))
        with self.database.writing() as db:
            if failure:  # Those behind it wait as well, and so keep their order.
                db.execute(queued.where(outbox.c.key >= row.key).values(due=now + wait))
                db.execute(queued.filter_by(key=row.key).values(failure=failure))
                if wait == LONGEST_RETRY:  # Unless it is this one alone that cannot go.
                    db.execute(queued.filter_by(key=row.key).values(due=now + 2 * wait))
            else:
                db.execute(queued.filter_by(key=row.key).values(due=None, failure=None, notice=b""))
                db.execute(queued.where(outbox.c.key > row.key).values(due=now))
