"""What every order shares. One line of a sheet is one `Line`, and its choices read a `Desk`."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, ClassVar, Literal, Self

from starhall.engine import Domain, IllegalAction, Order, Refusal
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.state import Sheet


class Stage(IntEnum):
    """When on day 0 a line runs. Free lines, which no bill depends on, keep their place among the spending."""

    GOVERNMENT = 1
    TREATIES = 2
    ECONOMIES = 4
    SPENDING = 6


class Line(Order, frozen=True):
    """A draft takes a line whatever it costs. What cannot be paid for on day 0 is skipped or cut down then."""

    weight: ClassVar[float] = 0.25  # With some seventy kinds, this gives the random bot about twenty lines a year.
    before_play: ClassVar[Literal["never", "too", "only"]] = "never"

    @property
    def stage(self) -> Stage:
        return Stage.SPENDING

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        desk: Desk = view.desk
        if desk.race.pregame and cls.before_play == "never":
            return Refusal("QT-4", "That must wait until the pre-game purchase is over: it comes after `firstyear`.")
        if not desk.race.pregame and cls.before_play == "only":
            return Refusal("QT-4", "That is settled before the first year.")
        return cls.forbidden(desk)

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return None

    @classmethod
    def domain(cls, view: Any, earlier: Sequence[Any]) -> Domain[Any]:
        return super().domain(view.desk, earlier)

    def checked(self, desk: Desk) -> Self:
        """In its canonical form, or IllegalAction."""
        if refusal := self.barred(desk):
            raise IllegalAction(refusal)
        values: list[Any] = []
        for name in self.__struct_fields__:
            values.append(self.domain(desk, values).admit(getattr(self, name)))
        return type(self)(*values)

    def price(self, desk: Desk) -> int:
        return 0

    def perform(self, desk: Desk) -> None:
        """Its effect on the race's own affairs. What it does to others is read off the sheet when the year is run."""

    def cut_down(self, desk: Desk) -> Self | None:
        """A counted line with one fewer, or a list without what is gone."""
        return None

    def forgo(self, desk: Desk, done: Self | None) -> None:
        """It was skipped, or cut down to `done`. Later lines must still find the numbers that the draft gave out."""

    def changes(self, desk: Desk) -> tuple[str, ...] | None:
        """The race's tables that `perform` may change, or None for any. A draft copies only those, line by line."""
        return None

    def write(self, view: Any) -> Sheet:
        desk: Desk = view.desk.copy(self.changes(view.desk))
        desk.note("spent", self.price(desk))
        self.perform(desk)
        return Sheet(desk.race, desk.tally)
