"""The rows of the component files. Each number has a column of its own, where no spreadsheet takes it for a date."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from starhall.components import Id, Name, Row, Stated

BRACKETS = ("point_blank", "short", "medium", "long", "extreme")
LEVELS = tuple(f"level_{level}" for level in range(1, 10))

Level = Annotated[int, Meta(ge=0, le=9)]
Price = Annotated[int, Meta(ge=0, le=5000)]
Change = Annotated[int, Meta(ge=-3, le=3)]
Number = Annotated[int, Meta(ge=0, le=12)]  # For two dice. With 0 it cannot be done.
Damage = Annotated[int, Meta(ge=1, le=99)]
Strength = Annotated[int, Meta(ge=0, le=40)]
Lowest = Annotated[int, Meta(ge=-20, le=30)]


class DriveLine(Stated, frozen=True, kw_only=True):
    """C4, slowest first."""

    rung: Annotated[int, Meta(ge=0, le=99)]
    fusion: Level | None = None
    gravitic: Level | None = None
    days: Annotated[int, Meta(ge=10, le=360)]
    jumps: Annotated[int, Meta(ge=1, le=18)]
    reach: Annotated[int, Meta(ge=1, le=6)]


class HullLine(Stated, frozen=True):
    """C1. Past a battleship's slots, each adds a year."""

    hull: Name
    title: Name
    slots: Annotated[int, Meta(ge=2, le=40)]
    years: Annotated[int, Meta(ge=1, le=9)]
    point_blank: Change
    short: Change
    medium: Change
    long: Change
    extreme: Change


class Needs(Struct, frozen=True, omit_defaults=True):
    lightgun: Level = 0
    fusion: Level = 0


class SystemLine(Stated, frozen=True):
    """C2. A `top` of 1 means that it has no levels, and none that it has no limit."""

    system: Id
    title: Name
    short: Name
    slots: Level = 0
    cost: Price = 0
    armor: Annotated[int, Meta(ge=0, le=40)] = 0
    research: Price = 0
    top: Level | None = None
    needs: Needs = Needs()


class WeaponLine(Stated, frozen=True):
    """C5. `extra` is the bracket that is gained at level 6, or on an axial mount."""

    weapon: Id
    type: Literal["energy", "missile", "gun"]
    point_blank: Annotated[int, Meta(ge=2, le=12)]
    short: Number
    medium: Number
    long: Number
    extreme: Number
    extra: Literal["short", "medium", "long", "extreme"] | None = None
    critical: Number = 0
    anti_missile: Number = 0
    slow: bool = False
    axial: bool = False


class DamageLine(Row, frozen=True):
    """C5: one shot of a round."""

    weapon: Id
    shot: Level
    level_1: Damage
    level_2: Damage
    level_3: Damage
    level_4: Damage
    level_5: Damage
    level_6: Damage
    level_7: Damage
    level_8: Damage
    level_9: Damage


class TroopLine(Stated, frozen=True):
    """C11. A Division is four Regiments."""

    troop: Id
    cost: Annotated[int, Meta(ge=10, le=1000)]
    upkeep: Annotated[int, Meta(ge=0, le=200)]
    transport: Annotated[int, Meta(ge=0, le=200)]


class PopulationLine(Stated, frozen=True):
    """C11, in strength points. An `outpost` is a Colony that is not producing."""

    population: Id
    income: Price
    regiment: Strength
    commando: Strength
    militia: Strength
    garrison: Annotated[int, Meta(ge=1, le=40)]
    pacify: Strength
    dug_in: Strength


class PriceLine(Stated, frozen=True):
    item: Id
    price: Annotated[int, Meta(ge=1, le=5000)]


class ResultLine(Row, frozen=True):
    """C8 to C10. A number below the lowest of its table gives the first result."""

    table: Literal[
        "criticals", "planets", "natives", "primitive_reaction", "government", "reaction", "xenophobe_reaction",
        "surrender", "espionage", "guarded_espionage",
    ]  # fmt: skip
    lowest: Lowest
    result: Id


class FigureLine(Row, frozen=True):
    """C6 and C12. Odds are counted in halves, and losses in percent."""

    table: Literal["electronics", "odds", "attacker_losses", "defender_losses"]
    lowest: Lowest
    result: Annotated[int, Meta(ge=-9, le=100)]
