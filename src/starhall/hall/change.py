"""A change to one table while it is being made. All of it is stored in one transaction, or none of it is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Executable, delete, insert

from starhall.engine import Game, Seat
from starhall.hall.affairs import Chair
from starhall.hall.schema import links
from starhall.hall.seating import Role, hashed
from starhall.hall.table import Move, Table, play

HOST = "host"  # As a speaker. It is no seat's name.


class Remark(NamedTuple):
    at: float
    speaker: str | None  # None: the hall.
    hearer: Seat | None  # None: all.
    text: str


class Change:
    def __init__(self, table: Table, now: float) -> None:
        self.table, self.now = table, now
        self.game: Game[Any] = table.game  # Replaced, never altered, since readers share the table's.
        self.affairs = table.affairs
        self.alarm = table.alarm
        self.moves: list[Move] = []
        self.remarks: list[Remark] = []
        self.notices: list[dict[str, Any]] = []  # Rows of the outbox.
        self.statements: list[Executable] = []
        self.revokes = False

    @property
    def is_empty(self) -> bool:
        table = self.table
        same = self.affairs == table.affairs and self.alarm == table.alarm and not table.lost
        return same and not (self.moves or self.remarks or self.notices or self.statements)

    @property
    def people(self) -> list[Seat]:
        return self.affairs.people(self.game.state.resigned)

    def chair(self, seat: Seat) -> Chair:
        return self.affairs.chairs[seat]

    def name(self, seat: Seat) -> str:
        return self.chair(seat).occupant.name

    def edit(self, **changes: Any) -> None:
        self.affairs = replace(self.affairs, **changes)

    def edit_chair(self, seat: Seat, **changes: Any) -> None:
        self.edit(chairs={**self.affairs.chairs, seat: replace(self.chair(seat), **changes)})

    def play(self, seat: Seat, action: object, decision: str | None = None, command: bytes | None = None) -> Move:
        view, game = self.game.view(seat), self.game.clone()
        move = play(game, seat, decision or view.decision_id or view.anytime_id or "", action, command)
        self.take(game, [move])
        return move

    def take(self, game: Game[Any], moves: Sequence[Move]) -> None:
        """Moves that have led from this change's game to `game`."""
        self.game = game
        self.moves += moves

    def record(self, text: str, hearer: Seat | None = None, speaker: str | None = None) -> None:
        """Add to the table's talk."""
        self.remarks.append(Remark(self.now, speaker, hearer, text))
        if hearer is None:
            self.edit(remarks=self.affairs.remarks + 1)
        for seat in self.affairs.chairs if hearer else ():
            if seat in (hearer, speaker):
                self.edit_chair(seat, remarks=self.chair(seat).remarks + 1)

    def add_link(self, token: str, role: Role, seat: Seat | None) -> None:
        row = {"token_hash": hashed(token), "role": role, "table_key": self.table.key, "seat": seat}
        self.statements.append(insert(links).values(row))

    def revoke(self, seat: Seat, *roles: Role) -> None:
        self.revokes = True
        theirs = delete(links).filter_by(table_key=self.table.key, seat=seat)
        self.statements.append(theirs.where(links.c.role.in_(roles)))
