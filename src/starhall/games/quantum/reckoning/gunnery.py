"""5.7, C5 and C6: what a shot needs, and what it does."""

from functools import cache

from starhall.games.quantum.components import Charts, Weapon, look_up
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.state import Ship

POINT_BLANK, SHORT, MEDIUM, LONG, EXTREME = range(5)
EXTRA_BRACKET_LEVEL = 6
AXIAL_DAMAGE = 3


def base_number(weapon: Weapon, level: int, axial: bool, bracket: int) -> int:
    """The to-hit number before changes, or 0 if it cannot fire that far."""
    if bracket > EXTREME or (bracket == weapon.extra and level < EXTRA_BRACKET_LEVEL and not axial):
        return 0
    return weapon.to_hit[bracket]


def damage(weapon: Weapon, level: int, axial: bool, shot: int = 0) -> int:
    return weapon.damage[shot][level - 1] * (AXIAL_DAMAGE if axial else 1)


def electronics_work(ship: Ship) -> bool:
    return ships.points(ship) > 0 and "electronics" not in ship.faults


def electronics(ship: Ship) -> int:
    return ship.tech["electronics"] if electronics_work(ship) else 0


def em_shielded(ship: Ship) -> bool:
    return electronics_work(ship) and "em" not in ship.faults


def electronics_change(charts: Charts, weapon: Weapon, firer: int, target: int) -> int:
    return 0 if weapon.type == "gun" else look_up(charts.tables.electronics, firer - target)


def dealt(full: int, dice: int, number: int, halving: bool, bonus: int = 0) -> int | None:
    """The damage of a roll, or None for a miss. QT-43: 2 and 12 go by the natural dice."""
    if dice == 2:
        return full
    if dice == 12 or dice - bonus > number:
        return None
    return full // 2 if halving and dice - bonus == number else full


@cache
def expected(full: int, number: int, halving: bool = True) -> float:
    return sum((6 - abs(dice - 7)) * (dealt(full, dice, number, halving) or 0) for dice in range(2, 13)) / 36


def absorb(ship: Ship, amount: int, laser: bool) -> bool:
    """Take damage off a ship's armor, and say whether it survives. C2: reflective points stop 2 of a laser's each."""
    if laser:
        spent = min(ship.reflective, -(-amount // 2))
        ship.reflective -= spent
        amount = max(0, amount - 2 * spent)
    plain = min(ship.armor, amount)
    mirrored = min(ship.reflective, amount - plain)
    ship.armor -= plain
    ship.reflective -= mirrored
    return plain + mirrored == amount
