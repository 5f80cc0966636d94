"""6.4: how many leave each colony, at the outlook's prices."""

from starhall.games.stellar_conquest.bot.berths import fill
from starhall.games.stellar_conquest.bot.clerk import Clerk
from starhall.games.stellar_conquest.bot.hard.berths import Settlement
from starhall.games.stellar_conquest.rules import accounts, fleets
from starhall.games.stellar_conquest.rules.accounts import MILLIONS_PER_BIRTH
from starhall.games.stellar_conquest.state import Colony, Group

CHILDLESS = 0.5  # How much of its growth is lost to a million who are too few to make up a birth (6.2).


class Emigration:
    def __init__(self, clerk: Clerk, settlement: Settlement, cet: bool) -> None:
        """With `cet`, Controlled Environment is owned or will be by the end of this production (SC-37)."""
        self.clerk, self.settlement, self.cet = clerk, settlement, cet
        self.me, self.outlook = settlement.me, settlement.outlook
        for planet in self.me.colonies:
            settlement.change[planet] += clerk.ledger(planet).growth

    def load(self, colony: Colony, budget: int) -> None:
        """The number that gains most, for no more than that many IP."""
        clerk, outlook, planet, weights = self.clerk, self.outlook, colony.planet, self.outlook.weights
        ledger, most = clerk.ledger(planet.id), min(budget, clerk.berths(planet.id))
        leaving = range(1, min(most, ledger.population - 1) + 1)
        if colony.people != self.me.seat or not leaving:
            return
        convoy = Group(fleets.NEW, most, "transport", planet.star, people=colony.people, origin=planet.id, cet=self.cet)
        berths = self.settlement.berths(convoy)
        growing, static = (outlook.yield_of(planet, outlook.departure, growing) for growing in (True, False))
        premium = outlook.premium(planet, outlook.departure)
        spare = max(0, self.settlement.breeders() - weights.breeders)
        fare, factory = outlook.ip_on(planet), outlook.factory_on(planet)

        def bonus(millions: int) -> int:
            return min(accounts.bonus_earned(clerk.view, ledger, millions), most - millions)

        def worth(millions: int) -> float:
            left, loaded = min(ledger.population - millions, planet.capacity), millions + bonus(millions)
            childless = left % MILLIONS_PER_BIRTH.get(planet.type, 1)
            at_home = left * growing - childless * (growing - static) * CHILDLESS
            at_home += accounts.working_factories(colony, left, clerk.technologies) * factory
            taken = list(fill(berths, loaded))
            departed = millions - sum(berth.millions for berth in taken if berth.planet.type == "terran")
            abroad = sum(berth.worth * berth.millions for berth in taken)
            return at_home + abroad - premium * max(0, departed - spare) - fare * loaded

        millions = max((0, *leaving), key=worth)
        clerk.emigrate(planet.id, millions, bonus(millions))
        self.settlement.change[planet.id] -= millions
        self.settlement.allot(millions + bonus(millions), berths)
