"""Watches the alarms, and notices when no server has been watching them."""

import time
from threading import Lock

from sqlalchemy import func, select, update

from starhall.hall.room import Room
from starhall.hall.schema import pulses, tables

PULSE = 10  # Seconds between signs of life.
OUTAGE = 30  # A longer gap is one: a stopped server, a sleeping laptop or a lost database.


class Watch:
    def __init__(self, room: Room, reads_mail: bool) -> None:
        self.room, self.database, self.reads_mail = room, room.store.database, reads_mail
        self._lock = Lock()
        self._trusted = self._mail_read = self._pulsed = 0.0
        self._looked = time.time()
        self._pulse(room.clock(), shortest_outage=OUTAGE if self.database.shared else 0)

    def trusted(self, with_mail: bool) -> float:
        """The latest time up to which players could reach the server. No later deadline may expire."""
        return min(self._trusted, self._mail_read) if with_mail and self.reads_mail else self._trusted

    def mailbox_was_read(self, until: float) -> None:
        with self.database.writing() as db:
            db.execute(update(pulses).where(pulses.c.name == "mailbox").values(at=until))

    def prove(self) -> None:
        """Raise StoreError unless the database can be written."""
        with self.database.writing() as db:
            db.execute(update(pulses).where(pulses.c.name == "probe").values(at=time.time()))

    def look(self) -> tuple[list[str], float]:
        """The tables whose alarm has rung, and the seconds until the next."""
        with self._lock:
            now = self.room.clock()
            with self.database.reading() as db:
                later = db.scalar(select(func.min(tables.c.alarm)).where(tables.c.alarm > now))
                mail_read = db.execute(select(pulses.c.at).where(pulses.c.name == "mailbox")).scalar_one()
                rung = select(tables.c.id).where(tables.c.alarm <= now).order_by(tables.c.alarm)
                due = list(db.scalars(rung))
            if time.time() - self._looked > OUTAGE:
                self._pulse(now, shortest_outage=OUTAGE)
            elif (due or later or self.database.shared) and now - self._pulsed >= PULSE:
                self._pulse(now, shortest_outage=None)
            self._looked, self._trusted, self._mail_read = time.time(), now, mail_read
        return due, later - now if later else PULSE

    def _pulse(self, now: float, shortest_outage: float | None) -> None:
        server = pulses.c.name == "server"
        with self.database.writing() as db:
            lost = now - db.execute(select(pulses.c.at).where(server).with_for_update()).scalar_one()
            db.execute(update(pulses).where(server).values(at=now))
            stale = []
            if shortest_outage is not None and lost >= shortest_outage:
                running = update(tables).where(tables.c.alarm.is_not(None)).returning(tables.c.id)
                # Never 0, which would mean no outage.
                changes = {"lost": tables.c.lost + max(lost, 1e-3), "alarm": 0, "revision": tables.c.revision + 1}
                stale = list(db.scalars(running.values(changes)))
        self._pulsed = now
        for table_id in stale:
            self.room.forget(table_id)
