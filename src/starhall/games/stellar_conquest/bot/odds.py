"""Who is likely to win a fight, by Lanchester's square law on the Attack Table."""

from collections.abc import Mapping
from math import inf, sqrt

from starhall.games.stellar_conquest.components import Components
from starhall.games.stellar_conquest.rules.barrage import FIRERS

Force = Mapping[str, float]  # Ships or bases by type. An estimate may hold fractions.


def armed(force: Force) -> dict[str, float]:
    return {type: count for type, count in force.items() if count and type in FIRERS}


def joined(*forces: Force) -> dict[str, float]:
    total: dict[str, float] = {}
    for force in forces:
        for type, count in force.items():
            total[type] = total.get(type, 0) + count
    return total


def price(components: Components, force: Force) -> float:
    return sum(components.prices[type].price * count for type, count in force.items())


def odds(components: Components, ours: Force, theirs: Force) -> float:
    """How many times over we match them: 1 is an even fight, and 2 is as two corvettes to one."""
    ours, theirs = armed(ours), armed(theirs)
    # What cannot hit the toughest enemy cannot decide the fight.
    ours, theirs = _telling(components, ours, theirs), _telling(components, theirs, ours)
    if not ours or not theirs:
        return inf if ours else 0.0
    return sqrt(_rounds_to_destroy(components, theirs, ours) / _rounds_to_destroy(components, ours, theirs))


def _telling(components: Components, firers: Force, targets: Force) -> dict[str, float]:
    return {
        firer: count
        for firer, count in firers.items()
        if all(components.kill_chance(firer, target) for target in targets)
    }


def _rounds_to_destroy(components: Components, firers: Force, targets: Force) -> float:
    return sum(
        number / sum(count * components.kill_chance(firer, target) for firer, count in firers.items())
        for target, number in targets.items()
    )
