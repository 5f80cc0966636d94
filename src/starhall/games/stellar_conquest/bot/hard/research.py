"""6.6: what to research, in order, and which of it cannot wait."""

from collections.abc import Mapping
from typing import NamedTuple

from starhall.games.stellar_conquest.bot.hard.forecast import force_of, plus
from starhall.games.stellar_conquest.bot.hard.outlook import ARMING, Outlook
from starhall.games.stellar_conquest.bot.hard.stakes import Stakes
from starhall.games.stellar_conquest.rules.control import factory_limit
from starhall.games.stellar_conquest.state import PlanetId, tally

IT, IMPROVED, ROBOTIC = "industrial_technology", "improved_industry", "robotic_industry"
CET, RANGE = "controlled_environment", "unlimited_range"
REACH = 2  # Productions within which people must be able to reach a planet for it to count.


class Programme(NamedTuple):
    first: list[str]  # For defences that are needed now.
    urgent: list[str]  # Paid for even by planets that have factories to build.
    industry: list[str]
    wanted: list[str]  # Paid for before warships are built.
    spare: list[str]  # For IP that would be lost (6.5.8).


def programme(stakes: Stakes, outputs: Mapping[PlanetId, int]) -> Programme:
    outlook, me, turn, weights = stakes.outlook, stakes.me, stakes.turn, stakes.weights
    left, output = outlook.left, sum(outputs.values())
    means = output * (left + 1)  # All that it has yet to spend, if it grows no more.
    navy = stakes.attacking.price(force_of(me.fleet))
    arming = turn >= weights.arms_from or (stakes.death_stars_seen and turn >= weights.arms_from - 8)
    industry = _industry(outlook)
    arms = ["fighter_ship", "death_star"]
    if left <= ARMING and (max(outputs.values(), default=0) < 36 or means < 2.5 * _owed(outlook, arms)):
        arms = ["fighter_ship"] if means > 100 else []
    reach = ["speed_3", "speed_4", "speed_5", *([] if {IT, CET} & {*me.technologies} else [IT]), RANGE]
    weaponry = ["improved_weaponry"] if means + navy > weights.weaponry_from and arms[1:] else []

    def when(condition: object, *technologies: str) -> tuple[str, ...]:
        return technologies if condition else ()

    first = [
        *when(_saved_by(stakes, outputs, "missile_base") > _owed(outlook, ["missile_base"]), "missile_base"),
        *when(
            _saved_by(stakes, outputs, "advanced_base") > 2 * _owed(outlook, ["advanced_missile_base"]),
            "advanced_missile_base",
        ),
    ]
    urgent = [
        *when(_barren_riches(outlook) and left >= ARMING, CET),
        *when(industry and any(colony.planet.mineral_rich for colony in me.colonies.values()), IT),
        *when(arming and left <= ARMING, *arms),
        *when(left <= weights.reach_from and means + navy > 400, *reach),
        *when(left <= 1, *weaponry),
        *when(not left and means + navy > 700, "speed_6"),
    ]
    wanted = [
        *urgent,
        "speed_3",
        *when(turn >= weights.speed_from, "speed_4"),
        *industry,
        *when(arming, *arms),
        "speed_4",
        *when(left > ARMING, "missile_base", *arms),
        *when(left and means + navy > 300, *reach, *weaponry),
    ]
    spare = [*wanted, *reach, "speed_6", "missile_base", "improved_weaponry", "speed_7", *outlook.components.research]
    return Programme(first, urgent, industry, wanted, spare)


def _owed(outlook: Outlook, ladder: list[str]) -> int:
    technologies, owed = list(outlook.me.technologies), 0
    for name in (name for name in ladder if name not in technologies):
        owed += outlook.components.research[name].price_with(technologies) - outlook.me.research.get(name, 0)
        technologies.append(name)
    return owed


def _saved_by(stakes: Stakes, outputs: Mapping[PlanetId, int], base: str) -> float:
    """The IP that a few such bases at each colony would save, beyond their price."""
    price, saved = stakes.view.components.prices[base].price, 0.0
    for planet, colony in stakes.me.colonies.items():
        if colony.people == stakes.me.seat and (count := min(4, outputs[planet] // price)):
            star = colony.planet.star
            ships, bases = force_of(tally(stakes.me.at(star))), stakes.at(star).bases
            gain = stakes.worth_with(star, ships, plus(bases, force_of({base: count})), True)
            gain -= stakes.worth(star, ships, True)
            saved += max(0, gain * stakes.weights.caution / stakes.ip - count * price)
    return saved


def _rich_sites(outlook: Outlook) -> list[tuple[int, bool]]:
    """The capacity of each vacant mineral-rich planet within reach, and whether it is barren."""
    homes = outlook.me.home_stars
    return [
        (planet.capacity, planet.type == "barren")
        for planet in outlook.vacant.values()
        if planet.mineral_rich and any(outlook.within(home, planet.star, 3 * REACH) for home in homes)
    ]


def _barren_riches(outlook: Outlook) -> bool:
    return sum(capacity for capacity, barren in _rich_sites(outlook) if barren) >= (10 if outlook.left > 4 else 30)


def _industry(outlook: Outlook) -> list[str]:
    """The industrial technologies that gain most, in the order of buying them."""
    owned, research = outlook.me.technologies, outlook.components.research
    rich = [colony for colony in outlook.me.colonies.values() if colony.planet.mineral_rich]
    cramped = sum(c.factories for c in rich) > outlook.weights.range_gate * sum(c.population for c in rich)
    no_range = RANGE not in owned and (IMPROVED in owned or outlook.me.research.get(RANGE, 0) < 20)
    gate = IMPROVED if no_range and cramped else RANGE

    def gain(ladder: list[str]) -> float:
        technologies, cost = list(owned), 0
        for name in (name for name in ladder if name not in owned):
            cost += research[name].price_with(technologies) - outlook.me.research.get(name, 0) if name != RANGE else 20
            technologies.append(name)
        return _harvest(outlook, technologies) - cost

    return max(([], [IT], [IT, IMPROVED], [IT, gate, ROBOTIC]), key=gain)


def _harvest(outlook: Outlook, technologies: list[str]) -> float:
    """The output that its mineral-rich planets would have to spare, if they built factories while those pay."""
    ip, price = outlook.prices.ip, outlook.components.prices["factory"].price_with(technologies)
    rich = [colony for colony in outlook.me.colonies.values() if colony.planet.mineral_rich]
    people: float = sum(colony.population for colony in rich)
    factories: float = sum(colony.factories for colony in rich)
    room = sum(colony.planet.capacity for colony in rich) + sum(capacity for capacity, _ in _rich_sites(outlook))
    migrants = sum(colony.population for colony in outlook.me.colonies.values()) / 4
    total = 0.0
    for left in range(outlook.left, 0, -1):
        people = min(room, people + migrants)
        limit = people * factory_limit(technologies)
        output = 2 * (people + min(factories, limit))
        built = max(0, min(output / price, limit - factories)) if left > ARMING else 0
        factories += built
        total += (output - built * price) * ip[left]
    return total / outlook.unit
