"""What one seat, or a spectator, may know."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from starhall import engine
from starhall.engine import OneOf, Refusal, Seat, StandingOrder, Step
from starhall.engine.memo import lazy
from starhall.games.stellar_conquest.board import Board, Hex
from starhall.games.stellar_conquest.components import Components
from starhall.games.stellar_conquest.rules.scoring import Holding, holdings
from starhall.games.stellar_conquest.state import (
    LAST_TURN,
    Battle,
    Empire,
    Footprint,
    Game,
    Notes,
    Options,
    Phase,
    Sheet,
)


class Examine(StandingOrder, frozen=True):
    """SC-18: whether a colony examines ships that enter its hex. Asking each time would betray it."""

    star: Hex
    when: str

    @staticmethod
    def star_choices(view: "View") -> OneOf[Hex]:
        return OneOf(view.me.home_stars, Refusal("SC-18", "Only a star with a free colony of yours can examine."))

    @staticmethod
    def when_choices(view: "View", star: Hex) -> OneOf[str]:
        return OneOf(("with_post", "always", "never"), Refusal("SC-18", "Say with_post, always or never."))

    @property
    def key(self) -> str:
        return f"examine {self.star}"


def examines(standing: Mapping[str, Any], star: Hex) -> str:
    default = Examine(star, "with_post")
    when: str = standing.get(default.key, default).when
    return when


class Records(Struct, frozen=True):
    """3.10.2: everything, once the game is over. A replay with the fog lifted has it for any moment."""

    empires: Mapping[Seat, Empire]
    cards: Mapping[Hex, int]
    undrawn: tuple[int, ...]
    holdings: tuple[Holding, ...]


class View(engine.View, frozen=True, kw_only=True, dict=True):
    delegable: ClassVar[Mapping[str, str]] = {
        "targets": "Choose targets for my defending ships and bases.",
        "withdrawal": "When attacked, withdraw only if no ship of mine can hit and range cannot destroy them.",
        "withdrawal_hex": "Send a withdrawing attacker to the hex farthest from my entry.",
        "posts": "Place or switch a command post if that saves withdrawing ships.",
        "scuttling": "Never scuttle the factories of a colony under attack.",
    }
    off_turn: ClassVar[tuple[type[StandingOrder], ...]] = (Examine,)

    options: Options
    components: Components
    turn: int
    phase: Phase
    active: Seat | None
    empire: Empire | None  # None for a spectator.
    footprints: Mapping[Seat, Footprint]
    notes: Notes
    battle: Battle | None
    agenda: tuple[Step, ...]  # In a battle that this seat can see: the steps left in the attacker's turn.
    records: Records | None

    @property
    def progress(self) -> str:
        return f"Turn {self.turn} of {LAST_TURN}" if self.turn else "Set-up"

    @property
    def footing(self) -> Mapping[str, object]:
        """Counts stand in for lists of ships, which every production would change."""
        if (me := self.empire) is None:
            return {}
        controllers = {planet: lost.conqueror for planet, lost in me.lost_colonies.items()}
        controllers |= {colony.planet.id: me.seat for colony in me.conquered()}
        return {
            "your ships or bases have been in a battle": me.times_attacked,
            "a colony of yours has changed hands": controllers,
            "a rival has come near your ships or colonies": me.approaches,
        }

    @property
    def me(self) -> Empire:
        assert self.empire is not None
        return self.empire

    @property
    def board(self) -> Board:
        return self.components.board

    @property
    def sheet(self) -> Sheet:
        assert self.draft is not None
        sheet: Sheet = self.draft.sheet
        return sheet

    @property
    def fight(self) -> Battle:
        assert self.battle is not None
        return self.battle

    @lazy
    def enemy_stars(self) -> frozenset[Hex]:
        """The star hexes that hold rivals' ships."""
        rivals = [footprint.stacks for seat, footprint in self.footprints.items() if seat != self.seat]
        return self.board.star_hexes.intersection(chain(*rivals))


def build(game: Game, seat: Seat | None, shared: Mapping[str, Any], agenda: tuple[Step, ...]) -> View:
    world = game.world
    empire = world.empires[seat] if seat else None
    return View(
        **shared,
        turn=world.turn,
        phase=world.phase,
        active=world.active,
        empire=empire,
        footprints={other: rival.footprint for other, rival in world.empires.items()},
        notes=empire.notes if empire else world.notes,
        battle=_battle(game, seat),
        agenda=agenda,
        records=records_of(game) if game.result else None,
    )


def view_of(game: Game, seat: Seat | None) -> View:
    view = game.view(seat)
    assert isinstance(view, View)
    return view


def _battle(game: Game, seat: Seat | None) -> Battle | None:
    battle = game.world.battle
    if battle is None or (game.options.private and seat not in battle.sides):
        return None
    if seat == battle.attacker or not battle.planets:
        return battle
    own = game.world.empires[seat].colonies if seat else {}
    return replace(battle, planets=tuple(planet if planet in own else "" for planet in battle.planets))


def records_of(game: Game) -> Records:
    world = game.world
    drawn = set(world.cards.values())
    undrawn = tuple(card for deck in game.components.decks.values() for card in deck if card not in drawn)
    return Records(world.empires, world.cards, undrawn, holdings(game))
