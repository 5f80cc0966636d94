"""Warships, bases and troops, as far as their logistics stay affordable."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import designs, diplomacy, intelligence, natives
from starhall.games.quantum.bot.staff import Staff, worth
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.troops import recruitable
from starhall.games.quantum.state import DIVISION, Troops

AT_WAR = 0.35  # The share of income that the navy's logistics may then take.
MOST_COMMITTED = 0.85  # And that all yearly bills may take.
SPENDTHRIFT = 0.1  # The further share that they may take while money is being lost.
WARSHIPS_TO_A_MONITOR = 5
ARMY_LEAD = 4  # Years before it may start a war in which it raises the army for it.


def _mustered(staff: Staff, at: Square) -> Troops:
    army = staff.race.armies.get(at)
    return army.troops.plus(army.recruits) if army else Troops()


def raise_troops(staff: Staff, at: Square, type: str, count: int, keeping: int = 0) -> int:
    affordable = (staff.race.reserve - keeping) // staff.charts.troops[type].cost
    count = min(count, getattr(recruitable(staff.desk, at), type), affordable)
    return count if count > 0 and staff.order(orders.Raise(at, type, count)) else 0


def _build(staff: Staff, name: str, most: int, share: float, keeping: int = 0) -> None:
    upkeep, others = designs.design(staff, name).upkeep, staff.commitments() - staff.navy_bill()
    limit = min(share * staff.income, MOST_COMMITTED * staff.income - others)
    count = sum(staff.navy_bill(upkeep * it) <= limit for it in range(1, min(most, orders.yards.MOST_BUILT) + 1))
    designs.build(staff, name, count, staff.yard, keeping)


def _planned_navy(staff: Staff) -> int:
    return worth(it for it in staff.race.ships.values() if staff.is_warship(it.design) and it.status != "mothballed")


def meet_danger(staff: Staff) -> None:
    """What comes before growth: militia and ships against an enemy that has come."""
    race = staff.race
    besiegers = sum(
        intelligence.guard(staff, at) for at, it in race.populations.items() if it.blockaded or it.contested
    )
    if besiegers or any(population.contested for population in race.populations.values()):
        _fortify(staff)
        short = int(1.5 * besiegers) - _planned_navy(staff)
        _build(staff, designs.DESTROYER, -(-short // designs.design(staff, designs.DESTROYER).cost), AT_WAR)


def _fortify(staff: Staff, keeping: int = 0) -> None:
    """Militia are cheap, and a population without troops falls without a fight."""
    for at in sorted(staff.race.populations, key=lambda at: at != staff.race.home):
        raise_troops(staff, at, "militia", staff.charts.populations["homeworld"].militia, keeping)


def build_up(staff: Staff) -> None:
    if staff.capital is None or staff.year >= staff.desk.options.possible_ends[1]:
        return
    at_war = intelligence.worst_enemy(staff) > 0
    preparing = at_war or (bool(staff.race.contacts) and diplomacy.warlike(staff, ARMY_LEAD))
    keeping = 0 if at_war else staff.charts.prices.colony
    if at_war or (preparing and staff.temperament.cunning):
        _fortify(staff, keeping)
    _recruit(staff, staff.capital, staff.temperament.army * preparing * (1 + at_war), keeping)

    if not staff.race.contacts and not staff.overflowing:
        return
    outgunned = _planned_navy(staff) < 2 * intelligence.worst_enemy(staff)
    share = AT_WAR if outgunned and staff.temperament.cunning else staff.temperament.navy
    share += SPENDTHRIFT * staff.overflowing
    fleet = [ship.design for ship in staff.race.ships.values() if ship.status != "mothballed"]
    warships = sum(map(staff.is_warship, fleet))
    if preparing and "bombardment" in staff.race.tech:
        monitors = sum("bombardment" in design.slots for design in fleet)
        _build(staff, designs.MONITOR, min(6, 2 + warships // WARSHIPS_TO_A_MONITOR) - monitors, share, keeping)
    if not any(design.base for design in fleet):
        _build(staff, designs.FORT, 1, share, keeping)
    soon = at_war or staff.years_left < 6
    _build(staff, designs.CRUISER if soon else designs.BATTLECRUISER, orders.yards.MOST_BUILT, share, keeping)


def _recruit(staff: Staff, capital: Square, field_army: int, keeping: int) -> None:
    """At the capital first. Divisions raised elsewhere are shipped to it."""
    race = staff.race
    occupied = {at for at, it in race.populations.items() if it.taken_from} | set(natives.to_subdue(staff))
    have = sum(_mustered(staff, at).regiment for at in race.armies if at not in occupied)
    have += sum(fleet.troops.regiment for fleet in race.fleets.values() if fleet.troops)
    short = staff.charts.populations["homeworld"].garrison + field_army - have
    if staff.commitments() > MOST_COMMITTED * staff.income:
        return
    short -= raise_troops(staff, capital, "regiment", short, keeping)
    others = sorted((at for at in staff.ports if at != capital), key=lambda at: staff.galaxy.distance(capital, at))
    for at in others[: 2 if staff.temperament.cunning else 0]:
        if short >= 2 * DIVISION:
            short -= raise_troops(staff, at, "regiment", DIVISION, keeping)
