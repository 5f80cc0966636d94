"""2.5, C10 and QT-32: demands for surrender, in space and on the ground."""

from starhall.games.quantum.components import look_up
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning import gunnery, ships
from starhall.games.quantum.rules import treaties
from starhall.games.quantum.rules.battle import commanders
from starhall.games.quantum.rules.battle.field import BEYOND, Battle, Entry, Side
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Fleet

ROUNDS_BETWEEN_DEMANDS = 3
STEADYING_LEVEL = 3


def may_demand(ref: Referee, demander: Desk, of: Desk) -> bool:
    """2.5.1: a race whose surrendered ships were fired on never surrenders to that race again."""
    vetoed = (demander.race.id, of.race.id) in ref.world.rulings.vetoes
    return of.race.government != "hive" and not vetoed and not ref.contact(of, demander).executed


def answer(ref: Referee, demander: Desk, of: Desk, fleet: Fleet | None, modifier: int) -> str:
    """ "fights", "scuttles" or "surrenders"."""
    if ref.order(of, "surrender", fleet, demander) == "yield":
        return "surrenders"
    contact = ref.contact(of, demander)
    xenophobia = "xenophobic" in (demander.race.government, of.race.government)
    modifier += 2 * (contact.restraint_shown - contact.exterminated - xenophobia)
    return look_up(ref.charts.tables.surrender, ref.roll() + modifier)


def _reach(side: Side) -> int:
    """The farthest bracket at which it can strike, or -1."""
    return max(
        (
            bracket
            for unit in side.fighting
            for slot, name in unit.mounts()
            for bracket in range(BEYOND)
            if gunnery.base_number(unit.desk.charts.weapons[name], unit.ship.tech[name], unit.is_axial(slot), bracket)
        ),
        default=-1,
    )


def demand(battle: Battle) -> None:
    ref, side = battle.ref, battle.faster
    enemy, demander = side.enemy, side.leader.desk
    too_soon = side.last_demand is not None and battle.round - side.last_demand < ROUNDS_BETWEEN_DEMANDS
    if battle.round < battle.cpa_round or too_soon or battle.order(side.leader, "demand") == "no":
        return
    own, theirs = (sum(len(unit.mounts()) for unit in it.fighting) for it in (side, enemy))
    asked = [unit for unit in enemy.fighting if unit.fleet and may_demand(ref, demander, unit.desk)]
    mobile = any(ships.mobile(unit.ship) for unit in side.fighting)
    if not (own and asked and mobile and (own >= 3 * theirs or _reach(side) > _reach(enemy))):
        return
    side.last_demand = battle.round
    battle.log(Entry("demands", side.fighting[0]))  # Not the flagship, which the enemy cannot pick out.
    officer = commanders.active(enemy)
    steadied = officer is not None and officer.commander.level >= STEADYING_LEVEL
    for unit in asked:
        ship = unit.ship
        battered = 2 * ships.points(ship) <= ships.full_points(ship) or "drive" in ship.faults
        reply = answer(ref, demander, unit.desk, unit.fleet, battered + (not unit.mounts()) - steadied)
        if reply == "scuttles":
            battle.remove(unit, "scuttled", "scuttles", demander)
        elif reply == "surrenders":
            battle.remove(unit, "surrendered", "surrenders", demander)
    if battle.order(side.leader, "prizes") == "execute":
        for unit in (it for it in asked if it.fate == "surrendered"):
            if not ref.restrained(demander, unit.desk, side.leader.fleet):
                battle.remove(unit, "destroyed", "executed", demander)
                ref.contact(unit.desk, demander).executed = True
                treaties.breach(ref, demander, unit.desk)
