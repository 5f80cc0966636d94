"""1.1, 1.6 and C3: income, and the bills that it must meet."""

from msgspec.structs import astuple

from starhall.games.quantum.components import Charts, PopulationType
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.state import Contact, Troops

DEAR_RESEARCH = (10_000, 20_000)
MOST_SAVED = 2000  # From the pre-game purchase.


def garrisoned(desk: Desk, square: Square) -> bool:
    """Whether a population that the race holds is its own, or has the garrison that it needs."""
    population = desk.race.populations[square]
    needed = desk.charts.populations[population.type].garrison
    return population.taken_from is None or desk.troops_at(square).strength >= needed


def producing(desk: Desk, square: Square) -> bool:
    population = desk.race.populations[square]
    calm = not population.contested and not (population.taken_from and population.resistance)
    return desk.year >= population.produces_from and calm and garrisoned(desk, square)


def capacity(desk: Desk, square: Square) -> PopulationType:
    """C11: the row for a population of the race's own."""
    population = desk.race.populations[square]
    idle = not producing(desk, square) and population.type != "dome"
    return desk.charts.populations["outpost" if idle else population.type]


def production(desk: Desk) -> int:
    """Income without trade, which is also the most that may be kept in reserve."""
    race, types = desk.race, desk.charts.populations
    worlds = sum(types[it.type].income for square, it in race.populations.items() if producing(desk, square))
    return worlds + types["primitive"].income * sum(it.pays and not it.resistance for it in race.natives.values())


def can_be_port(desk: Desk, square: Square | None) -> bool:
    """QT-8."""
    population = desk.race.populations.get(square or "")
    if square is None or population is None or population.type == "dome" or population.taken_from:
        return False
    return producing(desk, square) and not population.blockaded


def trading(desk: Desk, contact: Contact) -> bool:
    return contact.trade and contact.their_port_open and can_be_port(desk, contact.port)


def tariffs(desk: Desk) -> int:
    return desk.charts.prices.tariff * sum(trading(desk, contact) for contact in desk.race.contacts.values())


def logistics_bill(charts: Charts, basic: int) -> int:
    steps = -(-max(0, basic - charts.prices.flat_upkeep) // charts.prices.upkeep_step)
    return -(-basic * (10 + steps) // 10)


def navy_basic(desk: Desk) -> int:
    """QT-10: unfinished and mothballed units owe nothing."""
    return desk.race.guest_upkeep + sum(it.design.upkeep for it in desk.race.ships.values() if it.status == "active")


def troop_total(charts: Charts, troops: Troops, column: str) -> int:
    """Their "cost", "upkeep" or "transport" on C11."""
    return sum(getattr(troops, name) * getattr(row, column) for name, row in charts.troops.items())


def army_basic(desk: Desk) -> int:
    """6.10: troops on a contested planet live off it."""
    race = desk.race
    forces = [army.troops for army in race.armies.values() if not army.fighting]
    forces += [fleet.troops for fleet in race.fleets.values() if fleet.troops]
    return troop_total(desk.charts, Troops(*map(sum, zip(*map(astuple, forces), strict=True))), "upkeep")


def research_price(desk: Desk, tech: str) -> int:
    """A year's payment. QT-9: the multiplier goes by this year's income, with trade, as it stood on day 0."""
    income = desk.tally["income"] if "income" in desk.tally else production(desk) + tariffs(desk)
    return desk.charts.systems[tech].research * (1 + sum(income > mark for mark in DEAR_RESEARCH))


def gift_limit(desk: Desk) -> int:
    """QT-34: the RP that may still be given this year."""
    return desk.tally.get("production", 0) // 10 - desk.tally.get("given", 0)


def open_books(desk: Desk) -> None:
    """Fix what this year's prices and limits go by."""
    made = production(desk)
    desk.tally |= {"production": made, "income": made + tariffs(desk), "serial": desk.race.serial}


def counterintel_price(desk: Desk) -> int:
    partners = sum(contact.trade or contact.relation == "alliance" for contact in desk.race.contacts.values())
    return desk.charts.prices.counterintel * max(1, partners)


def yard_factor(desk: Desk, square: Square) -> int | None:
    """1.4 and QT-18: what building there multiplies cost and time by, if it is possible at all."""
    population = desk.race.populations[square]
    if producing(desk, square):
        return 2 if population.type == "dome" else 1
    return None if population.type == "dome" or population.taken_from else 2
