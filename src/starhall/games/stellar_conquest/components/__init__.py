"""The map, star cards and tables, read from the CSV files beside this one.

Each value's provenance is `rulebook`, `transcribed` (by fans, from the printed edition) or `reconstructed` (ours).
"""

import csv
from collections.abc import Collection, Mapping
from functools import cached_property
from importlib.resources import files
from itertools import product
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from starhall.games.stellar_conquest.board import Board, Hex, MapHex, StarColour

Provenance = Literal["rulebook", "transcribed", "reconstructed"]
PlanetType = Literal["terran", "sub_terran", "minimal_terran", "barren"]
Row = TypeVar("Row", bound=Struct)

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


class CardLine(Struct, frozen=True, omit_defaults=True):
    """One planet of a star card or, with no type, an empty card."""

    card: int
    colour: StarColour
    provenance: Provenance
    orbit: int = 0
    type: PlanetType | None = None
    capacity: int = 0
    mineral_rich: bool = False


class Planet(Struct, frozen=True):
    id: str
    star: Hex
    orbit: int
    type: PlanetType
    capacity: int
    mineral_rich: bool


class AttackCell(Struct, frozen=True):
    """A kill is a total from `lowest` to `highest`. With no dice the total is 0, giving "always" and "never"."""

    firer: str
    target: str
    dice: int
    lowest: int
    highest: int
    provenance: Provenance

    def kills(self, faces: tuple[int, ...]) -> bool:
        return self.lowest <= sum(faces) <= self.highest


class Priced(Struct, frozen=True, kw_only=True):
    name: str
    price: int
    lower_price: int | None = None
    lower_with: str = ""  # Technologies, any one of which gives the lower price.
    provenance: Provenance

    def price_with(self, technologies: Collection[str]) -> int:
        if self.lower_price is not None and not set(self.lower_with.split()).isdisjoint(technologies):
            return self.lower_price
        return self.price


class Item(Priced, frozen=True, kw_only=True):
    item: str
    pair_price: int | None = None
    needs: str = ""  # Technologies, any one of which allows it.

    def allowed_by(self, technologies: Collection[str]) -> bool:
        return not self.needs or not set(self.needs.split()).isdisjoint(technologies)

    def cost(self, count: int, technologies: Collection[str]) -> int:
        """Of all that one colony builds of it in one production (SC-45)."""
        each = self.price_with(technologies)
        return count * each if self.pair_price is None else count // 2 * self.pair_price + count % 2 * each


class Technology(Priced, frozen=True, kw_only=True):
    technology: str
    field: Literal["speed", "weapons", "pure"]
    level: int
    speed: int = 0


class Piece(Struct, frozen=True):
    piece: str
    at_start: int
    at_start_provenance: Provenance
    limit: int
    limit_provenance: Provenance


class Components(Struct, frozen=True, dict=True):
    map: tuple[MapHex, ...]
    star_cards: tuple[CardLine, ...]
    attack_table: tuple[AttackCell, ...]
    prices: Mapping[str, Item]
    research: Mapping[str, Technology]
    counters: Mapping[str, Piece]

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


def _rows(name: str, row_type: type[Row]) -> tuple[Row, ...]:
    lines = csv.DictReader(files(__name__).joinpath(f"{name}.csv").read_text(encoding="utf-8").splitlines())
    filled = ({column: cell for column, cell in line.items() if cell} for line in lines)
    return tuple(msgspec.convert(line, row_type, strict=False) for line in filled)


def load() -> Components:
    return Components(
        map=_rows("map", MapHex),
        star_cards=_rows("star_cards", CardLine),
        attack_table=_rows("attack_table", AttackCell),
        prices={row.item: row for row in _rows("prices", Item)},
        research={row.technology: row for row in _rows("research", Technology)},
        counters={row.piece: row for row in _rows("counters", Piece)},
    )
