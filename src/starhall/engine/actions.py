"""Actions: typed records whose fields are filled in order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from sys import intern
from typing import TYPE_CHECKING, Any, ClassVar

from starhall.engine.domains import Domain
from starhall.engine.errors import Refusal
from starhall.engine.records import Record, Seat

if TYPE_CHECKING:
    from starhall.engine.game import Game
    from starhall.engine.steps import Step


class Action(Record, frozen=True):
    """Something that a seat does.

    For each field `x`, a static method `x_choices(view, *earlier_fields)` states its legal values. Every value that
    it offers must leave the later fields at least one.
    """

    weight: ClassVar[float] = 1.0  # How often the random bot picks this kind, against the others on offer.

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        """Why this kind is not on offer, whatever its fields."""
        return None

    @classmethod
    def obstacle(cls, view: Any) -> Refusal | None:
        """`barred`, with the engine's own limits, which a game cannot override by mistake."""
        return cls.barred(view)

    @classmethod
    def domain(cls, view: Any, earlier: Sequence[Any]) -> Domain[Any]:
        """The legal values of the field that follows the values `earlier`."""
        domain: Domain[Any] = getattr(cls, _choosers(cls)[len(earlier)])(view, *earlier)
        return domain

    def apply(self, game: Game[Any], seat: Seat) -> Sequence[Step] | None:
        """Carry it out, once checked. Return the steps that replace the question, or None to be asked it again."""
        raise NotImplementedError(f"{self.kind} is an answer that its question must interpret")


@cache
def _choosers(action: type[Action]) -> tuple[str, ...]:
    return tuple(intern(f"{field}_choices") for field in action.__struct_fields__)
