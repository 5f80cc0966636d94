"""The bot's move, with its reason."""

from collections.abc import Mapping

from starhall.engine import Seat
from starhall.screen import Advice
from starhall_lodestar.bot import best_move, worth
from starhall_lodestar.rules import Prospect
from starhall_lodestar.state import View


def advise(view: View, names: Mapping[Seat, str]) -> Advice:
    move = best_move(view)
    if isinstance(move, Prospect):
        return Advice(f"Prospect {move.star}.", "You know of no rich star that is free, and there is time.", [move])
    return Advice(f"Claim {move.star}.", f"At about {worth(view, move.star):.0f} ore, it is the best one left.", [move])
