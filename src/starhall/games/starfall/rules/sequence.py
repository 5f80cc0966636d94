"""202 and SF-1: the sequence of play."""

from starhall.engine import EVERYONE, Seat, Step, Task
from starhall.games.starfall.events import GameTurnBegan, PlayerTurnBegan
from starhall.games.starfall.rules import systems
from starhall.games.starfall.rules.aftermath import RangeCheck
from starhall.games.starfall.rules.construction import Building, count_income
from starhall.games.starfall.rules.discovery import enemy_abroad
from starhall.games.starfall.rules.encounters import Encounters
from starhall.games.starfall.rules.enemy import EnemyPhase
from starhall.games.starfall.rules.movement import Movement
from starhall.games.starfall.rules.operations import Operations
from starhall.games.starfall.rules.revolt import RevoltRoll, revolts_possible
from starhall.games.starfall.rules.victory import VictoryCheck, empires_left
from starhall.games.starfall.state import Done, Game, change, update


class GameTurn(Task, frozen=True):
    turn: int

    def run(self, game: Game) -> tuple[Step, ...]:
        order, dice = game.roll_off(empires_left(game))  # SF-2.
        update(game, turn=self.turn, order=order, active=None, stunned=(), assaults=(), revolts_fought=())
        for seat in order:
            if game.world.empires[seat].exposed:
                change(game, seat, exposed=())
            systems.refresh(
                game, seat, [it for it in game.world.empires[seat].surveys if systems.watches(game, seat, it)]
            )
        game.tell(GameTurnBegan(self.turn, order, dice), to=EVERYONE)
        return (
            *([RevoltRoll()] if revolts_possible(game) else []),
            *([EnemyPhase()] if enemy_abroad(game) else []),
            *map(PlayerTurn, order),
            VictoryCheck(),
            GameTurn(self.turn + 1),
        )


class PlayerTurn(Task, frozen=True):
    seat: Seat

    def run(self, game: Game) -> tuple[Step, ...]:
        seat, empire = self.seat, game.world.empires[self.seat]
        if game.world.footprints[seat].out:
            return ()
        update(game, active=seat)
        change(game, seat, done=Done(), stays=tuple(filter(empire.has_ships, empire.stays)))
        game.tell(PlayerTurnBegan(game.world.turn, seat), to=EVERYONE)
        count_income(game, seat)
        return (Building(seat), *from_movement(seat), RangeCheck())


def from_movement(seat: Seat) -> tuple[Step, ...]:
    """Steps 6 to 12."""
    return (Movement(seat), Encounters(seat), Operations(seat))
