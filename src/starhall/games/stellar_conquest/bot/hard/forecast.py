"""The chances and the losses of a fight to the finish, summed over every order in which units may fall.

Rounds are smoothed away: units fall one at a time, at the Attack Table's rates, and each gets a parting shot, since
fire is simultaneous (4.1.4).
"""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from starhall.games.stellar_conquest.components import FIGHTS_AS, Components
from starhall.games.stellar_conquest.state import WARSHIPS

Force = tuple[int, int, int]  # What fights as corvettes, as fighters and as death stars.
NONE: Force = (0, 0, 0)
PARTING = 0.6  # The share of a shot that a unit has left when it falls.
LARGEST = 14  # Units on a side. A larger battle is worked out to scale.


class Forecast(NamedTuple):
    """For the attacker. Losses are the price of the ships, not counting bases."""

    wins: float
    lost: float
    killed: float


def force_of(units: Mapping[str, float]) -> Force:
    corvettes, fighters, death_stars = (
        round(sum(count for unit, count in units.items() if FIGHTS_AS[unit] == ship)) for ship in WARSHIPS
    )
    return corvettes, fighters, death_stars


def plus(one: Force, other: Force) -> Force:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]


def only(type: int, count: int) -> Force:
    return count * (type == 0), count * (type == 1), count * (type == 2)


def scaled(force: Force, factor: float) -> Force:
    return ceil(force[0] * factor), ceil(force[1] * factor), ceil(force[2] * factor)


Table = tuple[tuple[float, ...], ...]  # The chance of a kill in a round, by firer and target.


class Gunnery:
    """Forecasts for one attacker's weaponry against one defender's."""

    def __init__(self, attack: Table, defence: Table, bases: Table, prices: tuple[int, ...]) -> None:
        self.attack, self.defence, self.bases, self.prices = attack, defence, bases, prices
        self._fight = lru_cache(maxsize=30_000)(self._work_out)
        self._aims = lru_cache(maxsize=256)(self._choose_aims)

    def price(self, force: Force) -> int:
        return force[0] * self.prices[0] + force[1] * self.prices[1] + force[2] * self.prices[2]

    def forecast(self, attackers: Force, ships: Force, bases: Force = NONE) -> Forecast:
        """The ships are fought first, and the bases by those that are left (4.2.1)."""
        largest = max(sum(attackers), sum(ships) + sum(bases))
        if largest <= LARGEST:
            return self._fight(attackers, ships, bases)
        small = [scaled(force, LARGEST / largest) for force in (attackers, ships, bases)]
        wins, lost, killed = self._fight(*small)
        return Forecast(
            wins,
            lost and lost * self.price(attackers) / self.price(small[0]),
            killed and killed * self.price(ships) / self.price(small[1]),
        )

    def _choose_aims(self, table: Table, present: tuple[bool, ...]) -> list[tuple[int, float]]:
        """For each type of firer, the type of target on which a shot is worth most, and its chance."""
        targets = [type for type, there in enumerate(present) if there]
        aims = [max(targets, key=lambda type: chances[type] * self.prices[type]) for chances in table]
        return [(aim, chances[aim]) for aim, chances in zip(aims, table, strict=True)]

    def _work_out(self, attackers: Force, ships: Force, bases: Force) -> Forecast:
        if attackers == NONE or ships == bases == NONE:
            return Forecast(float(attackers != NONE), 0, 0)
        defenders = bases if ships == NONE else ships
        ours = self._aims(self.attack, tuple(map(bool, defenders)))
        theirs = self._aims(self.bases if ships == NONE else self.defence, tuple(map(bool, attackers)))
        rates: dict[tuple[int | None, int | None], float] = {}  # By the attacker and the defender that fall.
        for firers, aims, replies, turned in ((attackers, ours, theirs, -1), (defenders, theirs, ours, 1)):
            for count, (target, chance) in zip(firers, aims, strict=True):
                avenged, reply = replies[target]
                for fallen, share in ((None, 1 - PARTING * reply), (avenged, PARTING * reply)):
                    if rate := count * chance * share:
                        key = (target, fallen) if turned == 1 else (fallen, target)
                        rates[key] = rates.get(key, 0) + rate
        wins = lost = killed = 0.0
        total = sum(rates.values())
        for (attacker, defender), rate in rates.items():
            left = attackers if attacker is None else plus(attackers, only(attacker, -1))
            standing = defenders if defender is None else plus(defenders, only(defender, -1))
            then = self._fight(left, NONE, standing) if ships == NONE else self._fight(left, standing, bases)
            wins += rate / total * then.wins
            lost += rate / total * (then.lost + (0 if attacker is None else self.prices[attacker]))
            killed += rate / total * (then.killed + (0 if defender is None or ships == NONE else self.prices[defender]))
        return Forecast(wins, lost, killed)


_gunnery = lru_cache(maxsize=6)(Gunnery)


def gunnery(components: Components, attack: int, defence: int, bases: int) -> Gunnery:
    """Each is the number of shots that a unit has (4.1.6)."""
    tables = (
        tuple(tuple(1 - (1 - components.kill_chance(firer, it)) ** shots for it in WARSHIPS) for firer in WARSHIPS)
        for shots in (attack, defence, bases)
    )
    return _gunnery(*tables, tuple(components.prices[ship].price for ship in WARSHIPS))
