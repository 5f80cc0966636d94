"""QT-12 and QT-21: the moves that are forced on damaged and unsupplied ships."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation, ships
from starhall.games.quantum.state import Fleet, FleetTask, Ship

REPAIR, RESUPPLY = FleetTask("repair"), FleetTask("resupply")


def repair_site(desk: Desk, ship: Ship) -> Square | None:
    """Where a damaged ship must go, unless that is impossible."""
    if not ships.damaged(ship) or ship.prize:
        return None
    fleet, sites = desk.fleet_of(ship), navigation.repair_sites(desk)
    if fleet.at in sites:
        return fleet.at
    sighting = desk.race.sightings.get(fleet.at)
    blocked = sighting and sighting.date == desk.date and any(map(desk.at_war, sighting.ships))
    if blocked or fleet.at not in desk.race.charts or ship in navigation.stranded(desk, fleet):
        return None
    return navigation.nearest(desk, navigation.pace(desk, fleet), fleet.at, sites)


def _divert(desk: Desk, fleet: Fleet, going: list[Ship], tasks: tuple[FleetTask, ...], reason: str) -> None:
    """Those ships take the tasks, with their tugs. The rest of the fleet goes on."""
    numbers = {ship.number for ship in going}
    numbers |= {
        it
        for tug in desk.ships_of(fleet)
        if tug.tows and {tug.number, tug.tows} & numbers
        for it in (tug.number, tug.tows)
    }
    diverted = desk.detach([ship for ship in desk.ships_of(fleet) if ship.number in numbers])
    desk.hinder(diverted, "replaced", reason)
    diverted.tasks, diverted.escorting, diverted.ecocide = tasks, None, False


def _first_task(fleet: Fleet, verb: str) -> FleetTask | None:
    """If it is of that kind, and the fleet is free to do it: an escort's own tasks wait."""
    return fleet.tasks[0] if fleet.tasks and fleet.tasks[0].verb == verb and not fleet.escorting else None


def send_for_repairs(desk: Desk) -> None:
    """A fleet's own order to repair stands only if it leads to the nearest site."""
    for fleet in list(desk.race.fleets.values()):
        aboard = desk.ships_of(fleet)
        due = [ship for ship in aboard if repair_site(desk, ship) and not ships.repair_cost(desk.charts, ship)]
        if not due:
            continue
        site, ordered = repair_site(desk, due[0]), _first_task(fleet, "repair")
        if ordered is None or ordered.to not in (None, site):
            idle_here = not fleet.tasks and not fleet.escorting and site == fleet.at
            together = ordered or idle_here or any(ships.carries(ship, "repair") for ship in aboard)
            _divert(desk, fleet, aboard if together else due, (REPAIR,), "Damaged ships must be repaired.")


def note_supply(desk: Desk, fleet: Fleet) -> list[Ship]:
    """Start or stop its ships' time out of supply, and return those that are out."""
    for ship in desk.ships_of(fleet):
        if navigation.in_supply(desk, ship, fleet.at):
            ship.unsupplied = None
        elif ship.unsupplied is None:
            ship.unsupplied = desk.date
            desk.tell(events.ShipChanged(ship.number, "out of supply", fleet.at))
    return [ship for ship in desk.ships_of(fleet) if ship.unsupplied is not None]


def check_supply(desk: Desk) -> None:
    for fleet in list(desk.race.fleets.values()):
        out = [ship for ship in note_supply(desk, fleet) if ships.can_jump(ship)]
        if out and not _first_task(fleet, "resupply") and not _repairs_bring_supply(desk, fleet):
            tasks = (RESUPPLY, REPAIR) if any(repair_site(desk, ship) for ship in out) else (RESUPPLY,)
            _divert(desk, fleet, out, tasks, "Ships out of supply must head back to it.")


def _repairs_bring_supply(desk: Desk, fleet: Fleet) -> bool:
    task = _first_task(fleet, "repair")
    sites = ((ship, repair_site(desk, ship)) for ship in desk.ships_of(fleet))
    return task is not None and any(site and navigation.in_supply(desk, ship, task.to or site) for ship, site in sites)
