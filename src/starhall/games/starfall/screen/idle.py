"""Which ships still have something useful to do in this turn's movement."""

from collections.abc import Container, Iterable

from starhall.games.starfall.mapboard import Hex, distance, quadrant_of
from starhall.games.starfall.reckoning import funds, navigation, searching, settling
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.movement import Movement
from starhall.games.starfall.rules.standing import colonizing_order, search_order
from starhall.games.starfall.ships import DEVELOPMENT, FleetId, Tally, is_marker, only
from starhall.games.starfall.state import Sought
from starhall.games.starfall.view import View

WARSHIPS = ("military", "carrier")  # Those that can leave their quadrant.
WORTH_A_REMINDER = 7  # The greatest difference at which four Development ships have about an even chance.


def moving(view: View) -> bool:
    return isinstance(view.question, Movement) and view.seat not in view.resigned


def open_sites(view: View) -> list[Hex]:
    """The surveyed systems that this seat could colonize or develop, whatever the cost."""
    return [
        hex for hex in view.me.surveys if view.features[hex].holder in (None, view.seat) and hex not in view.developed
    ]


def idle_fleets(view: View, bound: Container[FleetId]) -> dict[FleetId, Tally]:
    """Each fleet with the ships to pick in it, in the order in which they must move. Those `bound` are on a voyage."""
    if not moving(view):
        return {}
    sites = open_sites(view)
    at_work = {*sites, *funds.worked_clouds(view)}
    inviting = [hex for hex in sites if _inviting(view, hex)]
    idle = {}
    for name, fleet in view.me.fleets.items():
        movable = navigation.movable(view, fleet)
        settlers = {} if fleet.hex in at_work else only(movable, DEVELOPMENT)
        near = any(quadrant_of(hex) == quadrant_of(fleet.hex) and hex in view.pi_range for hex in inviting)
        if name in bound and movable:
            idle[name] = movable
        elif ships := only(settlers, ("pi_development",) if near else ()) or only(
            settlers, ("development",) if inviting else ()
        ):
            idle[name] = ships
        elif fleet.hex not in view.features and only(movable, WARSHIPS):
            idle[name] = only(movable, (*WARSHIPS, "development"))  # In empty space they are on their way somewhere.
        elif can_explore(view, name):
            idle[name] = {"explorer": 1}
    return dict(sorted(idle.items(), key=lambda entry: navigation.step_of(entry[1])))


def in_moving_order(ships: Tally) -> list[tuple[str, int]]:
    return sorted(ships.items(), key=lambda entry: navigation.step_of(entry[:1]))


def forfeited(view: View, bound: Container[FleetId], ships: Tally) -> dict[FleetId, Tally]:
    """202: the idle ships that could no longer move, once these had."""
    waiting = idle_fleets(view, bound) if ships else {}
    return {name: idle for name, idle in waiting.items() if navigation.step_of(idle) < navigation.step_of(ships)}


def _inviting(view: View, hex: Hex) -> bool:
    task = settling.needs(view, hex)
    return (
        task.conquest is None
        and task.difference <= WORTH_A_REMINDER
        and colonizing_order(view.standing, hex) is not False
    )


def can_explore(view: View, name: FleetId) -> bool:
    fleet = view.me.fleets[name]
    if not fleet.searchers or Search.barred(view) or search_order(view.standing, name):
        return False
    return "explorer" in fleet.unmoved or any(searching.search_value(view, fleet.hex, it) for it in searching.SOUGHT)


def kept_searching(view: View, name: FleetId) -> Sought | None:
    """A marker keeps its order when its last Explorer leaves, but it then searches for nothing."""
    return search_order(view.standing, name) if "explorer" in view.me.fleets[name].ships else None


def self_searching(view: View) -> list[FleetId]:
    """The markers whose idle Explorers could be left to search."""
    return [name for name in view.me.fleets if is_marker(name) and can_explore(view, name)] if moving(view) else []


def nearest_warships(view: View, hex: Hex) -> FleetId | None:
    """The fleet that would come to a fight there. None if there is none, or if the seat has ships there already."""
    fleets = view.me.fleets
    armed = [name for name in fleets if only(fleets[name].ships, WARSHIPS) and not view.me.has_ships(hex)]
    return min(armed, key=lambda name: distance(fleets[name].hex, hex), default=None)


def by_promise(view: View, systems: Iterable[Hex]) -> list[Hex]:
    """Neutral ones first, and among those the easiest to settle."""

    def trouble(hex: Hex) -> tuple[bool, bool, int, int]:
        task = settling.needs(view, hex)
        return bool(view.features[hex].holder), task.conquest is not None, task.difference, -task.developed_output

    return sorted(systems, key=trouble)
