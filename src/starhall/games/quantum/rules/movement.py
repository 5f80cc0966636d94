"""3.2: setting out, jumping, black holes, and reaching orbit."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import duties, navigation, ships
from starhall.games.quantum.reckoning.navigation import TO_ORBIT, Pace
from starhall.games.quantum.rules import stances, starfarers
from starhall.games.quantum.rules.progress import Progress, begin, rest, stop, wait
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import YEAR, Fleet, Ship


def _take_in_tow(ref: Referee, desk: Desk, fleet: Fleet) -> None:
    for cripple in navigation.stranded(desk, fleet):
        busy = {number for ship in desk.race.ships.values() if ship.tows for number in (ship.number, ship.tows)}
        tugs = (ship for ship in desk.ships_of(fleet) if ship.number not in busy)
        if tug := next((it for it in tugs if ships.can_tow(ref.charts, it, cripple)), None):
            tug.tows = cripple.number


def ready(ref: Referee, desk: Desk, fleet: Fleet) -> Pace | Progress:
    """Deal with the ships that cannot jump, as `cripples` says. Gives the party's pace, if it can go."""
    for member in navigation.party(desk, fleet):
        if not navigation.stranded(desk, member):
            continue
        policy = ref.order(desk, "cripples", member)
        if policy == "tow":
            _take_in_tow(ref, desk, member)
        cripples = navigation.stranded(desk, member)
        if cripples and (policy == "stay" or (member is fleet and len(cripples) == len(fleet.ships))):
            return wait(ref, desk, fleet, "It has ships that cannot jump.")
        if cripples:
            desk.hinder(member, "left behind", f"{', '.join(ship.handle for ship in cripples)} cannot jump.")
            left = desk.detach(cripples)
            left.escorting = None
            rest(left)
    going = navigation.party_pace(desk, fleet)
    return going if going and going.jumps else wait(ref, desk, fleet, "It has ships that cannot jump.")


def _pinned(ref: Referee, desk: Desk, fleet: Fleet) -> bool:
    blocker = stances.blocker_speed(ref, desk, fleet.at) if len(ref.visitors[fleet.at]) > 1 else None
    if blocker is None or ref.options.blockade == "strict":
        return blocker is not None
    party = navigation.party(desk, fleet)
    return blocker >= min(it.rung if it.convoy else ships.fleet_speed(ref.charts, desk.ships_of(it)) for it in party)


def set_out(ref: Referee, desk: Desk, fleet: Fleet, going: Pace, hop: Square | None, guided: bool = False) -> Progress:
    """For its next jump, or go on. A `hop` of None is a new transit."""
    if fleet.at not in desk.race.charts and not guided:
        return wait(ref, desk, fleet, "The system is not surveyed.")
    if _pinned(ref, desk, fleet):
        return wait(ref, desk, fleet, "Foreign warships bar the way out.")
    if hop and navigation.known_hole(desk, hop) and not going.gravitic:
        return stop(desk, fleet, f"The next jump, to {hop}, is into a black hole.")
    if hop and not guided and navigation.supply_bar(desk, fleet, fleet.at, hop):
        return stop(desk, fleet, f"The next jump, to {hop}, would leave supply.")
    jumped, count = navigation.last_jump(desk, fleet)
    begin(fleet, "jump", navigation.jump_date(going, ref.date, jumped))
    due = max(fleet.due or 0, jumped + 2 * going.days)
    fleet.hop, fleet.due = hop, max(due, ref.year * YEAR + 1) if count >= going.jumps else due
    for member in navigation.party(desk, fleet):
        if member.orbit:
            member.orbit = member.ecocide = False
            ref.stirred.add(fleet.at)
    desk.memo["course", fleet.name] = fleet.at, fleet.ships, fleet.tasks
    return Progress.BUSY


def on_course(desk: Desk, fleet: Fleet) -> bool:
    """Whether neither the fleet nor what its race knows has changed since it set out."""
    return desk.memo.get(("course", fleet.name)) == (fleet.at, fleet.ships, fleet.tasks)


def travel(ref: Referee, desk: Desk, fleet: Fleet, to: Square) -> Progress:
    if fleet.at == to:
        return Progress.DONE
    going = ready(ref, desk, fleet)
    if isinstance(going, Progress):
        return going
    hops = navigation.route(desk, going, fleet.at, to)
    if not hops:
        return wait(ref, desk, fleet, f"No route to {to} is known.")
    return set_out(ref, desk, fleet, going, hops[0])


def to_orbit(ref: Referee, desk: Desk, fleet: Fleet) -> Progress:
    if fleet.orbit:
        return Progress.DONE
    if fleet.repelled:
        return wait(ref, desk, fleet, "It avoids battle, and so has given up the orbit.")
    aboard = desk.ships_of(fleet)
    adrift = aboard and not any(ships.mobile(ship) or ship.design.base for ship in aboard)
    if adrift and fleet.at not in desk.race.populations:
        return wait(ref, desk, fleet, "It has no working drive.")
    return begin(fleet, "orbit", ref.date + TO_ORBIT)


def reach_orbit(ref: Referee, desk: Desk, fleet: Fleet) -> None:
    rest(fleet)
    for member in navigation.party(desk, fleet):
        member.orbit = True
    desk.tell(events.Orbited(fleet.name, fleet.at))
    ref.stirred.add(fleet.at)


def jump(ref: Referee, desk: Desk, fleet: Fleet) -> None:
    origin, race = fleet.at, desk.race
    transit = fleet.tasks[0].verb == "transit"
    hop = fleet.hop or _new_link(ref, desk, origin)
    party = navigation.party(desk, fleet)
    safe = {
        member.name for member in party if member.convoy and (going := navigation.pace(desk, member)) and going.gravitic
    }
    rest(fleet)
    if fleet.tasks[0].verb in ("transit", "leave"):
        fleet.tasks = fleet.tasks[1:]
    towed = [ship for member in party for ship in navigation.in_tow(desk, member) if ship.status == "mothballed"]
    for ship in towed:
        ship.berth = hop
    for member in party:
        desk.place(member, hop)
        member.came_from = origin
        member.orbit = member.withdrew = member.repelled = member.ecocide = False
        for unit in (member,) if member.convoy else desk.ships_of(member):
            unit.jumped, unit.jumps = ref.date, unit.jumps + 1
        desk.tell(events.Jumped(member.name, origin, hop))
    if not transit:
        ref.headings[origin, race.id] = ref.galaxy.heading(origin, hop)
        ref.headings[hop, race.id] = ref.galaxy.heading(hop, origin)
    ref.visit(desk, hop)
    ref.stirred.update((origin, hop))
    starfarers.enter(ref, hop)
    if ref.system(hop).black_hole:
        race.holes += () if hop in race.holes else (hop,)
        desk.memo.clear()
        _swallow(desk, party, towed, safe)
    for member in filter(ref.exists, party):
        duties.note_supply(desk, member)


def _new_link(ref: Referee, desk: Desk, origin: Square) -> Square:
    """QT-38."""
    hop, links = (
        ref.pick([at for at, it in ref.world.systems.items() if it.black_hole and at != origin]),
        desk.race.links,
    )
    for one, other in ((origin, hop), (hop, origin)):
        links[one] = tuple(dict.fromkeys((*links.get(one, ()), other)))
    desk.memo.clear()
    return hop


def _swallow(desk: Desk, party: list[Fleet], towed: list[Ship], safe: set[str]) -> None:
    for ship in (*towed, *(ship for member in party for ship in desk.ships_of(member))):
        if not ships.gravitic(ship):
            for commander in [it for it in desk.race.commanders.values() if it.ship == ship.number]:
                del desk.race.commanders[commander.name]
                desk.tell(events.CommanderNews(commander.name, "killed", commander.level))
            desk.lose(ship, "black hole")
    for member in party:
        if member.convoy and member.name not in safe:
            desk.lose_convoy(member, "black hole")
