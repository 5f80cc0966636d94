"""Where colonists are best off. One ranking serves for loading them, sending them and landing them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.rules.accounts import MILLIONS_PER_BIRTH
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import LAST_TURN, PRODUCTION_EVERY, Group, PlanetId

CLAIM = 8.0  # IP that it would give for a point at the end. A claim made earlier stunts growth, and may not last.
NURSERY = 8.0  # IP for each production left, for a first Terran colony: without one, an empire hardly grows.
SETTLERS = 4  # Millions, whose output buys a base in each production.
PATIENCE = 10  # The turns in space that halve a berth's worth.
CROWDED = 0.85  # Of capacity. People landed beyond it leave no room for their children.


class Berth(NamedTuple):
    worth: float  # For each million.
    planet: Planet
    millions: int
    fewest: int = 1  # It is worth that much only to so many.


def settlers(planet: Planet, landing: int) -> int:
    """The smallest sound colony: one that grows (6.2.1) or can pay for a base, or in the end a mere flag."""
    if not productions_from(landing):
        return 1
    return MILLIONS_PER_BIRTH["terran"] if planet.type == "terran" else SETTLERS


def discount_for(turns: int) -> float:
    """Over a long voyage berths are taken, rivals close in, and the news grows old."""
    return 1 / (1 + (turns / PATIENCE) ** 2)


def fill(berths: Iterable[Berth], millions: int) -> Iterator[Berth]:
    """The berths that so many would take, each with the number that take it."""
    for berth in berths:
        if not millions:
            return
        if millions >= berth.fewest:
            taken = min(millions, berth.millions)
            millions -= taken
            yield berth._replace(millions=taken)


class Settlement:
    """Shares out transports among planets, remembering those already promised to each."""

    def __init__(self, staff: Staff) -> None:
        self.staff, self.me, self.appraisal = staff, staff.me, staff.appraisal
        own = [colony.planet for colony in self.me.colonies.values() if colony.people == self.me.seat]
        self.planets: dict[Hex, list[Planet]] = {}
        for planet in (*own, *self.appraisal.vacant.values()):
            self.planets.setdefault(planet.star, []).append(planet)
        self.promised: Counter[PlanetId] = Counter()
        for group in self.me.groups:
            if group.type == "transport" and group.destination and not group.held:
                self.allot(group.count, self._berths(group, [group.destination]))

    def berths(self, group: Group) -> list[Berth]:
        """Best first, among the planets that these transports can safely reach."""
        staff, appraisal = self.staff, self.appraisal
        reach = staff.temperament.migration if self.me.home_stars else LAST_TURN
        reach = max(reach, PRODUCTION_EVERY) if staff.grabbing else reach

        founded = sum(POINTS[planet.type] > 0 for planet in self._settled())
        content = founded >= 1 + staff.temperament.colonies * staff.view.turn / LAST_TURN

        def reachable(star: Hex) -> bool:
            if content and star not in self.me.home_stars:
                return False
            near = star in appraisal.in_range and appraisal.within(group.hex, star, reach)
            return near and not staff.intelligence.unsafe(star) and staff.can_send(group, star)

        return self._berths(group, [star for star in self.planets if star == group.hex or reachable(star)])

    def _berths(self, group: Group, stars: list[Hex]) -> list[Berth]:
        berths = (
            berth
            for star in stars
            for planet in self.planets.get(star, ())
            if planet.id != group.origin and (planet.type != "barren" or group.cet)
            for berth in self._berths_on(planet, group.hex)
            if berth.millions > 0
        )
        return sorted(berths, key=lambda berth: -berth.worth)

    def _berths_on(self, planet: Planet, start: Hex) -> Iterator[Berth]:
        appraisal, colony = self.appraisal, self.me.colonies.get(planet.id)
        people = (colony.population if colony else 0) + self.promised[planet.id]
        landing, room = appraisal.arrival(start, planet.star), planet.capacity - people
        discount = discount_for(appraisal.turns(start, planet.star))
        if not self.me.home_stars and landing > PRODUCTION_EVERY >= appraisal.view.turn:
            discount /= 2  # An empire that misses its first production never catches up.
        worth = appraisal.yield_of(planet, landing) + 0.1  # Even when nothing is left to gain, people go ashore.
        points = POINTS[planet.type]

        lacking = settlers(planet, landing) - people
        if points and lacking > 0 and (self.me.home_stars or planet.star == start):
            yields = appraisal.yield_of(planet, landing, growing=planet.type == "terran")
            claim = CLAIM * points * (landing / LAST_TURN) ** 1.5
            if planet.type == "terran" and all(settled.type != "terran" for settled in self._settled()):
                claim += NURSERY * productions_from(landing)
            yield Berth((yields + claim / lacking) * discount, planet, lacking, fewest=lacking)
            room -= lacking
        cramped = min(room, round(planet.capacity * (1 - CROWDED))) if points else 0
        # A handful would found a colony too small to grow or to build anything.
        fewest = 1 if people or planet.star == start else settlers(planet, landing)
        yield Berth(worth * discount, planet, room - cramped, fewest)
        yield Berth(worth * discount * 0.7, planet, cramped, fewest)

    def _settled(self) -> Iterator[Planet]:
        """Those with a colony of its people, or colonists on the way."""
        planets = (planet for at_star in self.planets.values() for planet in at_star)
        return (planet for planet in planets if planet.id in self.me.colonies or planet.id in self.promised)

    def allot(self, millions: int, berths: list[Berth]) -> list[Berth]:
        taken = list(fill(berths, millions))
        for berth in taken:
            self.promised[berth.planet.id] += berth.millions
        return taken
