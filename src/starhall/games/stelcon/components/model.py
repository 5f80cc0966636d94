"""Races, ships and both decks, as the rules read them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from starhall.components import Id, Name, Row, Sentence, Stated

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
Category = Literal["crew", "alien", "colonial", "artifact", "production", "fate"]

Few = Annotated[int, Meta(ge=0, le=4)]
Amount = Annotated[int, Meta(ge=0, le=9)]
Modifier = Annotated[int, Meta(ge=-5, le=9)]
Copies = Annotated[int, Meta(ge=1, le=20)]


class Traits(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    first: bool = False
    doubles: Amount = 1
    hand: Annotated[int, Meta(ge=1, le=9)] = 5
    range: Annotated[int, Meta(ge=1, le=3)] = 1
    free_mods: bool = False
    tie_die: Amount = 0  # It rolls a die for wins-ties, and this many of them make 1 firepower.
    explores_again: bool = False


class Race(Stated, frozen=True, omit_defaults=True):
    race: Id
    name: Name
    fuel: Annotated[int, Meta(ge=1, le=9)]
    guns: Annotated[int, Meta(ge=0, le=12)]
    slots: Few
    text: Sentence
    traits: Traits = Traits()


class Hull(Stated, frozen=True, omit_defaults=True):
    hull: Id
    name: Name
    symbol: Annotated[str, Meta(max_length=2)]


class ShipClass(Stated, frozen=True, omit_defaults=True):
    race: Id
    hull: Id
    firepower: Annotated[int, Meta(ge=1, le=12)]
    fuel: Annotated[int, Meta(ge=1, le=9)]
    slots: Few
    sensors: Modifier


class SectorCard(Stated, frozen=True, omit_defaults=True):
    sector: Id
    name: Annotated[str, Meta(max_length=50)]  # Room for a race's name and "homeworld".
    copies: Copies
    guns: Annotated[int, Meta(ge=0, le=12)]
    fuel: Amount
    sensors: Modifier
    underdog: Amount = 0  # Firepower for the side with the lower combat die.
    to_centre: bool = False
    bridged_to: Id | None = None
    text: Sentence = ""


class Card(Stated, frozen=True, omit_defaults=True):
    """Its `effect` is stated or edited as a whole: that is its text and its modes."""

    card: Id
    name: Name
    copies: Copies
    starters: Annotated[int, Meta(ge=0, le=20)]
    timing: Literal["your_turn", "any_time"]
    text: Sentence
    categories: tuple[Category, ...] = ()


class Effects(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The amounts that a mode's verb works with. Those of an attached card hold for as long as it stays."""

    firepower: Modifier = 0
    wins_ties: Modifier = 0
    roll: Amount = 0  # Added to a roll or, for a shot, the least that hits at one jump.
    sensors_here: Modifier = 0
    sensors_elsewhere: Modifier = 0
    slots: Few = 0
    hand: Few = 0
    draw: Few = 0  # At once or, if attached, for each battle won within reach.
    reach: Few = 0
    range: Annotated[int, Meta(ge=0, le=2)] = 0
    squad_moves: bool = False
    fighter_moves: bool = False
    fighters: Few = 0
    fuel: Few = 0
    upkeep: Few = 0
    barren: bool = False
    closes_bridges: bool = False
    keeps_crew: bool = False
    lightest: Annotated[int, Meta(ge=0, le=12)] = 0  # The base firepower of the ships that it fits.
    heaviest: Annotated[int, Meta(ge=1, le=12)] | None = None
    hostile: bool = False  # It counts as its player's own, wherever it is attached.


class Mode(Row, frozen=True, omit_defaults=True):
    """One thing that a card can do."""

    card: Id
    mode: Id
    label: Name
    verb: VerbName
    windows: tuple[Window, ...]
    effects: Effects = Effects()
    names: tuple[Id, ...] = ()  # The cards and categories that it can cancel. With none, it cancels any.


class Components(Struct, frozen=True, dict=True):
    races: Mapping[str, Race]
    hulls: Mapping[str, Hull]
    ships: tuple[ShipClass, ...]
    sectors: Mapping[str, SectorCard]
    cards: Mapping[str, Card]
    modes: tuple[Mode, ...]
    edited: tuple[str, ...] = ()  # The files that an owner has changed.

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
            id: SectorCard(id, f"{it.name} homeworld", 1, it.guns, it.fuel, 0, stated=it.stated, edited=it.edited)
            for id, it in self.races.items()
        }
