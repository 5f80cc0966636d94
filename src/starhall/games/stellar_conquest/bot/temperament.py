"""All that tells one bot from another, and one seed from the next."""

from math import inf
from random import Random
from typing import NamedTuple

from msgspec import Struct

from starhall.games.stellar_conquest.state import LAST_TURN

NEVER = 2 * LAST_TURN


class Goal(NamedTuple):
    """A technology, and the productions between which it is worth paying for."""

    technology: str
    first: int
    last: int


class Temperament(Struct, frozen=True, kw_only=True):
    salt: int  # Seeds its slight liking for one star over another.
    bonus: tuple[tuple[str, int], ...]  # Ships bought before play, once Speed 3 is paid for.
    goals: tuple[Goal, ...]  # In order of priority.
    scouts: int  # How many it keeps while there are stars to explore.
    colonies: float  # The most that it wants by the end, on planets that score. It founds them at an even pace.
    migration: int  # The longest voyage, in turns, on which it sends colonists.
    reach: int  # The same for warships.
    thrift: float  # The return that it wants from a factory, as a multiple of the price.
    caution: float  # Scales its bases.
    militancy: float  # The share of its output that goes on warships in mid-game.
    navy: float  # The most that it spends on the warships that it has at one time, in IP.
    margin: float  # The odds that it wants before it sends warships to attack.
    first_strike: int  # The turn before which it leaves rivals' colonies alone.
    grab_from: int  # The turn from which its ships spread out to hold planets (2.5.2c).


def normal(seed: int | None) -> Temperament:
    random = Random(seed)
    return Temperament(
        salt=random.getrandbits(32),
        bonus=random.choice(((("scout", 4),), (("corvette", 1),))),
        goals=(
            Goal("speed_3", 0, 40),
            Goal("industrial_technology", 0, 20),
            Goal("speed_4", random.choice((4, 8)), 40),
            Goal("controlled_environment", 8, 20),
            Goal("missile_base", random.choice((16, 20)), 40),
            Goal("improved_industry", 12, 20),
            Goal("speed_5", random.choice((20, 24)), 40),
            Goal("fighter_ship", 24, 36),
            Goal("death_star", random.choice((24, 28)), 36),
            Goal("unlimited_range", 36, 40),
            Goal("speed_6", 32, 40),
            Goal("advanced_missile_base", 32, 36),
        ),
        scouts=random.randint(6, 8),
        colonies=inf,
        migration=4,
        reach=5,
        thrift=random.uniform(1.2, 1.7),
        caution=random.uniform(0.7, 1.2),
        militancy=random.uniform(0.3, 0.45),
        navy=inf,
        margin=random.uniform(1.0, 1.3),
        first_strike=1,
        grab_from=37,
    )


def easy(seed: int | None) -> Temperament:
    """A homebody: it builds up the stars near it, keeps a small navy, and seldom attacks."""
    random = Random(seed)
    return Temperament(
        salt=random.getrandbits(32),
        bonus=random.choice(((("scout", 2),), (("corvette", 1),))),
        goals=(
            Goal("speed_3", 0, 40),
            Goal("industrial_technology", 0, 28),
            Goal("missile_base", 16, 40),
            Goal("controlled_environment", 16, 28),
            Goal("speed_4", 24, 40),
            Goal("fighter_ship", 28, 40),
        ),
        scouts=3,
        colonies=random.randint(5, 7),
        migration=3,
        reach=3,
        thrift=random.uniform(0.5, 0.7),
        caution=random.uniform(0.4, 0.6),
        militancy=random.uniform(0.05, 0.1),
        navy=random.uniform(70, 110),
        margin=random.uniform(3.0, 4.0),
        first_strike=random.choice((32, 38, NEVER, NEVER)),
        grab_from=NEVER,
    )
