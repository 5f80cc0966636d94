"""5.7.3 and C8: what a hit does to a ship."""

from typing import NamedTuple

from starhall.games.quantum.components import look_up
from starhall.games.quantum.reckoning import gunnery, ships
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Ship

MULTIPLIERS = {"double": 2, "triple": 3}


class Blow(NamedTuple):
    damage: int
    critical: str | None
    destroyed: bool


def strike(ref: Referee, ship: Ship, weapon: str, damage: int, dice: int) -> Blow:
    """A hit that no shield has absorbed. QT-43: a critical goes by the natural dice."""
    effect = None
    if damage and dice <= ref.charts.weapons[weapon].critical:
        effect = look_up(ref.charts.tables.criticals, ref.roll(2))
    damage *= MULTIPLIERS.get(effect or "", 1)
    survives = gunnery.absorb(ship, damage, weapon == "laser")
    return Blow(damage, effect, not (survives and cripple(ref, ship, effect)))


def cripple(ref: Referee, ship: Ship, effect: str | None) -> bool:
    """Apply a critical's lasting effect, and say whether the ship survives. One that cannot apply adds nothing."""
    if effect == "weapon":
        if working := ships.mounts(ref.charts, ship):
            ship.wrecked += (ref.pick(working)[0],)
    elif effect == "slowed":
        ship.faults += ("slowed",) * (ships.rung(ref.charts, ship) > 0)
    elif effect in ("electronics", "em") or (effect in ("generator", "drive") and not ship.design.base):
        ship.faults += (effect,) * (effect not in ship.faults)
    return effect != "reactor"
