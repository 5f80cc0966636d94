"""Warships and transports. Each job takes the ships and troops that it needs, and the rest muster at the capital."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import diplomacy, intelligence, natives
from starhall.games.quantum.bot.staff import Staff, worth
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation, ships
from starhall.games.quantum.state import DIVISION, TREATIES, Fleet, Ship

EDGE = 1.3  # It goes into battle with at least so many times the strength that it expects to meet.
LAST_STAND = 0.9  # The same, to save its Homeworld.
LEAST_ESCORT = 1200
GROUND_ODDS, SWIFT_ODDS = 3, 5  # C12: with support, the first always wins, and the second usually in a year.
LONGEST_VOYAGE = 2  # Years.


def conduct(staff: Staff) -> None:
    campaign = Campaign(staff)
    campaign.recall_transports()
    campaign.keep_up_sieges()
    campaign.relieve()
    campaign.reinforce()
    campaign.invade()
    campaign.muster()
    bring_prizes_home(staff)
    post_commanders(staff)


class Campaign:
    def __init__(self, staff: Staff) -> None:
        self.staff, self.desk, self.race = staff, staff.desk, staff.race
        self.forces: dict[Square, list[Ship]] = {}  # The warships that have no job yet.
        self.decisive = max(LEAST_ESCORT, int(EDGE * intelligence.worst_enemy(staff)))
        self.subduing = natives.to_subdue(staff)
        self.sent: list[Fleet] = []  # The fleets that have been given a job.
        for ship in staff.free(armed=True):
            self.forces.setdefault(self.desk.where(ship), []).append(ship)

    # What it has.

    def garrison(self, at: Square) -> int:
        """The strength that stays."""
        population, rows = self.race.populations.get(at), self.staff.charts.populations
        people = self.race.natives.get(at)
        if population and population.taken_from:
            row = rows[population.type]
            return max(row.garrison, row.pacify * population.resistance)
        if at == self.staff.capital or at == self.race.home:
            return rows["homeworld"].garrison + self.desk.troops_at(at).militia
        if at in self.subduing:
            return self.desk.troops_at(at).strength
        return int(people is not None and people.stance in ("war", "conquered"))

    def spare_troops(self, at: Square) -> int:
        army, population = self.race.armies.get(at), self.race.populations.get(at)
        if army is None or army.fighting or (population and population.blockaded) or at not in self.race.charts:
            return 0
        return max(0, min(army.troops.regiment, army.troops.strength - self.garrison(at)))

    def bound_for(self, at: Square) -> int:
        """The troops on their way there."""
        transports = self.race.fleets.values()
        return sum(it.troops.strength for it in transports if it.troops and it.tasks and _destination(it) == at)

    def voyage(self, origin: Square, to: Square) -> int | None:
        """In jumps, if it is short enough."""
        going = self.staff.pace
        hops = self.staff.route(going, origin, to) if origin in self.race.charts or origin == to else None
        return len(hops) if hops is not None and len(hops) <= LONGEST_VOYAGE * going.jumps else None

    def detach(self, at: Square, needed: int = 0) -> Fleet:
        """With one battery, if there is one. It divides a force only if that part could beat the enemy's navy alone."""
        strength = max(needed, self.decisive)
        force = sorted(self.forces.pop(at), key=lambda ship: ships.carries(ship, "bombardment"))
        if ships.carries(force[-1], "bombardment"):
            force.insert(0, force.pop())
        count = next((it for it in range(1, len(force)) if worth(force[:it]) >= strength), len(force))
        if worth(force[count:]) < self.decisive // 2:
            count = len(force)
        if force[count:]:
            self.forces[at] = force[count:]
        self.sent.append(self.staff.as_fleet(force[:count]))
        return self.sent[-1]

    # Orders.

    def take_orbit(self, fleet: Fleet, at: Square, supporting: bool) -> None:
        move = [orders.Move(fleet.name, at)] if fleet.at != at else []
        battery = supporting and any(ships.carries(ship, "bombardment") for ship in self.desk.ships_of(fleet))
        self.staff.send(fleet, *move, (orders.Support if battery else orders.Orbit)(fleet.name))

    def ship_troops(self, origin: Square, to: Square, regiments: int, escort: Fleet | None) -> None:
        name = self.desk.free_name("Army")
        divisions, odd = divmod(regiments, DIVISION)
        if self.staff.order(orders.Lift(origin, name, divisions, odd, escort=escort.name if escort else None)):
            self.staff.send(self.race.fleets[name], orders.Move(name, to), orders.Land(name))

    # Jobs.

    def hostile(self, at: Square) -> bool:
        return at in self.race.foreign and self.desk.at_war(self.race.foreign[at].race)

    def unsafe(self, at: Square) -> bool:
        """For a transport. A race with no treaty needs no notice to attack."""
        seen, contacts = self.race.sightings.get(at), self.race.contacts
        return any(it not in contacts or contacts[it].relation not in TREATIES for it in (seen.ships if seen else ()))

    def recall_transports(self) -> None:
        """Those that are stuck, have lost their escort, or are bound for a world that is no longer a target."""
        for fleet in [it for it in self.race.fleets.values() if it.troops]:
            to = _destination(fleet)
            escort = [ship for it in navigation.party(self.desk, fleet) for ship in self.desk.ships_of(it)]
            strong = worth(ship for ship in escort if not ships.damaged(ship)) > intelligence.guard(self.staff, to)
            own = to in self.race.populations and (strong or not self.race.populations[to].blockaded)
            if fleet.tasks and not fleet.waiting and (own or (self.hostile(to) and strong)):
                continue
            if self.hostile(fleet.at) and fleet.at not in self.race.charts:
                haven: Square | None = fleet.at  # It cannot leave.
            else:
                going = navigation.party_pace(self.desk, fleet)
                haven = navigation.nearest(self.desk, going, fleet.at, navigation.own_sources(self.desk))
            if haven:
                self.staff.send(fleet, orders.Move(fleet.name, haven), orders.Land(fleet.name))

    def keep_up_sieges(self) -> None:
        """Ships stay over their troops until the planet is won. In an unsurveyed system they have no choice."""
        for at in list(self.forces):
            army = self.race.armies.get(at)
            fighting = army is not None and army.fighting
            beaten = intelligence.guard(self.staff, at) > worth(self.forces[at])
            if fighting and not beaten and at in self.race.charts:
                self.take_orbit(self.detach(at), at, supporting=True)
            elif at not in self.race.charts:
                fleet = self.staff.as_fleet(self.forces.pop(at))
                if not beaten and (fighting or self.hostile(at)):
                    self.take_orbit(fleet, at, fighting)
                else:
                    self.staff.send(fleet)

    def nearest_force(self, to: Square, strength: int, troops: int = 0) -> Square | None:
        able = (at for at, force in self.forces.items() if worth(force) >= strength and self.spare_troops(at) >= troops)
        voyages = {at: jumps for at in able if (jumps := self.voyage(at, to)) is not None}
        return min(voyages, key=voyages.__getitem__, default=None)

    def relieve(self) -> None:
        """Its own worlds that an enemy has come to, the richest first, if the ships there can be beaten."""
        rows = self.staff.charts.populations
        beset = [at for at, it in self.race.populations.items() if it.blockaded or self.staff.hostile_ships(at) > 1]
        for at in sorted(beset, key=lambda at: -rows[self.race.populations[at].type].income):
            edge = LAST_STAND if at == self.race.home else EDGE
            needed = int(edge * intelligence.guard(self.staff, at))
            if origin := self.nearest_force(at, needed):
                fleet, contested = self.detach(origin, 2 * needed), self.race.populations[at].contested
                if contested and origin != at and (troops := min(4 * DIVISION, self.spare_troops(origin))):
                    self.ship_troops(origin, at, troops, fleet)
                self.take_orbit(fleet, at, contested)

    def shortfall(self, at: Square) -> int:
        """The troops that a garrison, a defence or an invasion under way is short of."""
        population, army = self.race.populations.get(at), self.race.armies.get(at)
        wanted = 0
        if population:
            wanted = 4 * DIVISION if population.contested else self.garrison(at) * bool(population.taken_from)
        elif army and army.fighting and self.hostile(at):
            wanted = self.invasion(at) * 2 // 3
        return wanted - self.desk.troops_at(at).strength - self.bound_for(at)

    def reinforce(self) -> None:
        for at in dict.fromkeys((*self.race.populations, *self.race.armies)):
            if (short := self.shortfall(at)) <= 0 or self.unsafe(at):
                continue
            held = any(fleet.at == at and fleet.ships for fleet in self.race.fleets.values())
            if not (held or at in self.race.populations):
                continue
            sources = [it for it in self.race.armies if it != at and self.spare_troops(it) >= min(short, DIVISION)]
            if origin := navigation.nearest(self.desk, self.staff.pace, at, sources):
                escort = None
                if at not in self.race.populations and origin in self.forces and self.voyage(origin, at) is not None:
                    escort = self.detach(origin)
                self.ship_troops(origin, at, min(max(short, DIVISION), self.spare_troops(origin)), escort)
                if escort:
                    self.take_orbit(escort, at, supporting=True)

    def invasion(self, at: Square) -> int:
        """The Regiments that it takes to win, and to have a garrison left."""
        garrison = self.staff.charts.populations[self.race.foreign[at].type].garrison
        return max(2 * garrison, GROUND_ODDS * intelligence.defenders(self.staff, at))

    def invade(self) -> None:
        staff, race = self.staff, self.race
        foes = [label for label in staff.enemies if not diplomacy.wants_peace(staff, label)]
        navies = {label: intelligence.navy(staff, label) for label in foes}
        targets = [at for at, it in race.foreign.items() if it.race in navies and at not in race.armies]

        def appeal(at: Square) -> float:
            prize = (staff.charts.populations[race.foreign[at].type].income + 200) * (1 + (at in race.lost))
            distance = min(staff.galaxy.distance(at, origin) for origin in self.forces)
            return prize / (4 + distance + staff.temperament.liking(at))

        for at in sorted(targets, key=appeal, reverse=True) if self.forces else ():
            navy, troops = navies[race.foreign[at].race], self.invasion(at)
            # A navy is usually at home, and can be at any of its colonies a year after the landing.
            expected = navy if race.foreign[at].type == "homeworld" else navy // 2
            needed = max(LEAST_ESCORT, int(EDGE * max(expected, intelligence.guard(staff, at))))
            if not self.bound_for(at) and (origin := self.nearest_force(at, needed, troops)):
                fleet = self.detach(origin, needed)
                # With no ships left to escort them, the other troops go too, ready for the next planet.
                spare = self.spare_troops(origin)
                self.ship_troops(
                    origin,
                    at,
                    min(spare, troops * SWIFT_ODDS // GROUND_ODDS) if origin in self.forces else spare,
                    fleet,
                )
                self.take_orbit(fleet, at, supporting=True)

    def muster(self) -> None:
        """Spare ships join a fleet at the front that is too weak to be sure of a battle, or else go to the capital."""
        staff, capital = self.staff, self.staff.capital
        if capital is None:
            return
        fleets = {at: staff.as_fleet(force) for at, force in self.forces.items()}
        front = max(self.sent, key=lambda it: worth(self.desk.ships_of(it)), default=None)
        if front and worth(self.desk.ships_of(front)) < self.decisive:
            for at in [at for at in fleets if self.voyage(at, front.at) is not None]:
                fleet = fleets.pop(at)
                staff.send(fleet, orders.Join(fleet.name, front.name))
        for at in list(self.race.armies):
            troops = self.spare_troops(at)
            if at != capital and troops >= DIVISION and navigation.route(self.desk, staff.pace, at, capital):
                escort = fleets.get(at) if self.voyage(at, capital) is not None else None
                self.ship_troops(at, capital, troops, escort)
        for at, fleet in fleets.items():
            staff.send(fleet, *([orders.Move(fleet.name, capital)] if at != capital else []))


def _destination(fleet: Fleet) -> Square:
    return next((task.to for task in fleet.tasks if task.to), fleet.at)


def bring_prizes_home(staff: Staff) -> None:
    desk = staff.desk
    for ship in [it for it in desk.active() if it.prize and ships.can_jump(it)]:
        fleet = staff.as_fleet([ship])
        if to := navigation.nearest(desk, navigation.pace(desk, fleet), fleet.at, navigation.own_sources(desk)):
            staff.send(fleet, orders.Move(fleet.name, to))


def post_commanders(staff: Staff) -> None:
    """Those without a ship go to the strongest fleets that have no commander."""
    race = staff.race
    idle = sorted((it for it in race.commanders.values() if not it.ship and not it.posted_to), key=lambda it: -it.level)
    led = {it.ship or it.posted_to for it in race.commanders.values()}
    forces = [
        [ship for ship in staff.desk.ships_of(fleet) if staff.is_warship(ship.design) and not ship.prize]
        for fleet in race.fleets.values()
        if led.isdisjoint(fleet.ships)
    ]
    for commander, force in zip(idle, sorted(filter(None, forces), key=worth, reverse=True), strict=False):
        staff.order(orders.Post(commander.name, max(force, key=ships.points).number))
