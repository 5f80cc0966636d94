"""What a battle leaves: losses, prizes, raiders on the ground, and fleets held for ten days."""

from itertools import dropwhile

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning import navigation, ships
from starhall.games.quantum.reckoning.gunnery import EXTREME
from starhall.games.quantum.rules import landings, populations, prizes, treaties
from starhall.games.quantum.rules.battle import commanders, report, rounds
from starhall.games.quantum.rules.battle.field import Battle, Entry, Side, Unit
from starhall.games.quantum.rules.battle.fire import DOME_POINTS
from starhall.games.quantum.state import Fleet, FleetTask

BATTLE_DAYS = 10
BATTLES_TO_SHOW_RESTRAINT = 2


def winner_of(battle: Battle) -> Side | None:
    standing = [side for side in battle.sides if rounds.stands(battle, side) and not rounds.has_left(side)]
    return standing[0] if len(standing) == 1 else None


def conclude(battle: Battle, reserves: list[Unit]) -> Side | None:
    """Returns the winner. The `reserves` are to fight next, so their fleets are not beaten yet."""
    winner = winner_of(battle)
    if not battle.rounds:
        battle.rounds.append((EXTREME, []))
    _free_the_surrendered(battle, winner)
    if winner:
        _mop_up(battle, winner)
    for side in battle.sides:
        outcome = (
            "draw" if winner is None else "won" if side is winner else "withdrew" if rounds.has_left(side) else "lost"
        )
        report.tell(battle, side, outcome)
        commanders.settle(battle, side, winner.leader.desk if winner is side.enemy else None)
    for side in battle.sides:
        _land_raiders(battle, side)
        _hold(battle, side, winner, reserves)
    for side in battle.sides:
        _remove_losses(battle, side)
    _hit_dome(battle)
    return winner


def _free_the_surrendered(battle: Battle, winner: Side | None) -> None:
    """They stay taken only if their captor has not been beaten. QT-31: sparing them twice shows restraint."""
    for side in battle.sides:
        yielded = [unit for unit in side.units if unit.fate == "surrendered"]
        for unit in yielded if winner is side else ():
            unit.fate = unit.victor = None
        captor = side.enemy.leader.desk
        for desk in (it for it in side.races if winner is not side and any(unit.desk is it for unit in yielded)):
            contact = battle.ref.contact(desk, captor)
            contact.spared += 1
            if contact.spared >= BATTLES_TO_SHOW_RESTRAINT:
                treaties.show_restraint(battle.ref, captor, desk)


def _mop_up(battle: Battle, winner: Side) -> None:
    """Immobile units are taken, or a Hive's destroyed. Unarmed ships get away unless the winner is Engine Superior."""
    charts, victor = battle.ref.charts, winner.leader.desk
    speed = ships.fleet_speed(charts, (unit.ship for unit in winner.fighting))
    for unit in winner.enemy.fighting:
        if unit.fleet is None:
            continue
        if not ships.mobile(unit.ship) and unit.desk.race.government != "hive":
            battle.remove(unit, "surrendered", "captured", victor)
        elif not ships.mobile(unit.ship) or speed > ships.rung(charts, unit.ship):
            battle.remove(unit, "destroyed", "destroyed", victor)
        else:
            battle.log(Entry("withdraws", unit))


def _still_to_do(fleet: Fleet) -> tuple[FleetTask, ...]:
    """A battle comes on the day of arrival, before the tasks that brought a fleet to the planet are struck off."""

    def arriving(task: FleetTask) -> bool:
        return task.verb == "orbit" or (task.verb == "move" and {task.to, *task.via} == {fleet.at})

    return tuple(dropwhile(arriving, fleet.tasks))


def _land_raiders(battle: Battle, side: Side) -> None:
    """6.8."""
    ref, square = battle.ref, battle.square
    holder = ref.holder(square)
    if holder is None or holder not in side.enemy.races:
        return
    for desk in side.races:
        for fleet in ref.fleets_at(desk, square):
            tasks = _still_to_do(fleet)
            if fleet.troops and fleet.troops.commando and tasks[:1] == (FleetTask("raid"),):
                if battle.round >= battle.cpa_round and not landings.objection(ref, desk, square):
                    fleet.tasks = tasks[1:]
                    landings.raid(ref, desk, fleet, holder)
                elif not any(unit.fate in (None, "withdrew") for unit in side.units):
                    desk.lose_convoy(fleet, "destroyed")


def _hold(battle: Battle, side: Side, winner: Side | None, reserves: list[Unit]) -> None:
    ref = battle.ref
    fleets = {id(unit.fleet): (unit.desk, unit.fleet) for unit in side.units if unit.fleet}.values()
    escorted = {id(it): it for desk, fleet in fleets if (it := desk.race.fleets.get(fleet.escorting or ""))}
    for fleet in (*(fleet for _, fleet in fleets), *escorted.values()):
        fleet.held = max(fleet.held, ref.date) + BATTLE_DAYS
        fleet.due = None if fleet.due is None else fleet.due + BATTLE_DAYS
    for desk, fleet in fleets:
        versus = side.enemy.leader.desk
        if winner is side.enemy and not any(unit.fleet is fleet for unit in reserves):
            fleet.withdrew, fleet.orbit, fleet.repelled, fleet.ecocide = True, False, True, False
            _fall_back(desk, fleet, ref.order(desk, "fallback", fleet, versus))
        elif winner is side and fleet.tasks and ref.order(desk, "afterwin", fleet, versus) == "hold":
            desk.hinder(fleet, "stopped", "It holds after winning a battle.")
            fleet.tasks = ()


def _fall_back(desk: Desk, fleet: Fleet, policy: str) -> None:
    if policy == "continue":
        return
    to: str | None = None if policy == "hold" else policy
    if policy == "supply":
        homes = navigation.own_sources(desk) or list(desk.race.populations)
        to = navigation.nearest(desk, navigation.pace(desk, fleet), fleet.at, homes)
    fleet.tasks, fleet.escorting = (FleetTask("move", to),) if to else (), None


def _remove_losses(battle: Battle, side: Side) -> None:
    ref, taken = battle.ref, []
    for unit in side.units:
        if unit.fate == "surrendered" and unit.victor:
            prize = prizes.capture(ref, unit.victor, unit.desk, unit.ship)
            if battle.order(side.enemy.leader, "prizes") == "keep":
                taken.append(prize)
            else:
                unit.victor.lose(prize, "scuttled")
        elif unit.fate in ("destroyed", "scuttled"):
            unit.desk.lose(unit.ship, unit.fate)
            if unit.victor:
                unit.victor.race.kills += 1
    if taken:
        captor = side.enemy.leader.desk
        fleet = captor.new_fleet(captor.free_name("Prizes"), battle.square)
        fleet.held = ref.date + BATTLE_DAYS
        for prize in taken:
            captor.assign(prize, fleet)


def _hit_dome(battle: Battle) -> None:
    """QT-47: its damage is forgotten, and costs one production roll."""
    ref, square, by = battle.ref, battle.square, battle.dome_hit_by
    if by and (holder := ref.holder(square)):
        treaties.breach(ref, by, populations.people_of(ref, holder, square))
        if battle.dome_damage >= DOME_POINTS:
            populations.destroy_dome(ref, holder, square, by)
        else:
            populations.knock_out(ref, holder, square, "bombarded")
