"""209, 210 and Table 502: where a search is allowed, and its chance. All of it is public."""

from starhall.engine import Refusal
from starhall.games.starfall.mapboard import Hex, around, neighbours, quadrant_of
from starhall.games.starfall.state import Sought
from starhall.games.starfall.view import View

SOUGHT: tuple[Sought, ...] = ("system", "point")
CERTAIN = 6

NO_EXPLORATION = Refusal("SF-63", "This scenario allows no searching.")
OCCUPIED = Refusal("SF-22", "Something has already been found in that hex.")
ADJACENT = {
    "system": Refusal("209 A4", "No system can lie next to another, even a destroyed one."),
    "point": Refusal("209 A5", "No Starfall Point can lie next to another."),
}
CROWDED = {
    "system": Refusal("502", "Too many systems lie too near that hex."),
    "point": Refusal("502", "Too many Starfall Points lie too near that hex."),
}


def search_value(view: View, hex: Hex, sought: Sought) -> int:
    """The highest die that succeeds: 0 where the search is barred, and CERTAIN where no die is needed (SF-21)."""
    if _forbidden(view, hex, sought):
        return 0
    table, sky = view.components.search, view.sky
    if quadrant_of(hex) not in sky.quadrants:
        return CERTAIN
    near = around(hex, len(table.cells))
    distances = [near[other] for other in sky.counted[sought] if other in near]
    if not distances:
        return table.none_in_range
    row = table.cells[max(distances) - 1]
    return row[len(distances) - 1] if len(distances) <= len(row) else 0


def search_chance(view: View, hex: Hex, sought: Sought) -> float:
    """Of any find. A search for a system may turn up a cloud, a storm or an Enemy Fleet instead."""
    return search_value(view, hex, sought) / 6


def search_bar(view: View, hex: Hex, sought: Sought) -> Refusal | None:
    """Why that hex cannot be searched for that thing."""
    return None if search_value(view, hex, sought) else _forbidden(view, hex, sought) or CROWDED[sought]


def probe_bar(view: View, hex: Hex) -> Refusal | None:
    """Why an Automatic System Search that falls on that hex finds nothing."""
    if hex in view.opposed or hex in view.footprint.stacks:
        return Refusal("209 C7", "A probe finds nothing in a hex with ships or a Fleet Marker.")
    return search_bar(view, hex, "system")


def best_search(view: View, origin: Hex, sought: Sought, reach: int) -> Hex | None:
    """The nearest of the likeliest hexes within reach, among those with no opposing piece."""
    near = around(origin, reach)
    values = {hex: search_value(view, hex, sought) for hex in near if hex == origin or hex not in view.opposed}
    best = max(values, key=lambda hex: (values[hex], -near[hex]))
    return best if values[best] else None


def _forbidden(view: View, hex: Hex, sought: Sought) -> Refusal | None:
    if not view.scenario.searching:
        return NO_EXPLORATION
    if hex in view.features:
        return OCCUPIED
    return None if view.sky.counted[sought].isdisjoint(neighbours(hex)) else ADJACENT[sought]
