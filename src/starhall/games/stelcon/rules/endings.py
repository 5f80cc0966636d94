"""Victory points, and the ways in which a game ends (SI-51 to SI-53, SI-57, SI-58)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal

from starhall.engine import YES_OR_NO, Action, OneOf, Poll, Result, Seat, StandingOrder, Step
from starhall.games.stelcon import events, fuel
from starhall.games.stelcon.rules.table import announce, edit_empire, look
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Game, Side
from starhall.games.stelcon.view import View

POINTS_TO_WIN = 8
HOMEWORLD_POINTS = 5
FIRST_ASKED, ASKED_EVERY = 40, 10  # The rounds after which a game with no limit asks whether to go on.


def finish(game: Game, winners: Iterable[Seat], why: events.Ending) -> None:
    """A seat that has resigned loses, even if the computer goes on to win in its place."""
    if game.result is None:
        chosen = set(winners).difference(game.state.resigned)
        scores = {seat: empire.points for seat, empire in game.world.galaxy.empires.items()}
        announce(game, events.Ended(why))
        game.finish(Result(tuple(seat for seat in game.seats if seat in chosen), scores))


def score(game: Game, side: Side, points: int, why: Literal["battle", "homeworld", "occupation"]) -> None:
    if points:
        for seat in side:
            edit_empire(game, seat, points=game.world.galaxy.empires[seat].points + points)
        announce(game, events.Scored(side, points, why))


def check_points(game: Game, side: Side) -> None:
    if game.options.victory_points and game.world.galaxy.empires[side[0]].points >= POINTS_TO_WIN:
        finish(game, side, "points")


def contenders(game: Game) -> list[Side]:
    """The sides with a seat that is still in, and has not resigned."""
    playing = set(look(game).seats).difference(game.state.resigned)
    return [side for side in game.world.galaxy.sides if playing.intersection(side)]


def check_last_side(game: Game, why: events.Ending) -> None:
    if len(left := contenders(game)) <= 1:
        finish(game, (seat for side in left for seat in side), why)


def rank(s: Situation, side: Side) -> tuple[int, int, int]:
    """SI-57: points, then production, then sectors."""
    production = sum(fuel.production(s, seat) for seat in side)
    return s.galaxy.empires[side[0]].points, production, sum(len(s.held(seat)) for seat in side)


def finish_on_standing(game: Game) -> None:
    ranks = {side: rank(look(game), side) for side in contenders(game)}
    finish(game, (seat for side in ranks if ranks[side] == max(ranks.values()) for seat in side), "round_limit")


def after_round(game: Game) -> Sequence[Step]:
    s, limit = look(game), game.options.round_limit
    if s.turn.round == limit:
        finish_on_standing(game)
    elif limit is None and s.turn.round >= FIRST_ASKED and s.turn.round % ASKED_EVERY == 0:
        return (PlayingOn(s.seats),)
    return ()


class Stop(Action, frozen=True):
    pass


class PlayOn(Action, frozen=True):
    weight: ClassVar[float] = 0.25


class PlayingOn(Poll, frozen=True):
    """SI-57: only people may play without a limit. Computers say stop, so the game lasts while a person wishes."""

    actions: ClassVar = (Stop, PlayOn)

    def default(self, view: View) -> Action:
        return Stop()

    def answered(self, game: Game, answers: Mapping[Seat, Action]) -> Sequence[Step]:
        if PlayOn() not in answers.values():
            finish_on_standing(game)
        return ()


class OfferDraw(StandingOrder, frozen=True):
    """Unlike other standing orders it is public. The game is drawn once all who still play have one standing."""

    weight: ClassVar[float] = 0.003
    standing: bool = True

    @staticmethod
    def standing_choices(view: View) -> OneOf[bool]:
        return YES_OR_NO

    @property
    def key(self) -> str:
        return "draw"

    def apply(self, game: Game, seat: Seat) -> None:
        game.keep_standing_order(seat, self)
        announce(game, events.DrawOffered(seat, self.standing))
        check_draw(game)


def draw_offers(game: Game) -> tuple[Seat, ...]:
    return tuple(seat for seat, orders in game.state.standing.items() if "draw" in orders and orders["draw"].standing)


def check_draw(game: Game) -> None:
    playing = set(look(game).seats).difference(game.state.resigned)
    if playing.issubset(draw_offers(game)):
        finish(game, playing, "agreed")
