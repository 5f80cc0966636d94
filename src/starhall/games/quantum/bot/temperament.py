"""All that tells one bot from another, and one seed from the next."""

from random import Random
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from starhall.games.quantum.galaxy import Square


class Temperament(Struct, frozen=True, kw_only=True):
    salt: int
    whimsy: float  # How far, in squares, its liking for one system over another can sway it.
    government: str
    first_scouts: int
    scouts: int  # The most that it keeps.
    colonies: int  # The most that it founds in a year.
    terraforming: int  # The most planets at one time.
    projects: int  # The most at one time.
    science: float  # The share of income that research may take.
    navy: float  # The share of income that the navy's logistics may take in peace.
    army: int  # The Regiments that it keeps for invasions.
    first_strike: float  # The share of the shortest game that passes before it starts a war.
    margin: float  # It starts one against a navy that its own outweighs by this much.
    cunning: bool  # Whether it petitions, steals, sabotages, and claims land with domes and pickets.

    def aiming_at(self, victory: str) -> "Temperament":
        """QT-55: for a game in which one category alone may count."""
        if victory == "military":
            return replace(self, first_strike=self.first_strike * 0.7, navy=self.navy + 0.08)
        if victory == "scientific":
            return replace(self, science=self.science * 1.6, margin=self.margin * 1.5)
        return self

    def liking(self, square: Square) -> float:
        return self.whimsy * (crc32(square.encode(), self.salt) % 101) / 100


def normal(seed: int | None) -> Temperament:
    random = Random(seed)
    return Temperament(
        salt=random.getrandbits(32),
        whimsy=0.9,
        government=random.choice(("democracy", "democracy", "democracy", "hive")),
        first_scouts=16,
        scouts=random.randint(28, 32),
        colonies=20,
        terraforming=40,
        projects=20,
        science=0.3,
        navy=random.uniform(0.12, 0.22),
        army=random.choice((24, 32)),
        first_strike=random.uniform(0.55, 0.7),
        margin=random.uniform(1.1, 1.35),
        cunning=True,
    )


def easy(seed: int | None) -> Temperament:
    """A beginner: few scouts, one colony a year, a handful of projects, and war only late and at long odds."""
    random = Random(seed)
    return Temperament(
        salt=random.getrandbits(32),
        whimsy=4,
        government=random.choice(("democracy", "autocracy", "hive")),
        first_scouts=6,
        scouts=random.randint(6, 8),
        colonies=1,
        terraforming=2,
        projects=random.randint(5, 7),
        science=0.3,
        navy=random.uniform(0.15, 0.2),
        army=16,
        first_strike=random.uniform(0.75, 0.9),
        margin=random.uniform(1.8, 2.2),
        cunning=False,
    )


ADVISER = replace(normal(0), government="democracy")
