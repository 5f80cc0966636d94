"""6.2-6.4 and 6.6: bombardment, orbital support and ecosystem destruction, and the fire that answers them."""

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import control, maw, natives, populations, stances, surveys, treaties
from starhall.games.quantum.rules.movement import to_orbit
from starhall.games.quantum.rules.progress import Progress, begin, drop, rest, wait
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import MONTH, Chart, Fleet, FleetTask, Ship, Troops

MONTHS_TO_KNOCK_OUT, MONTHS_TO_REDUCE, MONTHS_TO_A_REGIMENT = 6, 12, 2
UNCONTROLLED = "It does not control the orbit."
NO_OFFENSIVE = "No offensive may be made in the year of a change of government."
PRODUCTION, TROOPS = range(2)  # The two clocks of a bombardment.


def airless(ref: Referee, square: Square) -> bool:
    return not ref.system(square).habitable


def mission_ships(ref: Referee, desk: Desk, fleet: Fleet, verb: str) -> list[Ship]:
    """6.5.3: over an airless world a Laser gives support too."""
    lasers = verb == "support" and airless(ref, fleet.at)

    def able(ship: Ship) -> bool:
        return ships.carries(ship, "bombardment") or (
            lasers and "laser" in dict(ships.mounts(ref.charts, ship)).values()
        )

    return list(filter(able, desk.ships_of(fleet)))


def _commands_orbit(ref: Referee, desk: Desk, square: Square) -> bool:
    """A battery is arms enough for this."""
    return not any(ref.at_war(desk, other) for other in stances.in_orbit_armed(ref, square))


def _war_objection(ref: Referee, desk: Desk, fleet: Fleet, victim: Desk) -> str | None:
    if treaties.protected(ref, desk, victim):
        return "A treaty protects the planet."
    if fleet.lent and not ref.at_war(desk, victim):
        return "A commandeered fleet starts no war for its owner."
    return None


def _harm_objection(ref: Referee, desk: Desk, fleet: Fleet, restrained_too: bool) -> str | None:
    """Why the population there may not be attacked. `restrained_too` is for an attack that 2.4 allows."""
    holder = ref.holder(fleet.at)
    if holder is None:
        return "There is no population here to attack."
    people = populations.people_of(ref, holder, fleet.at)
    if objection := _war_objection(ref, desk, fleet, people if holder is desk else holder):
        return objection
    if restrained_too:
        return "The troops here are its own." if holder is desk else None
    if people is desk:
        return None if desk.race.government == "hive" else "Only a Hive may attack its own people."
    return "Restrained warfare forbids it." if ref.restrained(desk, people, fleet) else None


def bombard(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    if task.months == 0:
        return Progress.DONE
    if not mission_ships(ref, desk, fleet, "bombard"):
        return drop(desk, fleet, "It has no Bombardment Battery.")
    if desk.in_upheaval:
        return wait(ref, desk, fleet, NO_OFFENSIVE)
    if (progress := to_orbit(ref, desk, fleet)) is not Progress.DONE:
        return progress
    if objection := _harm_objection(ref, desk, fleet, task.aim == "troops"):
        return drop(desk, fleet, objection)
    holder = ref.holder(fleet.at)
    if holder and holder is not desk:
        treaties.go_to_war(ref, desk, holder)
    if not _commands_orbit(ref, desk, fleet.at):
        return wait(ref, desk, fleet, UNCONTROLLED)
    return begin(fleet, "bombard", ref.date + MONTH)


def month_of_bombardment(ref: Referee, desk: Desk, fleet: Fleet) -> None:
    """QT-47: more batteries are no faster, so only the fleet that has been at it longest counts."""
    square, task, holder = fleet.at, fleet.tasks[0], ref.holder(fleet.at)
    if holder is None:
        return
    if task.months:
        fleet.tasks = (replace(task, months=task.months - 1), *fleet.tasks[1:])
    production, troops = fleet.shelled if fleet.months > 1 else (0, 0)
    fleet.shelled = (production + 1) * (task.aim != "troops"), (troops + 1) * (task.aim != "production")
    at_it = [it for other in ref.around(square) for it in ref.fleets_at(other, square) if it.doing == "bombard"]

    def leads(clock: int) -> bool:
        running = (it for it in at_it if it.months and it.shelled[clock])
        return min(running, key=lambda it: (it.due or 0) - MONTH * it.shelled[clock], default=None) is fleet

    people = populations.people_of(ref, holder, square)
    if holder is desk or ref.friendly(desk, people):
        ref.unrest.add(square)
    if task.aim != "troops" and people is not desk:
        treaties.breach(ref, desk, people)
    if leads(PRODUCTION):
        _hit_production(ref, desk, holder, square, fleet.shelled[PRODUCTION])
    if leads(TROOPS) and holder is not desk and fleet.shelled[TROOPS] % MONTHS_TO_A_REGIMENT == 0:
        _hit_troops(ref, desk, holder, square)
    _draw_fire(ref, desk, square)


def _draw_fire(ref: Referee, desk: Desk, square: Square) -> None:
    for gunner in filter(lambda it: ref.at_war(desk, it), ref.around(square)):
        targets = [
            maw.Target(enemy, fleet, ship)
            for enemy in ref.around(square)
            if ref.at_war(gunner, enemy)
            for fleet in ref.fleets_at(enemy, square)
            if fleet.doing in ("bombard", "support")
            for ship in mission_ships(ref, enemy, fleet, fleet.doing)
        ]
        maw.fire(ref, gunner, square, targets)


def _hit_production(ref: Referee, desk: Desk, holder: Desk, square: Square, months: int) -> None:
    population, told = holder.race.populations[square], []
    if months % MONTHS_TO_KNOCK_OUT == 0:
        populations.knock_out(ref, holder, square, "bombarded")
        told.append("bombarded")
    if months == MONTHS_TO_REDUCE and population.type == "homeworld":
        population.type, population.was_homeworld = "colony", True
        holder.tell(events.PopulationNews(square, population.name, "reduced"))
        told.append("reduced")
    for how in told if holder is not desk else ():
        desk.tell(events.PopulationNews(square, "", how, ref.label(desk, holder)))


def _hit_troops(ref: Referee, desk: Desk, holder: Desk, square: Square) -> None:
    """6.3: one Regiment, or militia first, but never Commandoes or those dug in."""
    population = holder.race.populations[square]
    dug_in = ref.charts.populations["homeworld" if population.was_homeworld else population.type].dug_in
    armies = [
        (it, it.race.armies[square]) for it in ref.around(square) if square in it.race.armies and ref.at_war(desk, it)
    ]
    forces = [troops for _, army in armies for troops in (army.troops, army.recruits)]
    if sum(troops.regiment + troops.militia for troops in forces) <= dug_in:
        return
    for type in ("militia", "regiment"):
        for owner, army in armies:
            if getattr(army.recruits, type):
                army.recruits = army.recruits.plus(Troops(**{type: 1}), -1)
                owner.tell(events.TroopNews(square, "recruits bombarded", 0))
                owner.set_troops(square, army.troops, "bombarded")
                return
            if getattr(army.troops, type):
                owner.set_troops(square, army.troops.plus(Troops(**{type: 1}), -1), "bombarded")
                return


def _supported(ref: Referee, desk: Desk, square: Square) -> bool:
    armies = (it.race.armies.get(square) for it in ref.around(square) if ref.friendly(desk, it))
    return any(army and army.troops.strength and army.fighting for army in armies)


def _foes(ref: Referee, desk: Desk, square: Square) -> list[Desk]:
    """Those whom friendly troops are fighting there."""
    landed = [it for it in ref.around(square) if it.troops_at(square).strength]
    present = (it for it in ref.around(square) if it in landed or square in it.race.populations)
    return [it for it in present if any(ref.friendly(desk, own) and ref.at_war(own, it) for own in landed)]


def support(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    if not mission_ships(ref, desk, fleet, "support"):
        return drop(desk, fleet, "It has no Bombardment Battery, nor a Laser over an airless world.")
    if (progress := to_orbit(ref, desk, fleet)) is not Progress.DONE:
        return progress
    if not _supported(ref, desk, fleet.at):
        if fleet.doing == "support" or fleet.at in desk.race.populations:
            rest(fleet)
            return Progress.DONE
        return wait(ref, desk, fleet, "No friendly troops are fighting here.")
    foes = _foes(ref, desk, fleet.at)
    if foes and not any(ref.at_war(desk, foe) for foe in foes):
        if objection := _war_objection(ref, desk, fleet, foes[0]):
            return drop(desk, fleet, objection)
        if desk.in_upheaval:
            return wait(ref, desk, fleet, NO_OFFENSIVE)
        treaties.go_to_war(ref, desk, foes[0])
    if not _commands_orbit(ref, desk, fleet.at):
        return wait(ref, desk, fleet, UNCONTROLLED)
    return begin(fleet, "support", ref.date + MONTH)


def count_support(ref: Referee, until: int) -> None:
    """Add the days from today to that one, on which nothing will change. Those spent in a battle do not count."""
    for fleet in ref.fleets():
        if fleet.doing == "support":
            start = ref.day + max(0, fleet.held - ref.date)
            ref.support.setdefault((fleet.at, fleet.owner), set()).update(range(start, until))


def month_of_support(ref: Referee, desk: Desk, fleet: Fleet) -> None:
    _draw_fire(ref, desk, fleet.at)


def ecocide(ref: Referee, desk: Desk, fleet: Fleet, task: FleetTask) -> Progress:
    rest(fleet)
    if not fleet.ecocide or not fleet.orbit or (ref.day and desk not in stances.controllers(ref, fleet.at)):
        fleet.ecocide = False
        return drop(desk, fleet, "Control of the system was broken, and the fee is lost.")
    return Progress.BUSY


def destroy_ecosystems(ref: Referee) -> None:
    """QT-48, at the year's end."""
    for fleet in [fleet for fleet in ref.fleets() if fleet.ecocide]:
        desk, square, fleet.ecocide = ref.desks[fleet.owner], fleet.at, False
        holder = ref.holder(square)
        objection = _harm_objection(ref, desk, fleet, False) if holder else None
        if objection:
            desk.hinder(fleet, "dropped", objection)
        fleet.tasks = tuple(task for task in fleet.tasks if task.verb != "ecocide")
        if objection:
            continue
        for other in ref.around(square):
            if square in other.race.armies:
                other.race.armies[square].recruits = Troops()
                other.set_troops(square, Troops(), "killed")
        if holder:
            populations.remove(ref, holder, square, "ecosystem destroyed", desk)
        natives.die_out(ref, square)
        ref.world.systems[square] = Chart("habitable" if ref.system(square).planets == "twins" else "barren")
        for witness in filter(None, (desk, holder)):
            if square in witness.race.charts:
                surveys.learn(witness, square, ref.system(square), "ecocide")
        control.mark(ref, square)
