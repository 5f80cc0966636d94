"""Races, ships and both decks, read from the CSV files beside this one.

A row's `stated` names the values that the rulebook gives. Every other value in it is reconstructed.
"""

from collections.abc import Mapping
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import product
from typing import Literal

from msgspec import Struct

from starhall.engine import BadSetup
from starhall.games.stelcon.components.reading import rows

# "dock" and "turn" are the active side's own time. The rest are polled.
Window = Literal["dock", "turn", "free", "pre", "post", "explore", "reply"]
VerbName = Literal[
    "crew", "infiltrate", "to_ship", "to_sector",
    "boost", "swap", "extra_die", "no_rolls", "rally", "scramble",
    "dismiss", "steal", "sabotage", "raze",
    "flare", "supernova", "open_centre", "chart", "launch",
    "cancel", "copy",
    "peek", "salvage", "restore", "fire", "spend", "last_stand",
]  # fmt: skip


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    stated: tuple[str, ...] = ()


class Traits(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    first: bool = False
    doubles: int = 1
    hand: int = 5
    range: int = 1
    free_mods: bool = False
    tie_die: int = 0  # It rolls a die for wins-ties, and this many of them make 1 firepower.
    explores_again: bool = False


class Race(Row, frozen=True):
    race: str
    name: str
    fuel: int
    guns: int
    slots: int
    text: str
    traits: Traits = Traits()


class Hull(Row, frozen=True):
    hull: str
    name: str
    symbol: str


class ShipClass(Row, frozen=True):
    race: str
    hull: str
    firepower: int
    fuel: int
    slots: int
    sensors: int


class SectorCard(Row, frozen=True):
    sector: str
    name: str
    copies: int
    guns: int
    fuel: int
    sensors: int
    underdog: int = 0  # Firepower for the side with the lower combat die.
    to_centre: bool = False
    bridged_to: str | None = None
    text: str = ""


class Card(Row, frozen=True):
    card: str
    name: str
    copies: int
    starters: int
    timing: Literal["your_turn", "any_time"]
    text: str
    categories: tuple[str, ...] = ()


class Effects(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The amounts that a mode's verb works with. Those of an attached card hold for as long as it stays."""

    firepower: int = 0
    wins_ties: int = 0
    roll: int = 0  # Added to a roll or, for a shot, the least that hits at one jump.
    sensors_here: int = 0
    sensors_elsewhere: int = 0
    slots: int = 0
    hand: int = 0
    draw: int = 0  # At once or, if attached, for each battle won within reach.
    reach: int = 0
    range: int = 0
    squad_moves: bool = False
    fighter_moves: bool = False
    fighters: int = 0
    fuel: int = 0
    upkeep: int = 0
    barren: bool = False
    closes_bridges: bool = False
    keeps_crew: bool = False
    lightest: int = 0  # The base firepower of the ships that it fits.
    heaviest: int | None = None
    hostile: bool = False  # It counts as its player's own, wherever it is attached.


class Mode(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that a card can do."""

    card: str
    mode: str
    label: str
    verb: VerbName
    windows: tuple[Window, ...]
    effects: Effects = Effects()
    names: tuple[str, ...] = ()  # The cards and categories that it can cancel. With none, it cancels any.


class Components(Struct, frozen=True, dict=True):
    races: Mapping[str, Race]
    hulls: Mapping[str, Hull]
    ships: tuple[ShipClass, ...]
    sectors: Mapping[str, SectorCard]
    cards: Mapping[str, Card]
    modes: tuple[Mode, ...]

    def __repr__(self) -> str:
        return "Components(...)"

    @cached_property
    def classes(self) -> Mapping[tuple[str, str], ShipClass]:
        """By race and hull."""
        return {(ship.race, ship.hull): ship for ship in self.ships}

    @cached_property
    def modes_of(self) -> Mapping[str, Mapping[str, Mode]]:
        return {card: {mode.mode: mode for mode in self.modes if mode.card == card} for card in self.cards}

    @cached_property
    def homeworlds(self) -> Mapping[str, SectorCard]:
        """What each race's board has printed on it."""
        return {
            race.race: SectorCard(race.race, f"{race.name} homeworld", 1, race.guns, race.fuel, 0, stated=race.stated)
            for race in self.races.values()
        }


def load(folder: Traversable | None = None) -> Components:
    """The set that ships with the game, or the files of the same names in another folder."""
    folder = folder or files(__name__)
    components = Components(
        {race.race: race for race in rows(folder / "races.csv", Race)},
        {hull.hull: hull for hull in rows(folder / "hulls.csv", Hull)},
        rows(folder / "ships.csv", ShipClass, key=2),
        {sector.sector: sector for sector in rows(folder / "sectors.csv", SectorCard)},
        {card.card: card for card in rows(folder / "cards.csv", Card)},
        rows(folder / "modes.csv", Mode, key=2),
    )
    if odd := set(components.classes) ^ set(product(components.races, components.hulls)):
        raise BadSetup(f"ships.csv needs one row for each race and hull, and no other: see {' '.join(min(odd))}.")
    if unmatched := {mode.card for mode in components.modes} ^ set(components.cards):
        raise BadSetup(f"cards.csv and modes.csv must name the same cards: see {min(unmatched)}.")
    return components
