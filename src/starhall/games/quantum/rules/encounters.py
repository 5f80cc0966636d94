"""5.1: when races in one system come to battle, and what becomes of those that avoid it."""

from itertools import combinations
from typing import NamedTuple

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import stances, treaties
from starhall.games.quantum.rules.battle import aftermath, rounds
from starhall.games.quantum.rules.battle.field import Battle, Unit
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import TREATIES, YEAR, Fleet, Ship, Truce

TRUCE_DAYS = 90
LAST_DAYS_IN_THE_YARD = 90


class Group(NamedTuple):
    """Ships of one fleet that act alike."""

    desk: Desk
    fleet: Fleet | None  # None: in the yard.
    ships: list[Ship]
    stance: str
    garrison: bool  # They fight only when the enemy reaches orbit, and then cannot refuse.

    @property
    def orbit(self) -> bool:
        return self.fleet is None or self.fleet.orbit


def _groups(ref: Referee, desk: Desk, square: Square, versus: Desk) -> list[Group]:
    groups = []
    for fleet in ref.fleets_at(desk, square):
        waiting = stances.waits_in_orbit(ref, desk, fleet, versus)
        for garrison in (True, False):
            if aboard := [it for it in desk.ships_of(fleet) if (waiting or it.design.base) == garrison]:
                stance = stances.stance(ref, desk, fleet, versus, cornered=garrison)
                groups.append(
                    Group(desk, fleet, aboard, "accept" if garrison and stance == "avoid" else stance, garrison)
                )
    if ref.options.yard_ships and ref.day > YEAR - LAST_DAYS_IN_THE_YARD:
        nearly = [
            it for it in desk.race.ships.values() if it.berth == square and it.status == "building" and it.years == 1
        ]
        if ready := [it for it in nearly if not it.owed and len(ships.mounts(ref.charts, it)) > 1]:
            groups.append(Group(desk, None, ready, "accept", True))
    return groups


def _side(ref: Referee, desk: Desk, square: Square, versus: Desk) -> list[Group]:
    return [group for it in stances.side(ref, desk, square, versus) for group in _groups(ref, it, square, versus)]


def _roused(side: list[Group], enemy: list[Group]) -> list[Group]:
    """The groups that do not avoid battle, less a garrison that nobody has come down to."""
    at_orbit = any(group.orbit and group.stance != "avoid" for group in enemy)
    return [group for group in side if group.stance != "avoid" and (at_orbit or not group.garrison)]


def _pursuit(ref: Referee, side: list[Group], versus: Desk) -> int | None:
    """The rung at which it can chase, if it seeks battle in open space."""
    loose = [group for group in side if not group.garrison and group.stance != "avoid"]
    if not any(group.stance == "seek" for group in loose):
        return None
    desk, fleet = loose[0].desk, loose[0].fleet
    aboard = [ship for group in loose for ship in group.ships if ships.mobile(ship)]
    if aboard and ref.order(desk, "speed", fleet, versus) == "fastfirst":
        return max(ships.rung(ref.charts, ship) for ship in aboard)
    return ships.fleet_speed(ref.charts, aboard)


def check(ref: Referee, square: Square) -> bool:
    """Returns whether anything can have come of it."""
    races = ref.around(square)
    fleets = [fleet for desk in races for fleet in ref.fleets_at(desk, square)]
    if any(fleet.held > ref.date for fleet in fleets):
        return False
    for fleet in fleets:
        fleet.repelled = False
    holder = ref.holder(square)
    present = [desk for desk in races if desk is holder or any(fleet.owner == desk.race.id for fleet in fleets)]
    pairs = [pair for pair in combinations(present, 2) if ref.relation(*pair) not in TREATIES]
    for one, other in sorted(ref.by_lot(pairs), key=lambda pair: holder not in pair):
        if _meet(ref, square, one, other):
            break
    return bool(pairs)


def _meet(ref: Referee, square: Square, one: Desk, other: Desk) -> bool:
    """Whether they fought."""
    for desk, versus in ((one, other), (other, one)):
        seeking = [group for group in _groups(ref, desk, square, versus) if group.stance == "seek"]
        orbiting = any(fleet.orbit for fleet in ref.fleets_at(versus, square))
        if stances.count(ref, versus, square) and any(orbiting or not group.garrison for group in seeking):
            treaties.go_to_war(ref, desk, versus)
    if not ref.at_war(one, other):
        return False
    sides = _side(ref, one, square, other), _side(ref, other, square, one)
    forces = [_roused(*sides), _roused(*sides[::-1])]
    wanted = any(group.stance == "seek" for force in forces for group in force)
    for index, side in enumerate(sides):
        speed = _pursuit(ref, sides[1 - index], (one, other)[index])
        for group in (it for it in side if it.stance == "avoid"):
            if speed is not None and speed > ships.fleet_speed(ref.charts, group.ships):
                forces[index].append(group)
            elif group.fleet and any(
                it.stance == "seek" and (group.orbit or not it.garrison) for it in sides[1 - index]
            ):
                _repel(ref, group.fleet)
    fought = wanted and all(forces) and not _truce(ref, square, one, other, forces)
    if fought:
        _give_battle(ref, square, one, other, forces)
    _take_convoys(ref, square, one, other)
    _take_convoys(ref, square, other, one)
    return fought


def _repel(ref: Referee, fleet: Fleet) -> None:
    """A force that avoids battle gives up the orbit."""
    fleet.orbit, fleet.repelled, fleet.ecocide = False, True, False


def _numbers(forces: list[list[Group]]) -> tuple[str, ...]:
    return tuple(f"{group.desk.race.id} {ship.number}" for force in forces for group in force for ship in group.ships)


def _truce(ref: Referee, square: Square, one: Desk, other: Desk, forces: list[list[Group]]) -> bool:
    pair = {one.race.id, other.race.id}
    truces = (it for it in ref.world.truces if it.at == square and it.until > ref.date and pair <= set(it.races))
    return any(set(_numbers(forces)) <= set(truce.ships) for truce in truces)


def _waves(ref: Referee, force: list[Group], versus: Desk) -> list[list[Unit]]:
    """`speed`: mixed rungs fight as one, or the fastest or slowest fight first and the rest next."""
    units = [Unit(group.desk, group.fleet, ship) for group in force for ship in group.ships]
    policy = ref.order(force[0].desk, "speed", force[0].fleet, versus)
    rungs = {ships.rung(ref.charts, unit.ship) for unit in units if unit.mounts()}
    if policy == "together" or len(rungs) < 2:
        return [units]
    rung = max(rungs) if policy == "fastfirst" else min(rungs)
    first = [unit for unit in units if unit.mounts() and ships.rung(ref.charts, unit.ship) == rung]
    return [first, [unit for unit in units if unit not in first]]


def _give_battle(ref: Referee, square: Square, one: Desk, other: Desk, forces: list[list[Group]]) -> None:
    at_orbit = all(any(group.orbit for group in force) for force in forces)
    waves = [_waves(ref, forces[0], other), _waves(ref, forces[1], one)]
    while all(waves):
        battle = Battle(ref, square, waves[0].pop(0), waves[1].pop(0), at_orbit)
        rounds.fight(battle)
        winner = aftermath.conclude(battle, [unit for later in waves for wave in later for unit in wave])
        if winner is None:
            races = tuple(desk.race.id for side in battle.sides for desk in side.races)
            ref.world.truces.append(
                Truce(square, (one.race.id, other.race.id, *races), ref.date + TRUCE_DAYS, _numbers(forces))
            )
            break
        waves[battle.sides.index(winner)].insert(0, [Unit(it.desk, it.fleet, it.ship) for it in winner.fighting])
    ref.stirred.add(square)


def _take_convoys(ref: Referee, square: Square, hunter: Desk, owner: Desk) -> None:
    """QT-13."""
    convoys = [fleet for fleet in ref.fleets_at(owner, square) if fleet.convoy]
    if not convoys:
        return
    hunters = [
        it for it in _side(ref, hunter, square, owner) if any(ships.armed(ref.charts, ship) for ship in it.ships)
    ]
    guards = [it for it in _side(ref, owner, square, hunter) if it.stance != "avoid"]
    guards = [it for it in guards if any(ships.armed(ref.charts, ship) for ship in it.ships)]
    speed = max((it for group in hunters if (it := _pursuit(ref, [group], owner)) is not None), default=None)
    for convoy in convoys:
        if any(convoy.orbit or not guard.garrison for guard in guards):
            continue
        if speed is not None and speed >= convoy.rung:
            cargo = convoy.colonists.type if convoy.colonists else "troops"
            owner.lose_convoy(convoy, "captured" if convoy.colonists else "destroyed")
            hunter.tell(events.ConvoyTaken(ref.label(hunter, owner), cargo, square))
            hunter.race.kills += 1
            if convoy.colonists:
                hunter.credit(ref.charts.prices.colony // 2, "plunder", ref.label(hunter, owner))
        elif any(it.stance == "seek" and (convoy.orbit or not it.garrison) for it in hunters):
            _repel(ref, convoy)
