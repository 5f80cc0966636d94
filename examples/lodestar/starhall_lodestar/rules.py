"""The sequence of play, the two actions, and who hears of what."""

from collections import Counter
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import EVERYONE, Action, Ask, Event, OneOf, Refusal, Result, Seat, Step, Task
from starhall_lodestar.state import Game, Star, View

NO_STAR = Refusal("1.1", "There is no such star.")
TAKEN = Refusal("3.2", "That star has been claimed.")
KNOWN = Refusal("2.1", "You already know that star’s ore.")
FACES = range(1, 7)


class Prospected(Event, frozen=True):
    seat: Seat
    star: Star


class OreSeen(Event, frozen=True):
    star: Star
    ore: int


class ClaimRolled(Event, frozen=True):
    seat: Seat
    star: Star
    die: int


def holds(die: int) -> bool:
    """3.1."""
    return die >= 3


CLAIM_CHANCE = sum(map(holds, FACES)) / len(FACES)


def _look(game: Game, seat: Seat, star: Star) -> None:
    world = game.world
    if star not in world.ore:
        left = Counter(game.components.lodes) - Counter(world.ore.values())
        world = replace(world, ore={**world.ore, star: game.shuffled(list(left.elements()))[0]})
    game.world = replace(world, prospected={**world.prospected, seat: (*world.prospected[seat], star)})
    game.tell(OreSeen(star, world.ore[star]), to=(seat,))


class Prospect(Action, frozen=True):
    """2.1."""

    star: Star

    @staticmethod
    def star_choices(view: View) -> OneOf[Star]:
        return OneOf(view.components.stars, NO_STAR, lambda star: KNOWN if star in view.ore else None)

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        game.tell(Prospected(seat, self.star), to=EVERYONE)
        _look(game, seat, self.star)
        return ()


class Claim(Action, frozen=True):
    """3.1."""

    star: Star

    @staticmethod
    def star_choices(view: View) -> OneOf[Star]:
        return OneOf(view.components.stars, NO_STAR, lambda star: TAKEN if star in view.claims else None)

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        (die,) = game.roll(1)
        game.tell(ClaimRolled(seat, self.star, die), to=EVERYONE)
        if holds(die):
            game.world = replace(game.world, claims={**game.world.claims, self.star: seat})
            if self.star not in game.world.prospected[seat]:
                _look(game, seat, self.star)
        if len(game.world.claims) == len(game.components.stars):
            _score(game)
        return ()


class Turn(Ask, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Prospect, Claim)

    def default(self, view: View) -> Action:
        return Claim(Claim.star_choices(view).values[0])


class Round(Task, frozen=True):
    number: int

    def run(self, game: Game) -> tuple[Step, ...]:
        if self.number > game.options.rounds:
            _score(game)
            return ()
        game.world = replace(game.world, round=self.number)
        return (*map(Turn, game.seats), Round(self.number + 1))


def _score(game: Game) -> None:
    """4.1."""
    world = game.world
    scores = {seat: sum(world.ore[star] for star, by in world.claims.items() if by == seat) for seat in game.seats}
    game.finish(Result(tuple(seat for seat in scores if scores[seat] == max(scores.values())), scores))
