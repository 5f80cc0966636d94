"""One-click errands, by the shortest way that the seat has charted: to settle, to attack and to chart a point."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

from starhall.games.starfall.mapboard import Hex, distance
from starhall.games.starfall.reckoning import funds, navigation, settling
from starhall.games.starfall.reckoning.navigation import FALL, Course
from starhall.games.starfall.reckoning.routes import Routes, Way
from starhall.games.starfall.rules.movement import Move
from starhall.games.starfall.screen import foresight, guesses
from starhall.games.starfall.screen.idle import WARSHIPS, forfeited, moving, open_sites
from starhall.games.starfall.screen.ui import Ui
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
    def arrives(self) -> bool:
        return self.move.path[-1] == self.goal

    @property
    def duration(self) -> str:
        return "this turn" if self.arrives else f"about {counted(self.turns, 'turn')}"


def plot(view: View, name: FleetId, ships: Tally, goal: Hex) -> Voyage | None:
    """None: they are there, or can get no nearer."""
    course = navigation.course(view, view.me.fleets[name].hex, ships)
    if course.entry_bar(goal) or not (path := leg(course, goal)):
        return None
    return Voyage(goal, ceil(_way(course, goal).length / navigation.pace(view, ships)), Move(name, ships, path))


def leg(course: Course, goal: Hex) -> tuple[str, ...]:
    """As far as that course goes toward the goal, with no stop on the way in a storm or among opposing pieces."""
    view, point, reach = course.view, _way(course, goal).point, course.reach()
    safe = (hex for hex in reach if hex == (point or goal) or not _hazardous(view, hex))
    stop = min(safe, key=lambda hex: distance(hex, point or goal), default=course.start[0])
    return (*reach[stop], FALL) if stop == point else reach[stop]


def _way(course: Course, goal: Hex) -> Way:
    usable = {point: chart.focus for point, chart in course.view.me.charts.items() if not course.point_bar(point)}
    return Routes(usable).way(course.start[0], goal)


def _hazardous(view: View, hex: Hex) -> bool:
    return hex in view.opposed or kind_at(view.features, hex) == "storm"


def outlook(view: View, ui: Ui, voyage: Voyage) -> list[str]:
    """What awaits them. The odds count the ships that are already there."""
    goal, ships, lines = voyage.goal, voyage.move.ships, []
    if fight := foresight.at(view, ui, goal, ships):
        unknown = fight.defense and fight.defense.guess and fight.defense.seen is None
        lines.append(f"Its defense is unknown. {fight.summary}" if unknown else fight.summary)
    if only(ships, DEVELOPMENT) and goal in open_sites(view):
        task, there = settling.needs(view, goal), settling.settlers(view, goal)
        chance = percent(foresight.of_settling(view, goal, plus(there, ships)).chance)
        after, helped = " once conquered" * (task.conquest is not None), ", with those there" * bool(there)
        lines.append(f"{chance} to develop it{after}{helped} · {task.developed_output}\xa0RP a turn")
    return lines


def warnings(view: View, ui: Ui, voyage: Voyage) -> list[str]:
    """What the one click would otherwise do unannounced."""
    origin, ships = view.me.fleets[voyage.move.fleet].hex, voyage.move.ships
    at_work = only(ships, DEVELOPMENT) and origin in (*open_sites(view), *funds.worked_clouds(view))
    dangers = {
        "Opposing pieces are there": voyage.goal in view.opposed,
        f"They leave their work at {origin}": at_work,
        "Other idle ships cannot move afterward": forfeited(view, ui.bound, ships),
    }
    return [danger for danger, present in dangers.items() if present]


def charters(view: View, point: Hex) -> list[FleetId]:
    """The fleets with an Explorer that could fall through an uncharted point in this turn."""

    def could(fleet: Fleet) -> bool:
        course = navigation.course(view, fleet.hex, {"explorer": 1})
        return "explorer" in navigation.movable(view, fleet) and point in course.reach() and not course.point_bar(point)

    fleets = view.me.fleets if moving(view) and point not in view.me.charts else {}
    return [name for name, fleet in fleets.items() if fleet.hex != point and could(fleet)]


def toward(view: View, ui: Ui, goal: Hex) -> list[Voyage]:
    """For the nearest ships that can still move, of the kinds that have work at that system."""
    kinds: list[Iterable[str]] = [[ship] for ship in DEVELOPMENT if goal in open_sites(view)]
    if goal in view.opposed or guesses.defense(view, ui, goal):
        kinds.insert(0, WARSHIPS)
    fleets = view.me.fleets if moving(view) else {}
    groups = ((name, only(navigation.movable(view, fleets[name]), types)) for types in kinds for name in fleets)
    voyages = (voyage for name, ships in groups if ships and (voyage := plot(view, name, ships, goal)))
    return sorted(voyages, key=lambda voyage: voyage.turns)[:OFFERED]


def to_settle(view: View, name: FleetId, ships: Tally) -> list[Voyage]:
    """To the systems where those ships would gain most output soonest."""

    def worth(voyage: Voyage) -> float:
        task = settling.needs(view, voyage.goal)
        odds = settling.prospect(view, task, plus(settling.settlers(view, voyage.goal), ships))
        return odds.chance * task.developed_output / (voyage.turns + odds.attempts + (task.conquest or 0))

    sites = open_sites(view) if moving(view) and only(ships, DEVELOPMENT) else ()
    return sorted(_plotted(view, name, ships, sites), key=worth, reverse=True)[:OFFERED]


def to_attack(view: View, name: FleetId, ships: Tally) -> list[Voyage]:
    """For Infinity warships: to the nearest system of each rival, and to the nearest hostile natives."""
    if not moving(view) or not only(ships, WARSHIPS):
        return []
    rivals = [hex for hex, feature in view.features.items() if feature.holder not in (None, view.seat)]
    natives = [hex for hex, it in view.me.surveys.items() if it.needs_conquest and not view.features[hex].holder]
    nearest: dict[str | None, Voyage] = {}
    for voyage in sorted(_plotted(view, name, ships, rivals + natives), key=lambda it: (it.turns, not it.arrives)):
        nearest.setdefault(view.features[voyage.goal].holder, voyage)
    return [voyage for voyage in nearest.values() if voyage.turns <= STRIKING_DISTANCE]


def _plotted(view: View, name: FleetId, ships: Tally, goals: Iterable[Hex]) -> Iterator[Voyage]:
    return (voyage for goal in goals if (voyage := plot(view, name, ships, goal)))
