"""5.7, 5.11 and C5-C7: early shots, allotting the rest, missiles, and every roll to hit."""

from collections.abc import Callable
from dataclasses import dataclass

from starhall.games.quantum.components import Weapon, look_up
from starhall.games.quantum.reckoning import gunnery, ships
from starhall.games.quantum.reckoning.gunnery import EXTREME, LONG, MEDIUM
from starhall.games.quantum.rules import control
from starhall.games.quantum.rules.battle import commanders, damage
from starhall.games.quantum.rules.battle.field import Battle, Entry, Side, Unit, range_between

EARLY_WEAPONS = (0, 1, 2, 3, 3, 4)  # By the difference in commanders' levels.
WRECKS_MOUNT = 10
DOME_POINTS, DOME_PROJECTILE = 50, 5


@dataclass(eq=False)
class Shot:
    unit: Unit
    slot: int
    name: str
    weapon: Weapon
    full: int
    electronics: int  # The firer's, when the shot was allotted.
    intensive: bool
    target: Unit | None = None
    at_dome: bool = False
    spent: bool = False
    early: int = 0  # Taken off the roll.

    def base(self, bracket: int) -> int:
        return gunnery.base_number(self.weapon, self.unit.ship.tech[self.name], self.unit.is_axial(self.slot), bracket)


def _presses(battle: Battle, unit: Unit) -> bool:
    policy, limit = battle.order(unit, "intensive"), battle.order(unit, "retreat")
    return policy == "yes" or (
        policy == "losing" and 2 * unit.side.percent_lost > (50 if limit == "never" else int(limit))
    )


def _shots(battle: Battle, unit: Unit) -> list[Shot]:
    """What it can fire this round and has not."""
    ship, shots = unit.ship, list[Shot]()
    if unit.shielded or unit.blind_in == battle.round:
        return shots
    for slot, name in unit.mounts():
        weapon, axial, last = battle.ref.charts.weapons[name], unit.is_axial(slot), unit.fired.get(slot)
        hot = weapon.slow and last == battle.round - 1
        unable = axial and (unit.no_axial_through >= battle.round or not (ships.mobile(ship) or ship.design.base))
        unguided = weapon.type == "missile" and not gunnery.electronics_work(ship)
        if not (last == battle.round or unable or unguided or (hot and not _presses(battle, unit))):
            for index in range(len(weapon.damage)):
                full = gunnery.damage(weapon, ship.tech[name], axial, index)
                shots.append(Shot(unit, slot, name, weapon, full, gunnery.electronics(ship), hot))
    return shots


def _number(battle: Battle, shot: Shot, target: Unit) -> int:
    ref, bracket = battle.ref, range_between(shot.unit, target)
    number = shot.base(bracket) + ref.charts.hulls[target.ship.design.hull].to_hit[bracket] * ref.options.size_modifier
    if battle.black_hole or target.shielded:
        return number
    return number + gunnery.electronics_change(
        ref.charts, shot.weapon, shot.electronics, gunnery.electronics(target.ship)
    )


def _halving(battle: Battle, shot: Shot, target: Unit) -> bool:
    return shot.name != "laser" and not battle.black_hole and gunnery.em_shielded(target.ship)


def _expected(battle: Battle, shot: Shot, target: Unit) -> float:
    return gunnery.expected(shot.full, _number(battle, shot, target), _halving(battle, shot, target))


def _priority(policy: str) -> Callable[[Unit], tuple[float, ...]]:
    """Size counts only once it is known, at Medium range."""

    def threat(unit: Unit) -> tuple[float, ...]:
        weapons = len(unit.mounts())
        return not weapons, ships.points(unit.ship) / max(1, weapons)

    if policy == "weakest":
        return lambda unit: (ships.points(unit.ship),)
    if policy in ("largest", "smallest"):
        sign = -1 if policy == "largest" else 1
        return lambda unit: (unit.closest > MEDIUM, sign * unit.size * (unit.closest <= MEDIUM), *threat(unit))
    return threat


def _dome_base(shot: Shot) -> int:
    bracket = shot.unit.bracket
    return shot.base(LONG if shot.weapon.type == "gun" and bracket == EXTREME else bracket)


def _aims_at_dome(battle: Battle, unit: Unit) -> bool:
    ref, square = battle.ref, battle.square
    holder = ref.holder(square) if battle.at_orbit and battle.dome_damage < DOME_POINTS else None
    if holder not in unit.side.enemy.races or holder is None or holder.race.populations[square].type != "dome":
        return False
    return control.fires_on_dome(ref, unit.desk, holder, square, unit.fleet)


def _allot(battle: Battle, side: Side, shots: list[Shot]) -> None:
    """Shots go at a ship until their expected damage kills it. A dome takes those that no ship needs."""
    enemies = side.enemy.fighting
    nearest = min((unit.bracket for unit in enemies), default=EXTREME + 1)
    ranked: dict[str, list[Unit]] = {}
    owed = {unit: ships.points(unit.ship) + 1.0 for unit in enemies}
    boxes = {unit: unit.boxes * 1.0 for unit in enemies if unit.shielded}
    for turn, shot in enumerate(shots):
        shot.target, shot.at_dome = None, False
        policy, own = battle.order(shot.unit, "target"), shot.unit.bracket
        if shot.base(max(own, nearest)):
            if policy not in ranked:
                ranked[policy] = sorted(enemies, key=_priority(policy))
            targets = ranked[policy]
            if policy == "spread":
                reachable = [unit for unit in targets if shot.base(max(own, unit.bracket))]
                shot.target = reachable[turn % len(reachable)]
            else:
                shot.target = next((it for it in targets if owed[it] > 0 and shot.base(max(own, it.bracket))), None)
            if shot.target is None and not _aims_at_dome(battle, shot.unit):
                shot.target = max((it for it in targets if shot.base(max(own, it.bracket))), key=owed.__getitem__)
        if shot.target is None:
            shot.at_dome = bool(_dome_base(shot)) and _aims_at_dome(battle, shot.unit)
        elif boxes.get(shot.target, 0) > 0:
            boxes[shot.target] -= gunnery.expected(1, _number(battle, shot, shot.target), False)
        else:
            owed[shot.target] -= _expected(battle, shot, shot.target)


def _early(battle: Battle, side: Side, lead: int, shots: list[Shot]) -> list[Shot]:
    """QT-43: the weapons of highest expected damage or, with the greatest lead, all of one ship if that is more."""
    _allot(battle, side, shots)
    worth: dict[tuple[Unit, int], float] = {}
    by_ship: dict[Unit, float] = {}
    for shot in shots:
        if shot.target:
            expected = _expected(battle, shot, shot.target)
            worth[shot.unit, shot.slot] = worth.get((shot.unit, shot.slot), 0) + expected
            by_ship[shot.unit] = by_ship.get(shot.unit, 0) + expected
    best = sorted(worth, key=worth.__getitem__, reverse=True)[: EARLY_WEAPONS[lead]]
    greatest = lead == len(EARLY_WEAPONS) - 1
    if greatest and by_ship and max(by_ship.values()) > sum(worth[mount] for mount in best):
        best = [mount for mount in worth if mount[0] is max(by_ship, key=by_ship.__getitem__)]
    chosen = [shot for shot in shots if (shot.unit, shot.slot) in best]
    _allot(battle, side, chosen)
    for shot in chosen:
        shot.early = 2 if greatest else 1
    return chosen


def exchange(battle: Battle) -> None:
    """Steps 2 and 3 of a round."""
    stock = {unit: _shots(battle, unit) for side in battle.sides for unit in side.fighting}
    for side in battle.sides:
        lead = min(commanders.level(battle, side) - commanders.level(battle, side.enemy), len(EARLY_WEAPONS) - 1)
        if lead > 0:
            _allot(battle, side.enemy, [shot for unit in side.enemy.fighting for shot in stock[unit]])
            _volley(battle, _early(battle, side, lead, [shot for unit in side.fighting for shot in stock[unit]]), stock)
            for unit in side.enemy.units:
                left = {(shot.slot, shot.full) for shot in _shots(battle, unit)} if unit.fate is None else set()
                stock[unit] = [shot for shot in stock.get(unit, ()) if (shot.slot, shot.full) in left]
                for shot in stock[unit]:
                    shot.electronics = gunnery.electronics(unit.ship)
    volley = []
    for side in battle.sides:
        shots = [shot for unit in side.fighting for shot in stock[unit] if not shot.spent]
        _allot(battle, side, shots)
        volley += shots
    _volley(battle, sorted(volley, key=lambda shot: (int(shot.unit.ship.number[1:]), shot.slot)), stock)


def _volley(battle: Battle, shots: list[Shot], stock: dict[Unit, list[Shot]]) -> None:
    """Missiles roll, are fired on, and strike. Then the rest. Everything allotted fires, whatever befalls the firer."""
    aimed = [shot for shot in shots if shot.target or shot.at_dome]
    rolls = [(shot, _roll(battle, shot)) for shot in aimed if shot.weapon.type == "missile"]
    with battle.logged_by_side() as credit:
        for shot, dice in rolls:
            _intercept(battle, shot, dice, stock)
            credit(shot.unit)
        for shot, dice in rolls:
            if not shot.spent:
                _strike(battle, shot, dice)
                credit(shot.unit)
    with battle.logged_by_side() as credit:
        for shot in aimed:
            if not shot.spent:
                _strike(battle, shot, _roll(battle, shot))
                credit(shot.unit)


def _roll(battle: Battle, shot: Shot) -> int:
    dice = battle.ref.roll(2)
    if shot.target:
        shot.unit.rolls.append((dice, _number(battle, shot, shot.target) + shot.early))
    return dice


def _fire(battle: Battle, shot: Shot, result: str, dealt: int | None = None) -> None:
    shot.spent, shot.unit.fired[shot.slot], battle.last_shot = True, battle.round, battle.round
    shot.unit.side.weapons_shown.add(shot.name)
    what = "fires early" if shot.early else "fires"
    battle.log(Entry(what, shot.unit, shot.target, shot.name, result, dealt, dome=shot.at_dome))


def _intercept(battle: Battle, missile: Shot, dice: int, stock: dict[Unit, list[Shot]]) -> None:
    target = missile.target
    if target is None or gunnery.dealt(1, dice, _number(battle, missile, target), False, missile.early) is None:
        return
    policy = battle.order(target, "antimissile")
    guns = [
        shot
        for shot in stock.get(target, ())
        if shot.weapon.anti_missile and not shot.spent and not target.is_axial(shot.slot)
        if policy == "always" or (policy == "idle" and shot.target is None)
    ]
    if not guns:
        return
    gun = max(guns, key=lambda shot: (shot.target is None, shot.weapon.anti_missile, -shot.full))
    gun.spent, downed = True, battle.ref.roll(2) <= gun.weapon.anti_missile
    target.side.weapons_shown.add(gun.name)
    battle.log(Entry("intercepts", target, missile.unit, gun.name, "hit" if downed else "miss"))
    if downed:
        _fire(battle, missile, "intercepted")


def _strike(battle: Battle, shot: Shot, dice: int) -> None:
    target = shot.target
    if target is None:
        _strike_dome(battle, shot, dice)
    elif (
        dealt := gunnery.dealt(
            shot.full, dice, _number(battle, shot, target), _halving(battle, shot, target), shot.early
        )
    ) is None:
        _fire(battle, shot, "miss")
    elif target.fate:
        _fire(battle, shot, "hit")
    elif target.shielded:
        _fire(battle, shot, "absorbed")
        target.boxes -= 1
        if not target.boxes:
            target.shielded, target.blind_in = False, battle.round
            target.ship.faults += ("shield",)
            battle.log(Entry("shield down", target))
    else:
        blow = damage.strike(battle.ref, target.ship, shot.name, dealt, dice)
        _fire(battle, shot, "hit", blow.damage)
        target.hurt = target.hurt or blow.damage > 0
        _suffer(battle, target, blow.critical, blow.destroyed, shot.unit)
    if shot.intensive and dice >= WRECKS_MOUNT:
        _overheat(battle, shot, dice)


def _suffer(battle: Battle, unit: Unit, critical: str | None, destroyed: bool, firer: Unit | None) -> None:
    if critical:
        battle.log(Entry("critical", unit, result=critical))
    if critical == "bridge":
        unit.blind_in = battle.round + 1
    if destroyed:
        battle.remove(unit, "destroyed", "destroyed", firer.desk if firer else None)


def _overheat(battle: Battle, shot: Shot, dice: int) -> None:
    """5.7.1."""
    unit, ref = shot.unit, battle.ref
    if unit.fate is None:
        unit.ship.wrecked += (shot.slot,) * (shot.slot not in unit.ship.wrecked)
        battle.log(Entry("wrecks mount", unit, weapon=shot.name))
        if dice == 12:
            effect, unit.hurt = look_up(ref.charts.tables.criticals, ref.roll(2)), True
            _suffer(battle, unit, effect, not damage.cripple(ref, unit.ship, effect), None)


def _strike_dome(battle: Battle, shot: Shot, dice: int) -> None:
    """6.2.1. A dome has no electronics and no EM shield."""
    number = _dome_base(shot) + gunnery.electronics_change(battle.ref.charts, shot.weapon, shot.electronics, 0)
    dealt = gunnery.dealt(shot.full, dice, number, False)
    _fire(battle, shot, "miss" if dealt is None else "hit")
    if dealt:
        battle.dome_damage += dealt * (1 if shot.weapon.type == "energy" else DOME_PROJECTILE)
        battle.dome_hit_by = shot.unit.desk
