"""Day 0's economies: it gets rid of what is useless, and cuts its bills before the rules cut them for it."""

from collections.abc import Iterator

from starhall.games.quantum import orders
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.orders.troops import dismissable
from starhall.games.quantum.reckoning import budget, navigation, ships
from starhall.games.quantum.state import Ship

LEAN_YEARS = 3  # It will run down its reserve over so many years before it cuts anything.


def economize(staff: Staff) -> None:
    _clear_out(staff)
    means = staff.income + (staff.race.reserve - staff.income) // LEAN_YEARS
    cuts = _cuts(staff, means)
    while (_bills(staff) > means or _bills(staff) + _debts(staff) > staff.race.reserve) and (line := next(cuts, None)):
        staff.order(line)


def _bills(staff: Staff) -> int:
    fees = (budget.troop_total(staff.charts, it.troops, "transport") for it in staff.race.fleets.values() if it.troops)
    return staff.commitments() + sum(fees)


def _debts(staff: Staff) -> int:
    """The bills of this year alone."""
    repairs = sum(ships.repair_cost(staff.charts, ship) for ship in staff.desk.active() if not ship.prize)
    return repairs + staff.race.refusals * staff.charts.prices.refusing_peace


def _clear_out(staff: Staff) -> None:
    """A prize is scrapped for its technology. A hulk that cannot be mended is only upkeep, and a kill for the enemy."""
    desk, race = staff.desk, staff.race
    yards = navigation.repair_sites(desk)
    for ship in [it for it in race.ships.values() if it.status in ("active", "mothballed")]:
        at_home = desk.where(ship) in race.populations
        if ship.prize and (at_home or not ships.can_jump(ship)):
            staff.order(orders.Prize(ship.number, "scrap" if at_home else "destroy"))
        elif ship.status == "mothballed":
            if at_home:
                staff.order(orders.Scrap(ship.number))
        elif not ship.design.base and not ships.can_jump(ship) and desk.where(ship) not in yards:
            staff.order(_disposal(staff, ship))
        elif not at_home and _trapped(staff, ship):
            staff.order(orders.Scuttle(ship.number))


def _trapped(staff: Staff, ship: Ship) -> bool:
    """QT-41: a scout that an enemy's guard has pinned will never get out."""
    fleet = staff.desk.fleet_of(ship)
    unarmed = not any(ships.armed(staff.charts, it) for it in staff.desk.ships_of(fleet))
    return bool(unarmed and fleet.waiting and fleet.at in staff.race.foreign and staff.hostile_ships(fleet.at))


def _disposal(staff: Staff, ship: Ship) -> orders.Line:
    if ship.status != "active":
        return orders.Cancel(ship.number)
    return (orders.Scrap if staff.desk.where(ship) in staff.race.populations else orders.Scuttle)(ship.number)


def _cuts(staff: Staff, means: int) -> Iterator[orders.Line]:
    """From the least painful to the most."""
    race = staff.race

    def dispensable(ship: Ship) -> tuple[bool, ...]:
        return ship.status == "active", not ships.damaged(ship), staff.desk.where(ship) not in race.populations

    def shrink_navy(limit: int) -> Iterator[orders.Line]:
        for ship in sorted((it for it in race.ships.values() if it.status != "mothballed"), key=dispensable):
            if staff.navy_bill() > limit:
                yield _disposal(staff, ship)

    if race.counterintel:
        yield orders.Counterintel(False)
    yield from shrink_navy(means // 2)
    yield from (orders.Halt(tech) for tech in sorted(race.projects, key=lambda it: race.projects[it].paid))
    for at in sorted(staff.terraformed(), key=lambda it: race.populations[it].terraforming or 0):
        yield orders.HaltTerraforming(at)
    yield from shrink_navy(0)
    for at in [at for at, army in race.armies.items() if not army.fighting]:
        for type in ("commando", "regiment", "militia"):
            if count := getattr(dismissable(staff.desk, at), type):
                yield orders.Disband(at, type, count)
