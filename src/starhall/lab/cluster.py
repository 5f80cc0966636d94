"""Runs independent jobs on a Dask cluster, which runs them again if a worker is lost."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker

from starhall.engine import BadSetup
from starhall.lab.pool import QUEUED_PER_WORKER, Job, Outcome, WorkersLost

SECONDS_TO_CONNECT = 10


def run_all(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], scheduler: str, files: Iterable[Path] = ()
) -> Iterator[Outcome]:
    """Outcomes come in the order of the jobs. Every worker, present or to come, is sent the `files` to import."""
    untyped: Any = Client
    try:
        client = untyped(scheduler, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadSetup(f"No Dask scheduler answers at {scheduler!r}: {error}") from None
    with client:
        queued: deque[Any] = deque()
        try:
            for file in files:
                client.upload_file(str(file))
            for job in jobs:
                queued.append(client.submit(work, job, pure=False))
                while len(queued) >= QUEUED_PER_WORKER * max(1, sum(client.nthreads().values())):
                    yield queued.popleft().result()
            while queued:
                yield queued.popleft().result()
        except KilledWorker:
            raise WorkersLost("One game has killed each worker that tried it, perhaps for lack of memory.") from None
        except (CancelledError, OSError) as error:
            raise WorkersLost(f"The cluster was lost: {type(error).__name__}: {error}") from None
        except ImportError as error:
            raise WorkersLost(f"A worker lacks a module. Install Starhall and the bots on each: {error}") from None
