"""2.3.2, QT-7 and QT-29: a non-player race comes to life when its system is first entered."""

from msgspec.structs import replace

from starhall.games.quantum.components import look_up
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import nonplayers, setup
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import DIVISION, Chart, Population, Troops

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))
# With 2 Divisions these cost 5,000 RP.
FORCES = {"Scout": 2, "Fort": 1, "Battlecruiser": 1, "Cruiser": 2, "Destroyer": 4}


def enter(ref: Referee, square: Square) -> None:
    ref.world.entered.setdefault(square, ref.year)
    chart = ref.system(square)
    if chart.natives != "starfaring":
        return
    players = sum(map(ref.is_player, ref.desks.values()))
    most = players if ref.options.max_nonplayers is None else ref.options.max_nonplayers
    near = any(ref.galaxy.distance(square, it.race.home) <= setup.CLEAR_OF_STARFARERS for it in ref.desks.values())
    stunted = near or len(ref.desks) - players >= most
    ref.world.systems[square] = replace(chart, natives="primitive" if stunted else "none")
    if not stunted:
        _awaken(ref, square, f"nonplayer {len(ref.desks) - players + 1}")


def _awaken(ref: Referee, home: Square, id: str) -> None:
    race = setup.new_race(ref, id, home, "lightgun")
    while (government := look_up(ref.charts.tables.government, ref.roll())) == "hive" and race.species == "human":
        pass
    race.government = government
    desk = ref.admit(race)
    if ref.roll() <= 3:
        _plant_dome(ref, desk)
    _develop(ref, desk)
    for line in nonplayers.designs(desk):
        line.perform(desk)
    for name, count in FORCES.items():
        for _ in range(count):
            ship = desk.new_ship(race.designs[name], home, "found")
            ship.tech = ships.fitted(ship.design, race.tech)
            desk.commission(ship)
    desk.set_troops(home, Troops(regiment=2 * DIVISION), "raised")
    for order in nonplayers.doctrine(desk):
        order.perform(desk)


def _plant_dome(ref: Referee, desk: Desk) -> None:
    """Only where it and the systems between were never entered."""
    race, (x, y) = desk.race, xy(desk.race.home)
    (east, north), distance = ref.pick(DIRECTIONS), ref.pick((4, 5, 6))
    path = [ref.galaxy.square(x + east * step, y + north * step) for step in range(1, distance + 1)]
    if any(square in ref.world.entered or ref.system(square).black_hole for square in path):
        return
    for square in path:
        ref.world.systems[square] = race.charts[square] = Chart("terraformable" if square == path[-1] else "barren")
        ref.world.entered[square] = ref.year
    race.populations[path[-1]] = Population("Dome 1", "dome", 0, ref.year, habitable=False, terraforming=1)
    race.convoys = 1
    ref.dossier(desk).terraforming[path[-1]] = ref.roll(3) - (race.government == "hive")
    ref.visit(desk, path[-1])


def _develop(ref: Referee, desk: Desk) -> None:
    race, systems = desk.race, ref.charts.systems
    players = [it.race.tech for it in ref.desks.values() if ref.is_player(it)]

    def capped(tech: str, level: int) -> int:
        return max(1, min(level, max(known.get(tech, 0) for known in players)))

    race.tech = {"armor": 1, "gft": 1} | {it: capped(it, ref.roll()) for it in ("fusion", "electronics", "lightgun")}
    others = [it for it in ref.charts.weapons if it != "lightgun"]
    race.weapon = ref.pick([it for it in others if all(race.tech.get(k, 0) >= n for k, n in systems[it].needs.items())])
    race.tech[race.weapon] = capped(race.weapon, ref.roll())
    for extra in ("abs", "axial", "bombardment", "repair", "tractor"):
        if ref.roll() <= 2:
            race.tech[extra] = capped(extra, ref.roll() // 2) if extra == "abs" else 1
