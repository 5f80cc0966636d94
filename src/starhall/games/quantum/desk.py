"""A race with the charts and the date: all that reckoning, orders and non-players may read."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.components import Charts
from starhall.games.quantum.galaxy import Galaxy, Square
from starhall.games.quantum.options import Options
from starhall.games.quantum.state import TREATIES, YEAR, Army, Design, Fleet, Label, Prisoner, Race, Ship, Troops


def galaxy_of(options: Options) -> Galaxy:
    return Galaxy(options.galaxy, options.galaxy_height or options.galaxy)


def unique(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if need be."""
    folded = set(map(str.casefold, taken))
    tries = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(attempt for attempt in tries if attempt.casefold() not in folded)


class Desk:
    """The methods that change the race are for a `copy`, and keep its fleets, ships and news in step."""

    def __init__(self, race: Race, charts: Charts, options: Options, year: int) -> None:
        self.race, self.charts, self.options, self.year = race, charts, options, year
        self.galaxy = galaxy_of(options)
        self.day = 0
        self.tally: dict[str, int] = {}
        self.news: list[events.Dated] = []
        self.returned: list[Ship] = []  # Prizes on their way home.
        self.sentenced: list[tuple[Prisoner, str]] = []
        self.memo: dict[tuple[Any, ...], Any] = {}  # Supply and routes. Cleared when what they rest on changes.
        self._stations: dict[Square, list[Fleet]] | None = None  # The fleets that may be in each system.

    def copy(self, tables: Iterable[str] | None = None) -> "Desk":
        twin = Desk(self.race.copy(tables), self.charts, self.options, self.year)
        twin.tally = self.tally.copy()
        return twin

    @property
    def desk(self) -> "Desk":
        """Orders are checked against a view's desk, or against a desk itself."""
        return self

    @property
    def date(self) -> int:
        return (self.year - 1) * YEAR + self.day

    @property
    def in_upheaval(self) -> bool:
        return self.race.upheaval == self.year

    def enjoys(self, *governments: str) -> bool:
        """QT-53: a new government's benefit begins two years on."""
        race = self.race
        return race.government in governments and (race.upheaval is None or self.year >= race.upheaval + 2)

    def ships_of(self, fleet: Fleet) -> list[Ship]:
        return [self.race.ships[number] for number in fleet.ships]

    def fleets_at(self, square: Square) -> list[Fleet]:
        fleets = self.race.fleets
        if self._stations is None:
            self._stations = {}
            for fleet in fleets.values():
                self._stations.setdefault(fleet.at, []).append(fleet)
        return [
            fleet for fleet in self._stations.get(square, ()) if fleet.at == square and fleets.get(fleet.name) is fleet
        ]

    def ship(self, handle: str) -> Ship:
        """By number or name."""
        ships = self.race.ships
        return ships.get(handle) or next(ship for ship in ships.values() if ship.name == handle)

    def active(self) -> list[Ship]:
        return [ship for ship in self.race.ships.values() if ship.status == "active"]

    def at_war(self, label: Label) -> bool:
        return label in self.race.contacts and self.race.contacts[label].relation == "war"

    def sworn_to(self, label: Label | None) -> bool:
        """Whether a treaty, or a Democracy's promise (7.1), bars an attack on that race."""
        contact = self.race.contacts.get(label or "")
        promised = contact is not None and contact.bound and self.race.government == "democracy"
        return promised or (contact is not None and contact.relation in TREATIES)

    def free_name(self, name: str) -> str:
        """Ships and fleets share their names, since an order may name either."""
        return unique(name, (*self.race.fleets, *[ship.name for ship in self.race.ships.values() if ship.name]))

    def fleet_of(self, ship: Ship) -> Fleet:
        assert ship.fleet is not None
        return self.race.fleets[ship.fleet]

    def where(self, ship: Ship) -> Square:
        return ship.berth or self.fleet_of(ship).at

    def troops_at(self, square: Square) -> Troops:
        army = self.race.armies.get(square)
        return army.troops if army else Troops()

    def levies(self, square: Square) -> int:
        """2.2: how many of its militia there are Primitives, who never attack alone and are never disbanded."""
        natives = self.race.natives.get(square)
        return min(natives.militia, self.troops_at(square).militia) if natives else 0

    # Changes.

    def tell(self, event: events.Dated) -> None:
        self.news.append(replace(event, year=self.year, day=self.day, reader=self.race.id))

    def note(self, key: str, amount: int = 1) -> None:
        self.tally[key] = self.tally.get(key, 0) + amount

    def credit(self, amount: int, source: str, race: str | None = None) -> None:
        self.race.receipts += amount
        self.tell(events.Credited(amount, source, race))

    def pay(self, amount: int, purpose: str) -> bool:
        """QT-9: a mid-year cost, if the reserve covers it."""
        if amount > self.race.reserve:
            return False
        if amount:
            self.race.reserve -= amount
            self.tell(events.Paid(amount, purpose))
        return True

    def aid(self, tech: str, level: int, source: str) -> None:
        """2.6.2: help toward every level up to this one."""
        if level > max(self.race.aid.get(tech, 0), self.race.tech.get(tech, 0)):
            self.race.aid[tech] = level
            self.tell(events.Aided(tech, level, source))

    def hinder(self, fleet: Fleet, outcome: str, reason: str) -> None:
        self.tell(events.Hindered(fleet.name, fleet.at, fleet.tasks[0].verb if fleet.tasks else "", outcome, reason))

    def place(self, fleet: Fleet, at: Square) -> None:
        """The only way in which a fleet is listed or moved, so that `fleets_at` stays true."""
        if self._stations is not None and at not in self._stations:
            self._stations[at] = [fleet]
        else:
            self._stations = None  # They are kept in the race's order.
        fleet.at, self.race.fleets[fleet.name] = at, fleet

    def new_fleet(self, name: str, at: Square, orbit: bool = False) -> Fleet:
        fleet = Fleet(self.race.id, unique(name, self.race.fleets), at, orbit=orbit)
        self.place(fleet, at)
        return fleet

    def new_ship(self, design: Design, at: Square, how: str) -> Ship:
        """It lies in a berth until it is put in a fleet."""
        self.race.serial += 1
        ship = Ship(f"S{self.race.serial}", design, {}, design.armor, design.reflective, status="building", berth=at)
        ship.refits = self.race.refits
        self.race.ships[ship.number] = ship
        self.tell(events.ShipGained(ship.number, how, at))
        return ship

    def commission(self, ship: Ship) -> Fleet:
        """Into the fleet that it was built for, if that is here, or else one of its own."""
        at = self.where(ship)
        fleet = self.race.fleets.get(ship.fleet or "")
        if fleet is None or fleet.convoy or (fleet.size and (fleet.at != at or fleet.doing == "jump")):
            fleet = self.new_fleet(ship.handle, at)
        if not fleet.size:
            self.place(fleet, at)
            fleet.orbit = at in self.race.populations
        self.assign(ship, fleet)
        return fleet

    def assign(self, ship: Ship, fleet: Fleet) -> None:
        if ship.number not in fleet.ships:
            old = self._strike_off(ship)
            ship.status, ship.fleet, ship.berth = "active", fleet.name, None
            fleet.ships += (ship.number,)
            self._dissolve_if_empty(old)

    def detach(self, ships: list[Ship]) -> Fleet:
        """These ships of one fleet, as a fleet with no others. A new one keeps the old one's place and settings."""
        old = self.fleet_of(ships[0])
        if len(ships) == len(old.ships):
            return old
        name = unique(ships[0].handle, self.race.fleets)
        fleet = replace(old, name=name, ships=(), tasks=(), escorting=None, ecocide=False)
        self.place(fleet, old.at)
        fleet.waiting, fleet.lent, fleet.ordered, fleet.months = None, False, 0, 0
        if fleet.doing != "jump":
            fleet.doing = fleet.due = None
        for ship in ships:
            self.assign(ship, fleet)
        return fleet

    def lay_up(self, ship: Ship) -> None:
        at = self.where(ship)
        old = self._strike_off(ship)
        ship.status, ship.berth, ship.tows, ship.unsupplied = "mothballed", at, None, None
        self._unseat(ship, at)
        self._dissolve_if_empty(old)
        self.tell(events.ShipChanged(ship.number, "mothballed", at))

    def lose(self, ship: Ship, how: str) -> None:
        at = self.where(ship)
        self.tell(events.ShipLost(ship.number, ship.name, how, at))
        old = self._strike_off(ship)
        del self.race.ships[ship.number]
        for tug in self.race.ships.values():
            if tug.tows == ship.number:
                tug.tows = None
        self._unseat(ship, at)
        self._dissolve_if_empty(old)

    def lose_convoy(self, fleet: Fleet, how: str) -> None:
        self.tell(events.ConvoyLost(fleet.name, how, fleet.at))
        if fleet.troops is not None:
            self.tell(events.TroopNews(fleet.at, how, -fleet.troops.strength))
        self.dissolve(fleet)

    def thin_convoy(self, fleet: Fleet, losses: int, how: str) -> int:
        """Take up to so much strength off a transport, and say how much."""
        assert fleet.troops is not None
        if losses := min(losses, fleet.troops.strength):
            fleet.troops = fleet.troops.less(losses)
            self.tell(events.TroopNews(fleet.at, how, -losses))
        if not fleet.troops.strength:
            self.dissolve(fleet)
        return losses

    def dissolve(self, fleet: Fleet) -> None:
        del self.race.fleets[fleet.name]
        self.repoint(fleet.name, None)  # A later fleet may take the name.

    def army(self, square: Square) -> Army:
        return self.race.armies.setdefault(square, Army(since=self.date))

    def set_troops(self, square: Square, troops: Troops, how: str, moved: bool = False) -> None:
        army = self.army(square)
        if troops != army.troops:
            self.tell(events.TroopNews(square, how, 0 if moved else troops.strength - army.troops.strength))
        army.troops = troops
        if natives := self.race.natives.get(square):
            natives.militia = min(natives.militia, troops.militia + army.recruits.militia)
        if not troops.strength and not army.recruits.strength:
            del self.race.armies[square]
        if square in self.race.populations and self.race.populations[square].taken_from:
            self.forget("supply")  # It may have gained or lost its garrison.

    def forget(self, *topics: str) -> None:
        """Drop what was worked out about "supply", or about "waypoints", and the courses set by it."""
        for key in [key for key in self.memo if key[0] in (*topics, "course")]:
            del self.memo[key]

    def repoint(self, old: str, new: str | None) -> None:
        """Whatever named that fleet now names this one, or none."""
        for ship in self.race.ships.values():
            if ship.fleet == old:
                ship.fleet = new
        for fleet in self.race.fleets.values():
            if fleet.escorting == old:
                fleet.escorting = new
            if fleet.tasks:
                fleet.tasks = tuple(replace(task, fleet=new) if task.fleet == old else task for task in fleet.tasks)

    def _strike_off(self, ship: Ship) -> Fleet | None:
        old, ship.fleet = self.race.fleets.get(ship.fleet or ""), None
        if old and ship.number in old.ships:
            old.ships = tuple(number for number in old.ships if number != ship.number)
        return old

    def _dissolve_if_empty(self, fleet: Fleet | None) -> None:
        """A fleet with no ships lasts only while some are being built for it."""
        if fleet and not fleet.size:
            fleet.doing = fleet.due = fleet.hop = fleet.escorting = None
            fleet.ecocide = False
            if not any(ship.fleet == fleet.name for ship in self.race.ships.values()):
                self.dissolve(fleet)

    def _unseat(self, ship: Ship, at: Square) -> None:
        for commander in self.race.commanders.values():
            if commander.ship == ship.number:
                commander.ship, commander.ashore = None, at
            if commander.posted_to == ship.number:
                commander.posted_to = None
