"""The tables and scenarios, as the rules read them."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Generic, Literal, TypeVar

from msgspec import Struct, field

from starhall.games.starfall.mapboard import Hex, Quadrant

Cell = TypeVar("Cell")
Provenance = Literal["printed", "pinned", "published", "reconstructed", "edited"]
PROVENANCE: Mapping[str, Provenance] = {
    "P": "printed", "E": "pinned", "U": "published", "R": "reconstructed", "O": "edited",  # O: by an owner.
}  # fmt: skip


class Table(Struct, Generic[Cell], frozen=True, kw_only=True, omit_defaults=True):
    cells: tuple[tuple[Cell, ...], ...]
    src: tuple[str, ...]  # A letter of PROVENANCE for each cell.

    def __post_init__(self) -> None:
        if list(map(len, self.cells)) != list(map(len, self.src)) or not set("".join(self.src)) <= set(PROVENANCE):
            raise ValueError("src needs one of the letters P, E, U, R and O for each cell")

    def provenance(self, row: int, column: int) -> Provenance:
        return PROVENANCE[self.src[row][column]]


class SearchTable(Table[int], frozen=True, kw_only=True):
    none_in_range: int
    none_in_range_src: str


class ResultsTable(Table[int], frozen=True, kw_only=True):
    """Tables 511 and 513: a row for each total of two dice, and a column for each band of strength."""

    column_max: tuple[int, ...]

    def columns(self, strength: int) -> list[int]:
        """SF-32: the top column for each full measure of it, and one more for the rest."""
        full, rest = divmod(strength, self.column_max[-1])
        return [len(self.column_max) - 1] * full + ([bisect_left(self.column_max, rest)] if rest else [])

    def result(self, strength: int, total: int) -> int:
        return sum(self.cells[total - 2][column] for column in self.columns(strength))

    def chances(self, strength: int) -> dict[int, float]:
        """Each result, and how likely it is."""
        chances: dict[int, float] = {}
        for total in range(2, 13):
            result = self.result(strength, total)
            chances[result] = chances.get(result, 0) + (6 - abs(total - 7)) / 36
        return chances


class ShipTable(Table[int], frozen=True, kw_only=True):
    rows: tuple[str, ...]
    columns: tuple[str, ...]


class Ship(Struct, frozen=True):
    cost: int
    build_time: int
    combat_cf: int
    development_cf: int
    move: int
    scrap_rp: int


class Counters(Struct, frozen=True):
    fleet_markers: int
    starfall_points: int
    enemy_fleets: int
    ships: Mapping[str, int]
    src: Mapping[str, str]


class Colour(Struct, frozen=True):
    quadrants: tuple[Quadrant, ...] = ()
    hexes: tuple[Hex, ...] = ()  # One for each line of the layout. With none, they are rolled.


class Placement(Struct, frozen=True):
    piece: Literal["home", "developed", "colonized", "point"]
    quadrant: int = 0
    output: int | None = None
    focus: int | None = None


class Scenario(Struct, frozen=True):
    src: str
    rulings: str
    turns: int
    layout: tuple[Placement, ...]
    colours: Mapping[str, tuple[str, ...]] = {}
    planet: str | None = None  # None: rolled on Table 501.
    fleet: Mapping[str, int] = {}
    points: int = 0  # To spend before play.
    yards: Literal["home_system", "home_quadrant", "anywhere"] = "home_system"
    natives: bool = True
    searching: bool = True
    enemy_player: bool = False
    developed_to_win: int | None = None
    least_to_win: int = 0
    link_bonus: int = 0


class Components(Struct, frozen=True, dict=True):
    home: Table[str] = field(name="t501_home")
    search: SearchTable = field(name="t502_search")
    discovery: Table[str] = field(name="t503_discovery")
    system_type: Table[str] = field(name="t504_system_type")
    resources: Table[int] = field(name="t505_resources")
    life: Mapping[str, Table[str]] = field(name="t506_life")
    hostility: Table[int] = field(name="t507_hostility")
    aggression: Table[int] = field(name="t508_aggression")
    tech_defense: Table[tuple[int, int]] = field(name="t509_tech_defense")
    ship_statistics: ShipTable = field(name="t510_ships")
    combat: ResultsTable = field(name="t511_combat")
    encounter: Table[int] = field(name="t512_encounter")
    development: ResultsTable = field(name="t513_development")
    output: Table[int] = field(name="t514_output")
    improvement: Table[int] = field(name="tech_improvement")
    counters: Counters
    colours: Mapping[str, Colour]
    scenarios: Mapping[str, Scenario]
    edited: tuple[str, ...] = ()  # The files that an owner has changed.

    def __repr__(self) -> str:
        return "Components(...)"

    @cached_property
    def ships(self) -> Mapping[str, Ship]:
        """Table 510. A carrier is a Military ship with a passenger, who adds nothing to it."""
        table = self.ship_statistics
        rows = zip(table.rows, table.cells, strict=True)
        ships = {name: Ship(**dict(zip(table.columns, row, strict=True))) for name, row in rows}
        return ships | {"carrier": ships["military"]}

    def combat_factor(self, ships: Mapping[str, int]) -> int:
        return sum(self.ships[ship].combat_cf * count for ship, count in ships.items())

    def development_factor(self, ships: Mapping[str, int]) -> int:
        return sum(self.ships[ship].development_cf * count for ship, count in ships.items())

    def outputs(self, developed: bool) -> Sequence[int]:
        """Table 514, from a base of 1 upward."""
        return self.output.cells[2 if developed else 1]
