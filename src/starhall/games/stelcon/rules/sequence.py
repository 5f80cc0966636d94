"""Game Flow: the four steps of a turn, and the turns of a round."""

from collections.abc import Sequence

from msgspec.structs import replace

from starhall.engine import Step, Task
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import board_of
from starhall.games.stelcon.rules import decks, endings, pieces, rests, star_dock
from starhall.games.stelcon.rules.movement import ToMovement
from starhall.games.stelcon.rules.operations import FindBerths, ToOperations
from starhall.games.stelcon.rules.table import announce, edit, edit_turn, look
from starhall.games.stelcon.rules.timing import OpenWindow
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Craft, Game, Ship, Side, Turn


def occupied(s: Situation, side: Side) -> int:
    """SI-52: the locations that it holds on opponents' boards."""
    boards = {board_of(home) for home, seat in s.homes.items() if seat not in side}
    return sum(board_of(at) in boards for seat in side for at in s.held(seat))


class BeginRound(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        galaxy = game.world.galaxy
        edit_turn(game, round=galaxy.turn.round + 1)
        return (*map(BeginTurn, galaxy.sides), EndRound())


class EndRound(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        return (*endings.after_round(game), BeginRound())


class BeginTurn(Task, frozen=True):
    side: Side

    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        if not (seats := s.led(self.side)):
            return ()
        edit(game, turn=Turn(s.turn.number + 1, s.turn.round, seats))
        announce(game, events.TurnBegan(s.turn.round, seats))
        endings.score(game, self.side, occupied(s, self.side), "occupation")
        endings.check_points(game, self.side)
        if game.result:
            return ()
        for seat in seats:
            star_dock.open_books(game, seat)
        return (star_dock.ToStarDock(), OpenWindow("free"), *FROM_MOVEMENT)


class EndTurn(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        s = look(game)
        for seat in s.led(s.turn.seats):  # SI-38
            decks.draw(game, seat, s.hand_limit(seat) - len(game.world.hands[seat]))
        pieces.lose_the_stranded(game)
        galaxy = game.world.galaxy
        edit(
            game,
            ships={name: Ship(name, it.seat, it.hull, it.at) for name, it in galaxy.ships.items()},
            craft={name: Craft(name, it.seat, it.type, it.at) for name, it in galaxy.craft.items()},
            turn=replace(galaxy.turn, scrambled={}),
        )
        rests.end(game, "turn")
        return ()


FROM_OPERATIONS = (ToOperations(), FindBerths(), OpenWindow("free"), EndTurn())
FROM_MOVEMENT = (ToMovement(), *FROM_OPERATIONS)
