"""Where the counters of ships, craft and slots lie on a sector's disc."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.screen.holds import Fleet, Hold
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Craft

ROW = 41  # The height of a row of counters.
PIPS = 4  # The most slots that a counter shows.


class Counter(NamedTuple):
    """One thing on a sector's disc: a hold, or all the loose craft of one type."""

    seat: Seat | None
    hold: Hold | None
    craft: Sequence[Craft] = ()
    x: float = 0

    @property
    def width(self) -> float:
        return max(28, 11.5 * len(self.hold.slots[:PIPS]) + 4) if self.hold else 21


def rows(s: Situation, at: Location, present: Sequence[Fleet]) -> list[list[Counter]]:
    """Attackers have rows of their own, above the rest."""
    sides: tuple[list[Counter], list[Counter]] = ([], [])
    for it in present:
        counters = sides[it.seat is None or s.friendly(it.seat, at)]
        counters += [Counter(it.seat, hold) for hold in it.ships]
        counters += [
            Counter(it.seat, None, craft) for type in WEIGHT if (craft := [c for c in it.loose if c.type == type])
        ]
        if ground := [slot for hold in it.ground for slot in hold.slots]:  # As one, with what matters in battle first.
            ground.sort(key=lambda slot: (slot.type == "production", not slot.type))
            counters.append(Counter(it.seat, Hold(at, None, ground, 0)))
    across = 3 if sum(map(len, sides)) <= 6 else 4
    found = []
    for counters in sides:
        count = ceil(len(counters) / across)
        for index in range(count):
            row = counters[len(counters) * index // count : len(counters) * (index + 1) // count]
            edges = [0, *accumulate(counter.width for counter in row)]
            found.append(
                [it._replace(x=left + (it.width - edges[-1]) / 2) for it, left in zip(row, edges, strict=False)]
            )
    return found


def scale(rows: Sequence[Sequence[Counter]]) -> float:
    widest = max(sum(counter.width for counter in row) for row in rows)
    return round(min(1.35, 104 / widest, 82 / (ROW * len(rows))), 2)
