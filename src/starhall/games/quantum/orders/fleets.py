"""Fleet lists, commanders' postings, allies' fleets and towing."""

from typing import ClassVar, Self

from msgspec.structs import replace

from starhall.engine import YES_OR_NO, IllegalAction, OneOf, Refusal, Several, Text
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.choices import (
    Force,
    Named,
    a_fleet_name,
    fleet_called,
    forces,
    met_races,
    own_ships,
    refuse,
)
from starhall.games.quantum.orders.line import Line
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.state import Contact, Fleet, Label, Ship

MOST_LISTED = 100


def merge(desk: Desk, force: Force, fleet: Fleet) -> None:
    """Ships that join set a fleet back to rest, unless all of them were under way too."""
    old = force.fleet
    if old is fleet:
        return
    if not fleet.size:
        desk.place(fleet, old.at)
        fleet.orbit = old.orbit
    if fleet.doing == "jump":
        under_way = old.doing == "jump" and old.due is not None and fleet.due is not None
        fleet.doing, fleet.due = ("jump", max(old.due or 0, fleet.due or 0)) if under_way else (None, None)
    fleet.orbit, fleet.held = fleet.orbit and old.orbit, max(fleet.held, old.held)
    fleet.came_from, fleet.withdrew = fleet.came_from or old.came_from, fleet.withdrew or old.withdrew
    fleet.ecocide = fleet.ecocide or (force.whole and old.ecocide)
    if force.whole:  # First, or its followers would lose it with its last ship.
        desk.repoint(old.name, fleet.name)
        desk.race.fleets.pop(old.name, None)
    for ship in force.ships:
        desk.assign(ship, fleet)


def _members(desk: Desk, at: Square | None) -> Named:
    def objection(force: Force) -> Refusal | None:
        if not force.ships:
            return Refusal("3.1", "Only your own ships in commission can be listed in a fleet.")
        return refuse(at not in (None, force.fleet.at), "3.1", "All of a fleet must be in one system.")

    return forces(desk, objection)


class Form(Line, frozen=True):
    """`fleet <name>: <ships or fleets>`. If the fleet exists, they are added to it."""

    before_play: ClassVar = "too"
    weight: ClassVar[float] = 0.125
    name: str
    first: str
    others: tuple[str, ...] = ()

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return refuse(not desk.active(), "3.1", "You have no ships in commission.")

    @staticmethod
    def name_choices(desk: Desk) -> Text:
        return a_fleet_name(desk)

    @staticmethod
    def first_choices(desk: Desk, name: str) -> Named:
        fleet = fleet_called(desk, name)
        return _members(desk, fleet.at if fleet and fleet.size else None)

    @staticmethod
    def others_choices(desk: Desk, name: str, first: str) -> Several[str]:
        refusal = Refusal("3.1", f"One line lists at most {MOST_LISTED} more.")
        return Several(_members(desk, Force(desk, first).fleet.at), 0, MOST_LISTED, refusal)

    def cut_down(self, desk: Desk) -> Self | None:
        kept, members = [], _members(desk, None)
        for member in (self.first, *self.others):
            try:
                kept.append(members.admit(member))
            except IllegalAction:
                continue
        return replace(self, first=kept[0], others=tuple(kept[1:])) if 0 < len(kept) <= len(self.others) else None

    def perform(self, desk: Desk) -> None:
        listed = [Force(desk, member) for member in dict.fromkeys((self.first, *self.others))]
        fleet = fleet_called(desk, self.name) or desk.new_fleet(self.name, listed[0].fleet.at)
        for force in listed:
            merge(desk, force, fleet)


class Post(Line, frozen=True):
    """`commander <name> to <ship> [second]`. QT-45: a posting to another system takes the year."""

    commander: str
    ship: str
    second: bool = False

    @staticmethod
    def commander_choices(desk: Desk) -> Named:
        able = desk.race.commanders if Post.ship_choices(desk, "") else ()
        return Named(able, Refusal("5.11", "You have no such commander, or no ship for one."))

    @staticmethod
    def ship_choices(desk: Desk, commander: str) -> Named:
        return own_ships(desk, lambda it: refuse(it.status != "active" or it.prize, "5.11", "It is not in commission."))

    @staticmethod
    def second_choices(desk: Desk, commander: str, ship: str) -> OneOf[bool]:
        return YES_OR_NO

    def perform(self, desk: Desk) -> None:
        commander, ship = desk.race.commanders[self.commander], desk.ship(self.ship)
        at = desk.where(ship)
        commander.ashore = desk.where(desk.ship(commander.ship)) if commander.ship else commander.ashore
        near = at == commander.ashore if commander.ashore else at in desk.race.populations
        commander.second = self.second
        commander.ship, commander.posted_to = (ship.number, None) if near else (None, ship.number)


def _borrowable(desk: Desk, race: Label) -> list[str]:
    places = {fleet.at for fleet in desk.race.fleets.values() if fleet.ships}
    allied = desk.race.allied_fleets.items()
    return [name for name, it in allied if it.race == race and it.at in places and desk.free_name(name) == name]


class Commandeer(Line, frozen=True):
    """`commandeer <race> <fleet>`. Later lines give it tasks by that name. Whether it obeys is known on day 0."""

    race: Label
    fleet: str

    @staticmethod
    def race_choices(desk: Desk) -> Named:
        def objection(label: Label, contact: Contact) -> Refusal | None:
            able = contact.relation == "alliance" and _borrowable(desk, label)
            return refuse(not able, "QT-26", "Only an ally's fleet that shares a system with your ships will obey.")

        return met_races(desk, objection)

    @staticmethod
    def fleet_choices(desk: Desk, race: Label) -> Named:
        return Named(_borrowable(desk, race), Refusal("QT-26", "No such fleet of theirs is with your ships."))

    def perform(self, desk: Desk) -> None:
        desk.new_fleet(self.fleet, desk.race.allied_fleets[self.fleet].at).borrowed = True


def _tugs(desk: Desk, towed: Ship) -> list[Ship]:
    busy = {number for it in desk.race.ships.values() if it.tows for number in (it.number, it.tows)}
    if towed.number in busy or towed.status not in ("active", "mothballed"):
        return []
    able = (it for it in desk.active() if it.number not in busy and ships.can_tow(desk.charts, it, towed))
    return [tug for tug in able if desk.where(tug) == desk.where(towed)]


CANNOT_TOW = Refusal(
    "3.2.4", "A tug is a free ship in that system with half the slots, and one of the two needs a Tractor."
)


class Tow(Line, frozen=True):
    """`tow <ship> by <ship>`. A ship in commission joins its tug's fleet."""

    ship: str
    tug: str

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return None if any(ship.design.tractor for ship in desk.race.ships.values()) else CANNOT_TOW

    @staticmethod
    def ship_choices(desk: Desk) -> Named:
        return own_ships(desk, lambda ship: None if _tugs(desk, ship) else CANNOT_TOW)

    @staticmethod
    def tug_choices(desk: Desk, ship: str) -> Named:
        tugs = _tugs(desk, desk.ship(ship))
        return own_ships(desk, lambda tug: None if tug in tugs else CANNOT_TOW)

    def perform(self, desk: Desk) -> None:
        ship, tug = desk.ship(self.ship), desk.ship(self.tug)
        tug.tows, fleet = ship.number, desk.fleet_of(tug)
        if fleet.doing == "jump":
            fleet.doing = fleet.due = None
        if ship.status == "active":
            desk.assign(ship, fleet)


class Release(Line, frozen=True):
    """`release <ship>`: the tug, or the unit in tow."""

    ship: str

    @staticmethod
    def ship_choices(desk: Desk) -> Named:
        towed = {tug.tows for tug in desk.race.ships.values()}
        return own_ships(desk, lambda it: refuse(not it.tows and it.number not in towed, "3.2.4", "It is in no tow."))

    def perform(self, desk: Desk) -> None:
        ship = desk.ship(self.ship)
        for tug in desk.race.ships.values():
            if tug is ship or tug.tows == ship.number:
                tug.tows = None
