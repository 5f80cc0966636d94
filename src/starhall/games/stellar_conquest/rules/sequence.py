"""2.7, 3.1 and 3.2: setting up, and the sequence of play."""

from msgspec.structs import replace

from starhall.engine import EVERYONE, Seat, Step, Task
from starhall.games.stellar_conquest.events import Entered, PassedOver, ProductionBegan, TurnBegan
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.colonization import Planetfall
from starhall.games.stellar_conquest.rules.combat import Combat
from starhall.games.stellar_conquest.rules.control import show_working_factories
from starhall.games.stellar_conquest.rules.exploration import Exploration
from starhall.games.stellar_conquest.rules.movement import Movement
from starhall.games.stellar_conquest.rules.production import Production
from starhall.games.stellar_conquest.rules.scoring import Scoring
from starhall.games.stellar_conquest.state import (
    LAST_TURN,
    OFF_MAP,
    PRODUCTION_EVERY,
    SHIP_TYPES,
    Empire,
    Game,
    Group,
    World,
    change,
)

ENTRIES = {2: (1, 3), 3: (1, 2, 4), 4: (1, 2, 3, 4)}  # SC-1, by the number of players.


def set_up(game: Game) -> tuple[Step, ...]:
    components = game.components
    entries = zip(game.seats, ENTRIES[len(game.seats)], strict=True)
    game.world = World({seat: Empire(seat, components.board.entries[entry]) for seat, entry in entries})
    for seat in game.seats:
        fleet = [Group(fleets.NEW, components.counters[ship].at_start, ship, OFF_MAP) for ship in SHIP_TYPES]
        fleets.add(game, seat, [replace(group, people=seat) if group.type == "transport" else group for group in fleet])
    return (Production(), GameTurn(1))


class GameTurn(Task, frozen=True):
    turn: int

    def run(self, game: Game) -> tuple[Step, ...]:
        game.world = replace(game.world, turn=self.turn, phase="turn")
        return rest_of_turn(self.turn, game.seats)


def rest_of_turn(turn: int, yet_to_play: tuple[Seat, ...]) -> tuple[Step, ...]:
    players = [PlayerTurn(seat) for seat in yet_to_play]
    if turn == LAST_TURN:  # 6.1.4: no production follows it.
        return (*players, Scoring())
    production = [ProductionTurn()] if turn % PRODUCTION_EVERY == 0 else []
    return (*players, *production, GameTurn(turn + 1))


class PlayerTurn(Task, frozen=True):
    seat: Seat

    def run(self, game: Game) -> tuple[Step, ...]:
        seat, turn = self.seat, game.world.turn
        if game.world.empires[seat].paths:
            change(game, seat, paths=())
        # SC-50. Only ships count, as they are public: a turn for colonies alone would betray that he has some.
        if not game.world.empires[seat].groups:
            game.tell(PassedOver(turn, seat), to=EVERYONE)
            return ()
        game.world = replace(game.world, active=seat)
        game.tell(TurnBegan(turn, seat), to=EVERYONE)
        if turn == 1:
            _enter(game, seat)
        return activities(seat)


def activities(seat: Seat) -> tuple[Step, ...]:
    """3.2."""
    return (Movement(seat), Exploration(seat), Combat(seat), Planetfall(seat))


def _enter(game: Game, seat: Seat) -> None:
    """3.4 and SC-3: every ship enters, and the entry hex is its first step."""
    empire = game.world.empires[seat]
    fleets.set_groups(game, seat, (replace(group, hex=empire.entry, spent=1) for group in empire.groups))
    game.tell(Entered(seat, empire.entry), to=EVERYONE)


class ProductionTurn(Task, frozen=True):
    def run(self, game: Game) -> tuple[Step, ...]:
        game.world = replace(game.world, phase="production", active=None)
        game.tell(ProductionBegan(game.world.turn), to=EVERYONE)
        show_working_factories(game)
        return (Production(),)
