"""The forces that could be sent against a world."""

from typing import Any

from msgspec.structs import replace

from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import arrivals
from starhall.games.quantum.reckoning.arrivals import Stop
from starhall.games.quantum.screen import chart
from starhall.games.quantum.screen.agenda import Agenda
from starhall.games.quantum.state import Fleet, FleetTask

MOST_OFFERED = 4  # Of each kind. Any other fleet is sent from its own panel.


def is_target(agenda: Agenda, square: Square) -> bool:
    """Another race's world, or a system where an enemy was last seen or has landed."""
    race = agenda.race
    seen = race.sightings[square].ships if square in race.sightings else ()
    return needs_troops(agenda, square) or any(chart.banner_of(race, label).style == "hostile" for label in seen)


def needs_troops(agenda: Agenda, square: Square) -> bool:
    own = agenda.race.populations.get(square)
    return own.contested if own else square in agenda.race.foreign


def within_reach(agenda: Agenda, square: Square) -> list[tuple[Fleet, Stop]]:
    """Transports, then the largest fleets of warships, each with its arrival."""
    transports = [fleet for fleet in agenda.roles.get("Convoys", ()) if fleet.troops and needs_troops(agenda, square)]
    found = []
    for fleets in (transports, agenda.roles.get("Warships", ())):
        free = (it for it in fleets if it.at != square and not it.escorting and agenda.possible("move", fleet=it.name))
        trials = ((it, arrivals.itinerary(agenda.desk, replace(it, tasks=(FleetTask("move", square),)))) for it in free)
        arriving = [
            (it, stops[-1]) for it, stops in trials if stops and (stops[-1].what, stops[-1].at) == ("jump", square)
        ]
        found += arriving[:MOST_OFFERED]
    return found


def ports(agenda: Agenda, square: Square) -> list[Square]:
    """The nearest other worlds with troops to load."""
    manned = (
        at
        for at in agenda.race.populations
        if at != square and agenda.desk.troops_at(at).strength > agenda.desk.troops_at(at).militia
    )
    return sorted(manned, key=lambda at: agenda.desk.galaxy.distance(at, square))[:MOST_OFFERED]


def loading(agenda: Agenda, port: Square) -> dict[str, Any]:
    """What the form for a transport starts with: every Division there."""
    return {"name": agenda.desk.free_name("Transport"), "divisions": agenda.desk.troops_at(port).divisions}
