"""All that tells one bot from another, and one seed from the next."""

from math import inf
from random import Random
from zlib import crc32

from msgspec import Struct

from starhall.games.starfall.mapboard import Hex


class Temperament(Struct, frozen=True, kw_only=True):
    salt: int
    whimsy: float  # How far its liking for one hex over another can sway it.
    explorers: int  # How many it keeps while there is time to use a find.
    settlers: int  # The most Development Infinity ships that it keeps.
    pi_settlers: int  # The most Pi Development ships that it keeps in a quadrant.
    projects: int  # How many systems it settles at one time with each kind of ship.
    confidence: float  # The chance of settling a system for which it sends ships.
    nerve: float  # The least chance at which it goes ahead with fewer.
    warships: int  # The most Military ships that it keeps.
    margin: float  # It attacks what it could beat if the defense were this many times as strong.
    reach: int  # The longest voyage, in turns, on which it sends warships.
    first_strike: int  # The turn before which it sends none against a rival's system.
    vigilance: int  # From how many hexes away an opposing fleet makes it build defenses.
    walls: float  # The most System Defense that it gives a system which is not threatened.
    cunning: bool  # Whether it builds passengers, plans for and with Enemy Fleets, and uses rules 301 and 305.

    def liking(self, hex: Hex) -> float:
        return 1 + self.whimsy * (crc32(hex.encode(), self.salt) % 101 / 100 - 0.5)


def normal(seed: int | None) -> Temperament:
    random = Random(seed)
    return Temperament(
        salt=random.getrandbits(32),
        whimsy=0.06,
        explorers=4,
        settlers=random.randint(15, 18),
        pi_settlers=14,
        projects=6,
        confidence=0.93,
        nerve=0.6,
        warships=50,
        margin=random.uniform(1.1, 1.3),
        reach=7,
        first_strike=1,
        vigilance=6,
        walls=inf,
        cunning=True,
    )


def easy(seed: int | None) -> Temperament:
    """A beginner: it does one thing at a time with too few ships, sees danger late, and attacks only neighbours."""
    random = Random(seed)
    return Temperament(
        salt=random.getrandbits(32),
        whimsy=0.8,
        explorers=2,
        settlers=random.randint(5, 6),
        pi_settlers=4,
        projects=1,
        confidence=0.75,
        nerve=0.4,
        warships=random.randint(5, 7),
        margin=random.uniform(1.5, 2.0),
        reach=3,
        first_strike=random.randint(7, 11),
        vigilance=2,
        walls=random.randint(7, 9),
        cunning=False,
    )
