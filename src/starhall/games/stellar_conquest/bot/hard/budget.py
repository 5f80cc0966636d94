"""The bonus, and each production: what every colony builds and pays toward research."""

from math import inf

from starhall.engine import Order
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.clerk import Clerk
from starhall.games.stellar_conquest.bot.endgame import unclaimed
from starhall.games.stellar_conquest.bot.hard.berths import Settlement
from starhall.games.stellar_conquest.bot.hard.emigration import Emigration
from starhall.games.stellar_conquest.bot.hard.forecast import LARGEST, Force, force_of, plus
from starhall.games.stellar_conquest.bot.hard.outlook import ARMING, outlook_of
from starhall.games.stellar_conquest.bot.hard.research import CET, programme
from starhall.games.stellar_conquest.bot.hard.stakes import stakes_of
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.rules import accounts
from starhall.games.stellar_conquest.rules.accounts import FLEET
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import BASES, WARSHIPS, Colony, tally

DEFENCES = (*BASES, *WARSHIPS)
WARSHIP_SHARE = 0.7


def plan(staff: Staff) -> tuple[Order, ...]:
    if staff.view.phase == "bonus":
        clerk = Clerk(staff.view)
        clerk.research(FLEET, "speed_3", inf)
        clerk.build(FLEET, "scout", inf)
        return tuple(clerk.lines)
    return Budget(staff).produce()


class Budget:
    def __init__(self, staff: Staff) -> None:
        self.staff, self.me, self.outlook, self.clerk = staff, staff.me, outlook_of(staff), Clerk(staff.view)
        self.components, self.turn = staff.view.components, staff.view.turn
        self.outputs = {planet: self.clerk.ledger(planet).output for planet in self.me.colonies}
        self.to_come = sum(self.outputs.values())  # From the colony in hand and those after it.
        self.stakes = stakes_of(staff)
        self.defences: dict[Hex, tuple[Force, Force]] = {}  # The ships and bases at each star, as the sheet stands.
        self.programme = programme(self.stakes, self.outputs)

    def produce(self) -> tuple[Order, ...]:
        """Poor and small colonies go first and pay for research, which the rich and large then use (SC-39)."""
        clerk = self.clerk
        owed = clerk.owed(CET) if CET in self.programme.urgent and CET not in self.me.technologies else 0
        emigration = Emigration(
            clerk, Settlement(self.staff), CET in self.me.technologies or 0 < owed < sum(self.outputs.values()) - 8
        )
        colonies = [colony for planet, colony in self.me.colonies.items() if self.outputs[planet]]
        for colony in sorted(colonies, key=lambda it: (it.planet.mineral_rich, self.outputs[it.planet.id])):
            owed = clerk.owed(CET) if emigration.cet and CET not in clerk.technologies else 0
            emigration.load(colony, self.to_come - owed)
            if owed:
                self._research(colony, [CET])
            self._spend(colony)
            self.to_come -= self.outputs[colony.planet.id]
        return tuple(clerk.lines)

    def _spend(self, colony: Colony) -> None:
        clerk, planet, outlook, programme = self.clerk, colony.planet, self.outlook, self.programme
        self._research(colony, programme.first)
        self._defend(colony)
        self._build_scouts(colony)
        self._research(colony, programme.urgent)
        if planet.mineral_rich:
            self._tool_up(colony)
            self._build_factories(colony)
        clerk.build(planet.id, "death_star", inf)
        self._research(colony, programme.wanted)
        self._build_factories(colony)
        clerk.build(planet.id, "death_star", inf)
        if outlook.left > 1 and "death_star" in clerk.technologies:
            self._research(colony, programme.spare[: -len(self.components.research)])
        self._build_warships(colony)
        if POINTS[planet.type] and not outlook.left:
            clerk.build(planet.id, "missile_base", inf)
        if outlook.left <= 1:
            clerk.build(planet.id, "scout", inf)
        self._research(colony, programme.spare)

    def _research(self, colony: Colony, technologies: list[str]) -> None:
        for technology in technologies:
            if not self.clerk.ledger(colony.planet.id).unspent:
                return
            self.clerk.research(colony.planet.id, technology, inf)

    def _tool_up(self, colony: Colony) -> None:
        """Industry goes before factories if it can be had now, or if the factories would soon reach their limit."""
        clerk = self.clerk
        for technology in self.programme.industry:
            if technology not in clerk.technologies:
                if clerk.owed(technology) > self.outlook.weights.tooling * self.to_come:
                    return
                self._research(colony, [technology])

    def _build_scouts(self, colony: Colony) -> None:
        staff = self.staff
        wanted = min(self.outlook.weights.scouts, max(3, len(staff.appraisal.unexplored) // 3))
        if self.outlook.left <= 1:
            wanted = max(wanted, sum(worth >= 0.4 for worth in unclaimed(staff).values()))
        if colony.planet.mineral_rich and self.outlook.left >= ARMING:  # Its IP is dearer.
            wanted /= 2
        lacking = wanted - self.me.fleet.get("scout", 0) - self.clerk.built("scout")
        self.clerk.build(colony.planet.id, "scout", min(lacking, 2 if self.outlook.left > 1 else 6))

    def _build_factories(self, colony: Colony) -> None:
        cost = self.components.prices["factory"].price_with(self.clerk.technologies)
        if self.outlook.weights.industry * self.outlook.factory_on(colony.planet) > cost:
            self.clerk.build(colony.planet.id, "factory", inf)

    def _defend(self, colony: Colony) -> None:
        """Buy whatever saves more than it costs, the best bargain first."""
        clerk, stakes, planet, star = self.clerk, self.stakes, colony.planet.id, colony.planet.star
        ships, bases = self.defences.get(star) or (force_of(tally(self.me.at(star))), stakes.at(star).bases)
        ip = stakes.ip * self.outlook.ip_on(colony.planet) / self.outlook.weights.caution
        while True:
            before, bargains = stakes.worth_with(star, ships, bases, True), []
            for item in DEFENCES:
                most = min(accounts.most_buildable(clerk.view, planet, item)[0], LARGEST)
                # A warship is of use afterward, and elsewhere.
                cost = self.components.prices[item].price * ip * (1 if item in BASES else WARSHIP_SHARE)
                for count in (count for count in (1, 2, 4, 8) if count <= most):
                    more = force_of({item: count})
                    after = (ships, plus(bases, more)) if item in BASES else (plus(ships, more), bases)
                    bargains.append(
                        ((stakes.worth_with(star, *after, True) - before) / (count * cost), item, count, after)
                    )
            if not bargains or (best := max(bargains))[0] <= 1:
                self.defences[star] = ships, bases
                return
            _, item, count, (ships, bases) = best
            clerk.build(planet, item, count)

    def _build_warships(self, colony: Colony) -> None:
        heavy = any(self.stakes.heavy(rival) > 0.4 for rival in self.stakes.rivals)
        for ship in ("fighter", "corvette") if heavy else ("corvette", "fighter"):
            self.clerk.build(colony.planet.id, ship, inf)
