"""The hall's whole interface. Any thread may call it."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import Struct

from starhall import catalog
from starhall.engine import Choice, Event, Game, IllegalAction, Refusal, Seat
from starhall.engine.errors import TURN
from starhall.engine.offers import fields_of
from starhall.hall import ahead, tenure, timekeeping
from starhall.hall.affairs import Affairs, Channel, Pace
from starhall.hall.change import Change, Remark
from starhall.hall.computer import Budget
from starhall.hall.database import open_database
from starhall.hall.errors import AlreadyClaimed, Declined, StaleDecision, UnknownToken
from starhall.hall.founding import Founding
from starhall.hall.history import History
from starhall.hall.letterbox import Letterbox
from starhall.hall.outbox import Carrier, Failure, Outbox
from starhall.hall.post import Post
from starhall.hall.requests import Caller, Request
from starhall.hall.room import Clock, Room, Watcher
from starhall.hall.runner import Runner
from starhall.hall.seating import (
    Link,
    NewTable,
    Role,
    dealt_at_random,
    derived_token,
    hashed,
    invitation_for,
    new_token,
    read_name,
)
from starhall.hall.store import Store
from starhall.hall.table import Entry, Look, Table, digest, offer_for
from starhall.hall.watch import Watch
from starhall.sheets import Address, Receipt

TABLES_IN_MEMORY = 128
MOST_TABLES = 10_000


class Command(NamedTuple):
    seat: Seat
    decision: str
    action: object


class Preview(NamedTuple):
    """A position that is not stored: a game master's trial, or a rehearsal of queued moves."""

    look: Look
    events: Sequence[Event]  # Heard on the way to it.
    closed: bool  # Nothing more can be played in it.


def _no_webhooks(url: str) -> None:
    raise Declined("This server calls no webhooks.")


class Hall:
    def __init__(
        self,
        place: Path | str,
        *,
        carriers: Mapping[Channel, Carrier] | None = None,
        check_webhook: Callable[[str], None] = _no_webhooks,
        reads_mail: bool = False,
        most_tables: int = MOST_TABLES,
        strict_bots: bool = False,
        budget: Budget | None = None,
        tables_in_memory: int = TABLES_IN_MEMORY,
        clock: Clock = time.time,
    ) -> None:
        """`place` is a data folder or a database's URL. With `strict_bots`, a bot's failure stops its table."""
        self.clock, self._check_webhook, self._most_tables = clock, check_webhook, most_tables
        with ExitStack() as opened:
            self.store = Store(opened.enter_context(open_database(place, serving=True)))
            self.room = Room(self.store, tables_in_memory, clock)
            self.watch = Watch(self.room, reads_mail)
            self.letterbox = Letterbox(self.room)
            self.store.database.listen(self.room.alert)
            self.outbox = Outbox(self.room, carriers or {})
            opened.callback(self.outbox.close)
            self._runner = Runner(self.room, self.watch, budget or Budget(), strict_bots)
            opened.callback(self._runner.close)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def settle(self, timeout: float = 60) -> None:
        """Wait until every chore that is due has been done, and every notice tried. Raise what stopped a chore."""
        self._runner.settle(timeout)
        self.outbox.flush()

    def is_working(self) -> bool:
        """Whether its threads are alive. Raises StoreError if the database cannot be written."""
        self.watch.prove()
        return all(thread.is_alive() for thread in (*self._runner.threads, *self.outbox.threads))

    # Seating.

    def create(
        self,
        game_id: str,
        seats: Sequence[str],
        options: Mapping[str, Any] | None = None,
        names: Sequence[str | None] | None = None,
        shuffle: bool = False,
        pace: Pace | None = None,
        advisor: bool = True,
        components: Struct | None = None,
    ) -> NewTable:
        """Each of `seats` is "human", "open" or a bot's name. There is no seed: nobody may know the dice."""
        rules, pace = catalog.rules(game_id), (pace or Pace()).filled()
        game = Game.start(rules, len(seats), None, {**rules.options_at_pace(pace.kind), **(options or {})}, components)
        dealt = dealt_at_random(game.seats, rules.teams(len(seats)), rules.master(game)) if shuffle else game.seats
        return self.found(Founding(game, dealt, seats, names, Affairs({}, pace, advisor=advisor)))

    def found(self, founding: Founding) -> NewTable:
        return founding.carry_out(self.room, self._most_tables)

    def link(self, token: str, role: Role | None = None) -> Link:
        """What a token opens, or UnknownToken."""
        link = self.room.link(token)
        if link is None or role not in (None, link.role):
            raise UnknownToken
        return link

    def find_seat(self, token: str, role: Role = "seat") -> tuple[str, Seat]:
        """The table and seat of a seat's token, or UnknownToken."""
        link = self.link(token, role)
        assert link.seat is not None
        return link.table_id, link.seat

    def hosts(self, link: Link) -> bool:
        game = self.room.table(link.table_id).game
        return link.role == "host" or (link.role == "seat" and link.seat == game.rules.master(game))

    def invitations(self, token: str) -> dict[Seat, str]:
        """Those that were made with this token, and can still be claimed."""
        chairs = self.room.table(self.link(token).table_id).affairs.chairs
        made = {seat: invitation_for(token, seat, chair.invitations) for seat, chair in chairs.items()}
        return {seat: invitation for seat, invitation in made.items() if chairs[seat].invitation == hashed(invitation)}

    def is_open(self, invitation: str) -> bool:
        table_id, seat = self.find_seat(invitation, "invitation")
        return self.room.table(table_id).affairs.chairs[seat].invitation == hashed(invitation)

    def claim(self, invitation: str, name: str | None = None, key: str | None = None) -> str:
        """Take a seat, once, and get its token. Whoever repeats the same secret `key` gets that token again."""
        table_id, seat = self.find_seat(invitation, "invitation")
        token = derived_token(key, invitation) if key else new_token()

        def take(change: Change) -> None:
            if change.chair(seat).invitation == hashed(invitation):
                tenure.hand_over(change, seat, read_name(name))
                change.add_link(token, "seat", seat)
            elif not self.store.link(token):
                raise AlreadyClaimed

        self.room.change(table_id, take)
        return token

    def confirm(self, token: str) -> None:
        """The address that this token was mailed to."""
        self._by_token(token, "confirm", tenure.confirm)

    def unsubscribe(self, token: str) -> None:
        self._by_token(token, "unsubscribe", lambda change, seat: tenure.set_contact(change, seat, "email", None))

    def _by_token(self, token: str, role: Role, edit: Callable[[Change, Seat], None]) -> None:
        # The token is looked up again inside the change, since it may have been revoked meanwhile.
        self.room.change(self.link(token, role).table_id, lambda change: edit(change, self.find_seat(token, role)[1]))

    # Looking.

    def look(self, table_id: str, seat: Seat | None) -> Look:
        """The table as a seat sees it, or with None a spectator. Raises NoSuchTable."""
        return self.room.table(table_id).look(seat)

    def log(self, look: Look, *, after: int = 0, until: int | None = None, last: int | None = None) -> list[Entry]:
        """The events heard by the time of that look, oldest first: those numbered above `after`, or the `last` few."""
        after, until = max(after, 0), look.heard if until is None else min(until, look.heard)
        return self._history(look.table_id).log(look.view.seat, after, until, last) if after < until else []

    def seconds_left(self, look: Look) -> float | None:
        """For a brisk poll, whose clock is running."""
        deadline = look.desk.own.deadline if look.desk.own else None
        if deadline is None or not deadline.brisk or look.desk.held:
            return None
        return max(0.0, deadline.due - self.clock())

    def choices(self, table_id: str, seat: Seat, begun: Any) -> Choice | None:
        return offer_for(self.look(table_id, seat).view, begun).choices(begun)

    def watching(self, table_id: str, watcher: Watcher) -> AbstractContextManager[None]:
        """Call `watcher`, which must not block, after each change. That includes secret ones: compare versions."""
        return self.room.watching(table_id, watcher)

    def _history(self, table_id: str) -> History:
        return History(self.store.database, self.room.table(table_id))

    # Playing.

    def act(self, table_id: str, seat: Seat, decision: str, action: object) -> Look:
        """Play an action and store it, or raise IllegalAction, StaleDecision or StoreError and change nothing.

        `decision` is the id of the seat's decision or of its off-turn offer. A repeated command is not played again.
        """
        return self.room.change(table_id, partial(self._play, Command(seat, decision, action)))[0].look(seat)

    def act_together(self, commands: Mapping[str, Command]) -> dict[str, Look | Exception]:
        """As `act`, for one command at each of several tables, in one transaction."""
        played = self.room.change_together({at: partial(self._play, command) for at, command in commands.items()})
        return {at: it.look(commands[at].seat) if isinstance(it, Table) else it for at, it in played.items()}

    def _play(self, command: Command, change: Change) -> None:
        (seat, decision, action), sent = command, digest(command.action)
        view, last = change.game.view(seat), change.chair(seat).last_command
        if decision not in (view.decision_id, view.anytime_id):
            if not self.store.has_played(change.table, seat, decision, sent):
                raise StaleDecision
        # A standing order leaves a decision's id current, and may be given again after another has replaced it.
        elif not (last and last[0] == decision and sent in last[1:]):
            take_over = change.game.rules.take_over
            if seat in view.resigned and not (take_over and fields_of(action)[0] == take_over.kind):
                raise IllegalAction(Refusal(TURN, "You have resigned, and the computer plays your seat."))
            move = change.play(seat, action, decision, sent)
            change.edit_chair(seat, last_command=(decision, sent, digest(move.action)))
            timekeeping.heard_from(change, seat)

    def preview(self, table_id: str, seat: Seat) -> Preview:
        """The seat's trial if it has one, and otherwise its next turn with its queue played. Or Declined."""
        table = self.room.table(table_id)
        look, queue = table.look(seat), table.affairs.chairs[seat].queue
        if look.view.decision and (action := look.view.decision.question.on_trial(look.view)):
            game = table.game.clone()
            heard, closed = tuple(event for event in game.apply(seat, action) if event.seen_by(seat)), True
        else:
            game, heard, _, closed = ahead.rehearse(look.view, queue.actions if queue else ())
        return Preview(replace(look, view=game.view(seat)), heard, closed)

    def queue(self, table_id: str, seat: Seat, action: object) -> None:
        """Add to the seat's queue, if the action is legal in the rehearsal. An undo takes the last off."""

        def add(change: Change) -> None:
            queue = change.chair(seat).queue
            rehearsal = ahead.rehearse(change.game.view(seat), queue.actions if queue else ())
            undoing = fields_of(action)[0] == "undo"
            ahead.keep(change, seat, rehearsal.actions[:-1] if undoing else rehearsal.after(seat, action).actions)

        self.room.change(table_id, add)

    # The desk.

    def ask(self, token: str, request: Request) -> str | None:
        """Carry out a seat's or the host's request, or raise NotAllowed, Declined or TooMany. Returns any new token."""

        def carry_out(change: Change) -> str | None:
            link = self.link(token)
            if link.role not in ("seat", "host"):
                raise UnknownToken
            caller = Caller(token, link.seat, self.hosts(link), self.store, self.outbox.carriers, self._check_webhook)
            earlier = change.affairs.last_requests
            if request.id and earlier.get(caller.speaker) == request.id:
                return None
            if request.in_play_only and change.game.result:
                raise Declined("The game is over.")
            if request.id:
                change.edit(last_requests={**earlier, caller.speaker: request.id})
            return request.carry_out(change, caller)

        return self.room.change(self.link(token).table_id, carry_out)[1]

    def talk(self, look: Look, last: int) -> list[Remark]:
        return self._history(look.table_id).talk(look.view.seat, last)

    def notes(self, table_id: str, seat: Seat) -> str:
        return self._history(table_id).notes(seat)

    def milestones(self, table_id: str) -> list[str]:
        """The turns to whose start the game can be rolled back."""
        return [milestone.progress for milestone in self._history(table_id).milestones()]

    def failures(self, table_id: str) -> list[Failure]:
        return self.outbox.failures(self.room.table(table_id))

    # Order sheets. Each method raises NotKept if the game has none.

    def address(self, table_id: str, seat: Seat) -> Address:
        """What the header of the seat's sheets must give. It is a secret of that seat."""
        return Post(self.store, self.room.table(table_id), seat).address

    def sheet(self, table_id: str, seat: Seat) -> str:
        """The seat's draft, or BadSheet if it has none."""
        return Post(self.store, self.room.table(table_id), seat).draft()

    def send_sheet(self, table_id: str, seat: Seat, text: str) -> Receipt:
        """Replace the seat's draft and seal it, unless the sheet asks only for a check. Or BadSheet, and no change."""
        return self.room.change(table_id, lambda change: Post(self.store, change.table, seat).receive(change, text))[1]

    def report(self, table_id: str, seat: Seat, year: int | None = None) -> str:
        """The latest, or an earlier year's as it stood then."""
        return Post(self.store, self.room.table(table_id), seat).report(year)
