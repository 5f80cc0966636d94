"""The threads that play computer seats and overdue answers, off the request path and one table at a time each."""

import logging
from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from threading import Condition, Thread, Timer

from starhall.hall.computer import Budget, Computer, carried_over
from starhall.hall.errors import StoreError
from starhall.hall.room import Room
from starhall.hall.table import Table, computer_to_move

logger = logging.getLogger(__name__)

THREADS = 2  # So that one slow bot does not hold up every table.
RETRY_SECONDS = 2.0
LONGEST_NAP = 1.0  # While a deadline runs. The clock may jump, as when a laptop wakes.


class Runner:
    def __init__(self, room: Room, budget: Budget, strict: bool, alarms: Mapping[str, float]) -> None:
        self.room, self._clock = room, room.store.clock
        self._alarms = dict(alarms)  # Each table's earliest deadline.
        self._computer = lru_cache(room.size)(lambda table_id: Computer(budget, strict))
        self._due: deque[str] = deque()
        self._busy: set[str] = set()
        self._failure: Exception | None = None
        self._closed = False
        self._changed = Condition()
        for _ in range(THREADS):
            Thread(target=self._work, name="computer seats", daemon=True).start()

    def attend(self, table: Table) -> None:
        """Call after each change, before another can be made."""
        with self._changed:
            self._alarms.pop(table.id, None)
            if table.deadlines:
                self._alarms[table.id] = min(deadline.due for deadline in table.deadlines.values())
                self._changed.notify_all()
        if computer_to_move(table.game, table.occupants):
            self.wake(table.id)

    def wake(self, table_id: str) -> None:
        with self._changed:
            if table_id not in self._due:
                self._due.append(table_id)
                self._changed.notify_all()

    def settle(self, timeout: float) -> None:
        with self._changed:
            self._ring()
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

    def _work(self) -> None:
        while table_id := self._take():
            try:
                self._run(table_id)
            except Exception as error:
                self._failed(table_id, error)
            with self._changed:
                self._busy.remove(table_id)
                self._changed.notify_all()

    def _take(self) -> str | None:
        with self._changed:
            while not self._closed:
                nap = self._ring()
                if table_id := next((due for due in self._due if due not in self._busy), None):
                    self._due.remove(table_id)
                    self._busy.add(table_id)
                    return table_id
                self._changed.wait(nap)
        return None

    def _ring(self) -> float | None:
        """Wake the tables at which time has run out. Returns how long there is no need to look again."""
        now = self._clock()
        for table_id in [table_id for table_id, due in self._alarms.items() if due <= now]:
            del self._alarms[table_id]
            self.wake(table_id)
        return min(min(self._alarms.values()) - now, LONGEST_NAP) if self._alarms else None

    def _run(self, table_id: str) -> None:
        began = self.room.table(table_id)
        computer = self._computer(table_id)
        game, planned = computer.run(began, self._clock())
        with self.room.changing(table_id) as table:
            played = [plan.move for plan in planned]
            if table.step != began.step:
                game, played = carried_over(table, planned)
                if len(played) < len(planned):
                    computer.bots.clear()  # They remember a future that did not happen.
            if played and not self._closed:
                table = self.room.store.append(table, game, played)
                self.room.publish(table)
            self.attend(table)

    def _failed(self, table_id: str, error: Exception) -> None:
        if self._closed:
            return
        self._failure = error
        self._computer(table_id).bots.clear()
        if isinstance(error, StoreError):
            logger.error("The computer's moves were not stored, and will be tried again. %s", error)
            retry = Timer(RETRY_SECONDS, self.wake, [table_id])
            retry.daemon = True
            retry.start()
        else:
            logger.error("The computer cannot play on at a table.", exc_info=error)
