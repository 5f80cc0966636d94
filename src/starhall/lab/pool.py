"""Runs independent jobs on a pool of processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import active_children
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

QUEUED_PER_WORKER = 8


def run_all(work: Callable[[Job], Outcome], jobs: Iterable[Job], workers: int | None = None) -> Iterator[Outcome]:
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
        except BaseException:
            for worker in set(active_children()) - bystanders:
                worker.terminate()
            raise
