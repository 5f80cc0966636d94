"""Turns a destination into this turn's path."""

from collections.abc import Callable

from starhall.games.starfall.bot.staff import Errand, Staff
from starhall.games.starfall.mapboard import Hex, distance
from starhall.games.starfall.reckoning.navigation import FALL, Course
from starhall.games.starfall.ships import PI
from starhall.games.starfall.state import kind_at
from starhall.games.starfall.view import View


def hazardous(view: View, hex: Hex) -> bool:
    """SF-12: only the hex where a move ends matters."""
    kind = kind_at(view.features, hex)
    sheltered = kind == "cloud" and not view.options.avoiding_combat
    return kind == "storm" or hex in view.encounters or (hex in view.opposed and not sheltered)


def toward(
    course: Course, to: Hex, fall: bool, fight: bool = False, appeal: Callable[[Hex], float] = lambda hex: 0
) -> tuple[str, ...]:
    """As near as is safe, and through it if `fall`. `appeal` is what a stop on the way is worth, in hexes."""
    view, paths = course.view, course.reach()
    if to in paths and fall and not course.point_bar(to):
        return (*paths[to], FALL)
    if to in paths and (fight or not hazardous(view, to)):
        return paths[to]
    return paths[min(paths, key=lambda hex: (hazardous(view, hex), distance(hex, to) - appeal(hex), len(paths[hex])))]


def path_for(staff: Staff, errand: Errand, course: Course) -> tuple[str, ...]:
    """Empty if the ships are to stay."""
    party, view = errand.party, staff.view
    if not party.ships.keys().isdisjoint(PI):
        steps = staff.pi_paths(party.hex)[errand.to][: course.start[1]]
        return toward(course, steps[-1] if steps else party.hex, fall=False, fight=errand.fight)
    if point := staff.routes.way(party.hex, errand.to).point:
        return toward(course, point, fall=True)

    def appeal(hex: Hex) -> float:
        """Warships may find a rival's system undefended, and all ships learn what a system is like."""
        return 0.5 if kind_at(view.features, hex) == "system" and hex not in view.held else 0

    return toward(course, errand.to, fall=False, fight=errand.fight, appeal=appeal)
