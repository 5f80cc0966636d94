"""When a fleet's queue will bring it where, if nothing gets in its way."""

from msgspec import Struct

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation
from starhall.games.quantum.reckoning.navigation import SURVEY_DAYS, TO_ORBIT, year_of
from starhall.games.quantum.state import YEAR, Fleet


class Stop(Struct, frozen=True):
    """`what` is "jump", "surveyed", "orbit" or "lands"; or "no route", "no supply" or "black hole", where it halts."""

    what: str
    at: Square
    year: int
    day: int


def itinerary(desk: Desk, fleet: Fleet) -> list[Stop]:
    """As far as the first task whose length the race cannot know, at today's speeds."""
    going = navigation.party_pace(desk, fleet)
    if going is None or fleet.escorting:
        return []
    stops: list[Stop] = []
    at, date, orbit = fleet.at, max(desk.date, fleet.held), fleet.orbit
    jumped, count = navigation.last_jump(desk, fleet)
    due = fleet.due if fleet.doing == "jump" else None
    surveyed = set(desk.race.charts)

    def stop(what: str, square: Square) -> None:
        stops.append(
            Stop(what, square, year_of(max(date, desk.date + 1)), (date - 1) % YEAR + 1 if date > desk.date else 0)
        )

    def survey() -> None:
        nonlocal date, due
        if at not in surveyed:
            done = desk.race.surveys[at].days if at in desk.race.surveys and not stops else 0
            date, due = year_of(date + max(1, SURVEY_DAYS - done)) * YEAR, None
            surveyed.add(at)
            stop("surveyed", at)

    for task in fleet.tasks:
        if task.verb in ("move", "explore", "transit", "leave", "repair") and task.to:
            for leg in (*task.via, task.to):
                hops = (leg,) if task.verb in ("transit", "leave") else navigation.route(desk, going, at, leg)
                if hops is None or (hops and fleet.convoy and at not in surveyed):
                    stop("no route", leg)
                    return stops
                for hop in hops:
                    if task.verb != "leave":
                        survey()
                    deadly = navigation.known_hole(desk, hop) and not going.gravitic
                    if deadly or navigation.supply_bar(desk, fleet, at, hop):
                        stop("black hole" if deadly else "no supply", hop)
                        return stops
                    date, due = max(date + 1, due or navigation.jump_date(going, date, jumped)), None
                    if year_of(date) == year_of(jumped) and count >= going.jumps:
                        date = year_of(date) * YEAR + 1
                    count = count + 1 if year_of(date) == year_of(jumped) else 1
                    at, jumped, orbit = hop, date, False
                    stop("jump", at)
            if task.verb == "explore":
                survey()
            elif task.verb == "repair":
                break
        elif task.verb in ("orbit", "land"):
            if not orbit:
                date = fleet.due if fleet.doing == "orbit" and fleet.due and not stops else date + TO_ORBIT
            orbit, due = True, None
            stop("orbit" if task.verb == "orbit" else "lands", at)
        elif task.verb == "hold" and task.until:
            date, due = max(date, task.until), None
        else:
            break
    return stops
