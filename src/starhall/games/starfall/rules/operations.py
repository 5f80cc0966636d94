"""SF-1, steps 10 to 12: one question, in which the mover orders his combats and then his attempts."""

from collections.abc import Iterator
from typing import ClassVar

from starhall.engine import Action, Ask, OneOf, Refusal, Seat, Step
from starhall.games.starfall.events import Work
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning.combat import (
    AIMS,
    aim_bar,
    attack_bar,
    battles_due,
    revolts_due,
    systems_visited,
)
from starhall.games.starfall.reckoning.settling import attempt_bar
from starhall.games.starfall.rules import colonization, siege
from starhall.games.starfall.rules.combat import Engagement
from starhall.games.starfall.rules.revolt import Provocation, Uprising
from starhall.games.starfall.rules.standing import colonizing_order
from starhall.games.starfall.ships import DEVELOPMENT, MILITARY, only, unloaded
from starhall.games.starfall.state import COLONIZATION, COMBAT, Aim, Game, kind_at, note
from starhall.games.starfall.view import View

NO_SHIPS = Refusal("211 C1", "You have no ships at a system there.")
TOO_LATE = Refusal("SF-1", "Combat comes first, then colonization, then development.")


def _combat_due(view: View) -> Refusal | None:
    if battles_due(view) or revolts_due(view):
        return Refusal("SF-28", "Every battle and revolt must be fought first.")
    return None


class Fight(Action, frozen=True):
    hex: Hex

    @staticmethod
    def hex_choices(view: View) -> OneOf[Hex]:
        return OneOf(battles_due(view), Refusal("SF-28", "You have no battle to fight there."))

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        note(game, seat, fought=self.hex)
        return (Provocation(seat, self.hex), Engagement(seat, self.hex), Operations(seat))


class Suppress(Action, frozen=True):
    system: Hex

    @staticmethod
    def system_choices(view: View) -> OneOf[Hex]:
        return OneOf(revolts_due(view), Refusal("SF-54", "You have no revolt to fight there this turn."))

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return (Uprising(seat, self.system), Operations(seat))


class Attack(Action, frozen=True):
    """Attack a system's defense, to conquer it, to destroy it (301), or to conquer it and kill its natives (305)."""

    system: Hex
    aim: Aim = "conquer"

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return TOO_LATE if view.me.done.step > COMBAT else None

    @staticmethod
    def system_choices(view: View) -> OneOf[Hex]:
        def whim(hex: Hex) -> float:
            return 1 if view.features[hex].holder or view.me.surveys[hex].needs_conquest else 0.05

        return OneOf(systems_visited(view), NO_SHIPS, lambda hex: attack_bar(view, hex), whim)

    @staticmethod
    def aim_choices(view: View, system: Hex) -> OneOf[Aim]:
        return OneOf(
            AIMS, Refusal("211 C", "Say conquer, destroy or exterminate."), lambda it: aim_bar(view, system, it)
        )

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return (*siege.declare(game, seat, self.system, self.aim), Operations(seat))


class Attempt(Action, frozen=True):
    """SF-38: all of the player's development ships in the hex take part."""

    weight: ClassVar[float] = 2.0
    work: ClassVar[Work]
    system: Hex

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return TOO_LATE if cls.work == "colonize" and view.me.done.step > COLONIZATION else _combat_due(view)

    @classmethod
    def system_choices(cls, view: View) -> OneOf[Hex]:
        return OneOf(systems_visited(view), NO_SHIPS, lambda hex: attempt_bar(view, hex, cls.work))

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return (*colonization.attempt(game, seat, self.system, self.work), Operations(seat))


class Colonize(Attempt, frozen=True):
    work: ClassVar[Work] = "colonize"


class Develop(Attempt, frozen=True):
    work: ClassVar[Work] = "develop"


class EndTurn(Action, frozen=True):
    weight: ClassVar[float] = 0.2

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return _combat_due(view)

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return ()


def openings(view: View) -> Iterator[Hex]:
    """The systems where, for all that onlookers know, the mover might still attack or make an attempt."""
    done = view.me.done
    for hex, stack in view.footprint.stacks.items():
        if kind_at(view.features, hex) != "system" or hex in view.opposed:
            continue
        feature = view.features[hex]
        settlers = stack.markers or only(stack.loose, DEVELOPMENT)
        if feature.holder == view.seat:
            open = settlers and not feature.founded and hex not in done.developing
        else:
            targets = feature.holder or view.scenario.natives or view.options.system_destruction
            attack = targets and done.step <= COMBAT and hex not in done.attacked
            open = attack or (
                settlers and not feature.holder and done.step <= COLONIZATION and hex not in done.colonizing
            )
        if open:
            yield hex


class Operations(Ask, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Fight, Suppress, Attack, Colonize, Develop, EndTurn)

    def default(self, view: View) -> Action:
        """Fight what must be fought, and make every attempt that no standing order forbids."""
        return next(self._routine(view), EndTurn())

    def _routine(self, view: View) -> Iterator[Action]:
        yield from map(Fight, battles_due(view))
        yield from map(Suppress, revolts_due(view))
        for hex in () if Attack.barred(view) else systems_visited(view):
            natives = not view.features[hex].holder and view.me.surveys[hex].needs_conquest
            ordered = natives and colonizing_order(view.standing, hex) and not attack_bar(view, hex)
            if ordered and only(unloaded(view.me.force(hex)), MILITARY):
                yield Attack(hex, "exterminate" if view.me.sieges.get(hex) else "conquer")
        for kind in (Colonize, Develop):
            for hex in () if kind.barred(view) else kind.system_choices(view).values:
                if colonizing_order(view.standing, hex) is not False:
                    yield kind(hex)

    def delegable_as(self, view: View) -> str:
        return "operations"

    def automatic(self, view: View) -> tuple[Action, str] | None:
        if not _combat_due(view):
            hexes = list(openings(view))
            if not hexes:
                return EndTurn(), "nothing is left to do"
            peaceful = all(view.features[hex].holder in (None, view.seat) for hex in hexes)
            if peaceful and all(colonizing_order(view.standing, hex) is not None for hex in hexes):
                return self.default(view), "by standing order"
        return super().automatic(view)
