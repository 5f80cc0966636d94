"""2.1: the mapboard's geometry."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from starhall.engine.hexes import Axial

Hex = str  # The printed grid-coordinate, such as "D4".
StarColour = Literal["blue", "green", "yellow", "orange", "red"]


class MapHex(Struct, frozen=True, omit_defaults=True):
    hex: Hex
    column: int
    row: int
    provenance: str
    star: str = ""
    colour: StarColour | None = None
    cloud: int = 0  # The number of its patch.
    entry: int = 0


class Star(Struct, frozen=True):
    name: str
    colour: StarColour


class Board:
    def __init__(self, hexes: Sequence[MapHex]) -> None:
        self.hexes = tuple(line.hex for line in hexes)
        self.index = {hex: number for number, hex in enumerate(self.hexes)}
        self.axial = {line.hex: Axial.from_offset(line.column - 1, line.row - 1) for line in hexes}
        self.stars = {line.hex: Star(line.star, line.colour) for line in hexes if line.colour}
        self.star_hexes = frozenset(self.stars)
        self.clouds = frozenset(line.hex for line in hexes if line.cloud)
        self.entries = {line.entry: line.hex for line in hexes if line.entry}
        at = {place: hex for hex, place in self.axial.items()}
        self.neighbours = {
            hex: self.in_order(at[near] for near in place.neighbours() if near in at)
            for hex, place in self.axial.items()
        }
        self.distances = lru_cache(maxsize=128)(self._distances)  # Room for every star.
        self.post_distances = lru_cache(maxsize=64)(self._post_distances)

    def in_order(self, hexes: Iterable[Hex]) -> tuple[Hex, ...]:
        """Each once, in map-file order. That order is public, so it betrays nothing."""
        return tuple(sorted(set(hexes), key=self.index.__getitem__))

    def distance(self, one: Hex, other: Hex) -> int:
        return self.axial[one].distance(self.axial[other])

    def _distances(self, origin: Hex) -> Mapping[Hex, int]:
        return dict(zip(self.hexes, map(self.axial[origin].distance, self.axial.values()), strict=True))

    def _post_distances(self, entry: Hex, posts: tuple[Hex, ...]) -> Mapping[Hex, int]:
        """From each hex to the nearest of these posts, or to the one just off the map at `entry` (SC-12)."""
        if not posts:
            return {hex: distance + 1 for hex, distance in self.distances(entry).items()}
        others = self.post_distances(entry, posts[:-1])
        return {**others, **{hex: away for hex, away in self.distances(posts[-1]).items() if away < others[hex]}}
