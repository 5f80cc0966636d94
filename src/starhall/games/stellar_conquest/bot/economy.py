"""The bonus, and each production: what every colony builds, and what is researched."""

from math import ceil, inf

from starhall.engine import Order
from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.berths import Settlement
from starhall.games.stellar_conquest.bot.clerk import Clerk
from starhall.games.stellar_conquest.bot.emigration import emigrate
from starhall.games.stellar_conquest.bot.endgame import unclaimed
from starhall.games.stellar_conquest.bot.odds import armed, joined, odds, price
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.rules.accounts import FLEET
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import WARSHIPS, Colony, tally

RESEARCH_SHARE = 0.6  # The most of a production that goes on research before anything else is built.
NAVY_FROM = 8  # The turn.
WORTH_THE_RANGE = 25  # Points out of range.
FRONTIER = 12  # Hexes from a rival within which a colony is fortified in full.


class Budget:
    def __init__(self, staff: Staff) -> None:
        self.staff, self.me, self.temperament = staff, staff.me, staff.temperament
        self.clerk = Clerk(staff.view)
        self.turn = staff.view.turn
        self.productions_left = productions_from(self.turn + 1)
        self.grab_is_near = self.turn + 1 >= self.temperament.grab_from
        self.outputs = {planet: self.clerk.ledger(planet).output for planet in self.me.colonies}
        self.research_left = RESEARCH_SHARE * sum(self.outputs.values())
        self.navy_left = self.temperament.militancy * sum(self.outputs.values()) if self.turn >= NAVY_FROM else 0

    def spend_bonus(self) -> None:
        self.clerk.research(FLEET, self.temperament.goals[0].technology, inf)
        for ship, count in self.temperament.bonus:
            self.clerk.build(FLEET, ship, count)
        self._research(FLEET, inf, self._goals(early=True))

    def produce(self) -> None:
        """Small colonies go first and pay for research, which leaves large ones the price of large ships (6.5.3)."""
        settlement = Settlement(self.staff)
        for planet in sorted(self.outputs, key=self.outputs.__getitem__):
            if self.outputs[planet]:
                emigrate(self.clerk, settlement, self.me.colonies[planet])
                self._spend(self.me.colonies[planet])

    def _spend(self, colony: Colony) -> None:
        clerk, planet = self.clerk, colony.planet.id
        self._meet_threat(colony)
        self._build_scouts(colony)
        if colony.planet.mineral_rich:
            self._build_factories(colony)
        self._fortify(colony)
        self.research_left -= self._research(planet, self.research_left, self._goals())
        self.navy_left -= self._build_warships(colony, self.navy_left)
        self._build_factories(colony)
        self._research(planet, inf, self._goals())
        if self.productions_left > 4:
            self._research(planet, inf, self._goals(early=True))
        self._build_warships(colony, inf)
        if POINTS[colony.planet.type]:
            clerk.build(planet, "missile_base", inf if colony.planet.star in self.me.besieged else 1)
        if self.grab_is_near:
            clerk.build(planet, "scout", inf)
        # IP cannot be saved (6.5.8).
        self._research(planet, inf, [*self._goals(early=True), *self.staff.view.components.research])

    def _goals(self, early: bool = False) -> list[str]:
        return [
            goal.technology
            for goal in self.temperament.goals
            if (early or goal.first <= self.turn) and self.turn <= goal.last and self._useful(goal.technology)
        ]

    def _useful(self, technology: str) -> bool:
        appraisal = self.staff.appraisal
        if technology in self.clerk.technologies:
            return False
        if not self.productions_left and self.clerk.owed(technology) > self.research_left:
            return False
        if technology == "controlled_environment":
            barren = (planet for planet in appraisal.vacant.values() if planet.type == "barren")
            return sum(p.capacity for p in barren if p.mineral_rich and p.star in appraisal.in_range) >= 20
        if technology == "advanced_missile_base":  # For its price it is the weaker base, except against death stars.
            return self.staff.intelligence.death_stars_seen
        if technology == "unlimited_range":
            beyond = [star for star in appraisal.board.stars if star not in appraisal.in_range]
            return sum(map(appraisal.points, beyond)) >= WORTH_THE_RANGE
        if technology == "improved_industry":
            return sum(colony.factories for colony in self.me.colonies.values()) >= 0.6 * sum(
                colony.population for colony in self.me.colonies.values()
            ) or any(colony.planet.mineral_rich and colony.factories for colony in self.me.colonies.values())
        return True

    def _research(self, planet: str, most: float, technologies: list[str]) -> int:
        before = self.clerk.ledger(planet).unspent
        for technology in technologies:
            self.clerk.research(planet, technology, most - before + self.clerk.ledger(planet).unspent)
        return before - self.clerk.ledger(planet).unspent

    def _build_scouts(self, colony: Colony) -> None:
        if self.outputs[colony.planet.id] < max(self.outputs.values()) / 2:
            return
        staff = self.staff
        wanted = min(self.temperament.scouts, len(staff.appraisal.unexplored) // 3)
        if self.grab_is_near:
            wanted = max(wanted, sum(worth >= 0.4 for worth in unclaimed(staff).values()))
        lacking = wanted - tally(self.me.groups).get("scout", 0) - self.clerk.built("scout")
        self.clerk.build(colony.planet.id, "scout", min(lacking, 2 if self.productions_left > 1 else 6))

    def _build_factories(self, colony: Colony) -> None:
        cost = self.staff.view.components.prices["factory"].price_with(self.clerk.technologies)
        if self.productions_left * (2 if colony.planet.mineral_rich else 1) >= cost * self.temperament.thrift:
            self.clerk.build(colony.planet.id, "factory", inf)

    def _meet_threat(self, colony: Colony) -> None:
        """Build until the colony is a match for the warships near it, if it can be."""
        clerk, components, star = self.clerk, self.staff.view.components, colony.planet.star
        threat = self.staff.intelligence.threat_to(star)
        if not threat or not (POINTS[colony.planet.type] or (colony.population >= 10 and self.productions_left)):
            return
        present = joined(colony.bases, tally(group for group in self.me.at(star) if group.armed))
        items = ("death_star", "advanced_base", "fighter") if "death_star" in threat else ("missile_base", "corvette")
        wanted = 2 if star in self.me.besieged else 1  # A besieger may be waiting for more.
        for item in items:
            affordable = clerk.ledger(colony.planet.id).unspent // components.prices[item].price
            for count in range(affordable + 1):
                if odds(components, joined(present, {item: count}), threat) >= wanted:
                    break
            present = joined(present, {item: clerk.build(colony.planet.id, item, count)})

    def _fortify(self, colony: Colony) -> None:
        """Bases in step with the colony's points, the lateness of the game and the nearness of rivals."""
        clerk, planet, components = self.clerk, colony.planet, self.staff.view.components
        exposure = min(1.0, FRONTIER / max(1, self.staff.intelligence.distance_to_rivals(planet.star)))
        worth = POINTS[planet.type] + self.outputs[planet.id] * min(self.productions_left, 4) / 150
        wanted = self.temperament.caution * exposure * worth * (self.turn / 12) ** 2
        built = {base: clerk.ledger(planet.id).built.get(base, 0) for base in ("missile_base", "advanced_base")}
        lacking = wanted - price(components, joined(colony.bases, built))
        for base in ("advanced_base", "missile_base"):
            cost = components.prices[base].price
            lacking -= cost * clerk.build(planet.id, base, ceil(lacking / cost - 0.3))

    def _build_warships(self, colony: Colony, budget: float) -> int:
        """Returns what it spent. A ship that the budget nearly covers is built."""
        clerk, planet, components = self.clerk, colony.planet.id, self.staff.view.components
        fleet = joined(armed(tally(self.me.groups)), {ship: clerk.built(ship) for ship in WARSHIPS})
        most, spent = min(budget, self.temperament.navy - price(components, fleet)), 0
        # For their price corvettes beat fighters, but they cannot hit a death star.
        lighter = ("fighter", "corvette") if self.staff.intelligence.death_stars_seen else ("corvette", "fighter")
        saving_up = budget < inf and "death_star" in clerk.technologies  # A larger colony may yet spend it better.
        for ship in ("death_star", *(() if saving_up else lighter)):
            cost = components.prices[ship].price
            spent += cost * clerk.build(planet, ship, (most - spent) / cost + 0.3)
        return spent


def plan(staff: Staff, new_budget: type[Budget] = Budget) -> tuple[Order, ...]:
    budget = new_budget(staff)
    if staff.view.phase == "bonus":
        budget.spend_bonus()
    else:
        budget.produce()
    return tuple(budget.clerk.lines)
