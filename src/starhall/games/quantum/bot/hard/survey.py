"""Scouts. The map is settled within twenty years, by whoever surveys it first."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import designs
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation
from starhall.games.quantum.reckoning.navigation import SURVEY_DAYS, Pace
from starhall.games.quantum.regions import Region
from starhall.games.quantum.state import YEAR, Fleet, Ship

YEARS_OF_WORK = 4  # That must be left on the map for a new scout.
MOST_BUILT = 14  # In a year.


def unknown(council: Council) -> Region:
    race = council.race
    return council.regions.whole & ~council.regions.of((*race.charts, *race.holes, *race.foreign))


def frontier(council: Council) -> Region:
    """The systems in supply that are worth a survey."""
    guarded = council.regions.of(at for at in council.race.sightings if council.hostile_ships(at))
    return unknown(council) & navigation.supplied(council.desk, council.pace, own_only=True) & ~guarded


def scouts(council: Council) -> list[Ship]:
    unarmed = (it for it in council.race.ships.values() if not (council.is_warship(it.design) or it.design.base))
    return [it for it in unarmed if not it.prize and it.status != "mothballed"]


def retire(council: Council) -> None:
    """When the map runs out, their upkeep is better spent on warships."""
    fleet = scouts(council)
    idle = [it for it in fleet if it.status == "active" and council.desk.where(it) in council.race.populations]
    for ship in idle[: max(0, len(fleet) - unknown(council).bit_count() // 2)]:
        council.order(orders.Scrap(ship.number))


def build(council: Council) -> None:
    """With what the colonies have left, so that finds and the money to settle them keep in step."""
    strategy, regions = council.strategy, council.regions
    open_systems, ports = frontier(council), [at for at in council.ports if not council.hostile_ships(at)]
    if not ports or council.years_left < YEARS_OF_WORK:
        return
    most = min(strategy.scouts, max(strategy.first_scouts, council.income / 100), council.income / 60)
    wanted = min(int(most), unknown(council).bit_count() // YEARS_OF_WORK, open_systems.bit_count())
    short = min(MOST_BUILT, wanted - len(scouts(council)))
    reach = 2 * council.pace.reach
    ports.sort(key=lambda at: -(regions.near(at, reach) & open_systems).bit_count())
    for number, at in enumerate(yards := ports[:3]):
        share = (short + len(yards) - 1 - number) // len(yards)
        designs.build(council, designs.SCOUT, share, at, council.saving + council.war_chest)


def _in_time(council: Council, scout: Fleet, going: Pace) -> Region:
    """Where it can be with 180 days of the year left."""
    desk, regions = council.desk, council.regions
    zone, waypoints = navigation.supplied(desk, going), navigation.waypoints(desk, going.gravitic)
    first = navigation.jump_date(going, desk.date, navigation.last_jump(desk, scout)[0]) - desk.date
    reached, onward = 0, regions.of((scout.at,))
    for _ in range(first, YEAR - SURVEY_DAYS + 1, 2 * going.days):
        reached |= regions.spread(onward, going.reach) & zone
        onward = reached & waypoints
    return reached


def _closest(council: Council, to: Region, among: Region) -> Region:
    while not to & among:
        to = council.regions.spread(to, 1)
    return to & among


def explore(council: Council) -> None:
    """Those with the least choice choose first. What is near a port is settled soonest, and near a rival lost first."""
    race, regions = council.race, council.regions
    fleets = [council.as_fleet([ship]) for ship in council.free(armed=False)]
    left = frontier(council) & ~regions.of(fleet.at for fleet in fleets)
    to_port = council.galaxy.distances(council.ports or [race.home])
    forward = council.strategy.forward * bool(council.rivals)

    def cost(at: Square) -> float:
        return to_port[at] + forward * council.to_front[at] + council.temperament.liking(at)

    able = [(it, going) for it in fleets if it.at in race.charts and (going := navigation.pace(council.desk, it))]
    ranges = {scout.name: _in_time(council, scout, going) for scout, going in able}
    costs = {at: cost(at) for at in regions.listed(left)}
    late = []
    for scout, going in sorted(able, key=lambda it: (ranges[it[0].name] & left).bit_count()):
        if choices := ranges[scout.name] & left:
            to = min(regions.listed(choices), key=costs.__getitem__)
            left &= ~regions.of((to,))
            council.send(scout, orders.Explore(scout.name, to))
        else:
            late.append((scout, going))
    for scout, going in late:
        far = _far_survey(council, scout, going, left)
        left &= ~regions.of([far] if far else [])
        council.send(scout, *([orders.Explore(scout.name, far)] if far else []))


def _far_survey(council: Council, scout: Fleet, going: Pace, left: Region) -> Square | None:
    if not (choices := left and left & navigation.reachable(council.desk, going, scout.at)):
        return None
    nearest = council.regions.listed(_closest(council, council.regions.of((scout.at,)), choices))
    return next((at for at in nearest if council.route(going, scout.at, at)), None)
