"""The threads that play computer seats, off the request path and one table at a time each."""

import logging
from collections import deque
from contextlib import suppress
from functools import lru_cache
from threading import Condition, Thread, Timer
from typing import Any

from starhall.engine import Game, IllegalAction
from starhall.hall.computer import Budget, Computer
from starhall.hall.errors import StoreError
from starhall.hall.room import Room
from starhall.hall.table import Move, Table, computer_to_move, play

logger = logging.getLogger(__name__)

THREADS = 2  # So that one slow bot does not hold up every table.
RETRY_SECONDS = 2.0


class Runner:
    def __init__(self, room: Room, budget: Budget, strict: bool) -> None:
        self.room = room
        self._computer = lru_cache(room.size)(lambda table_id: Computer(budget, strict))
        self._due: deque[str] = deque()
        self._busy: set[str] = set()
        self._failure: Exception | None = None
        self._closed = False
        self._changed = Condition()
        for _ in range(THREADS):
            Thread(target=self._work, name="computer seats", daemon=True).start()

    def wake(self, table_id: str) -> None:
        with self._changed:
            if table_id not in self._due:
                self._due.append(table_id)
                self._changed.notify_all()

    def settle(self, timeout: float) -> None:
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
                if table_id := next((due for due in self._due if due not in self._busy), None):
                    self._due.remove(table_id)
                    self._busy.add(table_id)
                    return table_id
                self._changed.wait()
        return None

    def _run(self, table_id: str) -> None:
        began = self.room.table(table_id)
        computer = self._computer(table_id)
        game, played = computer.run(began)
        with self.room.changing(table_id) as table:
            if table.step != began.step:
                planned = len(played)
                game, played = _carried_over(table, played)
                if len(played) < planned:
                    computer.bots.clear()  # They remember a future that did not happen.
            if played and not self._closed:
                self.room.publish(self.room.store.append(table, game, played))
        if computer_to_move(game, table.occupants):
            self.wake(table_id)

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


def _carried_over(table: Table, planned: list[Move]) -> tuple[Game[Any], list[Move]]:
    """A person acted while the bots thought. Keep their moves for as long as each still answers its decision."""
    game = table.game.clone()
    played = []
    with suppress(IllegalAction):
        for move in planned:
            assert move.seat is not None
            if move.decision is None or game.view(move.seat).decision_id != move.decision:
                break
            played.append(play(game, move.seat, move.decision, move.action))
    return game, played
