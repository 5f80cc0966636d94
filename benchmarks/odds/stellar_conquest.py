"""Stellar Conquest's odds, from the commonest fight to the largest that can be guessed at."""

from collections.abc import Callable, Iterator
from functools import partial

from starhall.games.stellar_conquest import RULES
from starhall.games.stellar_conquest.odds.forecast import Side, forecast
from starhall.games.stellar_conquest.state import BASES, Tally

FIGHTS: dict[str, tuple[Tally, ...]] = {
    "4 corvettes against 3": ({"corvette": 4}, {"corvette": 3}),
    "the largest worked out exactly, 27 corvettes a side": ({"corvette": 27}, {"corvette": 27}),
    "a late-game fleet against ships and then a fortress": (
        {"scout": 4, "transport": 20, "corvette": 30, "fighter": 8, "death_star": 8},
        {"scout": 2, "transport": 15, "corvette": 20, "fighter": 4, "death_star": 4},
        {"missile_base": 30, "advanced_base": 10},
    ),
    "every counter in the box, on both sides": (
        {ship: piece.limit for ship, piece in RULES.components.counters.items() if ship != "command_post"},
    )
    * 2,
}


def _side(forces: Tally) -> Side:
    return Side(tuple(forces), tuple(forces.values()), (1,) * len(forces))


def cases() -> Iterator[tuple[str, Callable[[], object]]]:
    for label, (ships, *foes) in FIGHTS.items():
        defenders = [(_side(foe), foe.keys() <= set(BASES)) for foe in foes]
        yield f"Stellar Conquest, {label}", partial(forecast, RULES.components, _side(ships), defenders)
