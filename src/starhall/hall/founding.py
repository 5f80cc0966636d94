"""Making a table for a game, whether it is new, guided or forked from another."""

import logging
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from starhall.engine import Game, Seat, saves
from starhall.hall import tenure
from starhall.hall.affairs import Affairs, Chair
from starhall.hall.change import Change
from starhall.hall.room import Room, conclude
from starhall.hall.seating import HUMAN, OPEN, NewTable, Place, new_sheet_key, new_token, occupants_for
from starhall.hall.table import Move, Table

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Founding:
    game: Game[Any]
    seats: Sequence[Seat]
    kinds: Sequence[str]  # For each of those: "human", "open" or a bot's name.
    names: Sequence[str | None] | None
    affairs: Affairs  # As yet without chairs.
    record: str = ""  # The first line of its talk.

    def carry_out(self, room: Room, most_tables: int) -> NewTable:
        game = self.game
        occupants = occupants_for(game.rules.id, self.seats, self.kinds, self.names)
        chairs = {seat: Chair(occupants[seat], new_sheet_key()) for seat in game.seats}
        made, places, first = NewTable(secrets.token_hex(12), new_token(), ()), list[Place](), list[Change]()

        def begin(table: Table) -> Change:
            first.append(change := Change(table, room.clock()))
            move = Move(tuple(game.events), saves.snapshot(game), game.view(None).progress, rolls=tuple(game.rolls))
            change.take(game, [move])
            change.add_link(made.host_token, "host", None)
            for seat, kind in zip(self.seats, self.kinds, strict=True):
                invitation = tenure.invite(change, seat, made.host_token) if kind == OPEN else None
                places.append(Place(seat, new_token() if kind == HUMAN else None, invitation))
                if token := places[-1].token:
                    change.add_link(token, "seat", seat)
            if self.record:
                change.record(self.record)
            conclude(change)
            return change

        affairs = replace(self.affairs, chairs=chairs, shared_screen=self.kinds.count(HUMAN) > 1)
        table = room.publish(room.store.create(made.id, game, affairs, begin, most_tables), first[0])
        logger.info("A table was made.", extra={"table": table.word, "game": game.rules.id})
        return NewTable(made.id, made.host_token, tuple(places))
