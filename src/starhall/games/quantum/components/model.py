"""The charts, as the rules read them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, TypeVar

from msgspec import Struct

T = TypeVar("T")
Words = tuple[tuple[int, str], ...]
Numbers = tuple[tuple[int, int], ...]

NOTICE = (
    "The original charts are lost. These are not the publisher's: they are reconstructed from the rulebook, "
    "but for any that the host has edited."
)


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`stated` names the values that the rulebook gives, and `edited` an owner's. The rest are reconstructed."""

    stated: tuple[str, ...] = ()
    edited: tuple[str, ...] = ()

    def provenance(self, value: str) -> Literal["rulebook", "reconstructed", "edited"]:
        return "edited" if value in self.edited else "rulebook" if value in self.stated else "reconstructed"


class Hull(Row, frozen=True):
    title: str
    slots: int
    years: int
    to_hit: tuple[int, int, int, int, int] = (0, 0, 0, 0, 0)


class System(Row, frozen=True):
    title: str
    short: str
    slots: int = 0
    cost: int = 0
    armor: int = 0
    research: int = 0
    top: int | None = None
    needs: Mapping[str, int] = {}


class Drive(Row, frozen=True):
    days: int
    jumps: int
    reach: int
    fusion: int | None = None
    gravitic: int | None = None


class Weapon(Row, frozen=True):
    type: Literal["energy", "missile", "gun"]
    to_hit: tuple[int, int, int, int, int]
    damage: tuple[tuple[int, ...], ...]
    extra: int | None = None
    critical: int = 0
    anti_missile: int = 0
    slow: bool = False
    axial: bool = False


class TroopType(Row, frozen=True):
    cost: int
    upkeep: int
    transport: int


class PopulationType(Row, frozen=True):
    income: int
    regiment: int
    commando: int
    militia: int
    garrison: int
    pacify: int
    dug_in: int


class Prices(Row, frozen=True):
    hull: int
    leviathan_slot: int
    colony: int
    conversion: int
    evacuation: int
    terraforming: int
    tariff: int
    armor_repair: int
    petition: int
    spy: int
    counterintel: int
    ecocide: int
    upheaval: int
    refusing_peace: int
    critical_repair: int
    slot_upkeep: int
    flat_upkeep: int
    upkeep_step: int


class Tables(Row, frozen=True):
    electronics: Numbers
    criticals: Words
    planets: Words
    natives: Words
    primitive_reaction: Words
    government: Words
    reaction: Words
    xenophobe_reaction: Words
    surrender: Words
    espionage: Words
    guarded_espionage: Words
    odds: Numbers
    attacker_losses: Numbers
    defender_losses: Numbers


class Charts(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    drives: tuple[Drive, ...]
    hulls: Mapping[str, Hull]
    systems: Mapping[str, System]
    weapons: Mapping[str, Weapon]
    troops: Mapping[str, TroopType]
    populations: Mapping[str, PopulationType]
    prices: Prices
    tables: Tables
    edited: tuple[str, ...] = ()  # The files that an owner has changed.

    def drive(self, rung: int) -> Drive:
        return self.drives[min(rung, len(self.drives) - 1)]

    def rung(self, engine: str, level: int) -> int:
        """C4. Gravitic levels past the chart each add a rung."""
        rung = self._rungs.get((engine, level))
        return len(self.drives) - 1 + level - (self.drives[-1].gravitic or 0) if rung is None else rung

    @cached_property
    def _rungs(self) -> dict[tuple[str, int | None], int]:
        engines = ("fusion", "gravitic")
        return {(engine, getattr(it, engine)): rung for rung, it in enumerate(self.drives) for engine in engines}


def look_up(table: Sequence[tuple[int, T]], number: int) -> T:
    return next((result for lowest, result in reversed(table) if number >= lowest), table[0][1])
