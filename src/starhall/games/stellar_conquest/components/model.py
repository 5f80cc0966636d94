"""The map, star cards and tables, as the rules read them.

A provenance is `rulebook`, `transcribed` (by fans, from the printed edition), `reconstructed` (ours) or `edited` (an
owner's).
"""

from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import product
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from starhall.components import Id, Name, Row
from starhall.games.stellar_conquest.board import Board, Hex, MapHex, StarColour

Provenance = Literal["rulebook", "transcribed", "reconstructed", "edited"]
PlanetType = Literal["terran", "sub_terran", "minimal_terran", "barren"]
Price = Annotated[int, Meta(ge=1, le=500)]
Total = Annotated[int, Meta(ge=0, le=12)]
Technologies = Annotated[str, Meta(pattern="^[a-z0-9_ ]{0,200}$", description="technologies, with spaces between")]

# The Attack Table's line and column for each thing that fights.
FIGHTS_AS = {
    "scout": "unarmed",
    "transport": "unarmed",
    "corvette": "corvette",
    "fighter": "fighter",
    "death_star": "death_star",
    "missile_base": "corvette",
    "advanced_base": "fighter",
}


class Line(Row, frozen=True, kw_only=True):
    sources: ClassVar = ("provenance",)

    provenance: Provenance = "edited"

    def with_edits(self, values: tuple[str, ...]) -> Self:
        return replace(self, edited=values, provenance="edited")


class CardLine(Line, frozen=True, kw_only=True):
    """One planet of a star card or, with no type, an empty card."""

    card: Annotated[int, Meta(ge=1, le=200)]
    orbit: Annotated[int, Meta(ge=0, le=9)] = 0
    colour: StarColour
    type: PlanetType | None = None
    capacity: Annotated[int, Meta(ge=0, le=200)] = 0
    mineral_rich: bool = False


class Planet(Struct, frozen=True):
    id: str
    star: Hex
    orbit: int
    type: PlanetType
    capacity: int
    mineral_rich: bool


class AttackCell(Line, frozen=True):
    """A kill is a total from `lowest` to `highest`. With no dice the total is 0, giving "always" and "never"."""

    firer: Id
    target: Id
    dice: Annotated[int, Meta(ge=0, le=2)]
    lowest: Total
    highest: Total

    def kills(self, faces: tuple[int, ...]) -> bool:
        return self.lowest <= sum(faces) <= self.highest


class Priced(Line, frozen=True, kw_only=True):
    name: Name
    price: Price
    lower_price: Price | None = None
    lower_with: Technologies = ""  # Any one of them gives the lower price.

    def price_with(self, technologies: Collection[str]) -> int:
        if self.lower_price is not None and not set(self.lower_with.split()).isdisjoint(technologies):
            return self.lower_price
        return self.price


class Item(Priced, frozen=True):
    item: Id
    pair_price: Price | None = None
    needs: Technologies = ""  # Any one of them allows it.

    def allowed_by(self, technologies: Collection[str]) -> bool:
        return not self.needs or not set(self.needs.split()).isdisjoint(technologies)

    def cost(self, count: int, technologies: Collection[str]) -> int:
        """Of all that one colony builds of it in one production (SC-45)."""
        each = self.price_with(technologies)
        return count * each if self.pair_price is None else count // 2 * self.pair_price + count % 2 * each


class Technology(Priced, frozen=True):
    technology: Id
    field: Literal["speed", "weapons", "pure"]
    level: Annotated[int, Meta(ge=1, le=3)]
    speed: Annotated[int, Meta(ge=0, le=8)] = 0


class Piece(Row, frozen=True):
    sources: ClassVar = ("at_start_provenance", "limit_provenance")

    piece: Id
    at_start: Annotated[int, Meta(ge=0, le=80)]
    limit: Annotated[int, Meta(ge=1, le=300)]
    at_start_provenance: Provenance
    limit_provenance: Provenance

    def with_edits(self, values: tuple[str, ...]) -> Self:
        return replace(self, edited=values, **{f"{value}_provenance": "edited" for value in values})


class Components(Struct, frozen=True, dict=True):
    map: tuple[MapHex, ...]
    star_cards: tuple[CardLine, ...]
    attack_table: tuple[AttackCell, ...]
    prices: Mapping[str, Item]
    research: Mapping[str, Technology]
    counters: Mapping[str, Piece]
    edited: tuple[str, ...] = ()  # The files that an owner has changed.

    def __repr__(self) -> str:
        return "Components(...)"

    @cached_property
    def board(self) -> Board:
        return Board(self.map)

    @cached_property
    def decks(self) -> Mapping[StarColour, tuple[int, ...]]:
        colours = {line.card: line.colour for line in self.star_cards}
        return {colour: tuple(card for card in colours if colours[card] == colour) for colour in colours.values()}

    @cached_property
    def planet_lines(self) -> Mapping[int, tuple[CardLine, ...]]:
        """By card. An empty card has none."""
        cards = dict.fromkeys(line.card for line in self.star_cards)
        return {card: tuple(line for line in self.star_cards if line.card == card and line.type) for card in cards}

    def planets(self, star: Hex, card: int) -> tuple[Planet, ...]:
        return tuple(
            Planet(f"{star}/{line.orbit}", star, line.orbit, line.type, line.capacity, line.mineral_rich)
            for line in self.planet_lines[card]
            if line.type
        )

    def attack(self, firer: str, target: str) -> AttackCell:
        return self._cells[FIGHTS_AS[firer], FIGHTS_AS[target]]

    def kill_chance(self, firer: str, target: str) -> float:
        """Of one shot."""
        return self._chances[FIGHTS_AS[firer], FIGHTS_AS[target]]

    @cached_property
    def _cells(self) -> dict[tuple[str, str], AttackCell]:
        return {(cell.firer, cell.target): cell for cell in self.attack_table}

    @cached_property
    def _chances(self) -> dict[tuple[str, str], float]:
        return {
            pair: sum(map(cell.kills, product(range(1, 7), repeat=cell.dice))) / 6**cell.dice
            for pair, cell in self._cells.items()
        }
