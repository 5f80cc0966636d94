"""The ways in which the engine says no."""

from msgspec import Struct


class Refusal(Struct, frozen=True):
    """Why something may not be done: the rule that forbids it, and the reason in a player's words."""

    rule: str
    reason: str


class IllegalAction(ValueError):
    """An action was malformed or against the rules. The game is unchanged."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.rule = refusal.rule
        self.reason = refusal.reason

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})"


class BadSave(ValueError):
    """A save is damaged, or was written by a newer Starhall."""


class BadSetup(ValueError):
    """There is no such game, bot, option or number of players."""


# What a refusal cites when the fault is against the engine's own rules, not a game's.
FORM = "form"
TURN = "turn"
DRAFT = "draft"
UNDO = "undo"
