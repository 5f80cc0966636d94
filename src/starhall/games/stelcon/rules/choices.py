"""Compulsory choices: casualties, retreats, payments and the like."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar

from starhall.engine import Action, Ask, OneOf
from starhall.games.stelcon.view import View


def completions(view: View, kind: type[Action], earlier: tuple[Any, ...] = ()) -> Iterator[Action]:
    """Every legal action of a kind whose fields each list their values."""
    if not earlier and kind.obstacle(view):
        return
    if len(earlier) == len(kind.__struct_fields__):
        yield kind(*earlier)
        return
    domain = kind.domain(view, earlier)
    assert isinstance(domain, OneOf)
    for value in domain.values:
        yield from completions(view, kind, (*earlier, value))


class Compulsory(Ask, frozen=True):
    """Its answers rest on public facts alone, so it is skipped when there is only one."""

    topic: ClassVar[str | None] = None  # Its name in `View.delegable`.

    def delegable_as(self, view: View) -> str | None:
        return None if self.seat in view.galaxy.turn.seats else self.topic

    def answers(self, view: View) -> Iterator[Action]:
        return (action for kind in self.actions for action in completions(view, kind))

    def default(self, view: View) -> Action:
        return next(self.answers(view))

    def automatic(self, view: View) -> tuple[Action, str] | None:
        first, *more = islice(self.answers(view), 2)
        return super().automatic(view) if more else (first, "there was no other choice")
