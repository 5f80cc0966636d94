"""A game's past as one viewer may know it, read from the stored states and events. No move is played again."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import structs
from sqlalchemy import select

from starhall import catalog
from starhall.engine import Event, Game, Seat, saves
from starhall.hall.errors import NotAllowed
from starhall.hall.history import SAME_MOVE, History
from starhall.hall.packing import unpack
from starhall.hall.schema import hearings, moves
from starhall.hall.store import Store
from starhall.hall.table import Look, Table

UNVEILED = "all"  # As a viewer: a spectator from whom nothing is hidden.


class Moment(NamedTuple):
    """Just after a move of which the viewer heard. Steps count secret moves, so a moment goes by its `at`."""

    at: int  # The number of its last event in the viewer's log. With the fog lifted, its step.
    step: int


def viewers_for(table: Table, holder: Seat | None) -> list[str | None]:
    """From where the holder of a seat, or with None a spectator, may look back."""
    game = table.game
    if game.result is None:
        return [holder, None] if holder else [None]
    return [*([UNVEILED] if catalog.part(game.rules.id, "chronicle") else []), *game.seats, None]


class Replay:
    def __init__(self, store: Store, table: Table, holder: Seat | None, viewer: str | None) -> None:
        if viewer not in viewers_for(table, holder):
            raise NotAllowed("Until a game is over, it can be replayed only from your own seat or a spectator’s.")
        self.store, self.table, self.holder, self.viewer = store, table, holder, viewer
        self.seat = None if viewer == UNVEILED else viewer
        self.history = History(store.database, table)

    @cached_property
    def moments(self) -> list[Moment]:
        query = select(hearings.c.step if self.viewer == UNVEILED else hearings.c.number, hearings.c.step)
        query = query.join_from(hearings, moves, SAME_MOVE).distinct().order_by(hearings.c.step)
        query = query.where(moves.c.table_key == self.table.key, moves.c.step <= self.table.step, ~moves.c.withdrawn)
        if self.viewer != UNVEILED:
            query = query.where(hearings.c.viewer == (self.viewer or ""))
        with self.store.database.reading() as db:
            heard = [Moment(at, step) for at, step, *_ in db.execute(query)]
        return heard if heard and not heard[0].step else [Moment(0, 0), *heard]

    @cached_property
    def turns(self) -> list[int]:
        """The place of the first moment of each turn, round or year."""
        steps = [moment.step for moment in self.moments]
        places = {bisect_left(steps, milestone.step) for milestone in self.history.milestones()}
        return sorted(places - {len(steps)})

    def place_of(self, at: int) -> int:
        return max(0, bisect_right(self.moments, at, key=lambda moment: moment.at) - 1)

    def seen_from(self, viewer: str | None, place: int) -> "tuple[Replay, int]":
        """Another viewer's replay, and its latest moment up to this one."""
        other = Replay(self.store, self.table, self.holder, viewer)
        return other, bisect_right(other.moments, self.moments[place].step, key=lambda moment: moment.step) - 1

    def game(self, place: int) -> Game[Any]:
        return self.store.game_at(self.table, self.moments[place].step)

    def look(self, place: int) -> Look:
        """With nothing on offer."""
        game, heard = self.game(place), self.moments[place].at
        if self.viewer == UNVEILED:
            chronicle = catalog.part(game.rules.id, "chronicle")
            assert chronicle is not None
            spectators, same = self.seen_from(None, place)
            view, heard = chronicle.CHRONICLE.unveiled(game), spectators.moments[same].at
        else:
            view = game.view(self.seat)
        view = structs.replace(view, decision_id=None, anytime_id=None, question=None, draft=None, can_undo=False)
        return replace(self.table.look(self.seat), view=view, heard=heard)


def every_event(store: Store, table: Table) -> list[Event]:
    """Whoever heard it. Only for a game that is over."""
    standing = select(moves.c.events).where(moves.c.table_key == table.key, ~moves.c.withdrawn)
    with store.database.reading() as db:
        packed = db.scalars(standing.order_by(moves.c.step)).all()
    return [event for events in packed if events for event in saves.load_events(table.game.rules, unpack(events))]
