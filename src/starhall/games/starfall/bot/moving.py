"""Steps 6 to 8: the order in which the jobs move their ships.

Ships that have moved are planned for too, so that no second party is sent after the same thing.
"""

from collections.abc import Callable, Iterator, Sequence

from starhall.engine import Action
from starhall.games.starfall.bot import helm, settling, war
from starhall.games.starfall.bot.exploring import TIME_FOR_A_SYSTEM, Exploration
from starhall.games.starfall.bot.odds import WARSHIPS
from starhall.games.starfall.bot.staff import Errand, Staff
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.reckoning.funds import counters_left
from starhall.games.starfall.reckoning.navigation import Course, course, movable
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.fleets import NEW
from starhall.games.starfall.rules.movement import Emerged, EndMovement, GoOn, Halt, Move
from starhall.games.starfall.rules.stacking import Load, Regroup, Scrap, WithdrawDummy
from starhall.games.starfall.ships import FleetId, Tally, is_marker, only, plus
from starhall.games.starfall.state import PI_MOVES

Job = Callable[[Staff], Iterator[Errand]]
Jobs = Sequence[tuple[Sequence[str], Job]]  # With the types of ship that each one moves.

JOBS: Jobs = (
    (["pi_development"], settling.pi_errands),
    (["pi_military"], war.pi_errands),
    (WARSHIPS, war.errands),
    (["development"], settling.infinity_errands),
)
SPARE_COUNTERS = 8


def orders(staff: Staff, jobs: Jobs = JOBS) -> Iterator[Action]:
    yield from tidy(staff)
    yield from _pay_off(staff)
    yield from dispatch(staff, jobs)
    yield from explore(staff, Exploration(staff))
    yield EndMovement(probes=staff.turns_left >= TIME_FOR_A_SYSTEM)


def dispatch(staff: Staff, jobs: Jobs) -> Iterator[Move]:
    view = staff.view
    for types, job in jobs:
        if any(only(movable(view, fleet), types) for fleet in staff.me.fleets.values() if only(fleet.ships, types)):
            yield from _moves(staff, job)


def tidy(staff: Staff) -> Iterator[Action]:
    """Frees markers, and puts the ships that have yet to move in a hex under one, so that they fall together."""
    view, firsts = staff.view, dict[Hex, FleetId]()
    for name, fleet in sorted(staff.me.fleets.items(), key=lambda item: not is_marker(item[0])):
        if not fleet.ships:
            yield WithdrawDummy(name)
        elif not fleet.moved and staff.me.done.step == PI_MOVES:
            if fleet.hex in firsts:
                yield Regroup(name, fleet.ships, firsts[fleet.hex])
            elif is_marker(name):
                firsts[fleet.hex] = name
            elif view.free_markers:
                yield Regroup(name, fleet.ships, NEW)
            if berths := min(fleet.ships.get("military", 0), fleet.ships.get("pi_military", 0)):
                yield Load(name, berths)


def _pay_off(staff: Staff) -> Iterator[Scrap]:
    """204 B7: Pi ships with no work left in their quadrant become System Defense, once their counters are wanted."""
    view, ship = staff.view, "pi_development"
    if staff.me.banned or staff.me.done.step > PI_MOVES or counters_left(view)[ship] >= SPARE_COUNTERS:
        return
    busy = {quadrant_of(site.hex) for site in settling.open_sites(staff) if site.hex in view.pi_range}
    for party in staff.parties([ship]):
        if party.hex in view.held and quadrant_of(party.hex) not in busy and not party.moved and party.size > 1:
            yield Scrap(party.fleet, {ship: party.size - 1})


def _moves(staff: Staff, job: Job) -> Iterator[Move]:
    view, going = staff.view, dict[tuple[FleetId, tuple[str, ...]], Tally]()
    for errand in job(staff):
        party = errand.party
        ready = not party.moved and party.ships.keys() <= movable(view, staff.me.fleets[party.fleet]).keys()
        if ready and (path := helm.path_for(staff, errand, course(view, party.hex, party.ships))):
            going[party.fleet, path] = plus(going.get((party.fleet, path), {}), party.ships)
    for (fleet, path), ships in going.items():
        yield Move(fleet, ships, path)


def explore(staff: Staff, exploration: Exploration) -> Iterator[Action]:
    """Each Explorer searches before the next moves, since a find changes the odds."""
    view, one = staff.view, {"explorer": 1}
    may_search = not Search.barred(view)
    for name, fleet in staff.me.fleets.items():
        if may_search and fleet.moved.get("explorer", 0) > fleet.searched and (sought := exploration.sought(fleet.hex)):
            yield Search(name, sought)
    for name, fleet in staff.me.fleets.items():
        if "explorer" in fleet.ships and "explorer" in movable(view, fleet):
            if path := explorer_path(staff, exploration, course(view, fleet.hex, one)):
                yield Move(name, one, path)
            elif may_search and (sought := exploration.sought(fleet.hex)):
                yield Search(name, sought)


def explorer_path(staff: Staff, exploration: Exploration, course: Course) -> tuple[str, ...]:
    origin, left = course.start
    goal = exploration.goal(origin, left)
    if goal is None:
        return helm.toward(course, origin, fall=False)
    point = staff.routes.way(origin, goal.hex).point
    return helm.toward(course, point or goal.hex, bool(point) or goal.fall, appeal=exploration.appeal)


def go_on(staff: Staff, jobs: Jobs = JOBS) -> Action:
    """SF-17: the rest of a move, now that the exit is known."""
    emerged = staff.view.asked(Emerged)
    rest = emerged.course(staff.view)
    if set(emerged.ships) == {"explorer"}:
        path = explorer_path(staff, Exploration(staff), rest)
    else:
        errands = (errand for types, job in jobs if only(emerged.ships, types) for errand in job(staff))
        own = [errand for errand in errands if errand.party.fleet == emerged.fleet and errand.party.moved]
        path = helm.path_for(staff, max(own, key=lambda errand: errand.party.size), rest) if own else ()
    return GoOn(path) if path else Halt()
