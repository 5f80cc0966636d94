"""1.1.2 and 3.2: pace, routes and supply, over the systems that a race has surveyed."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.reckoning import budget, ships
from starhall.games.quantum.regions import Region, regions_of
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
    others = desk.fleets_at(fleet.at) if fleet.convoy else ()
    return [fleet, *(other for other in others if other.escorting == fleet.name)]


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


def _charted(desk: Desk, gravitic: bool) -> Region:
    key = ("charted", gravitic)
    if key not in desk.memo:
        charted = (square for square, chart in desk.race.charts.items() if gravitic or not chart.black_hole)
        desk.memo[key] = regions_of(desk.galaxy).of(charted)
    charted_region: Region = desk.memo[key]
    return charted_region


def waypoints(desk: Desk, gravitic: bool) -> Region:
    """The systems that an automatic route may pass through."""
    key = ("waypoints", gravitic)
    if key not in desk.memo:
        closed = regions_of(desk.galaxy).of(square for square in desk.race.foreign if _closed(desk, square))
        desk.memo[key] = _charted(desk, gravitic) & ~closed
    region: Region = desk.memo[key]
    return region


def route(desk: Desk, going: Pace, origin: Square, to: Square) -> tuple[Square, ...] | None:
    """The squares jumped to on the automatic route, which may begin and end anywhere."""
    if desk.galaxy.distance(origin, to) <= going.reach:
        return () if origin == to else (to,)
    regions = regions_of(desk.galaxy)
    # Each ring is one jump farther from the destination than the last.
    rings, near = [regions.of((to,))], regions.near(origin, going.reach)
    unvisited = waypoints(desk, going.gravitic) & ~rings[0]
    while not rings[-1] & near:
        if not (ring := regions.spread(rings[-1], going.reach) & unvisited):
            return None
        rings.append(ring)
        unvisited ^= ring
    steps: list[Square] = []
    for ring in reversed(rings):
        origin = regions.first(ring & regions.near(origin, going.reach))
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
    regions, linked = regions_of(desk.galaxy), reachable(desk, going, origin)
    return next((place for place in ranked[1:] if regions.holds(linked, place)), None)


def reachable(desk: Desk, going: Pace, origin: Square) -> Region:
    """Every square that an automatic route leads to."""
    regions = regions_of(desk.galaxy)
    found = frontier = regions.of((origin,))
    while frontier:
        reached = regions.spread(frontier, going.reach) & ~found
        found |= reached
        frontier = reached & waypoints(desk, going.gravitic)
    return found


def own_sources(desk: Desk) -> list[Square]:
    """QT-11."""
    key = ("supply", "sources")
    if key not in desk.memo:
        calm = ((at, it) for at, it in desk.race.populations.items() if not it.contested and not it.blockaded)
        desk.memo[key] = [at for at, it in calm if not it.taken_from or budget.garrisoned(desk, at)]
    return list(desk.memo[key])


def sources(desk: Desk) -> list[Square]:
    return own_sources(desk) + [depot for contact in desk.race.contacts.values() for depot in contact.depots]


def supplied(desk: Desk, going: Pace, own_only: bool = False) -> Region:
    """Every square in supply at this pace. It may itself be unsurveyed."""
    key = ("supply", "region", going.jumps, going.reach, going.gravitic, own_only)
    if key not in desk.memo:
        desk.memo[key] = sum(_supply_rings(desk, going, own_only))
    region: Region = desk.memo[key]
    return region


def supply_zone(desk: Desk, going: Pace, own_only: bool = False) -> Mapping[Square, int]:
    """The same squares, each with its jumps from a source."""
    key = ("supply", going.jumps, going.reach, going.gravitic, own_only)
    if key not in desk.memo:
        desk.memo[key] = dict.fromkeys(own_sources(desk) if own_only else sources(desk), 0)
        for jumps, ring in enumerate(_supply_rings(desk, going, own_only)):
            desk.memo[key] |= dict.fromkeys(sorted(regions_of(desk.galaxy).listed(ring)), jumps)
    zone: dict[Square, int] = desk.memo[key]
    return zone


def _supply_rings(desk: Desk, going: Pace, own_only: bool) -> Iterator[Region]:
    """The sources, and then what each further jump reaches."""
    regions = regions_of(desk.galaxy)
    found = frontier = regions.of(own_sources(desk) if own_only else sources(desk))
    yield found
    for _ in range(going.jumps):
        links = (ends for at, ends in desk.race.links.items() if going.gravitic and regions.holds(frontier, at))
        reached = (regions.spread(frontier, going.reach) | regions.of(chain(*links))) & ~found
        yield reached
        found |= reached
        frontier = reached & _charted(desk, going.gravitic)


def supply_pace(desk: Desk, ship: Ship) -> Pace:
    """A unit that cannot move is reached at its race's best speed."""
    rung = ships.rung(desk.charts, ship)
    drive = desk.charts.drive(rung if rung >= 0 else ships.best_rung(desk.charts, desk.race.tech))
    return Pace(drive.days, drive.jumps, drive.reach, ships.gravitic(ship))


def supply_bar(desk: Desk, fleet: Fleet, origin: Square, hop: Square) -> bool:
    """1.1.2: whether that jump would take a ship of its party out of supply."""
    paces = {supply_pace(desk, ship) for member in party(desk, fleet) for ship in desk.ships_of(member)}
    holds, zones = regions_of(desk.galaxy).holds, (supplied(desk, going) for going in paces)
    return any(holds(zone, origin) and not holds(zone, hop) for zone in zones)


def in_supply(desk: Desk, ship: Ship, at: Square, own_only: bool = False) -> bool:
    return regions_of(desk.galaxy).holds(supplied(desk, supply_pace(desk, ship), own_only), at)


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
