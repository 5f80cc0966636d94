"""1.5.3, C8 and QT-21: mending ships, a month at a time."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation, ships
from starhall.games.quantum.rules.movement import to_orbit, travel
from starhall.games.quantum.rules.progress import Progress, begin, drop, wait
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import MONTH, Fleet, FleetTask, Ship

BERTHS_TO_A_MODULE = 2


def _damaged(desk: Desk, fleet: Fleet) -> list[Ship]:
    return [ship for ship in desk.ships_of(fleet) if ships.damaged(ship)]


def _modules(ref: Referee, desk: Desk, square: Square, own: Fleet) -> int:
    still = (it for it in ref.fleets_at(desk, square) if it is own or it.doing != "jump")
    aboard = (ship for fleet in still for ship in desk.ships_of(fleet) if ships.carries(ship, "repair"))
    return sum(ship.design.slots.count("repair") for ship in aboard)


def _in_hand(ref: Referee, desk: Desk, fleet: Fleet) -> list[Ship]:
    """Those of its ships that are being worked on. A module takes two at a time, the oldest first."""
    if fleet.at in navigation.own_sources(desk):
        return _damaged(desk, fleet)
    fleets = (it for it in ref.fleets_at(desk, fleet.at) if it is fleet or it.doing == "repair")
    queue = sorted((ship for it in fleets for ship in _damaged(desk, it)), key=lambda ship: int(ship.number[1:]))
    berths = BERTHS_TO_A_MODULE * _modules(ref, desk, fleet.at, fleet)
    return [ship for ship in queue[:berths] if ship.fleet == fleet.name]


def repair(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    if not _damaged(desk, fleet):
        return Progress.DONE
    sites = navigation.repair_sites(desk)
    if task.to is not None and task.to not in sites:
        return drop(desk, fleet, f"There is nothing at {task.to} to repair it.")
    site = task.to or navigation.nearest(desk, navigation.pace(desk, fleet), fleet.at, sites)
    if site is None:
        return wait(ref, desk, fleet, "It can reach no population or Repair Module.")
    if (progress := travel(ref, desk, fleet, site)) is not Progress.DONE:
        return progress
    if not _modules(ref, desk, site, fleet):
        if site not in navigation.own_sources(desk):
            return wait(ref, desk, fleet, "The Repair Module is under way.")
        if (progress := to_orbit(ref, desk, fleet)) is not Progress.DONE:
            return progress
    for ship in _damaged(desk, fleet):
        cost = ships.repair_cost(ref.charts, ship)
        if not desk.pay(cost, "repairs"):
            return wait(ref, desk, fleet, "The reserve is short of what the repairs cost.")
        ship.repairs_paid += cost
    for ship in _in_hand(ref, desk, fleet):
        if "shield" in ship.faults:
            ship.faults = tuple(fault for fault in ship.faults if fault != "shield")
            _book(ref, desk, ship, ref.charts.systems["abs"].cost)
    return begin(fleet, "repair", ref.date + MONTH) if _damaged(desk, fleet) else Progress.DONE


def _book(ref: Referee, desk: Desk, ship: Ship, worth: int) -> None:
    ship.repairs_paid = max(0, ship.repairs_paid - worth)
    if not ships.damaged(ship):
        desk.tell(events.ShipChanged(ship.number, "repaired", desk.where(ship)))
        ref.stirred.add(desk.where(ship))


def month_of_repairs(ref: Referee, desk: Desk, fleet: Fleet) -> None:
    """A point of armor for each ship or, when that is whole, one critical hit."""
    prices = ref.charts.prices
    for ship in _in_hand(ref, desk, fleet):
        worth = prices.armor_repair if ships.points(ship) < ships.full_points(ship) else prices.critical_repair
        if ship.armor < ship.design.armor:
            ship.armor += 1
        elif ship.reflective < ship.design.reflective:
            ship.reflective += 1
        elif ship.faults:
            ship.faults = ship.faults[1:]
        else:
            ship.wrecked = ship.wrecked[1:]
        _book(ref, desk, ship, worth)
