"""What a seat may do whether or not it is waited for. None of it touches the world, so rivals' undo stays open."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from starhall.engine.actions import Action
from starhall.engine.domains import OneOf
from starhall.engine.errors import DRAFT, FORM, TURN, UNDO, Refusal
from starhall.engine.records import Seat

if TYPE_CHECKING:
    from starhall.engine.game import Game

YES_OR_NO = OneOf((True, False), Refusal(FORM, "Say true or false."))


class OffTurn(Action, frozen=True):
    """It may tell events, change standing orders or finish the game, but it leaves the world and the steps alone."""

    def apply(self, game: Game[Any], seat: Seat) -> None:
        raise NotImplementedError


class StandingOrder(OffTurn, frozen=True):
    """A private setting. It is kept in `view.standing` until another with the same key replaces it."""

    @property
    def key(self) -> str:
        raise NotImplementedError

    def apply(self, game: Game[Any], seat: Seat) -> None:
        game.keep_standing_order(seat, self)


class Delegate(StandingOrder, frozen=True):
    """Leave one kind of off-turn decision to its default, or take it back."""

    decision: str
    enabled: bool = True

    @staticmethod
    def decision_choices(view: Any) -> OneOf[str]:
        return OneOf(view.delegable, Refusal(FORM, "That decision cannot be delegated."))

    @staticmethod
    def enabled_choices(view: Any, decision: str) -> OneOf[bool]:
        return YES_OR_NO

    @property
    def key(self) -> str:
        return f"delegate {self.decision}"


class Undo(Action, frozen=True):
    """Take back one's last action."""

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        if view.can_undo:
            return None
        return Refusal(UNDO, "There is nothing to undo since the last roll, reveal or rival's reply.")


class Reopen(Action, frozen=True):
    """Take back a commit, keeping the draft."""

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        sealed = view.draft and view.seat in view.draft.confirmed
        return None if sealed else Refusal(DRAFT, "You have no sealed orders to reopen.")


class Resign(Action, frozen=True):
    """Leave the seat to the computer. The game goes on asking it; whoever runs the game finds the bot."""

    weight: ClassVar[float] = 0  # It may end a game, which would leave the rest of it untried.

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        return Refusal(TURN, "You have already resigned.") if view.seat in view.resigned else None


ANYTIME: tuple[type[Action], ...] = (Undo, Reopen, Delegate, Resign)
