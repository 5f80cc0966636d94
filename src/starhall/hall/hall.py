"""The hall's whole interface. Any thread may call it."""

import secrets
import time
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self

from starhall import catalog
from starhall.engine import Choice, Game, IllegalAction, Refusal, Seat
from starhall.engine.errors import TURN
from starhall.hall.computer import Budget
from starhall.hall.database import Database
from starhall.hall.deadlines import GRACE_SECONDS, Clock
from starhall.hall.errors import StaleDecision, UnknownToken
from starhall.hall.room import Room, Watcher
from starhall.hall.runner import Runner
from starhall.hall.seating import (
    HUMAN,
    OPEN,
    Link,
    NewTable,
    Place,
    Role,
    dealt_at_random,
    derived_token,
    new_token,
    occupants_for,
    read_name,
)
from starhall.hall.store import Store
from starhall.hall.table import Entry, Look, Table, digest, offer_for, play

TABLES_IN_MEMORY = 64


class Hall:
    def __init__(
        self,
        folder: Path,
        *,
        strict_bots: bool = False,
        budget: Budget | None = None,
        tables_in_memory: int = TABLES_IN_MEMORY,
        clock: Clock = time.time,
    ) -> None:
        """With `strict_bots`, a bot's failure stops its table, where otherwise its default would be played."""
        self.store = Store(Database(folder), clock)
        self.room = Room(self.store, tables_in_memory)
        alarms = self.store.restart_deadlines(GRACE_SECONDS)
        self._runner = Runner(self.room, budget or Budget(), strict_bots, alarms)
        for table_id in self.store.waiting_for_computer():
            self._runner.wake(table_id)

    def close(self) -> None:
        self._runner.close()
        self.store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Seating.

    def create(
        self,
        game_id: str,
        seats: Sequence[str],
        options: Mapping[str, Any] | None = None,
        names: Sequence[str | None] | None = None,
        shuffle: bool = False,
    ) -> NewTable:
        """Each of `seats` is "human", "open" or a bot's name. There is no seed: nobody may know the dice."""
        game = Game.start(catalog.rules(game_id), len(seats), None, options)
        dealt = dealt_at_random(game.seats, game.rules.teams(len(seats))) if shuffle else game.seats
        occupants = occupants_for(game_id, dealt, seats, names)
        table_id, host_token = secrets.token_hex(12), new_token()
        tokens = {host_token: Link("host", table_id, None)}
        places = []
        for seat, kind in zip(dealt, seats, strict=True):
            place = Place(
                seat,
                token=new_token() if kind == HUMAN else None,
                invitation=derived_token(host_token, seat) if kind == OPEN else None,
            )
            if place.token:
                tokens[place.token] = Link("seat", table_id, seat)
            if place.invitation:
                tokens[place.invitation] = Link("invitation", table_id, seat)
            places.append(place)
        self._publish(self.store.create(table_id, game, occupants, tokens, shared_screen=seats.count(HUMAN) > 1))
        return NewTable(table_id, host_token, tuple(places))

    def link(self, token: str, role: Role | None = None) -> Link:
        """What a token opens, or UnknownToken."""
        link = self.store.link(token)
        if link is None or role not in (None, link.role):
            raise UnknownToken
        return link

    def find_seat(self, token: str, role: Role = "seat") -> tuple[str, Seat]:
        """The table and seat of a seat's token, or UnknownToken."""
        link = self.link(token, role)
        assert link.seat is not None
        return link.table_id, link.seat

    def invitations(self, host_token: str) -> dict[Seat, str]:
        """Those not yet claimed."""
        occupants = self.room.table(self.link(host_token, "host").table_id).occupants
        return {seat: derived_token(host_token, seat) for seat, sitter in occupants.items() if sitter.unclaimed}

    def claim(self, invitation: str, name: str | None = None, key: str | None = None) -> str:
        """Take an open seat, once, and get its token. Whoever repeats the same secret `key` gets that token again."""
        table_id, seat = self.find_seat(invitation, "invitation")
        token = derived_token(key, invitation) if key else new_token()
        with self.room.changing(table_id) as table:
            if not self.store.link(token):
                self._publish(self.store.claim(table, seat, read_name(name) or table.occupants[seat].name, token))
        return token

    # Looking.

    def look(self, table_id: str, seat: Seat | None) -> Look:
        """The table as a seat sees it, or with None a spectator. Raises NoSuchTable."""
        return self.room.table(table_id).look(seat)

    def log(self, look: Look, *, after: int = 0, until: int | None = None, last: int | None = None) -> list[Entry]:
        """The events heard by the time of that look, oldest first: those numbered above `after`, or the `last` few."""
        until = look.heard if until is None else min(until, look.heard)
        after = max(after, 0, 0 if last is None else until - last)
        return self.store.log(self.room.table(look.table_id), look.view.seat, after, until) if after < until else []

    def seconds_left(self, look: Look) -> float | None:
        """Until the decision in that look is answered for its seat. None if it has no deadline."""
        deadline = self.room.table(look.table_id).deadlines.get(look.view.seat or "")
        if deadline is None or deadline.decision != look.view.decision_id:
            return None
        return max(0.0, deadline.due - self.store.clock())

    def choices(self, table_id: str, seat: Seat, partial: Any) -> Choice | None:
        return offer_for(self.look(table_id, seat).view, partial).choices(partial)

    def watching(self, table_id: str, watcher: Watcher) -> AbstractContextManager[None]:
        """Call `watcher`, which must not block, after each change. That includes secret ones: compare versions."""
        return self.room.watching(table_id, watcher)

    # Playing.

    def act(self, table_id: str, seat: Seat, decision: str, action: object) -> Look:
        """Play an action and store it, or raise IllegalAction, StaleDecision or StoreError and change nothing.

        `decision` is the id of the seat's decision or of its off-turn offer. A repeated command is not played again.
        """
        command = digest(action)
        with self.room.changing(table_id) as table:
            view = table.game.view(seat)
            current = decision in (view.decision_id, view.anytime_id)
            # A standing order leaves a decision's id current, and may be given again after another has replaced it.
            if self.store.has_played(table, seat, decision, command, as_last_move=current):
                return table.look(seat)
            if not current:
                raise StaleDecision
            if seat in view.resigned:
                raise IllegalAction(Refusal(TURN, "You have resigned, and the computer plays your seat."))
            game = table.game.clone()
            table = self.store.append(table, game, [play(game, seat, decision, action, command)])
            self._publish(table)
        return table.look(seat)

    def settle(self, timeout: float = 60) -> None:
        """Wait until no computer seat has anything to do and no answer is overdue. Raise what stopped either."""
        self._runner.settle(timeout)

    def _publish(self, table: Table) -> None:
        self.room.publish(table)
        self._runner.attend(table)
