"""The units and sides of a battle, and its log. None of this outlasts the battle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.reckoning.gunnery import EXTREME, SHORT
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Commander, Fleet, Ship

BEYOND = EXTREME + 1


@dataclass(eq=False)
class Unit:
    desk: Desk
    fleet: Fleet | None  # None: it is still in the yard (QT-46).
    ship: Ship
    side: Side = field(init=False)
    bracket: int = EXTREME
    adrift: bool = False  # It lost its drive in this battle, and keeps its range.
    fate: str | None = None  # "destroyed", "scuttled", "surrendered" or "withdrew".
    victor: Desk | None = None  # Who destroyed it, or took its surrender.
    boxes: int = 0
    shielded: bool = False
    blind_in: int = 0  # The round in which it cannot fire,
    no_axial_through: int = 0  # and the last in which its axial mount cannot bear.
    fired: dict[int, int] = field(default_factory=dict)  # The last round for each slot.
    ramming: Unit | None = None
    hurt: bool = False  # In this round.
    closest: int = BEYOND  # To any enemy, in the whole battle.
    orders: dict[str, str] = field(default_factory=dict)
    rolls: list[tuple[int, int]] = field(default_factory=list)  # At ships: each total, and the highest that would hit.

    def mounts(self) -> list[tuple[int, str]]:
        working = ships.mounts(self.desk.charts, self.ship)
        return working if self.fleet else working[: len(working) // 2]

    def is_axial(self, slot: int) -> bool:
        return slot == len(self.ship.design.slots)

    @property
    def size(self) -> int:
        return ships.size(self.desk.charts, self.ship.design)


@dataclass(eq=False)
class Officer:
    commander: Commander
    unit: Unit
    fit: bool = True
    fate: str | None = None  # "killed", or "pod".
    led: bool = False
    exposed: bool = False


@dataclass(eq=False)
class Side:
    units: list[Unit]
    leader: Unit = field(init=False)  # The flagship, whose orders rule a joint side.
    enemy: Side = field(init=False)
    speed: int = ships.NO_DRIVE
    armor: int = 0  # At the start.
    wanted: int = 0  # The range, by its leader's orders.
    officers: list[Officer] = field(default_factory=list)
    leaderless_in: int = 0  # The round after its commander fell.
    weapons_shown: set[str] = field(default_factory=set)
    last_demand: int | None = None

    @property
    def fighting(self) -> list[Unit]:
        return [unit for unit in self.units if unit.fate is None]

    @property
    def races(self) -> list[Desk]:
        return list({unit.desk.race.id: unit.desk for unit in self.units}.values())

    @property
    def percent_lost(self) -> float:
        left = sum(ships.points(unit.ship) for unit in self.units if unit.fate in (None, "withdrew"))
        return 100 * (self.armor - left) / max(1, self.armor)


class Entry(NamedTuple):
    what: str
    unit: Unit
    target: Unit | None = None
    weapon: str | None = None
    result: str | None = None
    damage: int | None = None
    dome: bool = False


class Battle:
    def __init__(self, ref: Referee, square: Square, one: list[Unit], other: list[Unit], at_orbit: bool) -> None:
        self.ref, self.square, self.at_orbit = ref, square, at_orbit
        self.sides = (Side(one), Side(other))
        self.faster = self.sides[0]
        self.black_hole = ref.system(square).black_hole
        self.round, self.cpa, self.last_shot = 0, SHORT, 0
        self.dome_damage = 0
        self.dome_hit_by: Desk | None = None
        self.rounds: list[tuple[int, list[Entry]]] = []  # The closest range in each, and what happened.
        for side, enemy in (self.sides, self.sides[::-1]):
            side.enemy, side.leader = enemy, side.units[0]
            # Race by race, since the order of a joint side's numbers would tell how many ships each has built.
            side.units.sort(key=lambda unit: (unit.desk.race.name, int(unit.ship.number[1:])))
            side.armor = sum(ships.points(unit.ship) for unit in side.units)
            side.speed = ships.fleet_speed(ref.charts, (unit.ship for unit in side.units))
            for unit in side.units:
                unit.side = side
                unit.boxes = unit.ship.tech.get("abs", 0) * ("shield" not in unit.ship.faults and not unit.ship.prize)

    @property
    def cpa_round(self) -> int:
        """The first round at the closest point of approach."""
        return 2 * (EXTREME - self.cpa) + 1

    @property
    def units(self) -> list[Unit]:
        return self.faster.units + self.faster.enemy.units

    def order(self, unit: Unit, name: str) -> str:
        """QT-26: on a joint side, the leader's orders for range and retreat rule."""
        if name not in unit.orders:
            leader = unit.side.leader
            obeyed = leader if name in ("range", "retreat") and unit.desk is not leader.desk else unit
            unit.orders[name] = self.ref.order(obeyed.desk, name, obeyed.fleet, unit.side.enemy.leader.desk)
        return unit.orders[name]

    def log(self, entry: Entry) -> None:
        self.rounds[-1][1].append(entry)

    @contextmanager
    def logged_by_side(self) -> Iterator[Callable[[Unit], None]]:
        """What is logged meanwhile is put race by race, the faster side first. Call what it gives as each unit acts.

        The order in which units act would tell how many ships a race has built.
        """
        log = self.rounds[-1][1]
        start, keys = len(log), list[tuple[bool, str]]()

        def credit(unit: Unit) -> None:
            keys.extend([(unit.side is not self.faster, unit.desk.race.name)] * (len(log) - start - len(keys)))

        yield credit
        log[start:] = [entry for _, entry in sorted(zip(keys, log[start:], strict=True), key=itemgetter(0))]

    def remove(self, unit: Unit, fate: str, what: str, victor: Desk | None = None) -> None:
        unit.fate, unit.victor = fate, victor
        self.log(Entry(what, unit))


def range_between(one: Unit, other: Unit) -> int:
    return max(one.bracket, other.bracket)
