"""Colonies, terraforming, and domes that widen supply or claim land."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import scouting
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.worlds import colony_rung
from starhall.games.quantum.reckoning import navigation
from starhall.games.quantum.state import Fleet

TO_TERRAFORM = 9  # The years that must be left for terraforming to be worth starting.
MOST_COMMITTED = 0.7  # The share of income beyond which it takes on no more of it.
MOST_CLAIMS = 4  # Domes a year on barren planets, or twice as many with money that would be lost.
NEXT_YEARS_COLONIES = 4000  # RP that it would rather save, if it may.
OUT_OF_THEIR_WAY = 2  # Squares from a foreign population.
TRIES = 8  # Sites looked into for one ship.


def vacant(staff: Staff) -> list[Square]:
    """Surveyed systems that nobody is known to hold or threaten, and that no colony ship is bound for."""
    race = staff.race
    settlers = [fleet for fleet in race.fleets.values() if fleet.colonists and fleet.tasks]
    taken = {*race.populations, *race.foreign, *(fleet.tasks[0].to or fleet.at for fleet in settlers)}
    return [at for at, it in race.charts.items() if not (at in taken or it.black_hole or staff.hostile_ships(at))]


def _from_ports(staff: Staff, sites: list[Square]) -> list[Square]:
    def distance(site: Square) -> float:
        nearest = min((staff.galaxy.distance(site, port) for port in staff.ports), default=0)
        return nearest + staff.temperament.liking(site)

    return sorted(sites, key=distance)


def send(staff: Staff, site: Square, keeping: int = 0) -> bool:
    if staff.race.reserve - keeping < staff.charts.prices.colony:
        return False
    going = navigation.pace_at(staff.desk, colony_rung(staff.desk))
    origin = navigation.nearest(staff.desk, going, site, [at for at in staff.ports if not staff.hostile_ships(at)])
    type = "colony" if staff.race.charts[site].habitable else "dome"
    return origin is not None and staff.order(orders.Colonize(type, origin, site), keeping)


def _launched(staff: Staff) -> int:
    return sum(isinstance(line, orders.Colonize) for line in staff.lines)


def settle_before_play(staff: Staff, keeping: int) -> None:
    """QT-5: these have already landed."""
    race = staff.race
    sites = [at for at in _from_ports(staff, vacant(staff)) if race.charts[at].habitable]
    for site in sites[: 3 * staff.temperament.colonies]:
        staff.order(orders.Colonize("colony", race.home, site), keeping)


def settle(staff: Staff) -> None:
    race = staff.race
    for fleet in [it for it in race.fleets.values() if it.colonists and (it.waiting or not it.tasks)]:
        redirect(staff, fleet)
    for at, population in race.populations.items():
        if population.type == "dome" and population.habitable:
            staff.order(orders.Upgrade(at))
    for site in _from_ports(staff, [at for at in vacant(staff) if race.charts[at].habitable]):
        if _launched(staff) < staff.temperament.colonies + staff.overflowing:
            send(staff, site)
    _widen_supply(staff)


def redirect(staff: Staff, fleet: Fleet) -> None:
    """Colonists who are stuck go to the nearest site of their own kind, or failing that to any."""
    assert fleet.colonists is not None
    going, wanted = navigation.pace(staff.desk, fleet), fleet.colonists.type == "colony"
    free = [at for at in vacant(staff) if at not in fleet.colonists.refused]
    fitting = [at for at in free if staff.race.charts[at].habitable == wanted]
    site = navigation.nearest(staff.desk, going, fleet.at, fitting) or navigation.nearest(
        staff.desk, going, fleet.at, free
    )
    if site:
        staff.send(fleet, orders.Move(fleet.name, site), orders.Land(fleet.name))


def _widen_supply(staff: Staff) -> None:
    """When its scouts are running out of systems, and no colony ship is on its way to open more."""
    race = staff.race
    if any(fleet.colonists for fleet in race.fleets.values()):
        return
    if len(scouting.frontier(staff)) >= 2 * max(1, len(staff.free(armed=False))):
        return
    reach = min(6, staff.pace.jumps * staff.pace.reach)
    zone = navigation.supply_zone(staff.desk, staff.pace)
    gains = {at: sum(it not in zone for it in staff.galaxy.within(at, reach)) for at in vacant(staff)}
    ranked = sorted(gains, key=lambda at: -gains[at] * (1 + (race.charts[at].planets == "terraformable")))
    any(send(staff, at) for at in ranked[:TRIES] if gains[at] >= reach)


def terraform(staff: Staff) -> None:
    race, temperament, price = staff.race, staff.temperament, staff.charts.prices.terraforming
    if staff.years_left < TO_TERRAFORM:
        return
    for at, population in race.populations.items():
        if population.type != "dome" or population.terraforming is not None:
            continue
        if at not in race.charts or race.charts[at].planets != "terraformable":
            continue
        affordable = staff.commitments() + price <= MOST_COMMITTED * staff.income
        if affordable and len(staff.terraformed()) < temperament.terraforming:
            staff.order(orders.Terraform(at))
    bound = sum(bool(fleet.colonists and fleet.colonists.type == "dome") for fleet in race.fleets.values())
    room = min(
        temperament.terraforming - len(staff.terraformed()),
        int(MOST_COMMITTED * staff.income - staff.commitments()) // price,
    )
    sites = [at for at in vacant(staff) if race.charts[at].planets == "terraformable"]
    for site in _from_ports(staff, sites)[: max(0, room - bound)]:
        if _launched(staff) < temperament.colonies:
            send(staff, site)


def claim(staff: Staff) -> None:
    """A dome pays little, but it is income and territory, and the money would otherwise be lost."""
    race, production = staff.race, staff.desk.tally["production"]
    keeping = max(production // 2, min(production, NEXT_YEARS_COLONIES))
    if not staff.temperament.cunning or race.reserve - keeping < staff.charts.prices.colony:
        return
    # Its charts are old, so a site is likely to be free only where it is the nearest race.
    theirs = {near for at in race.foreign for near in staff.galaxy.within(at, OUT_OF_THEIR_WAY)}
    sites = [at for at in vacant(staff) if at not in theirs and race.charts[at].planets == "barren"]
    sites.sort(key=lambda at: staff.galaxy.distance(race.home, at))
    for number, site in enumerate(sites[: 2 * MOST_CLAIMS]):
        if number < MOST_CLAIMS or staff.overflowing:
            send(staff, site, keeping)
    if len(race.charts) == 1:
        _gamble(staff, keeping)


def _gamble(staff: Staff, keeping: int) -> None:
    """1.2.1: before the first survey, a dome sent blind widens supply, and may land on a planet worth having."""
    home, reach = staff.race.home, staff.charts.drive(colony_rung(staff.desk)).reach
    edge = [at for at in staff.galaxy.within(home, reach) if staff.galaxy.distance(home, at) == reach]
    bound_for = {task.to for fleet in staff.race.fleets.values() if fleet.colonists for task in fleet.tasks}
    for site in (edge[0], edge[-1]):
        if site not in bound_for:
            staff.order(orders.Colonize("dome", home, site), keeping)
