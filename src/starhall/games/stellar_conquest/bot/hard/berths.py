"""Where colonists are best off, at the outlook's prices."""

from collections import Counter
from collections.abc import Iterator

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot import berths
from starhall.games.stellar_conquest.bot.berths import Berth
from starhall.games.stellar_conquest.bot.hard.outlook import outlook_of
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.rules.accounts import MILLIONS_PER_BIRTH
from starhall.games.stellar_conquest.state import Group, PlanetId

CROWDED = 0.8  # Of capacity. People landed beyond it leave no room for their children.


class Settlement(berths.Settlement):
    def __init__(self, staff: Staff) -> None:
        self.outlook = outlook_of(staff)
        self.change: Counter[PlanetId] = Counter()  # By the growth and emigration of this production.
        super().__init__(staff)

    def people_on(self, planet: Planet) -> int:
        colony = self.me.colonies.get(planet.id)
        return (colony.population if colony else 0) + self.change.get(planet.id, 0) + self.promised.get(planet.id, 0)

    def breeders(self) -> int:
        """Those on Terran planets, or bound for them."""
        return sum(self.people_on(it) for planets in self.planets.values() for it in planets if it.type == "terran")

    def berths(self, group: Group) -> list[Berth]:
        """Best first, until there is room for all. A voyage is tried only if its berth might be taken."""
        staff, found, room = self.staff, [], 0
        stars = [
            star
            for star in self.planets
            if star == group.hex or (star in self.outlook.in_range and not staff.intelligence.unsafe(star))
        ]
        for berth in self._berths(group, stars):
            if berth.planet.star == group.hex or staff.can_send(group, berth.planet.star):
                found.append(berth)
                room += berth.millions if berth.fewest == 1 else 0
                if room >= group.count:
                    break
        return found

    def _berths_on(self, planet: Planet, start: Hex) -> Iterator[Berth]:
        if not (site := self.outlook.site(planet, start)):
            return
        people, per_birth = self.people_on(planet), MILLIONS_PER_BIRTH.get(planet.type, 0)
        room = planet.capacity - people
        if flag := site.claim and not people:
            yield Berth(site.static + site.claim, planet, 1)
        cramped = min(room, round(planet.capacity * (1 - CROWDED))) if per_birth and self.outlook.left > 1 else 0
        fewest = max(1, per_birth - people)  # Fewer would have no children (6.2).
        if site.premium:
            lacking = min(room - cramped, round(self.outlook.weights.breeders) - self.breeders())
            if lacking >= fewest:
                yield Berth(site.growing + site.premium, planet, lacking, fewest)
                room -= lacking
        room -= bool(flag)
        yield Berth(site.growing, planet, room - cramped, fewest)
        if per_birth:
            yield Berth(site.static * 0.99, planet, min(room, max(cramped, fewest - 1)))
