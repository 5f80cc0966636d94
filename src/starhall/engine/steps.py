"""Pending work, as data. A game is a stack of steps: tasks run by themselves, and questions wait for seats."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct

from starhall.engine.actions import Action
from starhall.engine.records import Record, Seat

if TYPE_CHECKING:
    from starhall.engine.game import Game


class Step(Record, frozen=True):
    """Wherever steps are returned, they are listed in the order of play."""


class Task(Step, frozen=True):
    def run(self, game: Game[Any]) -> Sequence[Step]:
        """Do the work, and return the steps that take this one's place."""
        raise NotImplementedError


class Terms(Struct, frozen=True):
    """What a keeper of clocks needs to know about a decision. The engine itself has no clock."""

    seconds: int | None = None  # None: the table's own move clock.
    on_expiry: Literal["default", "bot"] = "bot"
    secret: bool = False  # Whether others may not know who is waited for.


class Question(Step, frozen=True):
    """A step that waits. Its fields are shown to the seats that it asks, so they hold no secret from those."""

    actions: ClassVar[tuple[type[Action], ...]] = ()

    def default(self, view: Any) -> Action:
        """Always legal. Answering only with defaults must end the game."""
        raise NotImplementedError

    def terms(self, view: Any) -> Terms:
        return Terms()

    def seen_waiting(self, game: Game[Any], viewer: Seat | None) -> tuple[Seat, ...]:
        """Who is waited for, as far as `viewer` may know."""
        return game.waiting

    def on_trial(self, view: Any) -> Action | None:
        """An answer whose outcome the seat may see before giving it. Only a seat that sees all may have one."""
        return None

    def delegable_as(self, view: Any) -> str | None:
        """The name under which the seat may leave this question to its default."""
        return None

    def automatic(self, view: Any) -> tuple[Action, str] | None:
        """An answer to give without asking, and the reason to log.

        Others can see that nobody was waited for, so only public facts and the seat's standing orders may decide it.
        """
        if view.standing and self.delegable_as(view) in view.delegated:
            return self.default(view), "by standing order"
        return None


class Ask(Question, frozen=True):
    """A question for one seat, whose action takes effect at once."""

    seat: Seat


class Jointly(Question, frozen=True):
    """A question for several seats, whose actions take effect at once, in the order received."""

    seats: tuple[Seat, ...]  # Those that have yet to finish.


class Poll(Question, frozen=True):
    """Several seats answer once each, at the same time and in secret."""

    seats: tuple[Seat, ...]

    def terms(self, view: Any) -> Terms:
        return Terms(on_expiry="default", secret=True)

    def seen_waiting(self, game: Game[Any], viewer: Seat | None) -> tuple[Seat, ...]:
        return tuple(seat for seat in game.waiting if seat == viewer)

    def answered(self, game: Game[Any], answers: Mapping[Seat, Action]) -> Sequence[Step]:
        """Called when all are in, with the answers in the order of `seats`."""
        raise NotImplementedError
