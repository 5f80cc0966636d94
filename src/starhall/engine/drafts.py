"""Simultaneous phases: each side writes a private draft of orders, and all take effect together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from starhall.engine.actions import Action
from starhall.engine.domains import Between, Domain
from starhall.engine.errors import DRAFT, FORM, IllegalAction, Refusal
from starhall.engine.offers import Offer
from starhall.engine.records import Seat, kind_of
from starhall.engine.steps import Question, Step

if TYPE_CHECKING:
    from starhall.engine.game import Game
    from starhall.engine.view import View

MOST_LINES = 1000
LONGEST_LINE = 4096  # Bytes of JSON.
TOO_MANY_LINES = Refusal(DRAFT, f"A draft holds at most {MOST_LINES} lines.")

Line = TypeVar("Line")
Sheet = TypeVar("Sheet")


class Draft(Struct, Generic[Line, Sheet], frozen=True):
    """One side's orders, and the sheet that results from those that stand."""

    seats: tuple[Seat, ...]
    sheet: Sheet
    lines: tuple[Line, ...] = ()
    struck: Mapping[int, Refusal] = {}  # Lines that an edit has made illegal, by index. They are kept, and skipped.
    confirmed: tuple[Seat, ...] = ()  # Those who have committed to it as it stands.

    @property
    def committed(self) -> bool:
        return self.confirmed == self.seats

    @property
    def standing_lines(self) -> tuple[Line, ...]:
        return tuple(line for index, line in enumerate(self.lines) if index not in self.struck)


class Edit(Action, frozen=True):
    """An action that changes the seat's draft and nothing else."""

    def edit(self, view: Any) -> Draft[Any, Any]:
        raise NotImplementedError


class Order(Edit, frozen=True):
    """A line of a draft. Its choices read `view.draft.sheet`, which shows the effect of the lines before it."""

    @classmethod
    def obstacle(cls, view: Any) -> Refusal | None:
        return TOO_MANY_LINES if len(view.draft.lines) >= MOST_LINES else cls.barred(view)

    def write(self, view: Any) -> Any:
        """The sheet with this order on it."""
        raise NotImplementedError

    def edit(self, view: Any) -> Draft[Any, Any]:
        draft: Draft[Any, Any] = view.draft
        return replace(draft, sheet=self.write(view), lines=(*draft.lines, self), confirmed=())


class Drafting(Question, frozen=True):
    """A question that sides answer with drafts. Its `actions` are its orders, with EDITS."""

    def sides(self, game: Game[Any]) -> Sequence[tuple[Seat, ...]]:
        """Teammates share a draft, so a line's choices may rest only on what they all know."""
        return [(seat,) for seat in game.seats]

    def seen_waiting(self, game: Game[Any], viewer: Seat | None) -> tuple[Seat, ...]:
        """Which of two teammates has committed would show rivals when the other edits."""
        unsealed = [draft for draft in game.state.stack[-1].drafts if not draft.committed]
        return tuple([s for it in unsealed for s in it.seats if viewer not in it.seats or s not in it.confirmed])

    def blank(self, view: Any) -> Any:
        """The sheet before any order."""
        raise NotImplementedError

    def fault(self, view: Any) -> Refusal | None:
        """What is wrong with the plan as a whole. It bars the commit, and `default` must repair it."""
        if view.draft.struck:
            refusal: Refusal = view.draft.struck[min(view.draft.struck)]
            return Refusal(refusal.rule, f"An order no longer stands, so change or remove it. {refusal.reason}")
        return None

    def default(self, view: Any) -> Action:
        return RemoveLine(min(view.draft.struck)) if view.draft.struck else Commit()

    def vetting(self, game: Game[Any]) -> Sequence[Step]:
        """Steps between the last commit and `resolve`. To change the world, they must first call `game.unseal`."""
        return ()

    def resolve(self, game: Game[Any], drafts: Sequence[Draft[Any, Any]]) -> Sequence[Step]:
        """Called when all have committed, with the drafts in the order of `sides`."""
        raise NotImplementedError


def redraft(view: View, lines: Sequence[Order]) -> Draft[Any, Any]:
    """Check `lines` in order against a blank sheet. It changes nothing, so pages and bots can try a plan with it."""
    question = view.asked(Drafting)
    assert view.draft is not None
    seats = view.draft.seats
    sheet = question.blank(view)
    standing: list[Order] = []
    canonical = list(lines)
    struck = {}
    for index, line in enumerate(lines):
        so_far = replace(view, draft=Draft(seats, sheet, tuple(standing)))
        try:
            order = Offer("", so_far, question.actions).check(line)
        except IllegalAction as illegal:
            struck[index] = illegal.refusal
        else:
            assert isinstance(order, Order)
            sheet = order.write(so_far)
            standing.append(order)
            canonical[index] = order
    return Draft(seats, sheet, tuple(canonical), struck)


class Lines(Domain[tuple[Order, ...]]):
    """Any list of well-formed orders. Those against the rules are struck, not refused, so that no work is lost."""

    refusal = Refusal(FORM, "Lines are a list of orders.")

    def __init__(self, orders: Sequence[type[Order]], present: Sequence[Order]) -> None:
        self.orders, self.present = orders, present

    def admit(self, value: object) -> tuple[Order, ...]:
        if not isinstance(value, list | tuple):
            raise IllegalAction(self.refusal)
        if len(value) > MOST_LINES:
            raise IllegalAction(TOO_MANY_LINES)
        any_order = reduce(or_, self.orders)
        lines = []
        for number, line in enumerate(value, start=1):
            try:
                if not isinstance(line, Order) and not (isinstance(line, Mapping) and "kind" in line):
                    raise ValueError('an order is an object with a "kind"')
                encoded = msgspec.json.encode(line)
                if len(encoded) > LONGEST_LINE:
                    raise ValueError(f"it is over {LONGEST_LINE} bytes")
                lines.append(msgspec.json.decode(encoded, type=any_order))
            except (TypeError, ValueError, RecursionError, msgspec.MsgspecError) as error:
                raise IllegalAction(Refusal(FORM, f"Line {number} is not an order: {error}.")) from None
        return tuple(lines)

    def sample(self, random: Random) -> tuple[Order, ...]:
        return tuple(random.sample(self.present, random.randint(len(self.present) // 2, len(self.present))))

    def to_json(self) -> dict[str, Any]:
        return {"type": "lines", "kinds": [kind_of(order) for order in self.orders], "most": MOST_LINES}


class Rewrite(Edit, frozen=True):
    """Replace the whole draft: this is how lines are changed, reordered or pasted in."""

    weight: ClassVar[float] = 0.05
    lines: tuple[Any, ...]

    @staticmethod
    def lines_choices(view: Any) -> Lines:
        return Lines([action for action in view.question.actions if issubclass(action, Order)], view.draft.lines)

    def edit(self, view: Any) -> Draft[Any, Any]:
        return redraft(view, self.lines)


class RemoveLine(Edit, frozen=True):
    weight: ClassVar[float] = 0.05
    index: int

    @staticmethod
    def index_choices(view: Any) -> Between:
        return Between(0, len(view.draft.lines) - 1, Refusal(DRAFT, "The draft has no such line."))

    def edit(self, view: Any) -> Draft[Any, Any]:
        return redraft(view, view.draft.lines[: self.index] + view.draft.lines[self.index + 1 :])


class Commit(Edit, frozen=True):
    """Seal the draft. Teammates each commit, and an edit asks them again. It can be reopened until all have."""

    weight: ClassVar[float] = 0.3

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        fault: Refusal | None = view.question.fault(view)
        return fault

    def edit(self, view: Any) -> Draft[Any, Any]:
        draft: Draft[Any, Any] = view.draft
        return replace(draft, confirmed=tuple(seat for seat in draft.seats if seat in (*draft.confirmed, view.seat)))


EDITS: tuple[type[Action], ...] = (Rewrite, RemoveLine, Commit)
