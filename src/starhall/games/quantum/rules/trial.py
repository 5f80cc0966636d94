"""A game master may hold each year when its sheets are in, see how it would run, and confirm or discard that."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import YES_OR_NO, Action, Ask, OneOf, Refusal, Seat, StandingOrder, Step, Terms
from starhall.games.quantum import events
from starhall.games.quantum.rules.master import RULE, Review
from starhall.games.quantum.state import Game, Intervention
from starhall.games.quantum.view import View

KEY = "trials"


class HoldTrials(StandingOrder, frozen=True):
    enabled: bool = True

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return None if view.seat == view.master else Refusal(RULE, "Only a game master holds trials.")

    @staticmethod
    def enabled_choices(view: View) -> OneOf[bool]:
        return YES_OR_NO

    @property
    def key(self) -> str:
        return KEY


def wanted(standing: Mapping[str, StandingOrder]) -> bool:
    return standing.get(KEY) == HoldTrials(True)


class ConfirmYear(Action, frozen=True):
    """The year runs just as in the trial, since the dice are the same."""

    weight: ClassVar[float] = 4

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        return ()


class DiscardYear(Action, frozen=True):
    """The game master reviews the galaxy again. Then every race gets its sheet back, unsealed."""

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        world = game.world
        entry = Intervention(world.year, self.kind, "A trial run of the year was discarded.")
        game.unseal()
        game.world = replace(world, rulings=replace(world.rulings, log=(*world.rulings.log, entry)))
        game.tell(events.Intervened(entry.power, entry.summary, year=world.year), to=(seat,))
        return (Review(seat, world.year),)


class Trial(Ask, frozen=True):
    actions: ClassVar = (ConfirmYear, DiscardYear)
    year: int

    def default(self, view: View) -> Action:
        return ConfirmYear()

    def on_trial(self, view: View) -> Action:
        return ConfirmYear()

    def terms(self, view: View) -> Terms:
        return Terms(on_expiry="default")

    def automatic(self, view: View) -> tuple[Action, str] | None:
        return (ConfirmYear(), "the game master has resigned") if view.seat in view.resigned else None
