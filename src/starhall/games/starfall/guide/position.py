"""The guided game's start: scenario 1 for two, with a colony, natives, a prize and an uncharted point close to home."""

from starhall import engine
from starhall.engine import Seat
from starhall.games.starfall import RULES
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.rules import elimination, fleets, systems
from starhall.games.starfall.rules.outfitting import chart
from starhall.games.starfall.rules.sequence import GameTurn
from starhall.games.starfall.state import Empire, Footprint, Game, Natives, System, World, change, scenario_of

SEED = 323  # The learner moves first, and has fair luck if he does as he is told.
HOME, COLONY, NATIVES, PRIZE, POINT = "3344", "3332", "3363", "3442", "3355"
PLANET = "T7"


def start() -> Game:
    game: Game = engine.Game.start(RULES, 2, SEED)
    learner, rival = game.seats
    game.events = []
    game.world = World(dict.fromkeys(game.seats, Empire()), dict.fromkeys(game.seats, Footprint()), turn=1)
    _found_empire(game, learner, HOME, COLONY, "2544")
    _found_empire(game, rival, "6144", "6132", "5644")
    _survey(game, learner, NATIVES, System(("A6",), 5, Natives("R", aggression=1, technology=0, defense=2)))
    _survey(game, learner, PRIZE, System(("T8",), 4))
    elimination.place_point(game, POINT)
    game.begin([GameTurn(1)])
    return game


def _found_empire(game: Game, seat: Seat, home: Hex, colony: Hex, outpost: Hex) -> None:
    change(game, seat, home=home, planet=PLANET, life="H")
    holdings = {
        home: System((PLANET,), 6, home_output=12, developed=True),
        colony: System((PLANET,), 3),
        outpost: System((PLANET,), 6, developed=True),
    }
    for hex, system in holdings.items():
        _survey(game, seat, hex, system, holder=seat)
    for here, there in ((home, outpost), (outpost, home)):
        point = quadrant_of(here) + "21"
        elimination.place_point(game, point)
        chart(game, seat, point, quadrant_of(there))
    fleets.place(game, seat, home, scenario_of(game).fleet, "set_up", None)


def _survey(game: Game, seat: Seat, hex: Hex, system: System, holder: Seat | None = None) -> None:
    systems.place_system(game, hex, system, holder)
    systems.log(game, seat, hex, hostility=0)
