"""What a seat may know: its own `Race`, which holds no other's secrets, and the date."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from starhall import engine
from starhall.engine import Seat
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.options import Options
from starhall.games.quantum.reckoning import budget
from starhall.games.quantum.state import Game, Race, World


def master_of(seats: Sequence[Seat], options: Options) -> Seat | None:
    return seats[-1] if options.game_master else None


class View(engine.View, frozen=True, kw_only=True, dict=True):
    year: int  # The one that orders are being written for, or at the end the last one played.
    possible_ends: tuple[int, int]
    master: Seat | None  # The game master's seat.
    race: Race | None  # As the year begins. A spectator and a game master have none.
    world: World | None  # Only for the game master, and for everyone once the game is over.

    @cached_property
    def desk(self) -> Desk:
        """The race with its draft so far, for reading. Change only a `copy`."""
        sheet = self.draft.sheet if self.draft else None
        assert self.race is not None
        desk = Desk(sheet.race if sheet else self.race, self.components, self.options, self.year)
        if sheet:
            desk.tally = dict(sheet.tally)
        else:
            budget.open_books(desk)
        return desk

    @property
    def progress(self) -> str:
        return f"Year {self.year}"


def allowed(game: Game, seat: Seat | None) -> dict[str, Any]:
    world, master = game.world, master_of(game.seats, game.options)
    return {
        "year": world.year,
        "possible_ends": game.options.possible_ends,
        "master": master,
        "race": world.races.get(seat) if seat else None,
        "world": world if game.result or (seat and seat == master) else None,
    }
