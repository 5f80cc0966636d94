"""Runs independent jobs on a pool of processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import active_children
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

QUEUED_PER_WORKER = 8


class WorkersLost(RuntimeError):
    """The jobs cannot be finished, through no error that one of them raised."""


def run_all(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], workers: int | None = None
) -> Generator[Outcome, None, None]:
    """Outcomes come in the order of the jobs, so the first failure is the same on any number of workers.

    There is at most one worker for each core. An error or Ctrl-C ends them all at once.
    """
    if workers == 1:
        yield from map(work, jobs)
        return
    cores = os.cpu_count() or 1
    workers = min(workers or cores, cores)
    bystanders = set(active_children())
    # Ctrl-C reaches the workers too. They leave it to the parent, or each would print a traceback.
    with ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        queued: deque[Future[Outcome]] = deque()
        try:
            for job in jobs:
                queued.append(pool.submit(work, job))
                if len(queued) >= workers * QUEUED_PER_WORKER:
                    yield queued.popleft().result()
            while queued:
                yield queued.popleft().result()
        except BaseException as error:
            for worker in set(active_children()) - bystanders:
                worker.terminate()
            if isinstance(error, BrokenProcessPool):
                raise WorkersLost("A worker process died, perhaps for lack of memory.") from None
            raise
