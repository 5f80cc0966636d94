"""The code in each of the 1,296 hexes, as a few strokes that every quadrant shares. As text, zooming would stutter."""

from collections.abc import Iterable

from starhall.games.starfall.mapboard import Hex, hexes_of
from starhall.games.starfall.screen.chart import ATLAS

# Each digit in a cell 4 wide and 6 high, from its top left corner.
DIGITS = {
    "1": "m1 1.2l1.5-1.2v6",
    "2": "m.2 1.2c.5-1.8 3.6-1.5 3.4 .6c0 1.4-2.4 2.6-3.4 4.2h3.6",
    "3": "m.3 .8c1-1.4 3.3-.9 3.2 .7q0 1.3-1.8 1.4q2.1 0 2 1.6c0 1.8-2.7 2-3.6 .6",
    "4": "m3 6v-6l-3 4.3h4",
    "5": "m3.5 0h-2.8l-.3 2.7c1.5-1 3.4-.2 3.3 1.5c0 2-2.6 2.3-3.5 1",
    "6": "m3.3 .4c-2-1.2-3.2 .8-3.1 3.4c.1 3 3.5 2.8 3.5 .4c0-2.4-3-2.4-3.5-.4",
}
PITCH = 5.4
FIRST = hexes_of("11")  # The others are this quadrant, shifted.


def _column(digits: Iterable[tuple[Hex, str]], place: int) -> str:
    cells = ((ATLAS.at(hex), digit) for hex, digit in digits)
    return "".join(f"M{x + (place - 2) * PITCH + 0.7:.1f} {y + 18:.1f}{DIGITS[digit]}" for (x, y), digit in cells)


def same_digit(digit: str) -> str:
    """That digit in the first place of every hex of a quadrant."""
    return _column(((hex, digit) for hex in FIRST), 0)


def areas_and_zones() -> str:
    return "".join(_column(((hex, hex[place]) for hex in FIRST), place) for place in (2, 3))
