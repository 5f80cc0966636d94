"""One-click errands, by the shortest way that the seat has charted: to settle, to attack and to chart a point."""

from math import ceil
from typing import NamedTuple

from starhall.games.starfall.mapboard import Hex, distance
from starhall.games.starfall.reckoning import funds, navigation, settling
from starhall.games.starfall.reckoning.navigation import FALL
from starhall.games.starfall.reckoning.routes import Routes
from starhall.games.starfall.rules.movement import Move
from starhall.games.starfall.screen.idle import WARSHIPS, forfeited, moving, open_sites
from starhall.games.starfall.ships import DEVELOPMENT, Fleet, FleetId, Tally, only, plus
from starhall.games.starfall.state import kind_at
from starhall.games.starfall.view import View
from starhall.screen.words import counted, percent

OFFERED = 3
STRIKING_DISTANCE = 3  # Turns.


class Voyage(NamedTuple):
    goal: Hex
    turns: int  # On average, if it takes a fall.
    move: Move  # This turn's.

    @property
    def duration(self) -> str:
        return "this turn" if self.move.path[-1] == self.goal else f"about {counted(self.turns, 'turn')}"


def outlook(view: View, voyage: Voyage) -> str:
    """What awaits them. The chance of developing a system counts the ships that are already at work there."""
    if view.features[voyage.goal].holder not in (None, view.seat):
        survey = view.me.surveys.get(voyage.goal)
        return f"System Defense {survey.defense} on turn {survey.turn}" if survey else "Its defense is unknown"
    task, there = settling.needs(view, voyage.goal), settling.settlers(view, voyage.goal)
    if task.conquest is not None:
        return f"Natives to conquer first · {task.developed_output} RP a turn"
    chance = percent(settling.prospect(view, task, plus(there, voyage.move.ships)).chance)
    return f"{chance} to develop it{', with those there' if there else ''} · {task.developed_output} RP a turn"


def warnings(view: View, voyage: Voyage) -> list[str]:
    """What the one click would otherwise do unannounced."""
    origin, ships = view.me.fleets[voyage.move.fleet].hex, voyage.move.ships
    at_work = only(ships, DEVELOPMENT) and origin in (*open_sites(view), *funds.worked_clouds(view))
    dangers = {
        "Opposing pieces are there": voyage.goal in view.opposed,
        f"They leave their work at {origin}": at_work,
        "Other idle ships cannot move afterward": forfeited(view, ships),
    }
    return [danger for danger, present in dangers.items() if present]


def charters(view: View, point: Hex) -> list[FleetId]:
    """The fleets with an Explorer that could fall through an uncharted point in this turn."""

    def could(fleet: Fleet) -> bool:
        course = navigation.course(view, fleet.hex, {"explorer": 1})
        return "explorer" in navigation.movable(view, fleet) and point in course.reach() and not course.point_bar(point)

    fleets = view.me.fleets if moving(view) and point not in view.me.charts else {}
    return [name for name, fleet in fleets.items() if fleet.hex != point and could(fleet)]


def toward(view: View, goal: Hex) -> list[Voyage]:
    """For the nearest development ships that can still move."""
    fleets = view.me.fleets if moving(view) else {}
    groups = ((name, only(navigation.movable(view, fleets[name]), [ship])) for name in fleets for ship in DEVELOPMENT)
    voyages = (voyage for name, ships in groups if ships and (voyage := _voyage(view, name, ships, goal)))
    return sorted(voyages, key=lambda voyage: voyage.turns)[:OFFERED]


def from_fleet(view: View, name: FleetId, ships: Tally) -> list[Voyage]:
    """To the systems where those ships would gain most output soonest."""

    def worth(voyage: Voyage) -> float:
        task = settling.needs(view, voyage.goal)
        odds = settling.prospect(view, task, plus(settling.settlers(view, voyage.goal), ships))
        return odds.chance * task.developed_output / (voyage.turns + odds.attempts + (task.conquest or 0))

    sites = open_sites(view) if moving(view) and only(ships, DEVELOPMENT) else ()
    voyages = (voyage for goal in sites if (voyage := _voyage(view, name, ships, goal)))
    return sorted(voyages, key=worth, reverse=True)[:OFFERED]


def to_rivals(view: View, name: FleetId, ships: Tally) -> list[Voyage]:
    """For Infinity warships: to the nearest system of each rival."""
    if not moving(view) or not only(ships, WARSHIPS):
        return []
    goals = (hex for hex, feature in view.features.items() if feature.holder not in (None, view.seat))
    voyages = (voyage for goal in goals if (voyage := _voyage(view, name, ships, goal)))
    nearest: dict[str | None, Voyage] = {}
    for voyage in sorted(voyages, key=lambda voyage: (voyage.turns, voyage.move.path[-1] != voyage.goal)):
        nearest.setdefault(view.features[voyage.goal].holder, voyage)
    return [voyage for voyage in nearest.values() if voyage.turns <= STRIKING_DISTANCE]


def _voyage(view: View, name: FleetId, ships: Tally, goal: Hex) -> Voyage | None:
    origin = view.me.fleets[name].hex
    course = navigation.course(view, origin, ships)
    if origin == goal or course.entry_bar(goal):
        return None
    usable = {point: chart.focus for point, chart in view.me.charts.items() if not course.point_bar(point)}
    way, reach = Routes(usable).way(origin, goal), course.reach()
    bound = way.point or goal
    safe = (hex for hex in reach if hex == bound or not (hex in view.opposed or kind_at(view.features, hex) == "storm"))
    stop = min(safe, key=lambda hex: distance(hex, bound), default=origin)
    path = (*reach[stop], FALL) if stop == way.point else reach[stop]
    return Voyage(goal, ceil(way.length / navigation.pace(view, ships)), Move(name, ships, path)) if path else None
