"""211 E4: the owner chooses which ships are lost."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, Ask, Counts, Refusal, Seat, Step, Task, Terms
from starhall.games.starfall.events import Cause
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.rules import fleets
from starhall.games.starfall.rules.standing import order_of_losses
from starhall.games.starfall.ships import DEVELOPMENT, Tally, only, plus
from starhall.games.starfall.state import Game, Side
from starhall.games.starfall.view import View, force_of, view_of


def asks_for_losses(game: Game, side: Side) -> bool:
    return side in game.seats and "losses" not in view_of(game, side).delegated


def in_order(force: Tally, hits: int, order: Sequence[str]) -> Tally:
    lost = {}
    for ship in order:
        lost[ship] = min(hits, force.get(ship, 0))
        hits -= lost[ship]
    return plus({}, lost)


def _targets(force: Tally, cause: Cause) -> Tally:
    return only(force, DEVELOPMENT) if cause == "attempt" else force


class Hits(Task, frozen=True):
    """One side's share of an exchange. SF-31: excess hits are lost."""

    side: Side
    hex: Hex
    count: int
    cause: Cause
    # To pass at once would tell onlookers that there was no choice, so each combat asks at least once.
    ask: bool | None = None  # None: only if there is a choice.
    involved: tuple[Seat, ...] = ()  # The others see the first of these as waited for, whoever is asked.
    exchange: bool = True  # Whether it was one of combat, which deploys passengers.

    def run(self, game: Game) -> tuple[Step, ...]:
        force = _targets(force_of(game.world, self.side, self.hex), self.cause)
        count = min(self.count, sum(force.values()))
        choice = len(force) > 1 and 0 < count < sum(force.values())
        if self.side in game.seats and (choice if self.ask is None else self.ask):
            return (Losses(self.side, self.hex, count, self.cause, self.involved, self.exchange),)
        order = order_of_losses(game.standing_orders(self.side) if self.side in game.seats else {})
        _suffer(game, self.side, self, in_order(force, count, order))
        return ()


def _suffer(game: Game, side: Side, hits: "Hits | Losses", ships: Tally) -> None:
    fleets.lose(game, side, hits.hex, ships, hits.cause, hits.involved)
    if hits.exchange:
        fleets.deploy(game, side, hits.hex)


class Lose(Action, frozen=True):
    """A carrier that is lost takes its passenger with it (SF-33)."""

    ships: Tally

    @staticmethod
    def ships_choices(view: View) -> Counts:
        asked = view.asked(Losses)
        refusal = Refusal("211 E4", f"Choose exactly {asked.count} of the ships that can be hit.")
        return Counts(asked.targets(view), refusal, asked.count, asked.count)

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        _suffer(game, seat, game.question, self.ships)
        return ()


class Losses(Ask, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Lose,)
    hex: Hex
    count: int
    cause: Cause
    involved: tuple[Seat, ...]
    exchange: bool

    def targets(self, view: View) -> Tally:
        return _targets(view.me.force(self.hex), self.cause)

    def default(self, view: View) -> Action:
        return Lose(in_order(self.targets(view), self.count, order_of_losses(view.standing)))

    def delegable_as(self, view: View) -> str:
        return "losses"

    def terms(self, view: View) -> Terms:
        return Terms(secret=len(self.involved) > 1)

    def seen_waiting(self, game: Game, viewer: Seat | None) -> tuple[Seat, ...]:
        return self.involved[:1] if self.involved and viewer not in self.involved else game.waiting
