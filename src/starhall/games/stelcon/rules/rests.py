"""Passing for the rest of a battle or a turn (supplement 3.3)."""

from typing import ClassVar, Literal

from starhall.engine import OneOf, Refusal, StandingOrder
from starhall.games.stelcon.state import Game
from starhall.games.stelcon.view import View

KEY = "rest"
Span = Literal["battle", "turn"]


class Rest(StandingOrder, frozen=True):
    """The seat is not polled until the battle or the turn is over, or anyone plays a card."""

    weight: ClassVar[float] = 0.3
    span: Span

    @staticmethod
    def span_choices(view: View) -> OneOf[Span]:
        spans: tuple[Span, ...] = ("battle", "turn") if view.galaxy.battle else ("turn",)
        return OneOf(spans, Refusal("3.3", "You may pass for the rest of this turn, or of a battle under way."))

    @property
    def key(self) -> str:
        return KEY


def end(game: Game, span: Span) -> None:
    """The end of a turn ends every rest."""
    for seat in game.seats:
        if (rest := game.standing_orders(seat).get(KEY)) and span in ("turn", rest.span):
            game.drop_standing_order(seat, KEY)
