"""Where colonists go. One ranking of berths serves for loading them, sending them and landing them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.odds import odds
from starhall.games.stellar_conquest.bot.staff import Staff, send, some
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.rules.colonization import Land, landing_objection
from starhall.games.stellar_conquest.rules.movement import Send
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import LAST_TURN, PRODUCTION_EVERY, WARSHIPS, Group, PlanetId, tally

CLAIM = 8.0  # IP that it would give for a point.
TERRAN_SETTLERS = 5
SETTLERS = 4
PATIENCE = 0.98  # What is left of a berth's worth after each turn in space.
CROWDED = 0.85  # Of capacity. People landed beyond it leave no room for their children.
ESCORTED = 8  # Millions worth an escort, even on a safe voyage, when a rival is this many hexes away.


class Berth(NamedTuple):
    worth: float  # For each million.
    planet: Planet
    millions: int
    fewest: int = 1  # It is worth that much only to so many.


def settlers(planet: Planet, landing: int) -> int:
    """The smallest sound colony: one that grows (6.2.1) or can pay for a base, or in the end a mere flag."""
    if not productions_from(landing):
        return 1
    return TERRAN_SETTLERS if planet.type == "terran" else SETTLERS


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

        def reachable(star: Hex) -> bool:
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
        discount = PATIENCE ** appraisal.turns(start, planet.star)
        if not self.me.home_stars and landing > PRODUCTION_EVERY >= appraisal.view.turn:
            discount /= 2  # An empire that misses its first production never catches up.
        worth = appraisal.yield_of(planet, landing) + 0.1  # Even when nothing is left to gain, people go ashore.
        points = POINTS[planet.type]

        lacking = settlers(planet, landing) - people
        if points and lacking > 0 and (self.me.home_stars or planet.star == start):
            yields = appraisal.yield_of(planet, landing, growing=planet.type == "terran")
            yield Berth((yields + CLAIM * points / lacking) * discount, planet, lacking, fewest=lacking)
            room -= lacking
        cramped = min(room, round(planet.capacity * (1 - CROWDED))) if points else 0
        # A handful would found a colony too small to grow or to build anything.
        fewest = 1 if people or planet.star == start else settlers(planet, landing)
        yield Berth(worth * discount, planet, room - cramped, fewest)
        yield Berth(worth * discount * 0.7, planet, cramped, fewest)

    def allot(self, millions: int, berths: list[Berth]) -> list[Berth]:
        taken = list(fill(berths, millions))
        for berth in taken:
            self.promised[berth.planet.id] += berth.millions
        return taken


def send_colonists(staff: Staff) -> Iterator[Send]:
    if not (transports := staff.spare(("transport",))):
        return
    settlement = Settlement(staff)
    for group in transports:
        berths = settlement.allot(group.count, settlement.berths(group))
        if not berths:
            yield from _pioneer(staff, group)
        for star in dict.fromkeys(berth.planet.star for berth in berths if berth.planet.star != group.hex):
            convoy = [some(group, sum(berth.millions for berth in berths if berth.planet.star == star))]
            exposed = star not in staff.me.home_stars and staff.intelligence.distance_to_rivals(star) <= ESCORTED
            if (exposed and convoy[0].count >= ESCORTED) or not staff.me.home_stars:
                convoy += _escort(staff, group.hex, star)
            yield send(convoy, star)


def _escort(staff: Staff, hex: Hex, star: Hex) -> list[Group]:
    return [some(group, 1) for group in staff.spare(WARSHIPS, hex) if staff.can_send(group, star)][:1]


def _pioneer(staff: Staff, group: Group) -> Iterator[Send]:
    """With no planet known, colonists go and look: under escort, unless an empire without a colony has none."""
    appraisal = staff.appraisal

    def promise(star: Hex) -> float:
        landing = appraisal.arrival(group.hex, star)
        best = (
            max((appraisal.yield_of(planet, landing) for planet in planets if planet.type != "barren"), default=0)
            for planets in appraisal.possible_planets(star)
        )
        return (fmean(best) + appraisal.points(star)) * PATIENCE**landing

    stars = [
        star for star in appraisal.unexplored if star in appraisal.in_range and not staff.intelligence.unsafe(star)
    ]
    for star in sorted(stars, key=promise, reverse=True):
        if staff.can_send(group, star) and ((escort := _escort(staff, group.hex, star)) or desperate(staff)):
            yield send([group, *escort], star)


def desperate(staff: Staff) -> bool:
    """Whether colonists must run the risk of exploring (3.11.3), as no other ship is left to do it."""
    return not staff.me.colonies and all(group.type == "transport" for group in staff.me.groups)


def imperilled(staff: Staff, group: Group) -> bool:
    """Whether these transports are bound for known danger without an escort that can deal with it."""
    star = group.destination
    if group.type != "transport" or star not in staff.view.board.stars:
        return False
    assert star is not None
    escort = tally(other for other in staff.me.at(group.hex) if other.armed and other.destination == star)
    if escort:
        return False
    if star not in staff.me.surveys and not desperate(staff):
        return True
    return staff.intelligence.unsafe(star)


def must_wait(staff: Staff, group: Group) -> bool:
    """Transports between stars cannot turn back (3.7.1), but they can wait for rival warships to leave."""
    star = group.destination
    if group.type != "transport" or star is None or not (enemy := staff.intelligence.warships_at(star)):
        return False
    escort = tally(other for other in staff.me.at(group.hex) if other.armed and other.destination == star)
    if escort and odds(staff.view.components, escort, enemy) >= 1:
        return False
    # A garrison never leaves. A large convoy then does better to lose a few and withdraw, free to go elsewhere.
    stuck = star in staff.intelligence.rival_stars and group.count >= 4 * sum(enemy.values())
    return not stuck and staff.appraisal.turns(group.hex, star) <= 1


def land(staff: Staff) -> Iterator[Land]:
    me = staff.me
    waiting = [group for group in me.groups if group.type == "transport" and group.hex in me.surveys]
    waiting = [group for group in waiting if group.destination is None or staff.view.turn == LAST_TURN]
    for group in waiting:
        settlement = Settlement(staff)  # Afresh, so that transports at one star take no berth from those at another.
        assert group.people is not None
        if me.is_captive(group):
            yield from _land_captives(staff, group)
            continue
        berths = settlement.allot(group.count, settlement.berths(group))
        for planet in dict.fromkeys(berth.planet for berth in berths if berth.planet.star == group.hex):
            if not landing_objection(me, planet, group):
                millions = sum(berth.millions for berth in berths if berth.planet == planet)
                yield Land(planet.id, group.people, {group.id: millions})


def _land_captives(staff: Staff, group: Group) -> Iterator[Land]:
    """The bots load none, but may inherit some with a seat."""
    assert group.people is not None
    for planet in staff.me.surveys[group.hex].planets:
        colony = staff.me.colonies.get(planet.id)
        room = planet.capacity - (colony.population if colony else 0)
        if room > 0 and not landing_objection(staff.me, planet, group):
            yield Land(planet.id, group.people, {group.id: min(room, group.count)})
