"""The numbers that `hard` plays by. The one-idea opponents are the same staff with other numbers."""

from collections.abc import Mapping
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from starhall.bots.tuning import Weight

NEVER = 99.0  # A share of the game that is not reached.


class Strategy(Struct, frozen=True, kw_only=True):
    """The defaults are an even-handed player's.

    Times are shares of the shortest game, so 0.5 is year 16 of one that can end in year 32.
    """

    first_scouts: float = 20
    scouts: float = 60  # The most that it keeps.
    terraforming: float = 0.6  # The share of income beyond which bills leave no room for more of it.
    science: float = 0.2  # The share of income that research may take, while money is short.
    first_strike: float = 0.36  # When it will start a war.
    daring: float = 0.4  # The least odds between the navies at which it does.
    navy: float = 0.25  # The most of its income that the navy's logistics may take.
    naval_lead: float = 1.5  # The navy that it wants, against the strongest that it knows of.
    army: float = 0.2  # The most of its income that the army's logistics may take.
    ground_odds: float = 3  # At which it lands when troops are short.
    war_chest: float = 0.5  # The share of the money in hand that arms get before growth, once it is arming for a war.
    troops: float = 0.5  # The share of the money for arms that the navy leaves to the army.
    relief: float = 0.3  # What freeing a world of its own is worth, against clearing one of the enemy's.
    forward: float = 0.5  # How far its scouts lean toward a rival, and away from its own ports.
    edge: float = 1.3  # At which it seeks battle.
    concentration: float = 0.6  # Its main fleet, against the one that would be sure to beat the enemy's whole navy.
    squadron: float = 1200  # The least RP of warships that it sends anywhere.
    holding: float = 16  # The troops that it wants on a colony of its own that has been invaded.
    stiffening: float = 0  # The troops that it takes a defender to add in each year of a fight.
    depth: float = 10  # Squares from a rival's worlds, within which its colonies have pickets.

    arms_from: float = 0.3  # Until then it arms only against an enemy.
    armed_start: bool = False  # Whether it buys a fleet and an army before play, and keeps them.
    fortifies: float = 0.25  # When it starts to guard its worlds in peacetime.
    forts: bool = False  # Whether every colony has a fort, and not only a picket near a rival.
    militia: bool = True  # Whether such worlds raise militia in peacetime, until they have a picket.
    invades: bool = True
    spies: bool = True  # Whether it steals and sabotages.
    salt: int = 0  # Breaks ties between systems.


# It strikes early, and spends on troops who take worlds rather than on those who would hold them.
HARD = Strategy(
    first_scouts=26,
    terraforming=0.5,
    first_strike=0.22,
    daring=0.25,
    ground_odds=2.5,
    troops=0.7,
    holding=4,
    depth=6,
    fortifies=0.42,
    militia=False,
)
_RANGES = {
    "first_scouts": (12, 32),
    "scouts": (30, 90),
    "terraforming": (0.3, 0.85),
    "science": (0.05, 0.4),
    "first_strike": (0.1, 0.7),
    "daring": (0.1, 1.5),
    "navy": (0.1, 0.4),
    "naval_lead": (0.8, 2.5),
    "army": (0.08, 0.35),
    "ground_odds": (2, 10),
    "war_chest": (0.1, 0.9),
    "troops": (0.2, 0.8),
    "relief": (0, 2),
    "forward": (0, 1.5),
    "edge": (1, 2),
    "concentration": (0.1, 1.2),
    "squadron": (500, 2400),
    "holding": (0, 40),
    "stiffening": (0, 8),
    "depth": (4, 16),
}
WEIGHTS = {name: Weight(getattr(HARD, name), *ends) for name, ends in _RANGES.items()}

IDEAS = {
    "rush": Strategy(
        first_strike=0, daring=0, arms_from=0, armed_start=True, war_chest=1, forward=1.5, fortifies=NEVER, spies=False
    ),
    "turtle": Strategy(first_strike=NEVER, arms_from=0.2, fortifies=0.2, forts=True, invades=False, spies=False),
    "greed": Strategy(first_strike=NEVER, arms_from=NEVER, fortifies=NEVER, invades=False, spies=False),
    "grab": Strategy(first_strike=0.9, daring=0, arms_from=0.75, fortifies=NEVER, spies=False),
}


def seeded(strategy: Strategy, seed: int | None) -> Strategy:
    """A rival cannot count on the year of its first war."""
    random = Random(seed)
    return replace(
        strategy, salt=random.getrandbits(32), first_strike=strategy.first_strike * random.uniform(0.95, 1.05)
    )


def weighted(weights: Mapping[str, float]) -> Strategy:
    return replace(HARD, **weights)
