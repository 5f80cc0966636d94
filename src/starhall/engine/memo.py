"""Most changes leave most of the state as it was, so what follows from one part of it need not be worked out again."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

A = TypeVar("A")
T = TypeVar("T")

KEPT = 16


class lazy(Generic[T]):
    """`cached_property` for what is made at every decision. Python 3.11's takes a lock, which doubles its cost."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self.work, self.name, self.__doc__ = work, work.__name__, work.__doc__

    def __get__(self, record: Any, owner: type | None = None) -> T:
        if record is None:
            return self  # type: ignore[return-value]
        value = record.__dict__[self.name] = self.work(record)
        return value


def by_identity(work: Callable[[A], T]) -> Callable[[A], T]:
    """A small cache for a function of one immutable part, which `lru_cache` could not hash."""
    known: dict[int, tuple[A, T]] = {}  # The argument is kept too, or its id could be used again.

    def recalled(part: A) -> T:
        if (found := known.get(id(part))) is None:
            if len(known) >= KEPT:
                known.clear()
            found = known[id(part)] = part, work(part)
        return found[1]

    return recalled
