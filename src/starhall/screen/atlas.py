"""A hex map by its game's own names for the hexes."""

from collections.abc import Iterable, Mapping, Sequence
from math import dist
from random import Random

from starhall.engine.hexes import Axial
from starhall.screen import hexmap
from starhall.screen.hexmap import Point
from starhall.screen.page import Motion


class Atlas:
    def __init__(self, places: Mapping[str, Axial]) -> None:
        self.places = places

    def at(self, hex: str) -> Point:
        return hexmap.centre(self.places[hex])

    def trace(self, hexes: Iterable[str]) -> str:
        return hexmap.line(map(self.at, hexes))

    def region(self, hexes: Iterable[str]) -> str:
        return hexmap.outline({self.places[hex] for hex in hexes})

    @property
    def grid(self) -> str:
        return hexmap.grid(dict.fromkeys(self.places.values()))

    @property
    def box(self) -> tuple[float, float, float, float]:
        return hexmap.box(self.places.values())

    def under(self, point: Point) -> str | None:
        """The hex in which a point of the board lies."""
        nearest = min(self.places, key=lambda hex: dist(self.places[hex].centre(hexmap.RADIUS), point))
        return nearest if dist(self.at(nearest), point) <= hexmap.RADIUS else None

    def glide(self, element: str, path: Sequence[str]) -> Motion:
        """For an element that is drawn at the path's end."""
        end_x, end_y = self.at(path[-1])
        return Motion(element, [(x - end_x, y - end_y) for x, y in map(self.at, path)])

    def dust(self, sky: Random) -> list[str]:
        """Faint, middling and bright background stars, reaching well past the edges."""
        left, top, width, height = self.box
        return [
            "".join(
                f"M{sky.uniform(left - 500, left + width + 500):.0f} {sky.uniform(top - 400, top + height + 400):.0f}h0"
                for _ in range(count)
            )
            for count in (900, 260, 50)
        ]
