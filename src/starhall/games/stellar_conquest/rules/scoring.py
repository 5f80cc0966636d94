"""2.5: how to win."""

from msgspec import Struct
from msgspec.structs import replace

from starhall.engine import Result, Seat, Step, Task
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.state import Empire, Game, World

POINTS = {"terran": 3, "sub_terran": 1, "minimal_terran": 0, "barren": 0}


class Holding(Struct, frozen=True):
    """A planet that is worth points, who controls it, and by which clause of 2.5.2."""

    planet: Planet
    points: int
    seat: Seat | None
    by: str  # "colony", "conquest", "ship" or "neighbour"; with no seat, "nobody" or "disputed".


def _control(world: World, planet: Planet) -> tuple[Seat | None, str]:
    """SC-48. A conquered colony always has its guard here, or it would have reverted."""
    for seat, empire in world.empires.items():
        if colony := empire.colonies.get(planet.id):
            return seat, "colony" if colony.people == seat else "conquest"
    claims = [(seat, "ship") for seat, empire in world.empires.items() if empire.at(planet.star)]
    claims = claims or [
        (seat, "neighbour") for seat, empire in world.empires.items() if planet.star in empire.home_stars
    ]
    if len(claims) == 1:
        return claims[0]
    return None, "disputed" if claims else "nobody"


def colony_points(empire: Empire) -> int:
    return sum(POINTS[colony.planet.type] for colony in empire.colonies.values())


def holdings(game: Game) -> tuple[Holding, ...]:
    world = game.world
    return tuple(
        Holding(planet, POINTS[planet.type], *_control(world, planet))
        for star in game.components.board.in_order(world.cards)
        for planet in game.components.planets(star, world.cards[star])
        if POINTS[planet.type]
    )


class Scoring(Task, frozen=True):
    """SC-49: there is no tie-break, so a game may have several winners."""

    def run(self, game: Game) -> tuple[Step, ...]:
        held = holdings(game)
        scores = {seat: sum(holding.points for holding in held if holding.seat == seat) for seat in game.seats}
        game.world = replace(game.world, phase="over", active=None)
        game.finish(Result(tuple(seat for seat in game.seats if scores[seat] == max(scores.values())), scores))
        return ()
