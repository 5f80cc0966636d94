"""The tables in memory: a bounded cache over the store, with a lock and watchers for each table."""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from threading import Lock, RLock
from typing import TypeVar
from weakref import WeakValueDictionary

from starhall.hall import notices, timekeeping
from starhall.hall.change import Change
from starhall.hall.errors import Overtaken
from starhall.hall.seating import Link
from starhall.hall.store import Store
from starhall.hall.table import Table

T = TypeVar("T")
Watcher = Callable[[], object]
Clock = Callable[[], float]  # Seconds since the epoch, so that a deadline means the same after a restart.

MOST_TRIES = 50
LINKS_IN_MEMORY = 10_000


class Room:
    def __init__(self, store: Store, size: int, clock: Clock) -> None:
        self.store, self.size, self.clock = store, size, clock
        self.tables: OrderedDict[str, Table] = OrderedDict()  # The least lately used is first.
        self.watchers: dict[str, list[Watcher]] = {}
        self.attendants: list[Callable[[Table, Change], None]] = []  # Called after each change made here.
        self.links: dict[str, Link] = {}  # By token. Only while no other server could revoke one.
        self._revocations = 0
        self._locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()
        self._guard = Lock()

    def table(self, table_id: str) -> Table:
        """A table that is in memory is given at once, even while it is being changed."""
        table = self._cached(table_id)
        if table and (not self.store.database.shared or self.store.is_current(table)):
            return table
        with self._lock(table_id):
            newer = self._cached(table_id)
            if newer and not self.store.database.shared:
                return newer
            return self._keep(self.store.load(table_id, newer))

    def at_hand(self, table_id: str) -> Table | None:
        """The table, if it is known to be current without asking the database."""
        return None if self.store.database.shared else self._cached(table_id)

    def link(self, token: str) -> Link | None:
        if link := self.links.get(token):
            return link
        revocations, link = self._revocations, self.store.link(token)
        with self._guard:
            if len(self.links) >= LINKS_IN_MEMORY:
                self.links.clear()
            if link and revocations == self._revocations and not self.store.database.shared:
                self.links[token] = link
        return link

    def change(self, table_id: str, edit: Callable[[Change], T]) -> tuple[Table, T]:
        """Store what `edit` does. It is called again, on the newer table, if another server came first."""
        with self._lock(table_id):
            for _ in range(MOST_TRIES):
                change, outcome = self._drafted(table_id, edit)
                [table] = [change.table] if change.is_empty else self._save([change])
                if table:
                    return table, outcome
            raise Overtaken

    def change_together(self, edits: Mapping[str, Callable[[Change], object]]) -> dict[str, Table | Exception]:
        """Changes to several tables, which share one wait for the disk. Each gives its table, or what stopped it."""
        outcomes: dict[str, Table | Exception] = {}
        changes: list[Change] = []
        with ExitStack() as locks:
            for table_id in sorted(edits):  # Always in one order, here and in the database, so that none deadlock.
                locks.enter_context(self._lock(table_id))
                with _noting_failure(outcomes, table_id):
                    change, _ = self._drafted(table_id, edits[table_id])
                    if change.is_empty:
                        outcomes[table_id] = change.table
                    else:
                        changes.append(change)
            with _noting_failure(outcomes, *(change.table.id for change in changes)):
                outcomes |= {table.id: table for table in (self._save(changes) if changes else ()) if table}
        for overtaken in edits.keys() - outcomes.keys():
            with _noting_failure(outcomes, overtaken):
                outcomes[overtaken] = self.change(overtaken, edits[overtaken])[0]
        return outcomes

    def _drafted(self, table_id: str, edit: Callable[[Change], T]) -> tuple[Change, T]:
        change = Change(self.table(table_id), self.clock())
        timekeeping.make_up_for_outage(change)
        outcome = edit(change)
        conclude(change)
        return change, outcome

    def _save(self, changes: Sequence[Change]) -> list[Table | None]:
        saved: list[Table | None] = [None] * len(changes)
        try:
            saved = self.store.save(changes)
        finally:
            if any(change.revokes for change in changes):
                with self._guard:
                    self._revocations += 1
                    self.links.clear()
            for change, table in zip(changes, saved, strict=True):
                if table:
                    self.publish(table, change)
                else:  # Even a commit that reports failure may have reached the disk.
                    self.forget(change.table.id)
        return saved

    def publish(self, table: Table, change: Change) -> Table:
        self._keep(table)
        self.alert(table.id)
        for attendant in self.attendants:
            attendant(table, change)
        return table

    def alert(self, table_id: str | None) -> None:
        """Wake those who watch a table, or with None any."""
        with self._guard:
            for watched in self.watchers if table_id is None else [table_id]:
                for watcher in self.watchers.get(watched, ()):
                    watcher()

    def forget(self, table_id: str) -> None:
        with self._guard:
            self.tables.pop(table_id, None)

    @contextmanager
    def watching(self, table_id: str, watcher: Watcher) -> Iterator[None]:
        with self._guard:
            self.watchers.setdefault(table_id, []).append(watcher)
        try:
            yield
        finally:
            with self._guard:
                self.watchers[table_id].remove(watcher)
                if not self.watchers[table_id]:
                    del self.watchers[table_id]

    def _lock(self, table_id: str) -> RLock:
        with self._guard:
            return self._locks.setdefault(table_id, RLock())

    def _cached(self, table_id: str) -> Table | None:
        with self._guard:
            if table_id in self.tables:
                self.tables.move_to_end(table_id)
            return self.tables.get(table_id)

    def _keep(self, table: Table) -> Table:
        with self._guard:
            self.tables[table.id] = table
            self.tables.move_to_end(table.id)
            if len(self.tables) > self.size:
                self.tables.popitem(last=False)
        return table


def conclude(change: Change) -> None:
    """What follows from any change: turns open and close, notices fall due, and the alarm is set."""
    timekeeping.wind(change)
    notices.send_those_due(change)
    timekeeping.set_alarm(change)


@contextmanager
def _noting_failure(outcomes: dict[str, Table | Exception], *table_ids: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        outcomes |= dict.fromkeys(table_ids, error)
