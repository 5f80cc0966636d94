"""Scouts. A survey ends with the year if it has 180 days, so each is sent only as far as half a year takes it."""

from heapq import nsmallest

from starhall.games.quantum import orders
from starhall.games.quantum.bot import designs
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation
from starhall.games.quantum.reckoning.navigation import SURVEY_DAYS, Pace
from starhall.games.quantum.state import YEAR, Fleet

INCOME_TO_A_SCOUT = 180  # Beyond the first ones: finds are no use without the money to settle them.
LEAST_INCOME_TO_A_SCOUT = 125
NEARBY = 6  # Squares.
TRIES = 12  # Routes looked up for one scout.


def frontier(staff: Staff) -> dict[Square, int]:
    """The systems in supply that are worth a survey, each with its jumps from a source."""
    race, zone = staff.race, navigation.supply_zone(staff.desk, staff.pace, own_only=True)
    unknown = (at for at in zone if at not in race.charts and at not in race.holes and at not in race.foreign)
    return {at: zone[at] for at in unknown if not staff.hostile_ships(at)}


def build(staff: Staff) -> None:
    race, temperament = staff.race, staff.temperament
    have = sum(
        not (staff.is_warship(it.design) or it.design.base or it.prize or it.status == "mothballed")
        for it in race.ships.values()
    )
    wanted = min(temperament.scouts, max(temperament.first_scouts, staff.income // INCOME_TO_A_SCOUT))
    wanted = min(wanted, len(frontier(staff)) // 2, staff.income // LEAST_INCOME_TO_A_SCOUT)
    designs.build(staff, designs.SCOUT, wanted - have, staff.yard)


def explore(staff: Staff) -> None:
    scouts = [staff.as_fleet([ship]) for ship in staff.free(armed=False)]
    half_reach = staff.pace.reach / 2  # Finds near its own worlds are settled sooner.
    open_systems = {at: jumps * half_reach + staff.temperament.liking(at) for at, jumps in frontier(staff).items()}
    for scout in scouts:
        open_systems.pop(scout.at, None)
    idle = []
    for scout in scouts:
        going = navigation.pace(staff.desk, scout)
        if going is None or scout.at not in staff.race.charts:
            continue
        if to := _next_survey(staff, scout, going, open_systems):
            del open_systems[to]
            staff.send(scout, orders.Explore(scout.name, to))
        else:
            idle.append((scout, going))
    _picket(staff, idle)


def _next_survey(staff: Staff, scout: Fleet, going: Pace, open_systems: dict[Square, float]) -> Square | None:
    in_time = ((YEAR - SURVEY_DAYS) // going.days + 1) // 2  # Jumps.

    def effort(at: Square) -> tuple[bool, float]:
        distance = staff.galaxy.distance(scout.at, at)
        late = distance > in_time * going.reach
        return late, distance * (1 if late else 0.3) + open_systems[at]

    # Only to save time: any system in reach comes before all that are not.
    close = {scout.at, *staff.galaxy.within(scout.at, min(in_time * going.reach, NEARBY))}
    choices = [at for at in open_systems if at in close] if in_time * going.reach <= NEARBY else []
    fallback = None
    for at in nsmallest(TRIES, choices if len(choices) >= TRIES else open_systems, key=effort):
        if hops := staff.route(going, scout.at, at):
            if len(hops) <= in_time:
                return at
            fallback = fallback or at
    return fallback


def _picket(staff: Staff, idle: list[tuple[Fleet, Pace]]) -> None:
    """QT-56: a ship alone in an empty, surveyed system holds it."""
    race = staff.race
    taken = {*race.populations, *race.foreign, *race.sightings}
    for scout, going in idle:
        post = scout.at
        if post in taken and staff.temperament.cunning:
            near = (at for at in staff.galaxy.within(scout.at, going.reach) if at in race.charts and at not in taken)
            safe = (at for at in near if not race.charts[at].black_hole and staff.route(going, scout.at, at))
            post = next(safe, post)
        taken.add(post)
        staff.send(scout, *([orders.Move(scout.name, post)] if post != scout.at else []))
