"""6.6 and QT-50: each Division's monthly shot at the ships over it."""

from typing import NamedTuple

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import gunnery, ships
from starhall.games.quantum.reckoning.gunnery import POINT_BLANK
from starhall.games.quantum.rules.battle import commanders, damage
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import MONTH, Fleet, Ship


class Target(NamedTuple):
    desk: Desk
    fleet: Fleet
    ship: Ship


def _aim(ref: Referee, gunner: Desk, name: str, target: Ship) -> tuple[int, int, bool]:
    """The damage, the to-hit number, and whether an equal roll is halved."""
    weapon, tech = ref.charts.weapons[name], gunner.race.tech
    number = gunnery.base_number(weapon, tech[name], False, POINT_BLANK)
    number += ref.charts.hulls[target.design.hull].to_hit[POINT_BLANK] * ref.options.size_modifier
    number += gunnery.electronics_change(ref.charts, weapon, tech["electronics"], gunnery.electronics(target))
    return gunnery.damage(weapon, tech[name], False), number, name != "laser" and gunnery.em_shielded(target)


def _flak(ref: Referee, ship: Ship) -> list[int]:
    """Its shots this month, as the numbers that they need against a missile."""
    weapons = ref.charts.weapons
    return sorted(
        weapons[name].anti_missile
        for slot, name in ships.mounts(ref.charts, ship)
        for _ in weapons[name].damage
        if weapons[name].anti_missile and slot < len(ship.design.slots)
    )


def fire(ref: Referee, gunner: Desk, square: Square, targets: list[Target]) -> None:
    """Once a month, however many fleets are on a mission there."""
    army, weapons = gunner.race.armies.get(square), ref.charts.weapons
    arms = [name for name in weapons if name in gunner.race.tech]
    if army is None or not army.troops.divisions or not arms or ref.date < army.fired + MONTH:
        return
    army.fired = ref.date
    flak = {id(it.ship): _flak(ref, it.ship) for it in targets}
    for _ in range(army.troops.divisions):
        if not targets:
            return
        desk, fleet, ship = min(targets, key=lambda it: ships.points(it.ship))
        name = max(arms, key=lambda it: gunnery.expected(*_aim(ref, gunner, it, ship)))
        full, number, halving = _aim(ref, gunner, name, ship)
        dice = ref.roll(2)
        dealt = gunnery.dealt(full, dice, number, halving)
        guarded = weapons[name].type == "missile" and ref.order(desk, "antimissile", fleet, gunner) != "never"
        if dealt is None or (guarded and flak[id(ship)] and ref.roll(2) <= flak[id(ship)].pop()):
            continue
        blow = damage.strike(ref, ship, name, dealt, dice)
        desk.tell(events.GroundFire(square, ref.label(desk, gunner), name, ship.number, blow.damage, blow.destroyed))
        gunner.tell(events.GroundFire(square, ref.label(gunner, desk), name, None, None, blow.destroyed))
        commanders.under_ground_fire(ref, desk, ship, blow.destroyed)
        ref.stirred.add(square)
        if blow.destroyed:
            targets = [it for it in targets if it.ship is not ship]
            desk.lose(ship, "destroyed")
            gunner.race.kills += 1
