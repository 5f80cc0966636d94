"""The wrapping grid. A system is named by its square, such as "12/7"; 1/1 is at the bottom left."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct

Square = str

COORDINATES = re.compile(r"([0-9]{1,4})/([0-9]{1,4})")


@cache
def xy(square: Square) -> tuple[int, int]:
    x, _, y = square.partition("/")
    return int(x), int(y)


class Galaxy(Struct, frozen=True):
    width: int
    height: int

    def square(self, x: int, y: int) -> Square:
        return f"{(x - 1) % self.width + 1}/{(y - 1) % self.height + 1}"

    def read(self, text: str) -> Square | None:
        """The square written as 12/7 or 012/007, if it is on the map."""
        if match := COORDINATES.fullmatch(text):
            x, y = map(int, match.groups())
            if 1 <= x <= self.width and 1 <= y <= self.height:
                return f"{x}/{y}"
        return None

    @property
    def squares(self) -> tuple[Square, ...]:
        return _squares(self)

    def offset(self, origin: Square, to: Square) -> tuple[int, int]:
        """The shortest way east and north."""
        (x, y), (far_x, far_y) = xy(origin), xy(to)
        half_x, half_y = self.width // 2, self.height // 2
        return (far_x - x + half_x) % self.width - half_x, (far_y - y + half_y) % self.height - half_y

    def distance(self, one: Square, other: Square) -> int:
        (x, y), (far_x, far_y) = xy(one), xy(other)
        return _gaps(self.width)[x - far_x] + _gaps(self.height)[y - far_y]

    def distances(self, origins: Iterable[Square]) -> dict[Square, int]:
        """From every square to the nearest of these, if there are any."""
        found = dict.fromkeys(origins, 0)
        ring, distance = list(found), 0
        while ring := sorted({near for square in ring for near in self.within(square, 1)}.difference(found)):
            distance += 1
            found |= dict.fromkeys(ring, distance)
        return found

    def within(self, square: Square, reach: int) -> tuple[Square, ...]:
        """The other squares that near, by lowest x and then y."""
        return _within(self, square, reach)

    def heading(self, origin: Square, to: Square) -> str:
        """4.3: the general direction, as one of eight points of the compass."""
        east, north = self.offset(origin, to)
        upright = ("north" if north > 0 else "south") if 2 * abs(north) >= abs(east) else ""
        return upright + (("east" if east > 0 else "west") if 2 * abs(east) >= abs(north) else "")


@cache
def _gaps(side: int) -> tuple[int, ...]:
    """The shorter way round, by the difference of two coordinates. A negative one counts from the end."""
    return tuple(min(gap, side - gap) for gap in range(side))


@lru_cache(maxsize=8)
def _squares(galaxy: Galaxy) -> tuple[Square, ...]:
    return tuple(f"{x}/{y}" for x in range(1, galaxy.width + 1) for y in range(1, galaxy.height + 1))


@lru_cache(maxsize=20_000)
def _within(galaxy: Galaxy, square: Square, reach: int) -> tuple[Square, ...]:
    x, y = xy(square)
    steps = ((dx, dy) for dx in range(-reach, reach + 1) for dy in range(abs(dx) - reach, reach - abs(dx) + 1))
    return tuple(sorted({galaxy.square(x + dx, y + dy) for dx, dy in steps} - {square}, key=xy))
