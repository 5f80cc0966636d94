"""Everything that changes in a game. Its parts are immutable, so a shallow copy is a full one."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from operator import eq
from typing import Any, Generic, TypeVar

from msgspec import Struct

from starhall.engine.dice import Dice
from starhall.engine.drafts import Draft
from starhall.engine.events import Audience, Event
from starhall.engine.records import Seat
from starhall.engine.steps import Ask, Jointly, Poll
from starhall.engine.view import Result

# A save is decoded with one game's own types in these places.
World = TypeVar("World")
AnyStep = TypeVar("AnyStep")
AnyAction = TypeVar("AnyAction")
Sheet = TypeVar("Sheet")


class Earlier(Struct, Generic[AnyAction], frozen=True, array_like=True):
    """A draft's lines before an edit, by how they differ from those after it. Most edits only add a line."""

    shared: int
    rest: tuple[AnyAction, ...] = ()

    @classmethod
    def of(cls, before: tuple[AnyAction, ...], after: tuple[AnyAction, ...]) -> "Earlier[AnyAction]":
        shared = sum(takewhile(bool, map(eq, before, after)))
        return cls(shared, before[shared:])

    def lines(self, after: tuple[AnyAction, ...]) -> tuple[AnyAction, ...]:
        return after[: self.shared] + self.rest


class Pending(Struct, Generic[AnyStep, AnyAction, Sheet], frozen=True, omit_defaults=True):
    """A step on the stack, with the replies so far. They stay with it while an interrupt lies on top."""

    step: AnyStep
    answers: Mapping[Seat, AnyAction] = {}
    drafts: tuple[Draft[AnyAction, Sheet], ...] = ()
    earlier_lines: Mapping[Seat, tuple[Earlier[AnyAction], ...]] = {}  # For undo, by the seat that edited last.
    vetted: bool = False  # Its sealed drafts have been put up for vetting, and take effect when that is over.

    @property
    def waiting(self) -> tuple[Seat, ...]:
        step = self.step
        if isinstance(step, Ask):
            return (step.seat,)
        if isinstance(step, (Poll, Jointly)):
            return tuple([seat for seat in step.seats if seat not in self.answers])
        return tuple([seat for draft in self.drafts for seat in draft.seats if seat not in draft.confirmed])


class Deed(Struct, Generic[AnyAction], frozen=True, omit_defaults=True):
    """An action that can still be undone."""

    action: AnyAction
    told: tuple[tuple[str, Audience], ...]  # The kind and audience of each of its events.
    # Undo plays the earlier deeds again, and rules read standing orders, which anyone may since have changed.
    standing: Mapping[Seat, Mapping[str, AnyAction]] | None = None  # None: as for the deed before.
    dropped: tuple[tuple[Seat, AnyAction], ...] = ()  # The standing orders that it used up.


class Checkpoint(Struct, Generic[World, AnyStep, AnyAction], frozen=True):
    """Where undo ends, and what the seat has done since."""

    seat: Seat
    world: World
    question: AnyStep
    deeds: tuple[Deed[AnyAction], ...] = ()

    def after(
        self, action: AnyAction, events: Sequence[Event], before: Mapping[Seat, Any], now: Mapping[Seat, Any]
    ) -> "Checkpoint[World, AnyStep, AnyAction]":
        """With one more deed. `before` and `now` are everyone's standing orders on either side of it."""
        recorded = next((deed.standing for deed in reversed(self.deeds) if deed.standing), None)
        dropped = () if now is before else tuple(_dropped(before, now))
        told = tuple([(event.kind, event.audience) for event in events])
        deed = Deed(action, told, None if before == recorded else before, dropped)
        return Checkpoint(self.seat, self.world, self.question, (*self.deeds, deed))


def _dropped(before: Mapping[Seat, Any], now: Mapping[Seat, Any]) -> Iterator[tuple[Seat, Any]]:
    return ((seat, order) for seat in before for key, order in before[seat].items() if key not in now[seat])


class State(Struct, Generic[World, AnyStep, AnyAction, Sheet]):
    world: World
    dice: Dice
    # Counted for each seat apart, so that an id says nothing of the others. Undo never turns them back.
    decision_serials: Mapping[Seat, int]
    anytime_serials: Mapping[Seat, int]
    standing: Mapping[Seat, Mapping[str, AnyAction]]
    stack: tuple[Pending[AnyStep, AnyAction, Sheet], ...] = ()  # The last is next.
    checkpoint: Checkpoint[World, AnyStep, AnyAction] | None = None
    resigned: tuple[Seat, ...] = ()
    result: Result | None = None
