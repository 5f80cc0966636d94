"""What IP, people and factories are worth, worked backward from the last production."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from statistics import fmean
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.appraisal import Appraisal, productions_from
from starhall.games.stellar_conquest.bot.berths import discount_for
from starhall.games.stellar_conquest.bot.hard.weights import Weights
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.bot.temperament import Temperament
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.rules.accounts import MILLIONS_PER_BIRTH
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import LAST_TURN, PRODUCTION_EVERY, PlanetId
from starhall.games.stellar_conquest.view import View

PRODUCTIONS = productions_from(1)
ARMING = 3  # The last productions, which go on the fleet.
ROBOTIC = 6  # With so many productions left, it expects factories at the lower price.

CLAIM = 6.0  # IP that it would give for a flag on a point at the end. An earlier flag may not last.
LONGEST_MIGRATION = 7  # Turns.


class Site(NamedTuple):
    """What a million are worth who set out for a planet."""

    growing: float
    static: float  # If they are too few to have children.
    premium: float  # More, while it lacks breeders.
    claim: float  # More, for the first to land.


class Prices(NamedTuple):
    """Each is indexed by the productions left, the one in question included."""

    ip: tuple[float, ...]
    rich_ip: tuple[float, ...]  # IP cannot be moved (6.5.3), and on a mineral-rich planet it buys better factories.


@lru_cache(maxsize=32)
def _prices(weights: Weights, dear: int, cheap: int) -> Prices:
    ip, rich_ip = [0.0, 1.0], [0.0, 1.0]
    for left in range(2, PRODUCTIONS + 2):
        ip.append(ip[-1] * (weights.late_interest if left <= ARMING + 1 else weights.interest))
        rich_ip.append(max(ip[-1], weights.industry * 2 * sum(rich_ip) / (cheap if left <= ROBOTIC else dear)))
    return Prices(tuple(ip), tuple(rich_ip))


@lru_cache(maxsize=1024)
def _million(prices: Prices, mobility: float, per_birth: int, rich: bool, left: int) -> float:
    """A million who are in place with so many productions left. Afterward they may move to a Terran planet."""
    if not left:
        return 0
    stay = _million(prices, mobility, per_birth, rich, left - 1)
    move = mobility * _million(prices, mobility, MILLIONS_PER_BIRTH["terran"], False, left - 1) - prices.ip[left]
    output = 2 * prices.rich_ip[left] if rich else prices.ip[left]
    return (1 + 1 / per_birth if per_birth else 1) * (output + max(stay, move))


class Outlook(Appraisal):
    """Worth is counted in the IP of the present production, or of the last one."""

    def __init__(self, view: View, temperament: Temperament, weights: Weights) -> None:
        super().__init__(view, temperament)
        self.weights = weights
        factory = self.components.prices["factory"]
        self.prices = _prices(weights, factory.price, factory.lower_price or factory.price)
        self._sites: dict[tuple[PlanetId, Hex], Site | None] = {}
        self.left = self._productions  # Those after the present one.
        self.unit = self.prices.ip[self.left + 1]

    def yield_of(self, planet: Planet, landing: int, growing: bool = True) -> float:
        per_birth = MILLIONS_PER_BIRTH.get(planet.type, 0) if growing else 0
        left = min(self.left, productions_from(landing))
        return _million(self.prices, self.weights.mobility, per_birth, planet.mineral_rich, left) / self.unit

    def premium(self, planet: Planet, landing: int) -> float:
        """What a breeder is worth beyond his output: his children pay for research, and fill rich planets."""
        if planet.type != "terran" or productions_from(landing) <= ARMING + 1:
            return 0
        return self.weights.breeding * self.yield_of(planet, landing)

    def site(self, planet: Planet, start: Hex) -> Site | None:
        """None if it is too far."""
        if (key := (planet.id, start)) not in self._sites:
            reach = LONGEST_MIGRATION if self.me.home_stars else LAST_TURN
            near = planet.star == start or self.within(start, planet.star, reach)
            self._sites[key] = self._site(planet, start) if near else None
        return self._sites[key]

    def _site(self, planet: Planet, start: Hex) -> Site:
        landing, homeless = self.arrival(start, planet.star), not self.me.home_stars
        discount = discount_for(self.turns(start, planet.star))
        if self.left and planet.star not in self.me.home_stars:
            discount *= 1 - self.weights.frontier * min(1, max(0, (12 - self._from_rivals[planet.star]) / 8))
        if homeless and landing > PRODUCTION_EVERY >= self.view.turn:
            discount /= 2  # An empire that misses its first production never catches up.
        growing, static = (self.yield_of(planet, landing, it) + 0.1 for it in (True, False))
        claim = 0 if homeless and planet.star != start else CLAIM * POINTS[planet.type] * (landing / LAST_TURN) ** 3
        return Site(growing * discount, static * discount, self.premium(planet, landing) * discount, claim * discount)

    @cached_property
    def _from_rivals(self) -> Mapping[Hex, int]:
        """Hexes to a rival's nearest entry, post or colony."""
        rivals = [it for seat, it in self.view.footprints.items() if seat != self.me.seat]
        seen = [star for star, survey in self.me.surveys.items() if survey.colonies]
        homes = [self.board.distances(hex) for hex in (*seen, *(hex for it in rivals for hex in (it.entry, *it.posts)))]
        return {star: min(away[star] for away in homes) for star in self.board.stars}

    def ip_on(self, planet: Planet) -> float:
        return self.prices.rich_ip[self.left + 1] / self.unit if planet.mineral_rich else 1

    def factory_on(self, planet: Planet) -> float:
        later = slice(self.left + 1)
        return (2 * sum(self.prices.rich_ip[later]) if planet.mineral_rich else sum(self.prices.ip[later])) / self.unit

    @cached_property
    def _expected_riches(self) -> dict[str, float]:
        """For each colour, the mineral-rich capacity of the average card that it has not seen."""
        one_of_each = {self.board.stars[star].colour: star for star in self.unexplored}
        return {
            colour: fmean(
                sum(planet.capacity for planet in planets if planet.mineral_rich)
                for planets in self.possible_planets(star)
            )
            for colour, star in one_of_each.items()
        }

    def riches(self, star: Hex) -> float:
        """The vacant mineral-rich capacity, known or expected."""
        if survey := self.me.surveys.get(star):
            return sum(it.capacity for it in survey.planets if it.mineral_rich and it.id in self.vacant)
        return self._expected_riches[self.board.stars[star].colour]

    def promise(self, star: Hex) -> float:
        return super().promise(star) + (self.weights.prospecting * self.riches(star) if self.left > ARMING else 0)


def outlook_of(staff: Staff) -> Outlook:
    assert isinstance(staff.appraisal, Outlook)
    return staff.appraisal
