"""Who is hurried, and until when. The engine only states each decision's allowance."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from starhall.engine import Game, Seat
from starhall.hall.seating import Occupant, people

Clock = Callable[[], float]  # Seconds since the epoch, so that a deadline means the same after a restart.

GRACE_SECONDS = 20  # For pages to find a restarted server. A hidden tab looks in every 15.
TIME_RAN_OUT = "the time ran out"


class Deadline(Struct, frozen=True):
    decision: str
    seconds: int  # The whole allowance.
    due: float


def deadlines_in(
    game: Game[Any], occupants: Mapping[Seat, Occupant], earlier: Mapping[Seat, Deadline], now: float
) -> dict[Seat, Deadline]:
    """A decision keeps the deadline that it has. Nobody is hurried unless another person is kept waiting."""
    playing = people(occupants, game.state.resigned)
    if len(playing) < 2 or any(occupant.unclaimed for occupant in occupants.values()):
        return {}
    deadlines = {}
    for seat in playing:
        if seat in game.waiting and (decision := game.view(seat).decision):
            if seat in earlier and earlier[seat].decision == decision.id:
                deadlines[seat] = earlier[seat]
            elif (seconds := decision.terms.seconds) is not None:
                deadlines[seat] = Deadline(decision.id, seconds, now + seconds)
    return deadlines
