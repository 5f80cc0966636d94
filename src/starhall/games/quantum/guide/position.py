"""Where the guided game begins: a race already founded, with worlds to find and a lone enemy base near its home."""

from starhall import engine
from starhall.games.quantum import RULES, orders
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import sequence, setup, surveys, treaties, year
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Chart, Design, Fleet, Game, Population, Sighting

OPTIONS = {"galaxy": 18, "home_gap": 12, "black_holes": 0, "max_nonplayers": 1, "end_year": 15}
SEED, RESERVE, WEAPON = 1, 500, "ion"
RAIDERS = "Reavers"
SCOUTS, CRUISERS = ("Cook", "Drake", "Ross"), 3
DESIGNS = {"Scout": ("FF", {"armor": 1}), "Cruiser": ("CA", {"armor": 2, WEAPON: 3})}
# East and north of home.
CHARTED, HIDDEN, LAIR = (1, 1), (-1, 0), (0, -2)


def beside(desk: Desk, offset: tuple[int, int]) -> Square:
    x, y = xy(desk.race.home)
    return desk.galaxy.square(x + offset[0], y + offset[1])


def start() -> Game:
    game: Game = engine.Game.start(RULES, 2, SEED, OPTIONS)
    ref = Referee(game)
    learner = ref.desks[game.seats[0]]
    _found(learner)
    _lay_out(ref, learner)
    _plant_raiders(ref, learner)
    year.brief(ref)
    game.world = ref.world
    game.begin(sequence.next_year(game))
    return game


def _launch(desk: Desk, design: Design, fleet: Fleet) -> None:
    ship = desk.new_ship(design, fleet.at, "found")
    ship.tech = ships.fitted(design, desk.race.tech)
    desk.assign(ship, fleet)


def _found(desk: Desk) -> None:
    race = desk.race
    race.name, race.species, race.pregame, race.reserve = "Terrans", "human", False, RESERVE
    race.tech[WEAPON], race.weapon = race.tech.pop(race.weapon), WEAPON
    race.description = "A curious people, new to the stars."
    for name, (hull, systems) in DESIGNS.items():
        orders.DrawUp.of(name, hull, systems).perform(desk)
    for name in SCOUTS:
        _launch(desk, race.designs["Scout"], desk.new_fleet(name, race.home, orbit=True))
    fleet = desk.new_fleet("Home Fleet", race.home, orbit=True)
    for _ in range(CRUISERS):
        _launch(desk, race.designs["Cruiser"], fleet)


def _lay_out(ref: Referee, desk: Desk) -> None:
    for offset, planets in ((CHARTED, "habitable"), (HIDDEN, "habitable"), (LAIR, "barren")):
        ref.world.systems[beside(desk, offset)] = Chart(planets)
    for square in (beside(desk, CHARTED), beside(desk, LAIR)):
        surveys.complete(ref, desk, square)


def _plant_raiders(ref: Referee, learner: Desk) -> None:
    """They are a non-player, whose sheets follow a fixed policy, and their base cannot leave."""
    lair = beside(learner, LAIR)
    race = setup.new_race(ref, "nonplayer 1", lair, WEAPON)
    race.name, race.government, race.description = RAIDERS, "autocracy", "Outlaws, dug in on an airless moon."
    race.populations[lair] = Population("Lair", "dome", habitable=False)
    race.tech = dict(learner.race.tech)
    desk = ref.admit(race)
    fort = orders.DrawUp.of("Fort", "CA", {"armor": 2, WEAPON: 4}, base=True).design(desk)
    _launch(desk, fort, desk.new_fleet("Fort", lair, orbit=True))
    treaties.go_to_war(ref, desk, learner)
    surveys.see_population(ref, learner, desk, lair)
    learner.race.sightings[lair] = Sighting(ref.date, {RAIDERS: 1})
