"""What the map shows: what the race knows or, for a game master and at the end, the truth."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import arrivals, budget, navigation, ships
from starhall.games.quantum.reckoning.arrivals import Stop
from starhall.games.quantum.state import TREATIES, YEAR, Chart, Fleet, FleetTask, Label, Race
from starhall.games.quantum.view import View

SHAPES = {"hostile": "coral", "friendly": "sky", "wary": "rose", "silver": "silver"}
RECENT = YEAR  # Older sightings are left to the system's panel.
MOST_DATES, MOST_LISTED = 60, 4
MARKS: Mapping[type[events.Dated], str] = {
    events.Surveyed: "survey", events.ShipLost: "loss", events.ConvoyLost: "loss",
    events.GroundBattle: "battle", events.BattleReport: "battle",
}  # fmt: skip


class Banner(NamedTuple):
    """How a race is drawn. Foreign races go by their relation, since who plays them is secret."""

    name: str
    style: str

    @property
    def shape(self) -> str:
        return SHAPES.get(self.style, self.style)


def banner_of(race: Race, label: Label) -> Banner:
    relation = race.contacts[label].relation if label in race.contacts else "none"
    return Banner(label, "hostile" if relation == "war" else "friendly" if relation in TREATIES else "wary")


def own_banner(view: View, race: Race) -> Banner:
    return Banner(race.name, race.id if race.id in view.seats else "silver")


def desks(view: View) -> list[Desk]:
    """The races that this viewer sees from within."""
    if view.world:
        return [Desk(race, view.components, view.options, view.year) for race in view.world.races.values()]
    return [view.desk] if view.race else []


def charts(view: View) -> Mapping[Square, Chart]:
    if view.world:
        return view.world.systems
    race = view.desk.race if view.race else None
    return dict.fromkeys(race.holes, Chart("black hole")) | race.charts if race else {}


def holes(view: View) -> list[Square]:
    return [at for at, it in charts(view).items() if it.planets == "black hole"]


class Settlement(NamedTuple):
    banner: Banner
    name: str
    type: str
    waiting: bool = False  # It does not produce.
    beset: bool = False


def settlements(view: View) -> dict[Square, Settlement]:
    found = {}
    if view.race and not view.world:
        race = view.desk.race
        found = {at: Settlement(banner_of(race, it.race), it.race, it.type) for at, it in race.foreign.items()}
    for desk in desks(view):
        for at, it in desk.race.populations.items():
            beset = it.blockaded or it.contested or it.resistance
            capital = it.type == "homeworld" and it.name == "Homeworld"  # Every race's is called so at first.
            name = (it.taken_from or (desk.race.name if view.world else it.name)) if capital else it.name
            found[at] = Settlement(own_banner(view, desk.race), name, it.type, not budget.producing(desk, at), beset)
    return found


def realms(settled: Mapping[Square, Settlement]) -> dict[str, list[Square]]:
    """The settled systems, by their banner's style."""
    found: dict[str, list[Square]] = {}
    for at, settlement in settled.items():
        found.setdefault(settlement.banner.style, []).append(at)
    return found


class System(NamedTuple):
    at: Square
    chart: Chart | None
    settlement: Settlement | None
    mark: str | None


def systems(view: View, settled: Mapping[Square, Settlement], happenings: Sequence[events.Dated]) -> list[System]:
    """Those that have anything to show."""
    known, marked = charts(view), {} if view.world else marks(happenings)
    shown = {*(at for at, it in known.items() if it.planets != "barren"), *settled, *marked}
    return [System(at, known.get(at), settled.get(at), marked.get(at)) for at in sorted(shown)]


def art(chart: Chart | None, settlement: Settlement | None) -> str:
    """The sprite for a system. A Colony that has been seen shows that its planet is habitable."""
    if settlement and settlement.type != "dome" and not (chart and chart.habitable):
        return "habitable"
    return chart.planets.replace(" ", "-") if chart else "barren"


def piece_of(desk: Desk, fleet: Fleet) -> str:
    if fleet.convoy:
        return "colonists" if fleet.colonists else "transport"
    hulls = list(desk.charts.hulls)
    designs = sorted((it.design for it in desk.ships_of(fleet)), key=lambda it: (not it.base, hulls.index(it.hull)))
    return "FF" if not designs else "base" if designs[-1].base else designs[-1].hull


class Counter(NamedTuple):
    banner: Banner
    piece: str  # Empty if only their number is known.
    ships: int
    fleets: tuple[str, ...] = ()
    stale: bool = False


def counters(view: View) -> dict[Square, list[Counter]]:
    found: dict[Square, list[Counter]] = {}
    for desk in desks(view):
        stacks: dict[Square, list[Fleet]] = {}
        for fleet in desk.race.fleets.values():
            if fleet.size:
                stacks.setdefault(fleet.at, []).append(fleet)
        for at, stack in stacks.items():
            leader, size = (
                max(stack, key=lambda it: (piece_of(desk, it) != "base", it.size)),
                sum(it.size for it in stack),
            )
            names = () if view.world else tuple(fleet.name for fleet in stack)
            found.setdefault(at, []).append(Counter(own_banner(view, desk.race), piece_of(desk, leader), size, names))
    if view.race and not view.world:
        race, now = view.desk.race, view.desk.date
        for at, sighting in race.sightings.items():
            stale = at not in found and at not in race.populations
            for label, count in sighting.ships.items() if not stale or now - sighting.date <= RECENT else ():
                found.setdefault(at, []).append(Counter(banner_of(race, label), "", count, stale=stale))
    return found


def supply_zone(desk: Desk, fleet: Fleet | None) -> Mapping[Square, int]:
    """For that fleet's slowest ship or, with none, for the race's best drive."""
    paces = [navigation.supply_pace(desk, ship) for ship in desk.ships_of(fleet)] if fleet else []
    best = navigation.pace_at(desk, ships.best_rung(desk.charts, desk.race.tech))
    return navigation.supply_zone(desk, min(paces, key=lambda it: it.jumps * it.reach, default=best))


def destinations(desk: Desk, fleet: Fleet, queueing: bool) -> dict[Square, Stop]:
    """When the fleet would reach each system that it can within about three years."""
    going, before = navigation.party_pace(desk, fleet), fleet.tasks if queueing else ()
    stops = arrivals.itinerary(desk, replace(fleet, tasks=before))
    if going is None or fleet.escorting:
        return {}
    origin, zone = stops[-1].at if stops else fleet.at, supply_zone(desk, fleet)
    jumps = navigation.jumps_from(desk, going, origin, 3 * going.jumps)
    open_to = (it for it in jumps if it != origin and (going.gravitic or not navigation.known_hole(desk, it)))
    dates: dict[int, Stop | None] = {}
    found = {}
    for square in open_to:
        if square in zone or not fleet.ships or origin not in zone:
            if not dates.get(jumps[square]):
                trial = arrivals.itinerary(desk, replace(fleet, tasks=(*before, FleetTask("move", square))))
                dates[jumps[square]] = (
                    trial[-1] if trial and (trial[-1].what, trial[-1].at) == ("jump", square) else None
                )
            if stop := dates[jumps[square]]:
                found[square] = stop
    return found


def shortlist(desk: Desk, fleet: Fleet, stops: Mapping[Square, Stop]) -> dict[str, dict[Square, Stop]]:
    """The nearest destinations of each kind."""
    race = desk.race
    claimed = {task.to for it in race.fleets.values() if it is not fleet for task in it.tasks}
    taken = {*race.populations, *race.foreign, *claimed}
    kinds = {
        "Unsurveyed": stops.keys() - race.charts.keys() - taken if fleet.ships else (),
        "Free worlds": {at for at, it in race.charts.items() if fleet.colonists and it.planets != "barren"} - taken,
        "Foreign worlds and ships": {*race.foreign, *race.sightings} - race.populations.keys(),
        "Your worlds": race.populations,
    }

    def nearness(at: Square) -> tuple[int, int, int, Square]:
        return stops[at].year, stops[at].day, desk.galaxy.distance(fleet.at, at), at

    nearest = {title: sorted(stops.keys() & set(places), key=nearness) for title, places in kinds.items()}
    return {title: {at: stops[at] for at in places[:MOST_LISTED]} for title, places in nearest.items() if places}


def dated(view: View, stops: Mapping[Square, Stop]) -> Mapping[Square, Stop]:
    """Where a date on every destination would bury the map, only worlds keep theirs."""
    worlds = {at for at, it in charts(view).items() if it.planets != "barren"}
    worlds |= {at for at, it in view.desk.race.foreign.items() if it.type != "dome"}
    return {at: stop for at, stop in stops.items() if len(stops) <= MOST_DATES or at in worlds}


def marks(happenings: Sequence[events.Dated]) -> dict[Square, str]:
    """The gravest thing that happened in each system."""
    gravity = list(dict.fromkeys(MARKS.values()))
    marked = ((getattr(it, "at", None), MARKS[type(it)]) for it in happenings if type(it) in MARKS)
    return {at: mark for at, mark in sorted(marked, key=lambda it: gravity.index(it[1])) if at}


def wakes(happenings: Sequence[events.Dated]) -> Iterator[tuple[Square, Square]]:
    yield from dict.fromkeys((it.origin, it.to) for it in happenings if isinstance(it, events.Jumped))
