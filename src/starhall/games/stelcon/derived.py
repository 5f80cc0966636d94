"""Facts that are worked out from a few parts of the galaxy, and kept while those parts stay the same."""

from collections.abc import Callable
from operator import attrgetter, is_
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Derived(Generic[T]):
    """A situation's `cached_property`, which also serves the next situation if that has the very same parts.

    Most actions replace one part of the galaxy and share the rest. Only the latest value is kept, so memory is flat.
    """

    def __init__(self, work: Callable[[Any], T], parts: tuple[str, ...]) -> None:
        self.work, self.name, self.__doc__ = work, work.__name__, work.__doc__
        self.parts = attrgetter(*(f"galaxy.{part}" for part in parts), "components", "options")
        self.latest: tuple[tuple[object, ...], T] | None = None

    def __get__(self, situation: Any, owner: type | None = None) -> T:
        parts, latest = self.parts(situation), self.latest
        if latest is None or not all(map(is_, parts, latest[0])):
            self.latest = latest = parts, self.work(situation)
        situation.__dict__[self.name] = latest[1]
        return latest[1]


def derived_from(*parts: str) -> Callable[[Callable[[Any], T]], Derived[T]]:
    """`parts` names every field of the galaxy that the value rests on."""
    return lambda work: Derived(work, parts)
