"""6.4: how many leave each colony."""

from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.berths import Settlement, fill, settlers
from starhall.games.stellar_conquest.bot.clerk import Clerk
from starhall.games.stellar_conquest.rules import accounts, fleets
from starhall.games.stellar_conquest.rules.accounts import MILLIONS_PER_BIRTH
from starhall.games.stellar_conquest.state import Colony, Group

CHILDLESS = 0.4  # How much of its growth is lost to a million who are too few to make up a birth (6.2).
TROUBLE = 3.0  # What a convoy must gain to be worth forming.
FARE = 1.5  # What the IP for a transport would have come to, if spent otherwise.


def emigrate(clerk: Clerk, settlement: Settlement, colony: Colony) -> None:
    """Load the number that gains most, counting the bonus and those who would die of overcrowding."""
    staff, planet = settlement.staff, colony.planet
    ledger, most = clerk.ledger(planet.id), clerk.berths(planet.id)
    if colony.people != staff.me.seat or not most:
        return
    next_turn = staff.view.turn + 1
    most = min(most, ledger.population + accounts.bonus_earned(clerk.view, ledger, most))
    leaving = range(1, min(most, ledger.population - settlers(planet, next_turn)) + 1)
    if not leaving:
        return
    cet = "controlled_environment" in clerk.technologies
    convoy = Group(fleets.NEW, most, "transport", planet.star, people=colony.people, origin=planet.id, cet=cet)
    berths = settlement.berths(convoy)
    growing, static = (staff.appraisal.yield_of(planet, next_turn, growing) for growing in (True, False))
    per_factory = min(productions_from(next_turn), 3) * (2 if planet.mineral_rich else 1)
    fare = FARE if productions_from(next_turn) else 1

    def bonus(millions: int) -> int:
        return min(accounts.bonus_earned(clerk.view, ledger, millions), most - millions)

    def worth(millions: int) -> float:
        left, loaded = min(ledger.population - millions, planet.capacity), millions + bonus(millions)
        childless = left % MILLIONS_PER_BIRTH.get(planet.type, 1)
        at_home = left * growing - childless * (growing - static) * CHILDLESS
        at_home += accounts.working_factories(colony, left, clerk.technologies) * per_factory
        abroad = sum(berth.worth * berth.millions for berth in fill(berths, loaded))
        return at_home + abroad - fare * loaded - (TROUBLE if loaded else 0)

    millions = max((0, *leaving), key=worth)
    clerk.emigrate(planet.id, millions, bonus(millions))
    settlement.allot(millions + bonus(millions), berths)
