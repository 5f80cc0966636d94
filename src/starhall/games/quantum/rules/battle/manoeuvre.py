"""5, 5.1, 5.2 and 5.7.4: who is faster, the range, shields and rams."""

from math import inf

from starhall.games.quantum.reckoning import gunnery, ships
from starhall.games.quantum.reckoning.gunnery import EXTREME, POINT_BLANK, SHORT
from starhall.games.quantum.reckoning.settings import BRACKETS
from starhall.games.quantum.rules.battle.field import BEYOND, Battle, Entry, Side, Unit, range_between

RAM_SUCCEEDS = 5


def fix_speeds(battle: Battle) -> None:
    """Once, with the closest point of approach. A side with a base is always the slower."""
    ref = battle.ref
    keys = [(side.speed, not any(unit.ship.design.base for unit in side.units)) for side in battle.sides]
    if keys[0] == keys[1]:
        keys = [(ref.roll(), -len(side.units)) for side in battle.sides]  # type: ignore[misc]
    battle.faster = ref.pick(battle.sides) if keys[0] == keys[1] else battle.sides[keys[1] > keys[0]]
    for side in battle.sides:
        side.wanted = _best_range(battle, side)
    leader = battle.faster.leader
    cpa = battle.order(leader, "cpa")
    closing = cpa == "pointblank" or (cpa == "auto" and wanted(battle, leader) == POINT_BLANK)
    battle.cpa = POINT_BLANK if closing else SHORT


def _output(battle: Battle, name: str, level: int, axial: bool, bracket: int) -> float:
    weapon = battle.ref.charts.weapons[name]
    number = gunnery.base_number(weapon, level, axial, bracket)
    shots = (gunnery.damage(weapon, level, axial, shot) for shot in range(len(weapon.damage)))
    return sum(gunnery.expected(full, number, name != "laser") for full in shots) / (1 + weapon.slow) if number else 0


def _best_range(battle: Battle, side: Side) -> int:
    """`range auto`: the best ratio of its own fire to that of the enemy weapons seen so far, at its own levels."""
    ref, desk = battle.ref, side.leader.desk
    seen = side.enemy.weapons_shown.union(*(ref.contact(desk, it).weapons_seen for it in side.enemy.races))
    best = max((level for name, level in desk.race.tech.items() if name in ref.charts.weapons), default=1)
    mounts = [(name, it.ship.tech[name], it.is_axial(slot)) for it in side.fighting for slot, name in it.mounts()]

    def merit(bracket: int) -> tuple[float, int]:
        own = sum(mounts.count(mount) * _output(battle, *mount, bracket) for mount in dict.fromkeys(mounts))
        theirs = sum(_output(battle, name, desk.race.tech.get(name, best), False, bracket) for name in sorted(seen))
        return (round(own / theirs, 9) if theirs else inf if own else 0), -bracket

    return max(range(BEYOND), key=merit)


def prey(battle: Battle, unit: Unit) -> Unit | None:
    """The unit that it means to ram: the largest enemy, if that is no smaller."""
    policy = battle.order(unit, "ram")
    if policy == "never" or (policy == "desperate" and unit.mounts()) or not ships.mobile(unit.ship) or unit.ship.prize:
        return None
    largest = max(unit.side.enemy.fighting, key=lambda it: it.size, default=None)
    return largest if largest and largest.size >= unit.size else None


def retreating(battle: Battle, unit: Unit) -> bool:
    limit = battle.order(unit, "retreat")
    return unit.side is battle.faster and limit != "never" and unit.side.percent_lost >= int(limit)


def wanted(battle: Battle, unit: Unit, retreat: bool = False) -> int:
    if retreat:
        return BEYOND
    if prey(battle, unit):
        return POINT_BLANK
    order = battle.order(unit, "range")
    return unit.side.wanted if order == "auto" else BRACKETS.index(order)


def _nearest_enemy(unit: Unit) -> int:
    return max(unit.bracket, min((it.bracket for it in unit.side.enemy.fighting), default=BEYOND))


def note_cripples(battle: Battle, mobile_before: list[Unit]) -> None:
    """5.5: a ship that has lost its drive keeps its present range."""
    ranges = {unit: _nearest_enemy(unit) for unit in mobile_before if not ships.mobile(unit.ship)}
    for unit, bracket in ranges.items():
        unit.adrift, unit.bracket = True, min(bracket, EXTREME)


def shift(battle: Battle) -> set[Unit]:
    """Step 1 of a round. Returns the units that are under thrust, or bound by 5.2, and so cannot raise a shield."""
    since_cpa = battle.round - battle.cpa_round
    shifting = since_cpa > 0 and since_cpa % 3 == 0
    closing = since_cpa <= 0 and battle.round % 2 == 1
    for side in battle.sides if shifting or since_cpa == 0 else ():
        side.wanted = _best_range(battle, side)
    for side in battle.sides:
        stranded = all(unit.adrift for unit in side.fighting)
        chasers = [it for it in side.enemy.fighting if ships.mobile(it.ship)] if stranded else []
        for unit in side.fighting:
            if unit.adrift:
                unit.bracket -= (shifting or closing) and any(wanted(battle, it) < unit.bracket for it in chasers)
            elif since_cpa <= 0:
                unit.bracket = EXTREME - (battle.round - 1) // 2
            if not unit.adrift and since_cpa >= 0 and side is not battle.faster:
                unit.bracket = POINT_BLANK
    return _steer(battle, shifting) if since_cpa >= 0 else set()


def _steer(battle: Battle, shifting: bool) -> set[Unit]:
    side, bound = battle.faster, set()
    pressing = min((wanted(battle, it) for it in side.enemy.fighting if ships.mobile(it.ship)), default=BEYOND)
    fleeing = {unit for unit in side.fighting if retreating(battle, unit)}
    for unit in side.fighting:
        if not ships.mobile(unit.ship) or (
            unit.boxes and battle.order(unit, "shields") == "always" and unit not in fleeing
        ):
            continue
        goal = wanted(battle, unit, unit in fleeing)
        if goal > unit.bracket or (goal == unit.bracket and pressing < unit.bracket):
            unit.no_axial_through = max(unit.no_axial_through, battle.round + (goal > unit.bracket))
            bound.add(unit)
        if shifting and goal != unit.bracket:
            unit.bracket += 1 if goal > unit.bracket else -1
            bound.add(unit)
    return bound


def withdraw(battle: Battle) -> None:
    for unit in battle.faster.fighting:
        if unit.bracket >= BEYOND:
            battle.remove(unit, "withdrew", "withdraws")


def _in_reach(unit: Unit) -> bool:
    weapons, tech, bracket = unit.desk.charts.weapons, unit.ship.tech, _nearest_enemy(unit)
    return any(gunnery.base_number(weapons[it], tech[it], unit.is_axial(slot), bracket) for slot, it in unit.mounts())


def declare(battle: Battle, bound: set[Unit]) -> None:
    """Shields and rams."""
    fighting = [unit for unit in battle.units if unit.fate is None]
    for unit in fighting:
        unit.closest = min(unit.closest, _nearest_enemy(unit))
        target = prey(battle, unit)
        unit.ramming = target if target and range_between(unit, target) == POINT_BLANK else None
        policy = battle.order(unit, "shields") if unit.boxes and unit not in bound and not unit.ramming else "never"
        up = policy == "always" or (policy == "approach" and not _in_reach(unit))
        if up != unit.shielded:
            unit.shielded = up
            battle.log(Entry("shield up" if up else "shield down", unit))
    for unit in fighting:
        if unit.ramming and _evades(battle, unit.ramming):
            unit.ramming.no_axial_through = max(unit.ramming.no_axial_through, battle.round)


def _evades(battle: Battle, unit: Unit) -> bool:
    return battle.order(unit, "evade") == "yes" and ships.mobile(unit.ship) and not unit.shielded


def ram(battle: Battle) -> None:
    """QT-44."""
    charts = battle.ref.charts
    for unit in battle.units:
        target, unit.ramming = unit.ramming, None
        if target is None or unit.fate or target.fate or not ships.mobile(unit.ship):
            continue
        own, theirs = ships.rung(charts, unit.ship), ships.rung(charts, target.ship)
        hits = not _evades(battle, target) or battle.ref.roll() + (own > theirs) - (own < theirs) >= RAM_SUCCEEDS
        battle.log(Entry("rams", unit, target, result="hit" if hits else "miss"))
        battle.last_shot = battle.round
        if hits:
            unit.hurt = target.hurt = True
            battle.remove(target, "destroyed", "destroyed", unit.desk)
            battle.remove(unit, "destroyed", "destroyed")
