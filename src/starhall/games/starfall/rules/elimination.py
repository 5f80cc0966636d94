"""214: the supply of Starfall Points, and the blast when one must be taken from the map."""

from msgspec.structs import replace

from starhall.engine import EVERYONE, without
from starhall.games.starfall.events import PointEliminated, PointTested
from starhall.games.starfall.mapboard import D66, Hex, around
from starhall.games.starfall.rules import aftermath, fleets, systems, tables
from starhall.games.starfall.state import Feature, Game, change, update
from starhall.games.starfall.view import force_of

BLAST = 2  # 214 B2. Systems are destroyed only nearer than this.
HOLDS = 3  # 214 B4: the highest die on which a neighbouring point survives.


def place_point(game: Game, hex: Hex) -> None:
    """SF-42: it takes the lowest free number or, with none, the counter of one that is rolled and eliminated."""
    out = {feature.number: at for at, feature in game.world.features.items() if feature.kind == "point"}
    free = [number for number in map(int, D66[: game.components.counters.starfall_points]) if number not in out]
    if free:
        systems.place_feature(game, hex, Feature("point", free[0]))
        return
    while (number := int(tables.d66(game))) not in out:  # A smaller supply has no counter for some rolls.
        pass
    _chain_reaction(game, out[number])
    systems.place_feature(game, hex, Feature("point", number))
    aftermath.take_stock(game)


def _chain_reaction(game: Game, first: Hex) -> None:
    """SF-43."""
    doomed = [first]
    for centre in doomed:
        _explode(game, centre)
        features = game.world.features
        near = (hex for hex in around(centre, BLAST) if hex in features and hex not in doomed)
        for number, hex in sorted((features[hex].number, hex) for hex in near if features[hex].kind == "point"):
            [die] = game.roll(1)
            game.tell(PointTested(hex, number, die, failed=die > HOLDS), to=EVERYONE)
            if die > HOLDS:
                doomed.append(hex)


def _explode(game: Game, point: Hex) -> None:
    world = game.world
    game.tell(PointEliminated(point, world.features[point].number), to=EVERYONE)
    forgetting = {
        name: replace(fleet, used=tuple(hex for hex in fleet.used if hex != point))
        for name, fleet in world.enemy_fleets.items()
    }
    update(game, features=without(world.features, point), foci=without(world.foci, point), enemy_fleets=forgetting)
    for seat, empire in world.empires.items():
        change(game, seat, charts=without(empire.charts, point))
    for hex, distance in around(point, BLAST).items():
        for side in fleets.sides_at(game.world, hex):
            fleets.lose(game, side, hex, force_of(game.world, side, hex), "blast")
            fleets.remove_dummies(game, hex, [side], "blast")
        if hex in game.world.systems and distance < BLAST:
            systems.destroy(game, hex, by=None)
        elif hex in game.world.systems:
            update(game, stunned=(*game.world.stunned, hex))
