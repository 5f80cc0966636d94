"""What firing on a held system sets off: SF-8, and in scenario 6 the Enemy's score and the end of the building ban."""

from collections.abc import Iterable

from starhall.engine import EVERYONE, Seat
from starhall.games.starfall.events import BanLifted, EnemyScored
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.rules import systems
from starhall.games.starfall.state import Game, Side, change, scenario_of, update


def fired_on(game: Game, side: Side, hex: Hex, holder: Seat) -> None:
    """That side has fired on the holder's ships or defense there."""
    world = game.world
    if (hex, side) not in world.assaults:
        update(game, assaults=(*world.assaults, (hex, side)))
    if side not in game.seats and scenario_of(game).enemy_player:
        update(game, first_raided=world.first_raided or quadrant_of(hex))
        if hex == world.empires[holder].home and game.world.first_raided == quadrant_of(hex):
            _lift_ban(game, [holder])


def raze(game: Game, side: Side, hex: Hex) -> None:
    """An attack destroys the system. SF-65 says what that means if the Enemy player made it."""
    world, quadrant, points = game.world, quadrant_of(hex), systems.output(game, hex)
    loser, enemy = world.features[hex].holder, world.controller
    systems.destroy(game, hex, by=side)
    if side in game.seats or not scenario_of(game).enemy_player or not enemy or not loser:
        return
    change(game, enemy, spoils=world.empires[enemy].spoils + points)
    game.tell(EnemyScored(hex, points), to=(enemy, loser))
    if not any(feature.holder and quadrant_of(at) == quadrant for at, feature in game.world.features.items()):
        _lift_ban(game, game.seats)
    elif world.first_raided == quadrant:
        _lift_ban(game, [seat for seat, empire in world.empires.items() if quadrant_of(empire.home) == quadrant])


def _lift_ban(game: Game, seats: Iterable[Seat]) -> None:
    if freed := tuple(seat for seat in seats if game.world.empires[seat].banned):
        for seat in freed:
            change(game, seat, banned=False)
        game.tell(BanLifted(freed), to=EVERYONE)
