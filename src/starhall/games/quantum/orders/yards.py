"""1.5 and 2.5.2: designing, building and disposing of ships."""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec.structs import replace

from starhall.engine import YES_OR_NO, Between, Counts, OneOf, Refusal, Several, Text
from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.choices import (
    Named,
    Systems,
    a_fleet_name,
    a_name,
    alike,
    fleet_called,
    own_populations,
    own_ships,
    refuse,
    words,
)
from starhall.games.quantum.orders.line import Line, Stage
from starhall.games.quantum.reckoning import budget, navigation, ships
from starhall.games.quantum.state import UNKNOWN, Design, Ship

MOST_BUILT = 20  # On one line.
MOST_ORDERED = 500  # On one sheet, which takes lines whatever they cost.
LARGE_HULLS, LARGE_HULL_BUDGET = ("BC", "BB", "LV"), 2000  # QT-5
GEAR = ("gravitic", "repair", "bombardment")  # The systems that fill a slot and bring no armor.


def _undeveloped(desk: Desk, system: str) -> Refusal:
    return Refusal("QT-18", f"You have not developed {desk.charts.systems[system].title}.")


def _extra(desk: Desk, system: str) -> OneOf[bool]:
    known = system in desk.race.tech
    return OneOf((False, True), YES_OR_NO.refusal, lambda it: _undeveloped(desk, system) if it and not known else None)


def _gear_limits(desk: Desk, base: bool, most: int) -> dict[str, int]:
    limits = {"gravitic": int(not base), "repair": most, "bombardment": most}
    return {name: limit for name, limit in limits.items() if limit and name in desk.race.tech}


def _misfilled(desk: Desk, hull: str, base: bool, axial: str | None) -> Refusal:
    fewest, most = ships.room(desk.charts, hull, base, axial)
    return Refusal("QT-18", f"This hull takes {fewest} to {most} slots, and at least one must bring armor.")


class DrawUp(Line, frozen=True):
    """`design <name> <hull> [base]: [n] <system>, ...`. A design of the same name is replaced.

    The slots come in two lists, since a design needs one that brings armor. `of` and `systems` hide the split.
    """

    before_play: ClassVar = "too"
    name: str
    hull: str
    base: bool
    axial: str | None
    arms: Mapping[str, int]  # Armor and weapons.
    gear: Mapping[str, int] = {}
    shield: bool = False
    tractor: bool = False

    @classmethod
    def of(cls, name: str, hull: str, systems: Mapping[str, int], base: bool = False, axial: str | None = None) -> Self:
        arms = {system: count for system, count in systems.items() if system not in (*GEAR, "abs", "tractor")}
        gear = {system: count for system, count in systems.items() if system in GEAR}
        return cls(name, hull, base, axial, arms, gear, bool(systems.get("abs")), bool(systems.get("tractor")))

    @property
    def systems(self) -> dict[str, int]:
        return {**self.arms, **self.gear} | {
            it: 1 for it, on in (("abs", self.shield), ("tractor", self.tractor)) if on
        }

    @staticmethod
    def name_choices(desk: Desk) -> Text:
        return a_name()

    @staticmethod
    def hull_choices(desk: Desk, name: str) -> Named:
        return words(desk.charts.hulls, "C1")

    @staticmethod
    def base_choices(desk: Desk, name: str, hull: str) -> OneOf[bool]:
        return YES_OR_NO

    @staticmethod
    def axial_choices(desk: Desk, name: str, hull: str, base: bool) -> Named:
        def objection(weapon: str) -> Refusal | None:
            title = desk.charts.systems[weapon].title
            if not desk.charts.weapons[weapon].axial:
                return Refusal("1.4.1", f"A {title} cannot be mounted axially.")
            if hull not in ships.AXIAL_HULLS:
                return Refusal("1.4.1", "Only a battleship or Leviathan can carry an axial mount.")
            if "axial" not in desk.race.tech:
                return _undeveloped(desk, "axial")
            return refuse(desk.race.tech.get(weapon, 0) < ships.AXIAL_LEVEL, "1.4.1", f"That needs {title}-3.")

        return Named((None, *desk.charts.weapons), Refusal("1.4.1", "There is no such weapon."), objection)

    @staticmethod
    def arms_choices(desk: Desk, name: str, hull: str, base: bool, axial: str | None) -> Counts:
        fewest, most = ships.room(desk.charts, hull, base, axial)
        arms = [name for name, system in desk.charts.systems.items() if system.armor]
        barred = {name: _undeveloped(desk, name) for name in arms if name not in desk.race.tech}
        low = max(1, fewest - sum(_gear_limits(desk, base, most).values()))
        limits = {name: most for name in arms if name not in barred}
        return Counts(limits, _misfilled(desk, hull, base, axial), low, most, barred)

    @staticmethod
    def gear_choices(
        desk: Desk, name: str, hull: str, base: bool, axial: str | None, arms: Mapping[str, int]
    ) -> Counts:
        fewest, most = ships.room(desk.charts, hull, base, axial)
        barred = {"gravitic": Refusal("1.5", "A ship has one drive, and a base has none.")}
        barred |= {name: _undeveloped(desk, name) for name in GEAR if name not in desk.race.tech}
        used = sum(arms.values())
        refusal = _misfilled(desk, hull, base, axial)
        return Counts(_gear_limits(desk, base, most), refusal, max(0, fewest - used), most - used, barred)

    @staticmethod
    def shield_choices(desk: Desk, *earlier: object) -> OneOf[bool]:
        return _extra(desk, "abs")

    @staticmethod
    def tractor_choices(desk: Desk, *earlier: object) -> OneOf[bool]:
        return _extra(desk, "tractor")

    def design(self, desk: Desk) -> Design:
        slots = [system for system, count in {**self.arms, **self.gear}.items() for _ in range(count)]
        return ships.draw_up(desk.charts, self.name, self.hull, slots, self.axial, self.base, self.shield, self.tractor)

    def perform(self, desk: Desk) -> None:
        designs = desk.race.designs
        for name in [name for name in designs if name.casefold() == self.name.casefold()]:
            del designs[name]
        designs[self.name] = self.design(desk)


def _most_built(desk: Desk, design: Design) -> int:
    if not desk.race.pregame:
        return MOST_BUILT
    if desk.options.quick_start:
        left = LARGE_HULL_BUDGET - desk.tally.get("large hulls", 0)
        return min(MOST_BUILT, left // design.cost) if design.hull in LARGE_HULLS else MOST_BUILT
    hulls = list(desk.charts.hulls)
    return MOST_BUILT if hulls.index(design.hull) <= hulls.index(desk.options.pregame_hull) else 0


def _too_many(desk: Desk, design: Design) -> Refusal:
    if desk.race.pregame and desk.options.quick_start and design.hull in LARGE_HULLS:
        return Refusal("QT-5", f"Before play, at most {LARGE_HULL_BUDGET:,} RP go to hulls above a cruiser.")
    if not _most_built(desk, design):
        return Refusal("QT-4", f"Before play, no hull may be above {desk.options.pregame_hull}.")
    return Refusal("1.5", f"One line builds 1 to {MOST_BUILT} ships.")


def build_price(desk: Desk, design: Design, at: Square) -> int:
    return design.cost * (budget.yard_factor(desk, at) or 1)


class Build(Line, frozen=True):
    """`build [n] <design> at <sys> [named <names>] [into <fleet>] [pay <rp>]`. `pay` is for each ship; 0 pays all."""

    before_play: ClassVar = "too"
    weight: ClassVar[float] = 0.5
    design: str
    at: Square
    count: int = 1
    names: tuple[str, ...] = ()
    into: str = ""
    pay: int = 0

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        ordered = desk.race.serial - desk.tally.get("serial", desk.race.serial)
        return refuse(ordered >= MOST_ORDERED, "1.5", f"This sheet already orders {MOST_ORDERED} ships.")

    @staticmethod
    def design_choices(desk: Desk) -> Named:
        designs = desk.race.designs if Build.at_choices(desk, "") else {}
        refusal = Refusal("1.5", "You have no such design, or no yard to build it.")
        plurals = {plural: it for it in designs for plural in (f"{it}s", f"{it}es", f"{it.removesuffix('y')}ies")}
        return Named(
            designs,
            refusal,
            lambda it: None if _most_built(desk, designs[it]) else _too_many(desk, designs[it]),
            {it: plurals[it] for it in plurals if alike(it) not in map(alike, designs)},
        )

    @staticmethod
    def at_choices(desk: Desk, design: str) -> Systems:
        reason = "A dome or an occupied world builds only while it produces."
        return own_populations(desk, lambda at: refuse(budget.yard_factor(desk, at) is None, "QT-18", reason))

    @staticmethod
    def count_choices(desk: Desk, design: str, at: Square) -> Between:
        return Between(1, _most_built(desk, desk.race.designs[design]), _too_many(desk, desk.race.designs[design]))

    @staticmethod
    def names_choices(desk: Desk, design: str, at: Square, count: int) -> Several[str]:
        return Several(a_name(), 0, count, Refusal("1.5", "There are more names than ships."))

    @staticmethod
    def into_choices(desk: Desk, *earlier: object) -> Text:
        return a_fleet_name(desk, required=False)

    @staticmethod
    def pay_choices(desk: Desk, design: str, at: Square, *earlier: object) -> Between:
        plan = desk.race.designs[design]
        if desk.race.pregame or plan.hull == "LV":
            return Between(0, 0, Refusal("QT-19", "A Leviathan, or a ship bought before play, is paid for at once."))
        return Between(0, build_price(desk, plan, at), Refusal("QT-19", "That is more than the ship costs."))

    def price(self, desk: Desk) -> int:
        return self.count * (self.pay or build_price(desk, desk.race.designs[self.design], self.at))

    def cut_down(self, desk: Desk) -> Self | None:
        return replace(self, count=self.count - 1, names=self.names[: self.count - 1]) if self.count > 1 else None

    def forgo(self, desk: Desk, done: Self | None) -> None:
        desk.race.serial += self.count - (done.count if done else 0)

    def perform(self, desk: Desk) -> None:
        design = desk.race.designs[self.design]
        fleet = (fleet_called(desk, self.into) or desk.new_fleet(self.into, self.at, orbit=True)) if self.into else None
        for index in range(self.count):
            ship = desk.new_ship(design, self.at, "ordered")
            ship.name = desk.free_name(self.names[index]) if index < len(self.names) else ""
            ship.tech, ship.fleet = ships.fitted(design, desk.race.tech), fleet.name if fleet else None
            if desk.race.pregame:
                desk.note("large hulls", design.cost * (design.hull in LARGE_HULLS))
                desk.commission(ship)
            else:
                ship.years = design.years * (budget.yard_factor(desk, self.at) or 1)
                ship.owed = build_price(desk, design, self.at) - self.pay if self.pay else 0


class Pay(Line, frozen=True):
    """`pay <ship> <rp>`"""

    ship: str
    amount: int

    @staticmethod
    def ship_choices(desk: Desk) -> Named:
        return own_ships(desk, lambda ship: refuse(not ship.owed, "QT-19", "Nothing is owed on it."))

    @staticmethod
    def amount_choices(desk: Desk, ship: str) -> Between:
        owed = desk.ship(ship).owed
        return Between(1, owed, Refusal("QT-19", f"Pay from 1 RP to the {owed} that are owed."))

    def price(self, desk: Desk) -> int:
        return self.amount

    def perform(self, desk: Desk) -> None:
        desk.ship(self.ship).owed -= self.amount


def objection_to(desk: Desk, ship: Ship, fate: str) -> Refusal | None:
    """Why it cannot be cancelled, scrapped, scuttled, mothballed, renovated, or as a prize refitted or returned."""
    if int(ship.number[1:]) > desk.tally["serial"]:
        return Refusal("1.5", "It is ordered on this very sheet: take out that line instead.")
    if (fate == "cancel") != (ship.status in ("building", "renovating")):
        return Refusal("QT-19", "It is not being built." if fate == "cancel" else "It is still in the yard.")
    if fate in ("scrap", "refit") and desk.where(ship) not in desk.race.populations:
        return Refusal("1.5.5", "It must be at one of your populations.")
    if fate == "renovate":
        if ship.status != "mothballed" or ship.prize:
            return Refusal("1.5.6", "Only a mothballed ship is renovated; a prize is refitted.")
        lonely = desk.where(ship) not in navigation.repair_sites(desk)
        return refuse(lonely, "QT-10", "It must be at one of your populations, or with a Repair Module.")
    if fate == "return":
        return refuse(ship.prize == UNKNOWN, "QT-31", "There is nobody to return it to.")
    return refuse(fate == "mothball" and ship.status != "active", "QT-10", "It is already mothballed.")


def renovation_price(ship: Ship) -> int:
    return -(-3 * ship.design.cost // 4)


def _renovate(desk: Desk, ship: Ship) -> None:
    ship.status, ship.years = "renovating", max(1, ship.design.years - 1)
    desk.tell(events.ShipChanged(ship.number, "renovating", desk.where(ship)))


def _scrap(desk: Desk, ship: Ship) -> None:
    desk.credit(ship.design.cost // 2, "scrap")
    for tech, level in ship.tech.items() if ship.prize else ():
        desk.aid(tech, level, "prize")
    desk.lose(ship, "scrapped")


class Disposal(Line, frozen=True):
    weight: ClassVar[float] = 0.0125
    ship: str

    @property
    def stage(self) -> Stage:
        return Stage.ECONOMIES

    @classmethod
    def ship_choices(cls, desk: Desk) -> Named:
        return own_ships(desk, lambda ship: objection_to(desk, ship, cls.__name__.lower()), by_number=True)


class Cancel(Disposal, frozen=True):
    """`cancel <ship>`: there is no refund. A ship being renovated goes back into mothballs."""

    def perform(self, desk: Desk) -> None:
        ship = desk.ship(self.ship)
        if ship.status == "renovating":
            ship.years = 0
            desk.lay_up(ship)
        else:
            desk.lose(ship, "cancelled")


class Scrap(Disposal, frozen=True):
    """`scrap <ship>`"""

    def perform(self, desk: Desk) -> None:
        _scrap(desk, desk.ship(self.ship))


class Scuttle(Disposal, frozen=True):
    """`scuttle <ship>`"""

    def perform(self, desk: Desk) -> None:
        desk.lose(desk.ship(self.ship), "scuttled")


class Mothball(Disposal, frozen=True):
    """`mothball <ship>`"""

    def perform(self, desk: Desk) -> None:
        desk.lay_up(desk.ship(self.ship))


class Renovate(Disposal, frozen=True):
    """`renovate <ship>`"""

    weight: ClassVar[float] = 0.075

    @property
    def stage(self) -> Stage:
        return Stage.SPENDING

    def price(self, desk: Desk) -> int:
        return renovation_price(desk.ship(self.ship))

    def perform(self, desk: Desk) -> None:
        _renovate(desk, desk.ship(self.ship))


class Refit(Line, frozen=True):
    """`refit <ship>|all on|off`. "all" also holds for ships built later."""

    weight: ClassVar[float] = 0.025
    before_play: ClassVar = "too"
    ship: str
    on: bool

    @staticmethod
    def ship_choices(desk: Desk) -> Named:
        return own_ships(desk, lambda ship: None, others=("all",))

    @staticmethod
    def on_choices(desk: Desk, ship: str) -> OneOf[bool]:
        return YES_OR_NO

    def perform(self, desk: Desk) -> None:
        if self.ship == "all":
            desk.race.refits = self.on
        for ship in desk.race.ships.values() if self.ship == "all" else (desk.ship(self.ship),):
            ship.refits = self.on


class Prize(Line, frozen=True):
    """`prize <ship> destroy|scrap|mothball|refit|return`"""

    ship: str
    fate: str

    @property
    def stage(self) -> Stage:
        return Stage.SPENDING if self.fate == "refit" else Stage.ECONOMIES

    @staticmethod
    def ship_choices(desk: Desk) -> Named:
        def objection(ship: Ship) -> Refusal | None:
            return refuse(not ship.prize, "2.5.2", "It is not a prize.") or objection_to(desk, ship, "destroy")

        return own_ships(desk, objection, by_number=True)

    @staticmethod
    def fate_choices(desk: Desk, ship: str) -> Named:
        fates = words(("destroy", "scrap", "mothball", "refit", "return"), "2.5.2")
        return Named(fates.candidates, fates.refusal, lambda fate: objection_to(desk, desk.ship(ship), fate))

    def price(self, desk: Desk) -> int:
        ship = desk.ship(self.ship)
        return renovation_price(ship) + ships.repair_cost(desk.charts, ship) if self.fate == "refit" else 0

    def perform(self, desk: Desk) -> None:
        ship = desk.ship(self.ship)
        if self.fate == "scrap":
            _scrap(desk, ship)
        elif self.fate == "destroy":
            desk.lose(ship, "scuttled")
        elif self.fate == "return":
            desk.lose(ship, "returned")
            desk.returned.append(ship)
        else:
            if ship.status == "active":
                desk.lay_up(ship)
            if self.fate == "refit":
                _renovate(desk, ship)
