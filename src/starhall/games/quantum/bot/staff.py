"""The clerk, with what every job needs to know about the position."""

from collections.abc import Iterable
from functools import cached_property

from starhall.games.quantum import orders
from starhall.games.quantum.bot.temperament import Temperament
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.tasks import Tasking
from starhall.games.quantum.reckoning import budget, navigation, ships
from starhall.games.quantum.reckoning.clerk import Clerk
from starhall.games.quantum.reckoning.navigation import Pace
from starhall.games.quantum.regions import regions_of
from starhall.games.quantum.state import Design, Fleet, Label, Ship

FORCED = ("repair", "resupply", "leave")  # Tasks that the rules give, and that a fleet is left to finish.


def worth(force: Iterable[Ship]) -> int:
    """QT-30: strength is cost."""
    return sum(ship.design.cost for ship in force)


class Staff(Clerk):
    def __init__(self, desk: Desk, temperament: Temperament) -> None:
        super().__init__(desk)
        self.temperament = temperament.aiming_at(desk.options.victory)
        self.year, self.charts, self.galaxy = desk.year, desk.charts, desk.galaxy
        self.regions = regions_of(desk.galaxy)
        self.first_end, last_end = desk.options.possible_ends
        self.years_left = max(0, (max(self.first_end, self.year) + last_end) // 2 - self.year)  # Likely, after this.
        self.prey: Label | None = None  # The race that it means to attack, but is not yet at war with.

    # Money.

    @property
    def income(self) -> int:
        return self.desk.tally["income"]

    @property
    def cushion(self) -> int:
        """What luxuries must leave in the reserve."""
        return self.desk.tally["production"] // 4

    @property
    def overflowing(self) -> bool:
        """1.1: whether it holds more than it may keep. The savings of the first year are needed in the second."""
        return self.year > 1 and self.race.reserve > self.desk.tally["production"]

    def navy_bill(self, more: int = 0) -> int:
        """Once all that is in the yards is finished, with so much more basic upkeep."""
        kept = sum(ship.design.upkeep for ship in self.race.ships.values() if ship.status != "mothballed")
        return budget.logistics_bill(self.charts, kept + more)

    def research_bill(self) -> int:
        return sum(budget.research_price(self.desk, tech) for tech in self.race.projects)

    def terraformed(self) -> list[Square]:
        return [at for at, it in self.race.populations.items() if it.terraforming is not None]

    def commitments(self) -> int:
        """The bills that come every year."""
        desk, charts = self.desk, self.charts
        army = budget.logistics_bill(charts, budget.army_basic(desk))
        guard = budget.counterintel_price(desk) * self.race.counterintel
        return (
            self.navy_bill()
            + army
            + self.research_bill()
            + charts.prices.terraforming * len(self.terraformed())
            + guard
        )

    # Places.

    @cached_property
    def ports(self) -> list[Square]:
        """Where it can build at the usual price and send colonists from."""
        return [at for at in self.race.populations if budget.can_be_port(self.desk, at)]

    @cached_property
    def capital(self) -> Square | None:
        """Where its ships are built and its forces muster."""
        race = self.race
        safe = [at for at in navigation.own_sources(self.desk) if not self.hostile_ships(at)]
        for places in (
            [at for at in safe if at == race.home],
            [at for at in safe if at in self.ports],
            safe,
            list(race.populations),
        ):
            if places:
                return min(places, key=lambda at: self.galaxy.distance(race.home, at))
        return None

    @cached_property
    def yard(self) -> Square | None:
        ports = [at for at in self.ports if not self.hostile_ships(at)]
        muster = self.capital or self.race.home
        return min(ports, key=lambda at: self.galaxy.distance(muster, at), default=None)

    def hostile_ships(self, at: Square, years: int = 2) -> int:
        """As last seen, unless that is too long ago. What it sees with its own eyes is never out of date."""
        sighting = self.race.sightings.get(at)
        if sighting is None:
            return 0
        if at not in self.race.populations and navigation.year_of(sighting.date) < self.year - years:
            return 0
        return sum(count for label, count in sighting.ships.items() if self.desk.at_war(label))

    @property
    def enemies(self) -> list[Label]:
        return [label for label in self.race.contacts if self.desk.at_war(label)]

    # Ships.

    @cached_property
    def pace(self) -> Pace:
        """That of its Fusion ships."""
        return navigation.pace_at(self.desk, self.charts.rung("fusion", self.race.tech["fusion"]))

    @cached_property
    def in_reach(self) -> set[Square]:
        """The systems in supply that there is a route to from the capital."""
        linked = navigation.reachable(self.desk, self.pace, self.capital) if self.capital else 0
        return set(self.regions.listed(linked & navigation.supplied(self.desk, self.pace)))

    def route(self, going: Pace, origin: Square, to: Square) -> tuple[Square, ...] | None:
        """The automatic route, if warships can take it without leaving supply."""
        zone, holds = navigation.supplied(self.desk, going), self.regions.holds
        hops = navigation.route(self.desk, going, origin, to) if holds(zone, to) else None
        return hops if hops is not None and all(holds(zone, hop) for hop in hops) else None

    def is_warship(self, design: Design) -> bool:
        return not design.base and any(slot in self.charts.weapons for slot in (*design.slots, design.axial))

    def free(self, armed: bool) -> list[Ship]:
        """Its sound warships, or unarmed ships, that neither the rules nor a convoy have a claim on."""

        def suits(ship: Ship) -> bool:
            fleet = self.desk.fleet_of(ship)
            bound = fleet.escorting or ship.unsupplied is not None or (fleet.tasks and fleet.tasks[0].verb in FORCED)
            fit = ships.can_jump(ship) and not ship.prize and not ships.damaged(ship)
            return fit and not bound and self.is_warship(ship.design) == armed

        return list(filter(suits, self.desk.active()))

    def as_fleet(self, force: list[Ship]) -> Fleet:
        """These ships of one system as a fleet with no others, under an old name if one of them has it to itself."""
        numbers = {ship.number for ship in force}
        fleets = {fleet.name: fleet for fleet in map(self.desk.fleet_of, force)}
        whole = sorted((it for it in fleets.values() if numbers.issuperset(it.ships)), key=lambda it: -it.size)
        named = [fleet for fleet in whole if fleet.name not in self.race.ships or len(force) == 1]
        if named:
            name = named[0].name
        else:
            name = self.desk.free_name("Squadron" if self.is_warship(force[0].design) else "Survey")
        members = [fleet.name for fleet in whole if fleet.name != name]
        members += [ship.number for ship in force if self.desk.fleet_of(ship) not in whole]
        for start in range(0, len(members), orders.fleets.MOST_LISTED):
            first, *others = members[start : start + orders.fleets.MOST_LISTED]
            self.order(orders.Form(name, first, tuple(others)))
        return self.desk.fleet_of(force[0])

    def send(self, fleet: Fleet, *tasks: Tasking) -> None:
        """Give it this queue, unless it has it already. With none, it stops."""
        if not tasks:
            tasks = (orders.Move(fleet.name, fleet.at),) if fleet.tasks else ()
        if fleet.tasks != tuple(task.task(self.desk, fleet) for task in tasks):
            for task in tasks:
                self.order(task)
