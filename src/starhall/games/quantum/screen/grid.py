"""The wrapping galaxy as SVG. It is unrolled about a centre, with a margin in which the far side shows again."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise

from starhall.games.quantum.galaxy import Galaxy, Square, xy
from starhall.screen.hexmap import Point

CELL = 64
MARGIN = 2  # Squares.
_SIDES = (((0, 1), (-1, -1, 2, 0)), ((0, -1), (-1, 1, 2, 0)), ((1, 0), (1, -1, 0, 2)), ((-1, 0), (-1, -1, 0, 2)))


class Grid:
    def __init__(self, galaxy: Galaxy, centre: Square | None) -> None:
        self.galaxy = galaxy
        self.west, self.south = -(galaxy.width // 2), -(galaxy.height // 2)
        self.centre = centre or galaxy.square(1 - self.west, 1 - self.south)
        self._places: dict[Square, list[Point]] = {}

    @property
    def columns(self) -> list[int]:
        """From left to right."""
        return [(xy(self.centre)[0] + self.west + it - 1) % self.galaxy.width + 1 for it in range(self.galaxy.width)]

    @property
    def rows(self) -> list[int]:
        """From top to bottom."""
        height = self.galaxy.height
        return [(xy(self.centre)[1] + self.south + it - 1) % height + 1 for it in reversed(range(height))]

    def frame(self, margin: float = 0) -> tuple[float, float, float, float]:
        """Left, top, width and height."""
        width, height = self.galaxy.width, self.galaxy.height
        left, top = self.west - 0.5 - margin, 0.5 - self.south - height - margin
        return left * CELL, top * CELL, (width + 2 * margin) * CELL, (height + 2 * margin) * CELL

    def at(self, square: Square) -> Point:
        east, north = self.galaxy.offset(self.centre, square)
        return east * CELL, -north * CELL

    def places(self, square: Square) -> list[Point]:
        """Its own place first, and then its echoes in the margin."""
        if square not in self._places:
            (x, y), (left, top, width, height) = self.at(square), self.frame(MARGIN)
            across, down = self.galaxy.width * CELL, self.galaxy.height * CELL
            xs = [it for it in (x, x - across, x + across) if left < it < left + width]
            ys = [it for it in (y, y - down, y + down) if top < it < top + height]
            self._places[square] = [(east, south) for east in xs for south in ys]
        return self._places[square]

    def under(self, x: float, y: float) -> Square | None:
        left, top, width, height = self.frame(MARGIN)
        if not (left < x < left + width and top < y < top + height):
            return None
        centre_x, centre_y = xy(self.centre)
        return self.galaxy.square(centre_x + round(x / CELL), centre_y - round(y / CELL))

    def trace(self, squares: Sequence[Square]) -> str:
        """A jump over an edge is drawn from both of its ends."""
        drawn = []
        for origin, to in pairwise(squares):
            east, north = (CELL * it for it in self.galaxy.offset(origin, to))
            legs = dict.fromkeys([*self.places(origin), *((x - east, y + north) for x, y in self.places(to))])
            drawn += [f"M{x:g} {y:g}l{east} {-north}" for x, y in legs]
        return "".join(drawn)

    def area(self, squares: Collection[Square]) -> str:
        """A run of squares in a row is one rectangle."""
        half, cells = CELL // 2, sorted({(y, x) for it in squares for x, y in self.places(it)})
        runs = groupby(enumerate(cells), key=lambda it: (it[1][0], it[1][1] - CELL * it[0]))
        spans = ((run[0][1], CELL * len(run)) for run in (list(group) for _, group in runs))
        return "".join(f"M{x - half} {y - half}h{width}v{CELL}h-{width}z" for (y, x), width in spans)

    def border(self, squares: Collection[Square], enclaves: Collection[Square] = ()) -> str:
        """No line is drawn against an enclave."""
        region = {*squares, *enclaves}
        outer = (it for it in squares if not region.issuperset(self.galaxy.within(it, 1)))
        return "".join(side for square in outer for side in self._sides(square, region))

    def _sides(self, square: Square, region: Collection[Square]) -> Iterator[str]:
        (column, row), half = xy(square), CELL // 2
        for (east, north), (left, top, across, down) in _SIDES:
            if self.galaxy.square(column + east, row + north) not in region:
                for x, y in self.places(square):
                    yield f"M{x + left * half} {y + top * half}l{across * half} {down * half}"
