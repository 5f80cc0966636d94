"""Words for moves and searches. A move's reason is the errand that the bot has in mind for those ships."""

from collections.abc import Sequence

from starhall.engine import Action
from starhall.games.starfall.bot import helm, moving
from starhall.games.starfall.bot.exploring import Exploration
from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.naming import THINGS, Names
from starhall.games.starfall.reckoning import searching, settling
from starhall.games.starfall.reckoning.navigation import FALL, Course
from starhall.games.starfall.rules.discovery import Probe, Search
from starhall.games.starfall.rules.fleets import NEW
from starhall.games.starfall.rules.movement import Emerged, EndMovement, GoOn, Move
from starhall.games.starfall.rules.stacking import Load, Regroup, Scrap, WithdrawDummy
from starhall.games.starfall.screen import foresight
from starhall.games.starfall.screen.idle import open_sites
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import DEVELOPMENT, FleetId, Tally, only, plus
from starhall.games.starfall.state import kind_at
from starhall.screen.words import counted, percent


def words(say: Names, staff: Staff, action: Action) -> tuple[str, str]:
    view, fleets = staff.view, staff.me.fleets
    match action:
        case Move(fleet, ships, path):
            return _flight(say, staff, fleet, ships, Move.path_choices(view, fleet, ships), path)
        case GoOn(path):
            emerged = view.asked(Emerged)
            return _flight(say, staff, emerged.fleet, emerged.ships, emerged.course(view), path)
        case Search(fleet, sought):
            chance = percent(searching.search_chance(view, fleets[fleet].hex, sought))
            return f"Search {fleets[fleet].hex} for {THINGS[sought]}.", f"The chance of a find there is {chance}."
        case WithdrawDummy(marker):
            return (
                f"Withdraw marker {marker}.",
                f"It is empty, and ships can use it. {len(view.free_markers)} are free.",
            )
        case Regroup(fleet, ships, into):
            hex, some = fleets[fleet].hex, counted(sum(ships.values()), "ship")
            if into == NEW:
                return f"Put the loose ships at {hex} under a marker.", f"Rivals can see the {some} there."
            return f"Join {some} at {hex} to fleet {into}.", f"Under one marker, all at {hex} can fall together."
        case Load(fleet, count):
            reason = "As passengers they can leave their quadrant, and take hits in place of Military ships."
            return f"Load {say.ships({'pi_military': count})} at {fleets[fleet].hex}.", reason
        case Scrap(fleet, ships):
            worth = sum(view.components.ships[ship].scrap_rp * count for ship, count in ships.items())
            reason = f"They have nothing to settle in their quadrant, and would bring {worth} RP of defense."
            return f"Scrap {say.ships(ships)} at {fleets[fleet].hex}.", reason
        case EndMovement(probes):
            count = len(Probe.quadrant_choices(view).values) if probes and not Probe.barred(view) else 0
            then = f", and {counted(count, 'free probe')} will then search" if count else ""
            return "End your movement.", f"No ship has a better place to go on turn {view.turn}{then}."
    hex = fleets[view.asked(Emerged).fleet].hex
    return f"Stop at {hex}.", f"They came out at {hex}, and no hex that they can still reach is better."


def _flight(
    say: Names, staff: Staff, fleet: FleetId, ships: Tally, course: Course, path: Sequence[str]
) -> tuple[str, str]:
    origin, falls = course.start[0], path[-1] == FALL
    end = (origin, *path)[-1 - falls]
    move = f"Move {say.ships(ships)} from {origin} {'through the point at' if falls else 'to'} {end}."
    if set(ships) == {"explorer"}:
        return move, _why_explore(say, staff, course, end, falls)
    errands = [it for types, job in moving.JOBS if only(ships, types) for it in job(staff) if it.party.fleet == fleet]
    errand = next((it for it in errands if helm.path_for(staff, it, course) == tuple(path)), errands[0])
    return move, _why_go(say, errand.to, ships)


def _why_go(say: Names, goal: Hex, ships: Tally) -> str:
    view, kind = say.view, kind_at(say.view.features, goal)
    if only(ships, DEVELOPMENT) and goal in open_sites(view):
        chance = percent(foresight.of_settling(view, goal, plus(settling.settlers(view, goal), ships)).chance)
        output = settling.needs(view, goal).developed_output
        return f"They are bound for {goal}: {chance} to develop it as things stand, for {output} RP a turn."
    if fight := foresight.at(view, Ui(), goal, ships):
        return f"They are bound for {goal}: {fight.summary}."
    if kind == "cloud":
        return f"A development ship in the Star Cloud at {goal} adds one die of RP a turn."
    if goal in view.held:
        return f"They are to stand by at your system {goal}, whose defense is {view.me.surveys[goal].defense}."
    unknown = kind == "system" and goal not in view.me.surveys
    return (
        f"Nobody holds the system at {goal}, and they would survey it." if unknown else f"They are to gather at {goal}."
    )


def _why_explore(say: Names, staff: Staff, course: Course, end: Hex, falls: bool) -> str:
    view, exploration = staff.view, Exploration(staff)
    if falls and end not in view.me.charts:
        return f"The fall charts the point at {end}, so your ships and RP can use it from turn {view.turn + 1}."
    goal = exploration.goal(*course.start)
    hex = end if not falls and exploration.sought(end) else goal.hex if goal else None
    if hex is None:
        return f"It has nothing worth searching for in reach, and is safer at {end}."
    if sought := exploration.sought(hex):
        chance = percent(searching.search_chance(view, hex, sought))
        if hex != end:
            return f"It is bound for {hex}, where a search for {THINGS[sought]} succeeds {chance} of the time."
        return f"A search for {THINGS[sought]} at {hex} succeeds {chance} of the time."
    if kind_at(view.features, hex) == "point":
        return f"It is bound for the point at {hex}, which you have not charted."
    holder = view.features[hex].holder
    if holder:
        return f"It is bound for {say.whose(holder)} system at {hex}, to see its defense, and take it if it has none."
    return f"It is bound for the neutral system at {hex}, which you have not surveyed."
