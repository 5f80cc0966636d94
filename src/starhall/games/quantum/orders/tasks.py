"""3.1: fleets' tasks. They queue in sheet order. A fleet's first replaces its old queue, unless marked `then`."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from starhall.engine import YES_OR_NO, Between, OneOf, Refusal, Several
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.choices import (
    PROTECTED,
    Force,
    Named,
    Systems,
    around,
    forces,
    refuse,
    waypoints,
    words,
)
from starhall.games.quantum.orders.line import Line
from starhall.games.quantum.reckoning import settings, ships
from starhall.games.quantum.state import UNKNOWN, YEAR, Fleet, FleetTask

MOST_TASKS = 50
MOST_MONTHS = 60
NO_EXPLORING = Refusal("7.1", "No new system may be explored in the year of a change of government.")
NO_OFFENSIVE = Refusal("QT-53", "No offensive may be made in the year of a change of government.")
RESTRAINED = Refusal("2.4", "Restrained warfare forbids that. Set `warfare unrestrained` first, if you may.")


def _of_ships(force: Force) -> Refusal | None:
    return refuse(force.fleet.convoy, "QT-13", "That is no task for a colony ship or transport.")


def _own_ships(force: Force) -> Refusal | None:
    return _of_ships(force) or refuse(force.fleet.borrowed, "QT-26", "An ally's fleet cannot be told to do that.")


def _movable(force: Force) -> Refusal | None:
    rooted = force.ships and all(ship.design.base for ship in force.ships)
    return refuse(rooted, "1.5.2", "A base cannot move, unless it is towed.")


def _unexplorable(desk: Desk, force: Force, to: Square) -> Refusal | None:
    if to in desk.race.charts or to == force.fleet.at:
        return None
    if force.fleet.colonists and force.fleet.colonists.type == "colony":
        return Refusal("QT-14", "A Colony can be sent only to a surveyed system.")
    return NO_EXPLORING if desk.in_upheaval else None


class Tasking(Line, frozen=True):
    before_play: ClassVar[Literal["never", "too", "only"]] = "too"
    fleet: str

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        return None

    @classmethod
    def fleet_choices(cls, desk: Desk) -> Named:
        def objection(force: Force) -> Refusal | None:
            full = force.whole and len(force.fleet.tasks) >= MOST_TASKS and force.fleet.ordered == desk.year
            return refuse(full, "3.1", f"A queue holds at most {MOST_TASKS} tasks.") or cls.unfit(desk, force)

        return forces(desk, objection)

    @staticmethod
    def then_choices(desk: Desk, *earlier: object) -> OneOf[bool]:
        return YES_OR_NO

    def task(self, desk: Desk, fleet: Fleet) -> FleetTask:
        return FleetTask(self.kind)

    def changes(self, desk: Desk) -> tuple[str, ...]:
        return ("fleets",) if self.fleet in desk.race.fleets else ("fleets", "ships")

    def perform(self, desk: Desk) -> None:
        fleet = Force(desk, self.fleet).apart()
        kept = fleet.tasks if fleet.ordered == desk.year or getattr(self, "then", False) else ()
        fleet.tasks, fleet.ordered = (*kept, self.task(desk, fleet)), desk.year


class Move(Tasking, frozen=True):
    """`move <fleet> to <sys> [via <sys> ...]`"""

    weight: ClassVar[float] = 0.5
    to: Square
    via: tuple[Square, ...] = ()
    then: bool = False

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        return _movable(force)

    @staticmethod
    def to_choices(desk: Desk, fleet: str) -> Systems:
        force = Force(desk, fleet)
        return Systems(desk, unless=lambda to: _unexplorable(desk, force, to), likely=around(desk, force.fleet.at))

    @staticmethod
    def via_choices(desk: Desk, fleet: str, to: Square) -> Several[Square]:
        force = Force(desk, fleet)
        return waypoints(desk, force.fleet.at, lambda it: _unexplorable(desk, force, it))

    def task(self, desk: Desk, fleet: Fleet) -> FleetTask:
        fleet.colonists = fleet.colonists and replace(fleet.colonists, blind=self.to not in desk.race.charts)
        return FleetTask("move", self.to, self.via)


class Explore(Tasking, frozen=True):
    """`explore <fleet> <sys>|auto`"""

    weight: ClassVar[float] = 0.5
    to: str = "auto"
    then: bool = False

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return NO_EXPLORING if desk.in_upheaval else None

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        return _of_ships(force) or _movable(force)

    @staticmethod
    def to_choices(desk: Desk, fleet: str) -> Systems:
        return Systems(desk, others=("auto",), likely=around(desk, Force(desk, fleet).fleet.at))

    def task(self, desk: Desk, fleet: Fleet) -> FleetTask:
        return FleetTask("explore", None if self.to == "auto" else self.to)


class Transit(Tasking, frozen=True):
    """`transit <fleet> new|<sys>`: through the black hole that it is then in."""

    weight: ClassVar[float] = 0.05
    to: str = "new"
    then: bool = False

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        if desk.in_upheaval and not desk.race.links:
            return NO_EXPLORING
        able = not force.fleet.colonists and all(map(ships.gravitic, force.ships))
        return refuse(not able, "QT-38", "A transit needs an all-Gravitic fleet.")

    @staticmethod
    def to_choices(desk: Desk, fleet: str) -> Systems:
        refusal, barred = Refusal("QT-38", "You know of no link to that system."), "new" if desk.in_upheaval else None
        return Systems(desk, desk.race.links, refusal, lambda to: NO_EXPLORING if to == barred else None, ("new",))

    def task(self, desk: Desk, fleet: Fleet) -> FleetTask:
        return FleetTask("transit", None if self.to == "new" else self.to)


class Orbit(Tasking, frozen=True):
    """`orbit <fleet>`"""

    weight: ClassVar[float] = 0.125
    then: bool = False


class Hold(Tasking, frozen=True):
    """`hold <fleet> [until day <n>]`: of this year. With day 0 it holds until it has new orders."""

    weight: ClassVar[float] = 0.05
    until: int = 0
    then: bool = False

    @staticmethod
    def until_choices(desk: Desk, fleet: str) -> Between:
        return Between(0, YEAR, Refusal("Pre", f"A year has {YEAR} days."))

    def task(self, desk: Desk, fleet: Fleet) -> FleetTask:
        return FleetTask("hold", until=desk.date + self.until if self.until else None)


class Pursuit(Tasking, frozen=True):
    weight: ClassVar[float] = 0.05
    leader: str
    then: bool = False

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        alone = not any(cls.leads(fleet, force) for fleet in desk.race.fleets.values())
        return _own_ships(force) or _movable(force) or refuse(alone, "3.1", "You have no other fleet.")

    @classmethod
    def leads(cls, fleet: Fleet, force: Force) -> bool:
        return not fleet.borrowed and not (fleet is force.fleet and force.whole) and (cls is Follow or not fleet.convoy)

    @classmethod
    def leader_choices(cls, desk: Desk, fleet: str) -> Named:
        force = Force(desk, fleet)
        leaders = [name for name, it in desk.race.fleets.items() if cls.leads(it, force)]
        return Named(leaders, Refusal("3.1", "Name another of your fleets. A convoy cannot be joined."))

    def task(self, desk: Desk, fleet: Fleet) -> FleetTask:
        return FleetTask(self.kind, fleet=self.leader)


class Follow(Pursuit, frozen=True):
    """`follow <fleet> <fleet>`: for as long as the leader exists."""


class Join(Pursuit, frozen=True):
    """`join <fleet> <fleet>`: go to the leader and become part of it."""


class Repair(Tasking, frozen=True):
    """`repair <fleet> [at <sys>]`. What day 0 has not billed comes from the reserve."""

    weight: ClassVar[float] = 0.05
    at: Square | None = None
    then: bool = False

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        return _own_ships(force)

    @staticmethod
    def at_choices(desk: Desk, fleet: str) -> Systems:
        return Systems(desk, others=(None,), likely=lambda: tuple(desk.race.populations))

    def task(self, desk: Desk, fleet: Fleet) -> FleetTask:
        return FleetTask("repair", self.at)


def _always_restrained(desk: Desk, force: Force) -> bool:
    """The target is known only when the task begins, and is checked again then."""
    race = desk.race
    return race.government != "hive" and all(
        settings.restrained(race, it, force.fleet) for it in (UNKNOWN, *race.contacts)
    )


def _lacks(force: Force, *systems: str) -> bool:
    """A fleet that is still to be built, or is an ally's, is given the benefit of the doubt."""
    return bool(force.ships) and not any(system in ship.design.slots for ship in force.ships for system in systems)


class Bombard(Tasking, frozen=True):
    """`bombard <fleet> production|troops|both [months <n>]`. With 0 months it goes on until it has new orders."""

    weight: ClassVar[float] = 0.125
    aim: str
    months: int = 0
    then: bool = False

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return NO_OFFENSIVE if desk.in_upheaval else None

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        return _of_ships(force) or refuse(_lacks(force, "bombardment"), "6.2.2", "It has no Bombardment Battery.")

    @staticmethod
    def aim_choices(desk: Desk, fleet: str) -> Named:
        aims, restrained = words(("production", "troops", "both"), "6.2"), _always_restrained(desk, Force(desk, fleet))
        return Named(aims.candidates, aims.refusal, lambda aim: RESTRAINED if restrained and aim != "troops" else None)

    @staticmethod
    def months_choices(desk: Desk, fleet: str, aim: str) -> Between:
        return Between(0, MOST_MONTHS, Refusal("6.2", f"Give up to {MOST_MONTHS} months, or no limit."))

    def task(self, desk: Desk, fleet: Fleet) -> FleetTask:
        return FleetTask("bombard", aim=self.aim, months=self.months or None)


class Support(Tasking, frozen=True):
    """`support <fleet>`: until the fighting on the planet is over."""

    weight: ClassVar[float] = 0.075
    then: bool = False

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        return _of_ships(force)


class Ecocide(Tasking, frozen=True):
    """`ecocide <fleet>`. It takes the whole year, so it goes to the head of the queue."""

    before_play: ClassVar = "never"
    then: bool = False

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return NO_OFFENSIVE if desk.in_upheaval else None

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        race, fleet = desk.race, force.fleet
        if not fleet.orbit or not any(ships.armed(desk.charts, ship) for ship in force.ships) or fleet.ecocide:
            return Refusal("QT-48", "It needs armed ships that are already in orbit, and the fee is paid once.")
        own, foreign = race.populations.get(fleet.at), race.foreign.get(fleet.at)
        if own and not own.taken_from:
            return refuse(race.government != "hive", "6", "Only a Hive may destroy its own people.")
        if not own and not foreign and fleet.at not in race.natives:
            return Refusal("6.4", "You know of no population there.")
        victim = (own.taken_from if own else foreign.race if foreign else None) or UNKNOWN
        if foreign and not desk.at_war(victim):
            return Refusal("QT-24", "You are not at war with the race that holds it.")
        if desk.sworn_to(victim):
            return PROTECTED
        return RESTRAINED if settings.restrained(race, victim, fleet) else None

    def price(self, desk: Desk) -> int:
        return desk.charts.prices.ecocide

    def perform(self, desk: Desk) -> None:
        fleet = Force(desk, self.fleet).apart()
        kept = fleet.tasks if fleet.ordered == desk.year or self.then else ()
        fleet.tasks, fleet.ordered, fleet.ecocide = (FleetTask("ecocide"), *kept), desk.year, True


class Land(Tasking, frozen=True):
    """`land <fleet>`"""

    then: bool = False

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        return refuse(not force.fleet.convoy, "6.9", "Only a colony ship or transport can land.")


class Raid(Tasking, frozen=True):
    """`raid <fleet>`"""

    then: bool = False

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return NO_OFFENSIVE if desk.in_upheaval else None

    @classmethod
    def unfit(cls, desk: Desk, force: Force) -> Refusal | None:
        troops = force.fleet.troops
        return refuse(not (troops and troops.commando), "6.8", "A raid needs a transport with Commandoes.")
