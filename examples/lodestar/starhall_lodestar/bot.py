"""A bot that claims a star known to be rich, and otherwise looks at another."""

from collections import Counter
from statistics import fmean
from typing import Any

from starhall_lodestar.rules import Claim, Prospect
from starhall_lodestar.state import Star, View

RICH = 3


def worth(view: View, star: Star) -> float:
    """Its ore, or the mean of the lodes that this seat has not seen."""
    if star in view.ore:
        return view.ore[star]
    return fmean((Counter(view.components.lodes) - Counter(view.ore.values())).elements())


def best_move(view: View) -> Claim | Prospect:
    free = Claim.star_choices(view).values
    best, unknown = max(free, key=lambda star: worth(view, star)), [star for star in free if star not in view.ore]
    if unknown and worth(view, best) < RICH and view.round <= view.options.rounds // 2:
        return Prospect(unknown[view.seats.index(view.seat) * len(unknown) // len(view.seats)])
    return Claim(best)


class Miner:
    def __init__(self, seed: int | None = None) -> None:
        """It needs no dice of its own."""

    def choose(self, view: Any) -> Claim | Prospect:
        return best_move(view)


BOTS = {"normal": Miner}
