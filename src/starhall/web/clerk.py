"""Plays commands in batches. Under load they share a commit, and threads do not fight over the interpreter."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import NamedTuple

from fastapi import Response

from starhall.hall import Hall, Look
from starhall.hall.hall import Command

THREADS = 2  # Each has a heap of its own, which large states leave full of holes.
LARGEST_BATCH = 100
BATCH_SECONDS = 0.1  # The aim. It also bounds the memory that a batch of large games takes.
PATIENCE = 0.15  # Then the next batch starts, so that a slow move, such as a whole year, holds up few others.


class _Errand(NamedTuple):
    command: Command
    answer: asyncio.Future[Response | Exception]


class Clerk:
    def __init__(self, hall: Hall, show: Callable[[Look], Response]) -> None:
        self.hall, self.show = hall, show
        self._threads = ThreadPoolExecutor(THREADS, "clerk")
        self._size: float = 10
        self._waiting: list[tuple[str, _Errand]] = []
        self._working: asyncio.Task[None] | None = None
        self._batches: set[asyncio.Task[None]] = set()  # The loop itself keeps no task alive.

    async def act(self, table_id: str, command: Command) -> Response:
        """Raises what `Hall.act` does. A command that finds the clerk idle is played at once."""
        errand = _Errand(command, asyncio.get_running_loop().create_future())
        self._waiting.append((table_id, errand))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        if isinstance(answer := await asyncio.shield(errand.answer), Exception):
            raise answer
        return answer

    async def _work(self) -> None:
        while self._waiting:
            batch: dict[str, _Errand] = {}
            arrived, self._waiting = self._waiting, []
            for table_id, errand in arrived:
                if table_id in batch or len(batch) >= self._size:
                    self._waiting.append((table_id, errand))
                else:
                    batch[table_id] = errand
            self._batches.add(task := asyncio.create_task(self._answer(batch)))
            task.add_done_callback(self._batches.discard)
            await asyncio.wait([task], timeout=PATIENCE)

    async def _answer(self, batch: Mapping[str, _Errand]) -> None:
        began, commands = perf_counter(), {at: errand.command for at, errand in batch.items()}
        try:
            answers = await asyncio.wrap_future(self._threads.submit(self._play, commands))
        except Exception as error:
            answers = dict.fromkeys(batch, error)
        self._size = min(LARGEST_BATCH, len(batch) * BATCH_SECONDS / (perf_counter() - began))
        for table_id, errand in batch.items():
            errand.answer.set_result(answers[table_id])

    def _play(self, commands: Mapping[str, Command]) -> dict[str, Response | Exception]:
        return {
            at: self.show(it) if isinstance(it, Look) else it for at, it in self.hall.act_together(commands).items()
        }
