"""Warships. They free its own worlds, clear orbits for its troops, and otherwise keep together."""

from collections.abc import Iterator
from typing import NamedTuple

from starhall.games.quantum import orders
from starhall.games.quantum.bot import intelligence, war
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.bot.staff import worth
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation
from starhall.games.quantum.state import Fleet, Ship

LAST_STAND = 0.9  # The odds at which it fights for its Homeworld.
TOUR = 4  # The most lightly guarded worlds that one squadron clears in a year.
LIGHT = 2  # Ships.
LONE_GUARD = 300  # RP: one ship by itself is most likely a small base.
TROOP_WORTH = 50


class Mission(NamedTuple):
    at: Square
    prize: float
    needed: int  # In RP of warships.


def _missions(council: Council) -> Iterator[Mission]:
    race, rows, edge = council.race, council.charts.populations, council.strategy.edge
    for at, it in race.populations.items():
        if it.blockaded or council.hostile_ships(at) > 1:
            guard = intelligence.guard(council, at)
            needed = int((LAST_STAND if at == race.home else edge) * guard)
            # A raider will be gone before the relief comes, unless it has troops to stand over.
            yield Mission(at, council.strategy.relief * (rows[it.type].income + guard / 4) * (1 + it.contested), needed)
    for at, foreign in race.foreign.items():
        if not council.desk.at_war(foreign.race) or not (council.strategy.invades or at in race.lost):
            continue
        seen = council.guards(at)
        guard = LONE_GUARD if seen == 1 else seen * intelligence.usual_ship(council, foreign.race)
        troops = sum(it.troops.strength for it in council.desk.fleets_at(at) if it.troops)
        if foreign.type == "homeworld":  # A navy is usually at home, and its yards are there.
            fresh = at in race.sightings and navigation.year_of(race.sightings[at].date) >= council.year - 1
            navy = intelligence.navy(council, foreign.race)
            yield Mission(at, rows["homeworld"].income, int(edge * (max(guard, navy / 2) if fresh else navy)))
        elif seen:
            yield Mission(at, rows[foreign.type].income + guard / 8 + troops * TROOP_WORTH, int(edge * guard))


class Navy:
    def __init__(self, council: Council) -> None:
        self.council, self.race = council, council.race
        self.forces: dict[Square, list[Ship]] = {}  # The warships that have no job yet.
        for ship in council.free(armed=True):
            self.forces.setdefault(council.desk.where(ship), []).append(ship)
        strongest = max((intelligence.navy(council, label) for label in council.foes), default=0)
        self.squadron = round(council.strategy.squadron)
        self.decisive = max(self.squadron, int(council.strategy.concentration * council.strategy.edge * strongest))
        self.missions = {it.at: it for it in _missions(council)}
        self.main: tuple[int, Square] | None = None  # The strongest fleet that has been sent, and where.

    def jumps(self, origin: Square, to: Square) -> int | None:
        """If it can be there within the year."""
        going = self.council.pace
        if self.council.galaxy.distance(origin, to) > going.jumps * going.reach:
            return None
        hops = self.council.route(going, origin, to) if origin in self.race.charts or origin == to else None
        return len(hops) if hops is not None and len(hops) <= going.jumps else None

    def detach(self, at: Square, needed: int) -> Fleet:
        """Ships go off in squadrons only once there is a main fleet."""
        force = self.forces.pop(at)
        covered = (self.main and self.main[0] >= self.decisive) or any(
            worth(it) >= self.decisive for it in self.forces.values()
        )
        strength = max(2 * needed, self.squadron if covered else self.decisive)
        count = next((it for it in range(1, len(force)) if worth(force[:it]) >= strength), len(force))
        if worth(force[count:]) >= self.squadron:
            force, self.forces[at] = force[:count], force[count:]
        return self.council.as_fleet(force)

    def strike(self) -> None:
        """The richest and nearest prize first, with the nearest force that is enough."""
        away = self.council.galaxy.distances(self.forces)
        for mission in sorted(self.missions.values(), key=lambda it: -it.prize / (10 + away.get(it.at, 0))):
            able = [at for at, force in self.forces.items() if worth(force) >= mission.needed]
            voyages = {at: jumps for at in able if (jumps := self.jumps(at, mission.at)) is not None}
            if voyages and mission.at in self.missions:
                del self.missions[mission.at]
                origin = min(voyages, key=voyages.__getitem__)
                fleet = self.detach(origin, mission.needed)
                strength = worth(self.council.desk.ships_of(fleet))
                stops = [mission.at, *self._tour(mission.at, strength, voyages[origin])]
                self.council.send(fleet, *(task for at in stops for task in _take_orbit(fleet, at)))
                self.council.clearing.update(stops)
                self.main = max(self.main or (0, origin), (strength, stops[-1]))

    def _tour(self, at: Square, strength: int, used: int) -> Iterator[Square]:
        """After a lightly guarded world, the next ones near it."""
        council = self.council
        for _ in range(min(TOUR - 1, (council.pace.jumps - used) * 2 // 3)):
            if at not in self.race.charts or not self._light(at):
                return
            near = (self.missions.get(it) for it in council.galaxy.within(at, council.pace.reach))
            light = [it for it in near if it and it.needed <= strength and self._light(it.at)]
            if not light:
                return
            at = self.missions.pop(max(light, key=lambda it: it.prize).at).at
            yield at

    def _light(self, at: Square) -> bool:
        return at in self.race.foreign and 0 < self.council.guards(at) <= LIGHT

    def rally_point(self) -> Square | None:
        """In a war, its safe world that is nearest to the best prize left, or to the front."""
        council = self.council
        safe = [
            at
            for at in navigation.own_sources(council.desk)
            if at in council.in_reach and not council.hostile_ships(at)
        ]
        if not (safe and council.capital and (council.foes or council.prey)):
            return council.capital
        distance, capital = council.galaxy.distance, council.capital
        if best := max(self.missions.values(), key=lambda it: it.prize, default=None):
            return min(safe, key=lambda at: max(council.pace.reach, distance(at, best.at)) + distance(at, capital) / 3)
        return min(safe, key=lambda at: council.to_front[at] + distance(at, capital) / 3)

    def muster(self) -> None:
        """In an unsurveyed system ships have no choice but to stay."""
        council, rally = self.council, self.rally_point()
        if self.main and self.main[0] < self.decisive and self.main[1] in self.race.charts:
            rally = self.main[1] if self.main[1] in self.race.populations else rally
        for at, force in self.forces.items():
            fleet = council.as_fleet(force)
            leaving = rally and at != rally and at in self.race.charts
            council.send(fleet, *([orders.Move(fleet.name, rally)] if rally and leaving else []))


def _take_orbit(fleet: Fleet, at: Square) -> tuple[orders.Move, orders.Orbit]:
    return orders.Move(fleet.name, at), orders.Orbit(fleet.name)


def conduct(council: Council) -> None:
    navy = Navy(council)
    navy.strike()
    navy.muster()
    war.bring_prizes_home(council)
    war.post_commanders(council)
