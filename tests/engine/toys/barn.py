"""Barn: teammates lay planks at the same time, out of one pile. Anyone may shout, or call the whole thing off."""

from typing import ClassVar

from msgspec import Struct

from starhall.engine import EVERYONE, Action, Event, Game, Jointly, OffTurn, Refusal, Result, Task, View
from tests.engine.toys import Toy

PLANKS = 3


class World(Struct, frozen=True):
    laid: tuple[str, ...] = ()  # Who laid each plank.


class Shouted(Event, frozen=True):
    pass


class Shout(OffTurn, frozen=True):
    def apply(self, game, seat):
        game.tell(Shouted(), to=EVERYONE)


class CallOff(OffTurn, frozen=True):
    weight: ClassVar = 0.01

    def apply(self, game, seat):
        game.finish(Result((), dict.fromkeys(game.seats, 0)))


class BarnView(View, frozen=True, kw_only=True):
    off_turn: ClassVar = (Shout, CallOff)

    laid: tuple[str, ...]


class Lay(Action, frozen=True):
    @classmethod
    def barred(cls, view):
        return Refusal("B1", "The pile is used up.") if len(view.laid) == PLANKS else None

    def apply(self, game, seat):
        game.world = World((*game.world.laid, seat))


class Rest(Action, frozen=True):
    def apply(self, game, seat):
        others = tuple(other for other in game.question.seats if other != seat)
        return [Raising(others)] if others else []


class Raising(Jointly, frozen=True):
    actions: ClassVar = (Lay, Rest)

    def default(self, view):
        return Rest()


class Count(Task, frozen=True):
    def run(self, game):
        game.finish(Result(game.seats[:2], {seat: game.world.laid.count(seat) for seat in game.seats}))
        return []


class Barn(Toy):
    id = name = "barn"
    players = (3,)
    package = __name__
    world_type = World

    def set_up(self, game):
        game.world = World()
        return [Raising(game.seats[:2]), Count()]

    def view(self, game, seat, shared):
        return BarnView(**shared, laid=game.world.laid)

    def after_resignation(self, game):
        left = tuple(seat for seat in game.seats if seat not in game.state.resigned)
        if len(left) == 1:
            game.finish(Result(left, dict.fromkeys(game.seats, 0)))


RULES = Barn()


def start():
    return Game.start(RULES, 3, seed=1)
