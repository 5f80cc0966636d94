"""Most changes leave most of the state as it was, so what follows from one part of it need not be worked out again."""

from collections.abc import Callable
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")

KEPT = 16


def by_identity(work: Callable[[A], T]) -> Callable[[A], T]:
    """A small cache for a function of one immutable mapping, which `lru_cache` could not hash."""
    known: dict[int, tuple[A, T]] = {}  # The argument is kept too, or its id could be used again.

    def recalled(part: A) -> T:
        if (found := known.get(id(part))) is None:
            if len(known) >= KEPT:
                known.clear()
            found = known[id(part)] = part, work(part)
        return found[1]

    return recalled
