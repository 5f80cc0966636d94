"""A battle, from the first round to the last."""

from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.reckoning.gunnery import EXTREME
from starhall.games.quantum.rules.battle import commanders, fire, manoeuvre, surrender
from starhall.games.quantum.rules.battle.field import Battle, Side

MOST_ROUNDS, QUIET_ROUNDS = 60, 12


def stands(battle: Battle, side: Side) -> bool:
    """Whether it has anything armed or ramming left in the fight."""
    return any(unit.mounts() or manoeuvre.prey(battle, unit) for unit in side.fighting)


def has_left(side: Side) -> bool:
    """Whether all that can move has gone beyond Extreme."""
    gone = any(unit.fate == "withdrew" for unit in side.units)
    return gone and not any(ships.mobile(unit.ship) and unit.mounts() for unit in side.fighting)


def _goes_on(battle: Battle) -> bool:
    return all(stands(battle, side) for side in battle.sides) and not has_left(battle.faster)


def fight(battle: Battle) -> None:
    for side in battle.sides:
        commanders.muster(battle.ref, side)
    manoeuvre.fix_speeds(battle)
    while _goes_on(battle) and battle.round < MOST_ROUNDS:
        if battle.round - max(battle.last_shot, battle.cpa_round - 1) >= QUIET_ROUNDS:
            break
        _round(battle)


def _round(battle: Battle) -> None:
    battle.round += 1
    bound = manoeuvre.shift(battle)
    closest = max(min(unit.bracket for unit in side.fighting) for side in battle.sides)
    battle.rounds.append((min(closest, EXTREME), []))
    manoeuvre.withdraw(battle)
    if not _goes_on(battle):
        return
    manoeuvre.declare(battle, bound)
    leading = [commanders.active(side) for side in battle.sides]
    mobile = [unit for side in battle.sides for unit in side.fighting if ships.mobile(unit.ship)]
    for side in battle.sides:
        commanders.note_exposure(side)
    fire.exchange(battle)
    manoeuvre.ram(battle)
    manoeuvre.note_cripples(battle, mobile)
    for side, officer in zip(battle.sides, leading, strict=True):
        commanders.roll_casualties(battle, side, officer)
    for unit in battle.units:
        unit.hurt = False
    surrender.demand(battle)
