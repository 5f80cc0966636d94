"""Where the stars' names go when the whole map is shown on a small screen, and they must be large to be read."""

from collections.abc import Iterator
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Board
from starhall.screen.atlas import Atlas

SIZE = 36  # Of the type, in board units.
CLEARANCE = 15  # Around a star.
_WIDTHS = dict.fromkeys("Iijlftr", 0.42) | dict.fromkeys("mwMW", 0.98)  # In ems, on the wide side of common fonts.


class Label(NamedTuple):
    """By its centre."""

    name: str
    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Label") -> bool:
        return (
            abs(self.x - other.x) < (self.width + other.width) / 2
            and abs(self.y - other.y) < (self.height + other.height) / 2
        )


def from_afar(board: Board) -> list[Label]:
    """The name with the fewest places left chooses first. One that has none is left to the closer view."""
    atlas = Atlas(board.axial)
    left, _, width, _ = atlas.box
    stars = [Label(star.name, *atlas.at(hex), 2 * CLEARANCE, 2 * CLEARANCE) for hex, star in board.stars.items()]

    def fits(label: Label) -> bool:
        return abs(label.x - left - width / 2) < (width - label.width) / 2 and not any(map(label.overlaps, stars))

    waiting, placed = [list(filter(fits, _places(star))) for star in stars], []
    while waiting := sorted(filter(None, waiting), key=len):
        placed.append(label := waiting[0][0])
        waiting = [[place for place in places if not place.overlaps(label)] for places in waiting[1:]]
    return placed


def _places(star: Label) -> Iterator[Label]:
    """Below, above or beside it. Its counters lie to its upper right, so that side comes last."""
    width = SIZE * sum(_WIDTHS.get(letter, 0.75 if letter.isupper() else 0.64) for letter in star.name)
    height = 1.1 * SIZE
    across, down = width / 2 + CLEARANCE + 1, height / 2 + CLEARANCE + 1
    shifts = (0, -width / 4, width / 4, CLEARANCE - width / 2, width / 2 - CLEARANCE)
    for dx, dy in (*((x, down) for x in shifts), (-across, 0), *((x, -down) for x in shifts), (across, 0)):
        yield Label(star.name, round(star.x + dx), round(star.y + dy), width, height)
