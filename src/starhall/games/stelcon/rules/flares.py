"""Solar Flares, which stays on the table until every seat has had its fuel (SI-48)."""

from msgspec.structs import replace

from starhall.engine import Seat
from starhall.games.stelcon.rules import decks
from starhall.games.stelcon.rules.table import edit
from starhall.games.stelcon.state import Game


def collect(game: Game, seat: Seat) -> int:
    """The fuel that the seat is owed, which it is then owed no more."""
    flares = game.world.galaxy.flares
    if not flares:
        return 0
    left = [replace(flare, owed=tuple(other for other in flare.owed if other != seat)) for flare in flares]
    edit(game, flares=tuple(flare for flare in left if flare.owed))
    for flare in left:
        if not flare.owed:
            decks.discard(game, flare.card, "table", None)
    return sum(flare.fuel for flare in flares if seat in flare.owed)
