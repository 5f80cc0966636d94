"""The threads that do a table's chores, off the request path and one table at a time each."""

import logging
from collections import deque
from functools import lru_cache
from threading import Condition, Thread
from time import monotonic

from starhall import catalog
from starhall.hall import ahead, notices, timekeeping
from starhall.hall.change import Change
from starhall.hall.computer import Budget, Computer, adopt
from starhall.hall.errors import StoreError
from starhall.hall.mandates import next_mandate
from starhall.hall.room import Room
from starhall.hall.table import Table, word_for
from starhall.hall.watch import Watch

logger = logging.getLogger(__name__)

THREADS = 2  # So that one slow bot does not hold up every table.
LONGEST_NAP = 1.0  # Another server may set an alarm, and the clock may jump.
RETRY_SECONDS = 2.0  # After the database has failed.
REST_SECONDS = 60.0  # After a rule or a stored game has.


class Runner:
    def __init__(self, room: Room, watch: Watch, budget: Budget, strict: bool) -> None:
        self.room, self.watch = room, watch
        self._computer = lru_cache(room.size)(lambda table_id: Computer(budget, strict))
        self._due: deque[str] = deque()
        self._busy: set[str] = set()
        self._resting: dict[str, float] = {}
        self._failure: Exception | None = None
        self._closed = False
        self._changed = Condition()
        room.attendants.append(self._attend)
        self.threads = [Thread(target=job, name="chores", daemon=True) for job in (self._ring, *[self._work] * THREADS)]
        for thread in self.threads:
            thread.start()

    def settle(self, timeout: float) -> None:
        self._wake_all(self.watch.look()[0])
        with self._changed:
            if not self._changed.wait_for(lambda: not self._due and not self._busy, timeout):
                raise TimeoutError("The computer is still playing.")
            failure, self._failure = self._failure, None
        if failure:
            raise failure

    def close(self) -> None:
        """A run in progress is dropped. Nobody has seen it, and it is played afresh after the next start."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self.threads[0].join()

    def _attend(self, table: Table, _: Change) -> None:
        if table.alarm == 0:
            self._resting.pop(table.id, None)
            self._wake_all([table.id])

    def _wake_all(self, table_ids: list[str]) -> None:
        with self._changed:
            for table_id in table_ids:
                if table_id not in self._due and self._resting.get(table_id, 0) <= monotonic():
                    self._due.append(table_id)
                    self._changed.notify_all()

    def _ring(self) -> None:
        failing = False
        while not self._closed:
            nap = LONGEST_NAP
            try:
                due, later = self.watch.look()
                self._wake_all(due)
                nap, failing = min(later, nap), False
            except StoreError as error:
                if not failing:
                    logger.error("No time is kept until the database answers. %s", error)
                failing = True
            with self._changed:
                self._changed.wait_for(lambda: self._closed, nap)

    def _work(self) -> None:
        while table_id := self._take():
            try:
                with self.room.store.database.claim(f"table {table_id}") as mine:
                    if mine:
                        self._run(table_id)
            except Exception as error:
                self._failed(table_id, error)
            with self._changed:
                self._busy.remove(table_id)
                self._changed.notify_all()

    def _take(self) -> str | None:
        with self._changed:
            while not self._closed:
                if table_id := next((due for due in self._due if due not in self._busy), None):
                    self._due.remove(table_id)
                    self._busy.add(table_id)
                    return table_id
                self._changed.wait()
        return None

    def _run(self, table_id: str) -> None:
        began, _ = self.room.change(table_id, self._keep_time)
        if next_mandate(began.game, began.affairs):
            game, planned = self._computer(table_id).run(began)
            if not self._closed:
                self.room.change(table_id, lambda change: adopt(change, began, game, planned))

    def _keep_time(self, change: Change) -> None:
        ahead.play_those_due(change)
        timekeeping.wind(change)
        by_mail = any("email" in chair.contacts for chair in change.affairs.chairs.values())
        sheets = by_mail and catalog.order_sheets(change.game.rules.id) is not None
        if timekeeping.expire(change, self.watch.trusted(with_mail=sheets)):
            notices.send_news(change, "The deadline has passed with most players silent. The game is held for them.")

    def _failed(self, table_id: str, error: Exception) -> None:
        if self._closed:
            return
        self._failure = error
        passing = isinstance(error, StoreError)
        with self._changed:
            self._resting[table_id] = monotonic() + (RETRY_SECONDS if passing else REST_SECONDS)
            if table_id in self._due:
                self._due.remove(table_id)
        about = {"table": word_for(table_id)}
        if passing:
            logger.error("A table's chores were not stored, and will be tried again. %s", error, extra=about)
        else:
            logger.error("The computer cannot play on at a table.", exc_info=error, extra=about)
