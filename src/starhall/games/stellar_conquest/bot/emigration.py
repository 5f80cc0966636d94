"""6.4: how many leave each colony."""

from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.clerk import Clerk
from starhall.games.stellar_conquest.bot.settling import Settlement
from starhall.games.stellar_conquest.rules import accounts, fleets
from starhall.games.stellar_conquest.state import Colony, Group

FARE = 1.5  # What the IP for a transport would have come to, if spent otherwise.


def emigrate(clerk: Clerk, settlement: Settlement, colony: Colony) -> None:
    """Load the number that gains most, counting the bonus and those who would die of overcrowding."""
    staff, planet = settlement.staff, colony.planet
    ledger, most = clerk.ledger(planet.id), clerk.berths(planet.id)
    if colony.people != staff.me.seat or not most:
        return
    cet = "controlled_environment" in clerk.technologies
    convoy = Group(fleets.NEW, most, "transport", planet.star, people=colony.people, origin=planet.id, cet=cet)
    berths = [
        berth
        for berth in settlement.berths(convoy)
        if berth.planet.star == planet.star or staff.can_send(convoy, berth.planet.star)
    ]
    abroad = [0.0]  # What the first so many millions would be worth.
    for berth in berths:
        for _ in range(min(berth.millions, most + 1 - len(abroad))):
            abroad.append(abroad[-1] + berth.worth - FARE)

    next_turn = staff.view.turn + 1
    at_home = staff.appraisal.yield_of(planet, next_turn)
    excess = max(0, ledger.population - planet.capacity)
    idle_factory = min(productions_from(next_turn), 3) * (2 if planet.mineral_rich else 1)
    spare_hands = max(excess, ledger.population - colony.factories)

    def bonus(millions: int) -> int:
        return min(accounts.bonus_earned(clerk.view, ledger, millions), len(abroad) - 1 - millions)

    def gain(millions: int) -> float:
        loss = max(0, millions - excess) * at_home + max(0, millions - spare_hands) * idle_factory
        return abroad[millions + bonus(millions)] - loss

    staying = staff.temperament.settlers if productions_from(next_turn) else 1
    millions = max(range(max(1, min(len(abroad), ledger.population - staying + 1))), key=gain)
    clerk.emigrate(planet.id, millions, bonus(millions))
    settlement.allot(Group(fleets.NEW, millions + bonus(millions), "transport", planet.star), berths)
