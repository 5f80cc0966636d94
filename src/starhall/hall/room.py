"""The tables in memory: a bounded cache over the store, with a lock and watchers for each table."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, RLock
from weakref import WeakValueDictionary

from starhall.hall.errors import StoreError
from starhall.hall.store import Store
from starhall.hall.table import Table

Watcher = Callable[[], object]


class Room:
    def __init__(self, store: Store, size: int) -> None:
        self.store, self.size = store, size
        self.tables: OrderedDict[str, Table] = OrderedDict()  # The least lately used is first.
        self.watchers: dict[str, list[Watcher]] = {}
        self._locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()
        self._guard = Lock()

    def table(self, table_id: str) -> Table:
        """A table that is in memory is given at once, even while it is being changed."""
        if table := self._cached(table_id):
            return table
        with self._lock(table_id):
            return self._cached(table_id) or self._keep(self.store.load(table_id))

    @contextmanager
    def changing(self, table_id: str) -> Iterator[Table]:
        """Hold a table still. Store the change inside the block, and `publish` it there."""
        with self._lock(table_id):
            table = self.table(table_id)
            try:
                yield table
            except StoreError:
                with self._guard:  # A commit that reports failure may yet have reached the disk, which knows best.
                    self.tables.pop(table_id, None)
                raise

    def publish(self, table: Table) -> None:
        self._keep(table)
        with self._guard:
            for watcher in self.watchers.get(table.id, ()):
                watcher()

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
