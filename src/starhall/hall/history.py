"""Reading what has happened at a table: each viewer's log, the talk, and the moments to which it can go back."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Select, or_, select

from starhall.engine import Event, Seat, saves
from starhall.hall.change import Remark
from starhall.hall.database import Database
from starhall.hall.packing import unpack
from starhall.hall.schema import hearings, moves, notes, remarks
from starhall.hall.table import Entry, Table

SAME_MOVE = (moves.c.table_key == hearings.c.table_key) & (moves.c.step == hearings.c.step)


class Milestone(NamedTuple):
    """The first moment of a turn, round or year. Its step counts secret moves, and is shown to nobody."""

    step: int
    progress: str


class History:
    """Moves that a rollback has withdrawn are left out."""

    def __init__(self, database: Database, table: Table) -> None:
        self.database, self.table = database, table

    def log(self, viewer: Seat | None, after: int, until: int, last: int | None = None, since: int = 0) -> list[Entry]:
        """The viewer's events numbered above `after` and up to `until`: the `last` few, or those from a step on."""
        if (latest := latest_log(self.table, viewer, after, until)) is not None and last is None and not since:
            return latest
        rows = (
            select(hearings.c.number, moves.c.events)
            .join_from(hearings, moves, SAME_MOVE)
            .where(hearings.c.table_key == self.table.key, hearings.c.viewer == (viewer or ""))
            .where(hearings.c.step >= since, ~moves.c.withdrawn)
        )
        # A row is numbered by its last event, and holds at least one.
        within = rows.where(hearings.c.number > after, hearings.c.number < until).order_by(hearings.c.number.desc())
        closing = rows.where(hearings.c.number >= until).order_by(hearings.c.number).limit(1)
        entries: list[Entry] = []
        with self.database.reading() as db:
            found = [*db.execute(closing), *db.execute(within.limit(last))]
        for number, packed in found:
            if last is not None and len(entries) >= last:
                break
            events = saves.load_events(self.table.game.rules, unpack(packed))
            entries += reversed(_numbered(events, viewer, number, after, until))
        return entries[:last][::-1]

    def steps(self) -> Sequence[int]:
        with self.database.reading() as db:
            return db.scalars(self._standing(moves.c.step)).all()

    def milestones(self) -> list[Milestone]:
        marked = self._standing(moves.c.step, moves.c.milestone).where(moves.c.milestone.is_not(None))
        with self.database.reading() as db:
            return [Milestone(*row) for row in db.execute(marked)]

    def talk(self, viewer: Seat | None, last: int) -> list[Remark]:
        heard = [remarks.c.hearer == viewer, remarks.c.speaker == viewer] if viewer else []
        query = select(*(remarks.c[name] for name in Remark._fields)).where(
            remarks.c.table_key == self.table.key, or_(remarks.c.hearer.is_(None), *heard)
        )
        with self.database.reading() as db:
            return [Remark(*row) for row in db.execute(query.order_by(remarks.c.key.desc()).limit(last))][::-1]

    def notes(self, seat: Seat) -> str:
        with self.database.reading() as db:
            return db.scalar(select(notes.c.text).filter_by(table_key=self.table.key, seat=seat)) or ""

    def _standing(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        played = moves.c.table_key == self.table.key, moves.c.step <= self.table.step, ~moves.c.withdrawn
        return select(*columns).where(*played).order_by(moves.c.step)


def latest_log(table: Table, viewer: Seat | None, after: int, until: int) -> list[Entry] | None:
    """That stretch of the viewer's log, if it is all in memory."""
    entries = _numbered(table.latest, viewer, table.heard[viewer], after, until)
    return entries if len(entries) >= until - after else None


def _numbered(events: Iterable[Event], viewer: Seat | None, last: int, after: int, until: int) -> list[Entry]:
    seen = [event for event in events if event.seen_by(viewer)]
    numbered = enumerate(seen, start=last - len(seen) + 1)
    return [Entry(number, replace(event, audience=())) for number, event in numbered if after < number <= until]
