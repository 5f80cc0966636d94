"""What happened, and who may hear of it."""

from typing import Final

from starhall.engine.records import Record, Seat

Audience = tuple[Seat, ...] | None
EVERYONE: Final = None


class Event(Record, frozen=True, kw_only=True):
    audience: Audience = ()  # Set by `Game.tell`.

    def seen_by(self, seat: Seat | None) -> bool:
        return self.audience is EVERYONE or seat in self.audience

    @property
    def reveals(self) -> bool:
        """Whether the acting seat may have learned something, which closes undo."""
        return True


class Echo(Event, frozen=True):
    """An event that only repeats what the acting seat chose."""

    @property
    def reveals(self) -> bool:
        return False


class AnsweredFor(Event, frozen=True):
    """The engine answered a question for a seat, and this is why."""

    seat: Seat
    question: str
    reason: str


class TimeRanOut(Event, frozen=True):
    """Told by a keeper of clocks, before the answers that it gives for the seat."""

    seat: Seat
    question: str


class Undone(Echo, frozen=True):
    """A seat took back an action. Its events stay in the log, and this goes to all who heard any of them."""

    seat: Seat
    withdrawn: tuple[str, ...] = ()  # The kinds of those events, as far as this audience heard them.


class Resigned(Event, frozen=True):
    seat: Seat


class GameEnded(Event, frozen=True):
    winners: tuple[Seat, ...]
