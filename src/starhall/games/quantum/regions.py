"""Sets of squares as the bits of a number, so that a search takes a step across the whole map at once."""

from collections.abc import Iterable
from functools import lru_cache

from starhall.games.quantum.galaxy import Galaxy, Square

Region = int


class Regions:
    """Bits run by x and then y, so the lowest is the square that wins a tie."""

    def __init__(self, galaxy: Galaxy) -> None:
        self.squares, self.height, self.size = galaxy.squares, galaxy.height, galaxy.width * galaxy.height
        self.places = {square: place for place, square in enumerate(self.squares)}
        self.whole: Region = (1 << self.size) - 1
        self.south: Region = sum(1 << place for place in range(0, self.size, self.height))
        self.north: Region = self.south << (self.height - 1)

    def of(self, squares: Iterable[Square]) -> Region:
        region = 0
        for place in map(self.places.__getitem__, squares):
            region |= 1 << place
        return region

    def holds(self, region: Region, square: Square) -> bool:
        return bool(region >> self.places[square] & 1)

    def first(self, region: Region) -> Square:
        return self.squares[(region & -region).bit_length() - 1]

    def listed(self, region: Region) -> list[Square]:
        squares = []
        while region:
            squares.append(self.first(region))
            region &= region - 1
        return squares

    def spread(self, region: Region, reach: int) -> Region:
        """With every square that near to it."""
        column, across = self.height, self.size - self.height
        for _ in range(reach):
            top, bottom = region & self.north, region & self.south
            upright = (region ^ top) << 1 | top >> (column - 1) | (region ^ bottom) >> 1 | bottom << (column - 1)
            sideways = region << column | region >> across | region >> column | region << across
            region |= upright | sideways & self.whole
        return region

    def near(self, square: Square, reach: int) -> Region:
        return _near(self, square, reach)


@lru_cache(maxsize=8)
def regions_of(galaxy: Galaxy) -> Regions:
    return Regions(galaxy)


@lru_cache(maxsize=10_000)
def _near(regions: Regions, square: Square, reach: int) -> Region:
    return regions.spread(regions.of((square,)), reach)
