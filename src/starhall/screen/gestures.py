"""What a reader does on the page, and what the page remembers for them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from starhall.engine import Refusal
from starhall.engine.records import Record

MOST_ACTIONS = 100  # That follow on from one click.


class Ui(Struct, frozen=True, omit_defaults=True):
    """What is open and selected. The browser keeps it and sends it back, so it is never trusted."""

    tab: str = ""
    dialog: str = ""
    refusal: Refusal | None = None  # It stays until it is dismissed or an action succeeds.
    log_length: int = 300
    amounts: Mapping[str, int] = {}  # Numbers being set for an action that is not yet sent.
    advising: bool = False
    lesson: int | None = None  # How many of a guided game's have been passed.

    def amount(self, key: str, default: int, most: int) -> int:
        return max(0, min(most, self.amounts.get(key, default)))

    def patched(self, changes: Mapping[str, Any]) -> Self:
        return msgspec.convert(msgspec.to_builtins(self) | dict(changes), type(self))


class Reaction(NamedTuple):
    ui: Ui  # As it will be if the actions succeed.
    actions: Sequence[Any] = ()


class Gesture(Record, frozen=True):
    """The `data-do` attribute of a control. A stepper, select or text box adds `value`."""

    def react(self, view: Any, ui: Any) -> Reaction:
        raise NotImplementedError


class Show(Gesture, frozen=True):
    changes: Mapping[str, Any]

    def react(self, view: Any, ui: Ui) -> Reaction:
        return Reaction(ui.patched(self.changes))


class Act(Gesture, frozen=True):
    action: Any
    changes: Mapping[str, Any] = {}
    then: Annotated[tuple[Any, ...], Meta(max_length=MOST_ACTIONS)] = ()

    def react(self, view: Any, ui: Ui) -> Reaction:
        return Reaction(ui.patched(self.changes), [self.action, *self.then])


class SetAmount(Gesture, frozen=True):
    key: str
    value: int

    def react(self, view: Any, ui: Ui) -> Reaction:
        return Reaction(replace(ui, amounts={**ui.amounts, self.key: self.value}))
