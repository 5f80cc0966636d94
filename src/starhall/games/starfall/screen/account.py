"""The map in words: what threatens, what is in a hex, and where the picked ships can go."""

from collections.abc import Iterator
from math import atan2, tau
from typing import NamedTuple

from starhall.games.starfall.mapboard import Hex, distance, nearest
from starhall.games.starfall.naming import Names
from starhall.games.starfall.reckoning import searching
from starhall.games.starfall.screen import chart, pieces
from starhall.games.starfall.screen.selection import Selection
from starhall.games.starfall.state import kind_at
from starhall.screen.words import counted, listed, percent

WINDS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Entry(NamedTuple):
    hex: Hex
    text: str


def bearing(origin: Hex, to: Hex) -> str:
    (x, y), (to_x, to_y) = chart.ATLAS.at(origin), chart.ATLAS.at(to)
    wind = WINDS[round(atan2(to_y - y, to_x - x) / tau * len(WINDS)) % len(WINDS)]
    away = distance(origin, to)
    return f"{away} {'hex' if away == 1 else 'hexes'} {wind}"


def alarms(say: Names) -> Iterator[Entry]:
    """Revolts, then ships in a storm, then opposing pieces within a move of the seat's systems, the nearest first."""
    view = say.view
    if not view.empire or view.result:
        return
    yield from (Entry(hex, "your system is in revolt.") for hex in view.held if view.features[hex].revolt)
    for hex in view.footprint.stacks:
        if kind_at(view.features, hex) == "storm" and view.me.has_ships(hex):
            yield Entry(hex, "your ships are in an Ion Storm.")
    others = [it for it in pieces.counters(view) if it.side != view.seat and view.held]
    for counter in sorted(others, key=lambda it: distance(it.hex, nearest(it.hex, view.held))):
        system, who = nearest(counter.hex, view.held), f"{say.side(counter.side)}, {counter.contents(say)}"
        if distance(counter.hex, system) <= view.components.ships["military"].move:
            where = "at your system" if system == counter.hex else f"{bearing(system, counter.hex)} of your {system}"
            yield Entry(counter.hex, f"{who}, {where}.")


def feature(say: Names, hex: Hex) -> str:
    return f"{'. '.join([say.title(hex), *chart.facts(say, hex)])}."


def destinations(say: Names, selection: Selection) -> list[Entry]:
    """Hexes that hold something come first, and then the likeliest to search."""
    view, origin, sought = say.view, selection.origin, selection.sought
    if origin is None:
        return []
    sides: dict[Hex, list[str]] = {}
    for counter in pieces.counters(view):
        sides.setdefault(counter.hex, []).append(say.side(counter.side))

    def chance(hex: Hex) -> float:
        return searching.search_chance(view, hex, sought) if sought else 0

    def told(hex: Hex) -> Iterator[str]:
        yield f"{bearing(origin, hex)}."
        if hex in view.features:
            yield feature(say, hex)
        elif sought:
            yield f"{percent(chance(hex))} chance of a find." if chance(hex) else "No search."
        if hex in sides:
            yield f"Pieces: {listed(sides[hex])}."

    hexes = sorted(selection.reach.keys() - {origin})
    hexes.sort(key=lambda hex: (hex not in view.features and hex not in view.opposed, -chance(hex)))
    return [Entry(hex, " ".join(told(hex))) for hex in hexes]


def standing(say: Names, seat: str) -> str:
    """What all can see of a player or, with the fog lifted, his whole strength."""
    view, footprint = say.view, say.view.footprints[seat]
    if footprint.out:
        return "out of the game."
    score = f" Score {chart.score_of(view, seat)}." if seat in chart.open_empires(view) else ""
    if seat == view.enemy_player:
        return f"leads the Enemy Fleets, with {len(view.enemy_fleets)} on the map.{score}"
    systems, markers = len(view.sky.holdings.get(seat, ())), sum(len(it.markers) for it in footprint.stacks.values())
    ordered = len(chart.open_empires(view)[seat].orders if score else footprint.orders_due)
    counts = (counted(systems, "system"), counted(markers, "Fleet Marker"), f"{counted(ordered, 'ship')} on order")
    return f"{listed(counts)}.{score}"
