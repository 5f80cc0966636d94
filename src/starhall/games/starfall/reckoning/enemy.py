"""302 B8 to B14 and SF-47: where an Enemy Fleet is bound. It rests on public facts alone."""

from typing import Literal

from starhall.games.starfall.mapboard import Hex, around, distance, hexes_of, quadrant_of
from starhall.games.starfall.reckoning.searching import search_value
from starhall.games.starfall.state import EnemyFleet, holder_of
from starhall.games.starfall.view import View

Errand = Literal["attack", "fall", "search", "migrate"]


def errand(view: View, fleet: EnemyFleet) -> tuple[Errand, list[Hex]]:
    """What it will do, and the equally near hexes where it may do it."""

    def nearest(hexes: list[Hex]) -> list[Hex]:
        least = min(distance(fleet.hex, hex) for hex in hexes)
        return sorted(hex for hex in hexes if distance(fleet.hex, hex) == least)

    if holder_of(view.features, fleet.hex):
        return "attack", [fleet.hex]
    local = {hex: feature for hex, feature in view.features.items() if quadrant_of(hex) == fleet.quadrant}
    if systems := [hex for hex, feature in local.items() if feature.holder]:
        return "attack", nearest(systems)
    if points := [hex for hex, feature in local.items() if feature.kind == "point" and hex not in fleet.used]:
        return "fall", nearest(points)
    values = {hex: search_value(view, hex, "point") for hex in hexes_of(fleet.quadrant)}
    if best := max(values.values()):
        return "search", nearest([hex for hex, value in values.items() if value == best])
    held = [hex for hex, feature in view.features.items() if feature.holder]
    return "migrate", nearest(held or [fleet.hex])


def stops(origin: Hex, target: Hex, left: int) -> tuple[Hex, ...]:
    """Where the shortest paths end after `left` hexes."""
    rest = distance(origin, target) - left
    return (target,) if rest <= 0 else tuple(hex for hex in around(origin, left) if distance(hex, target) == rest)
