"""The rows of the component files, laid out as the tables are printed."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, cast

from msgspec import Meta, defstruct
from msgspec.structs import replace

from starhall.components import Id, Row

Die = Annotated[int, Meta(ge=1, le=6)]
Total = Annotated[int, Meta(ge=2, le=12)]
Planet = Annotated[
    str,
    Meta(
        pattern="^[MHATCFG](1[0-2]|[0-9])$",
        description="one of the letters M, H, A, T, C, F and G with a rating from 0 to 12, such as T7",
    ),
]
Life = Literal["H", "M", "R", "AV", "AQ", "Ro", "G", "S", "I", "HM", "HR", "HAQ"]
LifeTable = Literal["M", "H", "A", "T", "C", "F", "G", "MS"]
Temper = Annotated[int, Meta(ge=-9, le=9)]

COMBAT_COLUMNS = (2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)  # The highest strength in each.
DEVELOPMENT_COLUMNS = (3, 6, 9, 12, 15, 18)


class Line(Row, frozen=True, kw_only=True):
    """Its first `keys` fields name it, and the rest are its cells. `src` has a letter of PROVENANCE for each."""

    sources: ClassVar = ("src", "note")
    keys: ClassVar[int] = 1

    src: str
    note: str = ""

    @property
    def columns(self) -> tuple[str, ...]:
        return self.__struct_fields__[self.keys : -len(Line.__struct_fields__)]

    @property
    def cells(self) -> tuple[Any, ...]:
        return tuple(getattr(self, column) for column in self.columns)

    def with_edits(self, values: tuple[str, ...]) -> Self:
        letters = ("O" if column in values else letter for column, letter in zip(self.columns, self.src, strict=True))
        return replace(self, edited=values, src="".join(letters))


class Home(Line, frozen=True):
    die: Die
    planet: Planet
    life: Life


class Encounter(Line, frozen=True):
    roll: Total
    enemy_fleet: Annotated[int, Meta(ge=1, le=200)]
    ion_storm: Annotated[int, Meta(ge=1, le=200)]


class ShipLine(Line, frozen=True):
    ship: Id
    cost: Annotated[int, Meta(ge=1, le=60)]
    build_time: Annotated[int, Meta(ge=0, le=8)]
    combat_cf: Annotated[int, Meta(ge=0, le=30)]
    development_cf: Annotated[int, Meta(ge=0, le=12)]
    move: Annotated[int, Meta(ge=1, le=5)]
    scrap_rp: Annotated[int, Meta(ge=0, le=60)]
    counters: Annotated[int, Meta(ge=5, le=60)]


class Output(Line, frozen=True):
    base: Die
    neutral: Annotated[int, Meta(ge=1, le=20)]
    colonized: Annotated[int, Meta(ge=1, le=20)]
    developed: Annotated[int, Meta(ge=1, le=20)]


class Number(Line, frozen=True):
    name: Id
    number: Annotated[int, Meta(ge=0, le=36)]


def _grid(name: str, keys: Mapping[str, Any], heading: str, columns: Iterable[int], cell: Any) -> type[Line]:
    """A row whose cells are all of one type, under headings such as `white_1`."""
    fields = [*keys.items(), *((f"{heading}_{column}", cell) for column in columns)]
    return cast(type[Line], defstruct(name, fields, bases=(Line,), module=__name__, namespace={"keys": len(keys)}))


def _d66(name: str, cell: Any, **keys: Any) -> type[Line]:
    return _grid(name, {**keys, "red": Die}, "white", range(1, 7), cell)


Search = _grid("Search", {"farthest": Die}, "count", range(1, 7), Annotated[int, Meta(ge=0, le=5)])
Discovery = _d66("Discovery", Literal["S", "MS", "SC", "I", "E"])
SystemType = _d66("SystemType", Planet)
Resources = _d66("Resources", Die)
LifeForms = _d66("LifeForms", Literal[Life, "none"], planet=LifeTable)
Tempers = _d66("Tempers", Temper)
TechDefense = _d66("TechDefense", Annotated[int, Meta(ge=-9, le=30)], figure=Literal["technology", "defense"])
Combat = _grid("Combat", {"roll": Total}, "up_to", COMBAT_COLUMNS, Annotated[int, Meta(ge=0, le=20)])
Development = _grid("Development", {"roll": Total}, "up_to", DEVELOPMENT_COLUMNS, Annotated[int, Meta(ge=0, le=12)])
Improvement = _grid("Improvement", {"roll": Total}, "column", range(7), Annotated[int, Meta(ge=0, le=1)])
