"""Fleets work through their queues. A task is looked at again whenever anything changes where its fleet is."""

from collections.abc import Callable

from msgspec.structs import replace

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders.choices import Force
from starhall.games.quantum.orders.fleets import merge
from starhall.games.quantum.reckoning import duties, navigation
from starhall.games.quantum.rules import colonies, landings, missions, repairs
from starhall.games.quantum.rules.movement import ready, set_out, to_orbit, travel
from starhall.games.quantum.rules.progress import Progress, begin, drop, rest, wait
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Fleet, FleetTask

WATCHFUL = ("follow", "join", "repair")  # These depend on other fleets, wherever they are.


def advance(ref: Referee, fleet: Fleet) -> None:
    desk = ref.desks[fleet.owner]
    while ref.exists(fleet) and fleet.held <= ref.date:
        convoy = desk.race.fleets.get(fleet.escorting or "")
        if convoy and convoy.at == fleet.at:
            rest(fleet)
            return
        fleet.escorting = None
        if not fleet.tasks:
            _idle(ref, desk, fleet)
            return
        progress = TASKS[fleet.tasks[0].verb](ref, desk, fleet, fleet.tasks[0])
        if progress is Progress.BUSY:
            return
        if progress is Progress.DONE:
            fleet.tasks, fleet.waiting = fleet.tasks[1:], None


def _idle(ref: Referee, desk: Desk, fleet: Fleet) -> None:
    """With nothing to do at home, it takes up orbit. So does a base anywhere."""
    fleet.waiting = None
    settles = fleet.at in desk.race.populations or any(ship.design.base for ship in desk.ships_of(fleet))
    if settles and not fleet.orbit and not fleet.repelled:
        to_orbit(ref, desk, fleet)
    else:
        rest(fleet)


def _move(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    assert task.to is not None
    if task.via and task.via[0] == fleet.at:
        fleet.tasks = (replace(task, via=task.via[1:]), *fleet.tasks[1:])
        return Progress.REWRITTEN
    return travel(ref, desk, fleet, task.via[0] if task.via else task.to)


def _survey(fleet: Fleet) -> Progress:
    rest(fleet)
    fleet.waiting = None
    return Progress.BUSY


def _explore(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    if fleet.at not in desk.race.charts:
        return _survey(fleet)
    if task.to is not None:
        return travel(ref, desk, fleet, task.to)
    if desk.in_upheaval:
        return wait(ref, desk, fleet, "No new system may be explored in the year of a change of government.")
    going = ready(ref, desk, fleet)
    if isinstance(going, Progress):
        return going
    nearest = navigation.unsurveyed(desk, going, fleet)
    if not nearest:
        return wait(ref, desk, fleet, "No unsurveyed system is left in supply.")
    fleet.tasks = (FleetTask("explore", ref.pick(nearest)), *fleet.tasks)
    return Progress.REWRITTEN


def _transit(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    race = desk.race
    if fleet.at not in race.charts:
        return wait(ref, desk, fleet, "The system is not surveyed.")
    if not race.charts[fleet.at].black_hole:
        return drop(desk, fleet, "It is not in a black hole.")
    if task.to is not None and task.to not in race.links.get(fleet.at, ()):
        return drop(desk, fleet, f"No link from here to {task.to} is known.")
    if sum(chart.black_hole for chart in ref.world.systems.values()) < 2:
        return drop(desk, fleet, "This black hole leads nowhere.")
    going = ready(ref, desk, fleet)
    if isinstance(going, Progress):
        return going
    if not going.gravitic:
        return drop(desk, fleet, "A transit needs an all-Gravitic fleet.")
    return set_out(ref, desk, fleet, going, task.to)


def _leave(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    going = ready(ref, desk, fleet)
    return going if isinstance(going, Progress) else set_out(ref, desk, fleet, going, task.to, guided=True)


def _resupply(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    if not duties.note_supply(desk, fleet):
        return Progress.DONE
    source = navigation.nearest(desk, navigation.pace(desk, fleet), fleet.at, navigation.sources(desk))
    if source is not None:
        return travel(ref, desk, fleet, source)
    links = desk.race.links.get(fleet.at, ())
    if links and fleet.at in desk.race.charts and (going := navigation.pace(desk, fleet)) and going.gravitic:
        return set_out(ref, desk, fleet, going, links[0])
    return wait(ref, desk, fleet, "No route to supply is known.")


def _hold(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    rest(fleet)
    if task.until is None:
        return Progress.BUSY
    return Progress.DONE if task.until <= ref.date else begin(fleet, "hold", task.until)


def _pursue(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    leader = desk.race.fleets.get(task.fleet or "")
    if leader is None or leader is fleet:
        return drop(desk, fleet, "That fleet is gone.")
    if leader.at != fleet.at:
        return travel(ref, desk, fleet, leader.at)
    if task.verb == "join" and leader.held <= ref.date and (fleet.orbit or not leader.orbit):
        merge(desk, Force(desk, fleet.name), leader)
        ref.stirred.add(leader.at)
        return Progress.BUSY
    if task.verb == "follow" and leader.doing == "jump" and leader.hop and leader.due:
        progress = travel(ref, desk, fleet, leader.hop)
        if fleet.doing == "jump" and fleet.due and fleet.hop == leader.hop:
            fleet.due = max(fleet.due, leader.due)
        return progress
    if (leader.orbit or leader.doing == "orbit") and not fleet.orbit:
        return to_orbit(ref, desk, fleet)
    rest(fleet)
    return Progress.BUSY


def _land(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    if fleet.colonists:
        return _settle(ref, desk, fleet)
    if (progress := to_orbit(ref, desk, fleet)) is not Progress.DONE:
        return progress
    holder = ref.holder(fleet.at)
    if holder is None and fleet.at not in desk.race.charts:
        return wait(ref, desk, fleet, "The system is not surveyed.")
    if objection := landings.objection(ref, desk, fleet.at):
        return drop(desk, fleet, objection)
    if task.verb == "raid" and not (
        holder and not ref.friendly(desk, holder) and fleet.troops and fleet.troops.commando
    ):
        return drop(desk, fleet, "There is nothing here to raid, or nobody to do it.")
    if landings.opposed(ref, desk, fleet.at):
        return wait(ref, desk, fleet, "The orbit is not clear.")
    if holder and task.verb == "raid":
        landings.raid(ref, desk, fleet, holder)
    else:
        landings.land(ref, desk, fleet)
    return Progress.DONE


def _settle(ref: Referee, desk: Desk, fleet: Fleet) -> Progress:
    if not fleet.repelled and (progress := to_orbit(ref, desk, fleet)) is not Progress.DONE:
        return progress
    obstacle = "An enemy holds the site." if fleet.repelled else colonies.obstacle(ref, desk, fleet.at)
    if obstacle is None:
        landed = colonies.land(ref, desk, fleet)
        return Progress.DONE if landed else wait(ref, desk, fleet, "The reserve is short of what landing here costs.")
    if tasks := colonies.elsewhere(ref, desk, fleet):
        desk.hinder(fleet, "replaced", obstacle)
        fleet.tasks = tasks
        return Progress.REWRITTEN
    return wait(ref, desk, fleet, obstacle)


TASKS: dict[str, Callable[[Referee, Desk, Fleet, FleetTask], Progress]] = {
    "move": _move,
    "explore": _explore,
    "transit": _transit,
    "leave": _leave,
    "resupply": _resupply,
    "orbit": lambda ref, desk, fleet, task: to_orbit(ref, desk, fleet),
    "hold": _hold,
    "follow": _pursue,
    "join": _pursue,
    "repair": repairs.repair,
    "bombard": missions.bombard,
    "support": missions.support,
    "ecocide": missions.ecocide,
    "land": _land,
    "raid": _land,
}
