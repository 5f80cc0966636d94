"""Step 5 of day 0: the bills in their order, and what follows when one cannot be met."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning import budget, duties, ships


def pay(desk: Desk) -> dict[str, int]:
    """Take them from the reserve. Returns what was paid, by kind."""
    race, charts = desk.race, desk.charts
    paid: dict[str, int] = {}

    def meet(bill: str, amount: int, subject: str = "") -> bool:
        if amount > race.reserve:
            desk.tell(events.Lapsed(bill, subject))
            return False
        if amount:
            race.reserve -= amount
            paid[bill] = paid.get(bill, 0) + amount
        return True

    if desk.in_upheaval:
        meet("upheaval", charts.prices.upheaval)
    meet("navy", _navy_bill(desk))
    meet("army", _army_bill(desk))
    for fleet in list(race.fleets.values()):
        if fleet.troops and not meet("transport", budget.troop_total(charts, fleet.troops, "transport"), fleet.name):
            desk.lose_convoy(fleet, "unpaid")
    for ship in desk.active():
        if duties.repair_site(desk, ship) and meet("repairs", cost := ships.repair_cost(charts, ship), ship.number):
            ship.repairs_paid += cost
    for _ in range(race.refusals):
        meet("refusing peace", charts.prices.refusing_peace)
    race.refusals = 0
    for tech, project in list(race.projects.items()):
        if meet("research", budget.research_price(desk, tech), tech):
            project.paid += 1
        else:
            del race.projects[tech]
    for square, dome in race.populations.items():
        if dome.terraforming is not None:
            if meet("terraforming", charts.prices.terraforming, square):
                dome.terraforming += 1
            else:
                dome.terraforming = dome.terraformed_in = None
    race.counterintel = race.counterintel and meet("counterintel", budget.counterintel_price(desk))
    return paid


def _navy_bill(desk: Desk) -> int:
    """Allies' ships are dropped first, and then the race's own are mothballed, newest first."""
    race, afloat = desk.race, desk.active()
    while (bill := budget.logistics_bill(desk.charts, budget.navy_basic(desk))) > race.reserve:
        if race.guest_upkeep:
            race.guest_upkeep = 0
            desk.note("guests unpaid")
            desk.tell(events.Lapsed("allied supply"))
        else:
            desk.tell(events.Lapsed("navy", afloat[-1].number))
            desk.lay_up(afloat.pop())
    return bill


def _army_bill(desk: Desk) -> int:
    """Troops are disbanded a point at a time: those aboard transports, and then the latest army."""
    race = desk.race
    while (bill := budget.logistics_bill(desk.charts, budget.army_basic(desk))) > race.reserve:
        if afloat := [fleet for fleet in race.fleets.values() if fleet.troops]:
            desk.thin_convoy(afloat[-1], 1, "unpaid")
        else:
            *_, square = (at for at, army in race.armies.items() if army.troops.strength and not army.fighting)
            desk.set_troops(square, desk.troops_at(square).less(1), "unpaid")
    return bill
