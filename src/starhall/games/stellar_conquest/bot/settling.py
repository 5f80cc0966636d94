"""Where colonists go. One ranking of berths serves for loading them, sending them and landing them."""

from collections import Counter
from collections.abc import Iterator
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

CLAIM = 30.0  # IP that it would give for a point.
PATIENCE = 0.96  # What is left of a berth's worth after each turn in space.
CROWDED = 0.85  # Of capacity. People landed beyond it leave no room for their children.
ESCORTED = 8  # Millions worth an escort, even on a safe voyage, when a rival is this many hexes away.


class Berth(NamedTuple):
    worth: float  # For each million.
    planet: Planet
    millions: int


class Settlement:
    """Shares out transports among planets, remembering those already promised to each."""

    def __init__(self, staff: Staff) -> None:
        self.staff, self.me, self.appraisal = staff, staff.me, staff.appraisal
        own = [colony.planet for colony in self.me.colonies.values() if colony.people == self.me.seat]
        self.planets = [*own, *self.appraisal.vacant.values()]
        self.promised: Counter[PlanetId] = Counter()
        for group in self.me.groups:
            if group.type == "transport" and group.destination and not group.held:
                there = [planet for planet in self.planets if planet.star == group.destination]
                self.allot(group, self._berths(group, there))

    def berths(self, group: Group) -> list[Berth]:
        """Best first, among the planets that these transports can safely reach."""
        appraisal, unsafe = self.appraisal, self.staff.intelligence.unsafe
        reach = self.staff.temperament.reach if self.me.home_stars else LAST_TURN
        return self._berths(
            group,
            [
                planet
                for planet in self.planets
                if planet.star == group.hex
                or (
                    planet.star in appraisal.in_range
                    and planet.star != group.last_star
                    and not unsafe(planet.star)
                    and appraisal.within(group.hex, planet.star, reach)
                )
            ],
        )

    def _berths(self, group: Group, planets: list[Planet]) -> list[Berth]:
        appraisal, berths = self.appraisal, []
        for planet in planets:
            if planet.id == group.origin or (planet.type == "barren" and not group.cet):
                continue
            colony = self.me.colonies.get(planet.id)
            people = (colony.population if colony else 0) + self.promised[planet.id]
            landing = appraisal.arrival(group.hex, planet.star)
            discount = PATIENCE ** appraisal.turns(group.hex, planet.star)
            if not self.me.home_stars and landing > PRODUCTION_EVERY:
                discount /= 2  # An empire that misses its first production never catches up.
            worth = (appraisal.yield_of(planet, landing) + 0.1) * discount
            room = planet.capacity - people
            if not people and (points := POINTS[planet.type]) and self._worth_claiming(planet, group):
                settlers = self.staff.temperament.settlers if productions_from(landing) else 1
                berths.append(Berth(worth + CLAIM * points * discount / settlers, planet, settlers))
                room -= settlers
            cramped = min(room, round(planet.capacity * (1 - CROWDED))) if POINTS[planet.type] else 0
            berths += [Berth(worth, planet, room - cramped), Berth(worth * 0.7, planet, cramped)]
        return sorted((berth for berth in berths if berth.millions > 0), key=lambda berth: -berth.worth)

    def _worth_claiming(self, planet: Planet, group: Group) -> bool:
        """The first colonists stay together, and early ones are better used where they multiply."""
        if planet.type == "terran" or planet.star == group.hex:
            return bool(self.me.home_stars) or planet.star == group.hex
        return bool(self.me.home_stars) and self.staff.view.turn >= 2 * PRODUCTION_EVERY

    def allot(self, group: Group, berths: list[Berth]) -> list[Berth]:
        left, taken = group.count, []
        for berth in berths:
            if left and (berth.planet.star == group.hex or group.destination or self._reaches(group, berth.planet)):
                taken.append(berth._replace(millions=min(left, berth.millions)))
                left -= taken[-1].millions
                self.promised[berth.planet.id] += taken[-1].millions
        return taken

    def _reaches(self, group: Group, planet: Planet) -> bool:
        return self.staff.can_send(group, planet.star)


def send_colonists(staff: Staff) -> Iterator[Send]:
    if not (transports := staff.spare(("transport",))):
        return
    settlement = Settlement(staff)
    for group in transports:
        berths = settlement.allot(group, settlement.berths(group))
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
    if not waiting:
        return
    settlement = Settlement(staff)
    for group in waiting:
        assert group.people is not None
        if me.is_captive(group):
            yield from _land_captives(staff, group)
            continue
        for berth in settlement.allot(group, settlement.berths(group)):
            planet = berth.planet
            if planet.star == group.hex and not landing_objection(me, planet, group):
                yield Land(planet.id, group.people, {group.id: berth.millions})


def _land_captives(staff: Staff, group: Group) -> Iterator[Land]:
    """The bots load none, but may inherit some with a seat."""
    assert group.people is not None
    for planet in staff.me.surveys[group.hex].planets:
        colony = staff.me.colonies.get(planet.id)
        room = planet.capacity - (colony.population if colony else 0)
        if room > 0 and not landing_objection(staff.me, planet, group):
            yield Land(planet.id, group.people, {group.id: min(room, group.count)})
