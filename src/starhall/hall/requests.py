"""What a seat may ask at the desk, and what every request has in common."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar
from zoneinfo import available_timezones

from msgspec import Meta
from msgspec.structs import replace
from sqlalchemy import delete, func, insert, select

from starhall.engine import Seat
from starhall.engine.records import Record
from starhall.hall import ahead, notices, rollback, tenure
from starhall.hall.affairs import DAY, HOUR, Absence, Channel, Contact
from starhall.hall.change import HOST, Change
from starhall.hall.errors import Declined, NotAllowed, TooMany
from starhall.hall.schema import notes, outbox
from starhall.hall.seating import is_fit, new_token
from starhall.hall.store import Store

LONGEST_REMARK, MOST_REMARKS, LONGEST_NOTES = 1000, 20_000, 20_000
ASKED_FOR_AN_HOUR = 30  # Confirmations, tests and resent notices, at one table.
CONFIRMATIONS_A_DAY = 10  # To one address.

# The HTML standard's idea of an address, which leaves out quotes, comments and anything that could end a header.
EMAIL = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+(\.[a-z0-9!#$%&'*+/=?^_`{|}~-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)*")

Address = Annotated[str, Meta(max_length=254)]


@dataclass(frozen=True)
class Caller:
    token: str
    seat: Seat | None
    hosts: bool  # The host, or a game master.
    store: Store
    channels: Collection[Channel]  # Those that this server can send by.
    check_webhook: Callable[[str], None]  # Raises Declined.

    @property
    def speaker(self) -> str:
        return self.seat or HOST


class Request(Record, frozen=True, kw_only=True):
    in_play_only: ClassVar[bool] = False
    id: Annotated[str, Meta(max_length=64)] | None = None  # A request with the same id as the last is not repeated.

    def carry_out(self, change: Change, caller: Caller) -> str | None:
        """Returns a new token, if it makes one."""
        raise NotImplementedError


class SeatRequest(Request, frozen=True):
    def carry_out(self, change: Change, caller: Caller) -> str | None:
        if caller.seat is None:
            raise NotAllowed("The host's token holds no seat.")
        return self.for_seat(change, caller.seat, caller)

    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> str | None:
        raise NotImplementedError


class Say(Request, frozen=True):
    text: Annotated[str, Meta(max_length=LONGEST_REMARK)]
    to: Seat | None = None

    def carry_out(self, change: Change, caller: Caller) -> None:
        affairs, text = change.affairs, " ".join(self.text.split())
        if not text or not is_fit(text):
            raise Declined("A message needs some text, and no control characters.")
        if affairs.remarks + (change.chair(caller.seat).remarks if caller.seat else 0) >= MOST_REMARKS:
            raise TooMany(f"A table holds at most {MOST_REMARKS:,} messages for each player.")
        if self.to is not None:
            master = change.game.rules.master(change.game)
            if caller.seat is None or self.to == caller.seat or self.to not in affairs.people(()):
                raise Declined("A private message goes from one player to another.")
            if not change.game.rules.allows_whispers(change.game) and master not in (self.to, caller.seat):
                raise Declined("This game allows no private messages outside its own rules.")
        change.record(text, self.to, caller.speaker)


class KeepNotes(SeatRequest, frozen=True):
    text: Annotated[str, Meta(max_length=LONGEST_NOTES)]

    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> None:
        if not is_fit(" ".join(self.text.split())):
            raise Declined("Notes cannot hold control characters.")
        own = {"table_key": change.table.key, "seat": seat}
        change.statements += [delete(notes).filter_by(**own), insert(notes).values(**own, text=self.text)]


class SetEmail(SeatRequest, frozen=True):
    address: Address | None
    zone: Annotated[str, Meta(max_length=64)] = "UTC"

    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> None:
        if self.zone not in _ZONES():
            raise Declined("That is no time zone's name. One is Europe/Paris.")
        change.edit_chair(seat, zone=self.zone)
        if not self.address:
            tenure.set_contact(change, seat, "email", None)
        elif change.chair(seat).contacts.get("email") != Contact(self.address.strip().lower(), confirmed=True):
            ask_to_confirm(change, seat, self.address, caller)


class SetWebhook(SeatRequest, frozen=True):
    url: Annotated[str, Meta(max_length=500)] | None

    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> None:
        url = (self.url or "").strip()
        if url:
            caller.check_webhook(url)
        if Contact(url, confirmed=True) != change.chair(seat).contacts.get("webhook"):
            tenure.set_contact(change, seat, "webhook", Contact(url, confirmed=True) if url else None)


class SendTest(SeatRequest, frozen=True):
    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> None:
        ration(change, caller)
        notices.send(change, seat, "test")
        if not change.notices:
            raise Declined("There is nowhere to send it: give a webhook, or an address and confirm it.")


class StepAway(SeatRequest, frozen=True):
    in_play_only: ClassVar = True

    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> None:
        give_to_caretaker(change, seat, f"{change.name(seat)} is away, and the caretaker plays for them.")


class ComeBack(SeatRequest, frozen=True):
    in_play_only: ClassVar = True

    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> None:
        tenure.take_back(change, seat)
        if seat in change.game.state.resigned:
            raise Declined("This seat has been given up for good.")


class NewLink(SeatRequest, frozen=True):
    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> str:
        token = new_token()
        tenure.change_locks(change, seat)
        change.add_link(token, "seat", seat)
        return token


class Vote(SeatRequest, frozen=True):
    in_play_only: ClassVar = True
    to: Annotated[str, Meta(max_length=200)]  # So that consent to one rollback is never taken for another's.
    agree: bool

    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> None:
        proposal = change.affairs.proposal
        if proposal is None or proposal.progress != self.to or seat not in change.people:
            raise Declined("No such rollback awaits your word.")
        if not self.agree:
            change.edit(proposal=None)
            change.record(f"{change.name(seat)} declined the rollback to {proposal.progress}.")
        elif seat not in proposal.agreed:
            change.edit(proposal=replace(proposal, agreed=(*proposal.agreed, seat)))
            rollback.carry_out_if_agreed(change, caller.store)


class QueueMoves(SeatRequest, frozen=True):
    actions: tuple[dict[str, Any], ...]

    def for_seat(self, change: Change, seat: Seat, caller: Caller) -> None:
        ahead.keep(change, seat, self.actions)


def give_to_caretaker(change: Change, seat: Seat, record: str) -> None:
    absence = change.chair(seat).absence
    if change.game.rules.take_over:
        raise Declined(f"{change.game.rules.name} has its own rule for absentees, and no caretaker.")
    if seat not in change.people or change.chair(seat).occupant.unclaimed:
        raise Declined("No person is playing that seat.")
    if absence is None or absence.during is not None:
        change.edit_chair(seat, absence=Absence(absence.misses if absence else 0, None))
        change.record(record)


def ask_to_confirm(change: Change, seat: Seat, typed: str, caller: Caller, text: str = "") -> None:
    address = typed.strip().lower()
    if "email" not in caller.channels:
        raise Declined("This server sends no mail.")
    if not EMAIL.fullmatch(address):
        raise Declined("That is not an e-mail address, such as ada@example.org.")
    ration(change, caller)
    lately = outbox.c.address == address, outbox.c.kind == "confirm", outbox.c.created_at > change.now - DAY
    if count_notices(caller.store, *lately) >= CONFIRMATIONS_A_DAY:
        raise TooMany(f"An address is asked to confirm at most {CONFIRMATIONS_A_DAY} times a day.")
    tenure.set_contact(change, seat, "email", Contact(address, confirmed=False))
    notices.send(change, seat, "confirm", text=text)


def ration(change: Change, caller: Caller) -> None:
    asked = outbox.c.table_key == change.table.key, outbox.c.kind.in_(("confirm", "test", "link"))
    if count_notices(caller.store, *asked, outbox.c.created_at > change.now - HOUR) >= ASKED_FOR_AN_HOUR:
        raise TooMany(f"A table may ask for at most {ASKED_FOR_AN_HOUR} tests, links and confirmations an hour.")


def count_notices(store: Store, *conditions: Any) -> int:
    with store.database.reading() as db:
        return db.execute(select(func.count()).select_from(outbox).where(*conditions)).scalar_one()


_ZONES = cache(available_timezones)
