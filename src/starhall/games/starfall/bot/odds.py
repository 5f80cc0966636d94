"""How a fight should go, if every roll on Table 511 gives its average."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from starhall.games.starfall.components import Components, ResultsTable
from starhall.games.starfall.ships import Tally, unloaded

WARSHIPS = ("military", "carrier")
LONGEST_SIEGE = 8
SPENT = 0.5  # Less than this much of a ship or a factor counts as none.


class Force(NamedTuple):
    ships: float = 0
    cf: float = 0

    def times(self, factor: float) -> "Force":
        return Force(self.ships * factor, self.cf * factor)

    def plus(self, other: "Force") -> "Force":
        return Force(self.ships + other.ships, self.cf + other.cf)

    def after(self, hits: float) -> "Force":
        return self.times(1 - hits / self.ships) if self.ships - hits >= SPENT else Force()


class Siege(NamedTuple):
    turns: int
    losses: float


def force_of(components: Components, ships: Tally) -> Force:
    ships = unloaded(ships)
    return Force(sum(ships.values()), components.combat_factor(ships))


def hits(components: Components, cf: float) -> float:
    return _mean(components.combat, ceil(cf))


@lru_cache(maxsize=4096)
def _mean(table: ResultsTable, strength: int) -> float:
    return sum(result * chance for result, chance in table.chances(strength).items())


def survivors(components: Components, own: Force, foe: Force) -> Force:
    """SF-29: what is left of `own` after a fight to the finish."""
    while own.ships and foe.ships and (own.cf or foe.cf):
        own, foe = own.after(hits(components, foe.cf)), foe.after(hits(components, own.cf))
    return own


def siege(components: Components, own: Force, garrison: Force, defense: float, repairs: float = 0) -> Siege | None:
    """Against the ships, and then a defense that gains `repairs` between attacks. None: it fails."""
    left = survivors(components, own, garrison)
    for turn in range(1, LONGEST_SIEGE + 1):
        if not left.cf:
            break
        defense, left = defense - hits(components, left.cf), left.after(hits(components, defense))
        if defense <= 0:
            return Siege(turn, own.ships - left.ships)
        defense += repairs
    return None
