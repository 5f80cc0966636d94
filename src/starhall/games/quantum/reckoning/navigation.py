"""1.1.2 and 3.2: pace, routes and supply, over the systems that a race has surveyed."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.reckoning import budget, ships
from starhall.games.quantum.state import YEAR, Fleet, Ship

TO_ORBIT = 15
SURVEY_DAYS = 180


class Pace(NamedTuple):
    days: int  # To near-C.
    jumps: int  # A year.
    reach: int
    gravitic: bool  # Whether all of it can enter a black hole.


def pace_at(desk: Desk, rung: int, gravitic: bool = False, towing: bool = False) -> Pace:
    drive = desk.charts.drive(rung)
    return Pace(drive.days * (1 + towing), drive.jumps // (1 + towing), drive.reach, gravitic)


def in_tow(desk: Desk, fleet: Fleet) -> list[Ship]:
    """The units that its ships have in tow: those of the fleet, and mothballed ones lying here."""
    pairs = ((tug, desk.race.ships[tug.tows]) for tug in desk.ships_of(fleet) if tug.tows)
    here = (
        (tug, it) for tug, it in pairs if it.fleet == fleet.name or (it.status == "mothballed" and it.berth == fleet.at)
    )
    return [towed for tug, towed in here if ships.can_jump(tug)]


def stranded(desk: Desk, fleet: Fleet) -> list[Ship]:
    """Its units that can neither jump nor be towed."""
    towed = {ship.number for ship in in_tow(desk, fleet)}
    return [ship for ship in desk.ships_of(fleet) if not ships.can_jump(ship) and ship.number not in towed]


def pace(desk: Desk, fleet: Fleet) -> Pace | None:
    """That of its slowest ship that can jump, if any can. QT-13: a colony ship is never safe in a black hole."""
    if fleet.convoy:
        engine = desk.charts.drive(fleet.rung).gravitic
        safe = fleet.troops is not None and engine is not None and desk.race.tech.get("gravitic", 0) >= engine
        return pace_at(desk, fleet.rung, safe)
    towed = in_tow(desk, fleet)
    driving = [ship for ship in desk.ships_of(fleet) if ships.can_jump(ship) and ship not in towed]
    if not driving:
        return None
    rung = min(ships.rung(desk.charts, ship) for ship in driving)
    return pace_at(desk, rung, all(map(ships.gravitic, driving + towed)), bool(towed))


def party(desk: Desk, fleet: Fleet) -> list[Fleet]:
    """A fleet and, if it is a convoy, its escorts."""
    others = desk.race.fleets.values() if fleet.convoy else ()
    return [fleet, *(other for other in others if other.escorting == fleet.name and other.at == fleet.at)]


def party_pace(desk: Desk, fleet: Fleet) -> Pace | None:
    paces = [it for member in party(desk, fleet) if (it := pace(desk, member))]
    if len(paces) < 2:
        return paces[0] if paces else None
    days, jumps, reach, gravitic = zip(*paces, strict=True)
    return Pace(max(days), min(jumps), min(reach), all(gravitic))


def last_jump(desk: Desk, fleet: Fleet) -> tuple[int, int]:
    """The latest date on which any of its party jumped, and the most jumps that any has made this year."""
    members = party(desk, fleet)
    units: list[Ship | Fleet] = [*members, *(ship for member in members for ship in desk.ships_of(member))]
    return max(unit.jumped for unit in units), max(unit.jumps for unit in units)


def jump_date(going: Pace, date: int, jumped: int) -> int:
    """QT-37: for a fleet that sets out on this date."""
    return max(date + going.days, jumped + 2 * going.days)


def year_of(date: int) -> int:
    return (date - 1) // YEAR + 1


def known_hole(desk: Desk, square: Square) -> bool:
    chart = desk.race.charts.get(square)
    return chart.black_hole if chart else square in desk.race.holes


def _passable(desk: Desk, square: Square, gravitic: bool) -> bool:
    chart = desk.race.charts.get(square)
    return chart is not None and (gravitic or not chart.black_hole)


def _closed(desk: Desk, square: Square) -> bool:
    """Whether a foreign population that gives no passage is known to be there."""
    foreign = desk.race.foreign.get(square)
    contact = desk.race.contacts.get(foreign.race) if foreign else None
    return foreign is not None and not (contact and "passage" in contact.grants)


def _waypoints(desk: Desk, gravitic: bool) -> set[Square]:
    """The systems that an automatic route may pass through."""
    key, race = ("waypoints", gravitic), desk.race
    if key not in desk.memo:
        charted = {square for square, chart in race.charts.items() if gravitic or not chart.black_hole}
        desk.memo[key] = charted.difference(square for square in race.foreign if _closed(desk, square))
    waypoints: set[Square] = desk.memo[key]
    return waypoints


def route(desk: Desk, going: Pace, origin: Square, to: Square) -> tuple[Square, ...] | None:
    """The squares jumped to on the automatic route, which may begin and end anywhere."""
    galaxy = desk.galaxy
    if galaxy.distance(origin, to) <= going.reach:
        return () if origin == to else (to,)
    # The search spreads from the destination, and is taken up again where it stopped for a farther origin.
    jumps, frontier = desk.memo.setdefault(("route", to, going.reach, going.gravitic), ({to: 0}, [to]))
    near, waypoints = galaxy.within(origin, going.reach), _waypoints(desk, going.gravitic)
    while frontier and jumps.keys().isdisjoint(near):
        spread = waypoints & set[Square]().union(*map(galaxy.neighbours(going.reach), frontier))
        count = jumps[frontier[0]] + 1
        frontier[:] = spread.difference(jumps)
        jumps.update(dict.fromkeys(frontier, count))
    steps: list[Square] = []
    while origin != to:
        onward = [square for square in galaxy.within(origin, going.reach) if square in jumps]
        if not onward:
            return None
        origin = min(onward, key=jumps.__getitem__)
        steps.append(origin)
    return tuple(steps)


def jumps_from(desk: Desk, going: Pace, origin: Square, most: int) -> dict[Square, int]:
    """The length of the automatic route to every square that it reaches in so many jumps."""
    jumps, frontier = {origin: 0}, [origin]
    for count in range(1, most + 1):
        near = (other for square in frontier for other in desk.galaxy.within(square, going.reach))
        reached = dict.fromkeys((other for other in near if other not in jumps), count)
        jumps |= reached
        frontier = [it for it in reached if _passable(desk, it, going.gravitic) and not _closed(desk, it)]
    return jumps


def nearest(desk: Desk, going: Pace | None, origin: Square, places: Collection[Square]) -> Square | None:
    """The closest of these places that there is a route to."""
    if origin in places or going is None:
        return origin if origin in places else None
    ranked = sorted(places, key=lambda place: (desk.galaxy.distance(origin, place), xy(place)))
    if ranked and route(desk, going, origin, ranked[0]):
        return ranked[0]
    # A search that fails covers all that it can reach, so one from the origin answers for every other place.
    return next((place for place in ranked[1:] if place in reachable(desk, going, origin)), None)


def reachable(desk: Desk, going: Pace, origin: Square) -> set[Square]:
    """Every square that an automatic route leads to."""
    key = ("route", "from", origin, going.reach, going.gravitic)
    if key not in desk.memo:
        found, frontier = {origin}, {origin}
        while frontier:
            spread = set[Square]().union(*map(desk.galaxy.neighbours(going.reach), frontier)) - found
            found |= spread
            frontier = spread & _waypoints(desk, going.gravitic)
        desk.memo[key] = found
    squares: set[Square] = desk.memo[key]
    return squares


def own_sources(desk: Desk) -> list[Square]:
    """QT-11."""
    held = desk.race.populations.items()
    return [square for square, it in held if not it.contested and not it.blockaded and budget.garrisoned(desk, square)]


def sources(desk: Desk) -> list[Square]:
    return own_sources(desk) + [depot for contact in desk.race.contacts.values() for depot in contact.depots]


def supply_zone(desk: Desk, going: Pace, own_only: bool = False) -> Mapping[Square, int]:
    """Every square in supply at this pace, with its jumps from a source. It may itself be unsurveyed."""
    key = ("supply", going.jumps, going.reach, going.gravitic, own_only)
    if key not in desk.memo:
        desk.memo[key] = _spread(desk, going, own_sources(desk) if own_only else sources(desk))
    zone: dict[Square, int] = desk.memo[key]
    return zone


def _spread(desk: Desk, going: Pace, origins: Iterable[Square]) -> dict[Square, int]:
    zone = dict.fromkeys(origins, 0)
    frontier = list(zone)
    for jumps in range(1, going.jumps + 1):
        links = [desk.race.links.get(square, ()) for square in frontier] if going.gravitic else []
        near = set[Square]().union(*map(desk.galaxy.neighbours(going.reach), frontier), *links)
        reached = sorted(near.difference(zone))
        zone |= dict.fromkeys(reached, jumps)
        frontier = [square for square in reached if _passable(desk, square, going.gravitic)]
    return zone


def supply_pace(desk: Desk, ship: Ship) -> Pace:
    """A unit that cannot move is reached at its race's best speed."""
    rung = ships.rung(desk.charts, ship)
    drive = desk.charts.drive(rung if rung >= 0 else ships.best_rung(desk.charts, desk.race.tech))
    return Pace(drive.days, drive.jumps, drive.reach, ships.gravitic(ship))


def supply_bar(desk: Desk, fleet: Fleet, origin: Square, hop: Square) -> bool:
    """1.1.2: whether that jump would take a ship of its party out of supply."""
    paces = {supply_pace(desk, ship) for member in party(desk, fleet) for ship in desk.ships_of(member)}
    return any(origin in zone and hop not in zone for zone in (supply_zone(desk, going) for going in paces))


def in_supply(desk: Desk, ship: Ship, at: Square, own_only: bool = False) -> bool:
    return at in supply_zone(desk, supply_pace(desk, ship), own_only)


def unsurveyed(desk: Desk, going: Pace, fleet: Fleet) -> list[Square]:
    """What `explore auto` chooses among: the nearest systems in supply that no other fleet is in or bound for."""
    race = desk.race
    others = [other for other in race.fleets.values() if other is not fleet and not other.convoy]
    claimed = {task.to for other in others for task in other.tasks} | {other.at for other in others}
    rings: dict[int, list[Square]] = {}
    slowest = min((supply_pace(desk, ship) for ship in desk.ships_of(fleet)), key=lambda it: it.jumps)
    for square in set(supply_zone(desk, slowest)).difference(race.charts, claimed, race.foreign):
        if going.gravitic or square not in race.holes:
            rings.setdefault(desk.galaxy.distance(fleet.at, square), []).append(square)
    for distance in sorted(rings):
        if found := [it for it in rings[distance] if route(desk, going, fleet.at, it) is not None]:
            return sorted(found, key=xy)
    return []


def repair_sites(desk: Desk) -> list[Square]:
    """1.5.3: the race's populations that no enemy holds down, and wherever it has a Repair Module."""
    modules = (desk.where(ship) for ship in desk.race.ships.values() if ships.carries(ship, "repair"))
    return [*own_sources(desk), *modules]


def travel_days(going: Pace, jumps: int) -> int:
    """From rest on day 0 to the last of these jumps."""
    date = count = 0
    for jump in range(jumps):
        later = date + going.days * (2 if jump else 1)
        if jump and year_of(later) == year_of(date) and count >= going.jumps:
            later = year_of(later) * YEAR + 1
        date, count = later, count + 1 if year_of(later) == year_of(date) else 1
    return date
