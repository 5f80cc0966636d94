"""What comes of a letter, once its text has been found. Each is acted on once, in one change with its answer."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import func, insert, select

from starhall.engine import Seat
from starhall.hall import notices
from starhall.hall.affairs import HOUR, Contact
from starhall.hall.change import Change
from starhall.hall.post import Post, seat_with_key
from starhall.hall.requests import count_notices
from starhall.hall.room import Room
from starhall.hall.schema import letters, outbox, tables
from starhall.sheets import Address, BadSheet

ANSWERS_AN_HOUR = 30  # To one address. Past that, letters that change nothing go unanswered, which ends any loop.
NO_SUCH_KEY = "The header's game or key is not yours. Copy the header from your last report."


class Letter(NamedTuple):
    digest: bytes
    sender: str  # Anyone can forge it, so it decides only who is told of a fault.
    message_id: str | None


class Letterbox:
    def __init__(self, room: Room) -> None:
        self.room, self.store = room, room.store

    def take_sheet(self, letter: Letter, address: Address, text: str) -> None:
        """The key proves the seat. The receipt holds its secrets, and so goes to its confirmed address alone."""
        for table_id in self.store.ids_beginning(address.game):
            if seat_with_key(self.room.table(table_id), address.key):
                self.room.change(table_id, lambda change: self._receive(change, letter, address, text))
                return
        self.turn_away(letter, NO_SUCH_KEY)

    def turn_away(self, letter: Letter, reason: str) -> None:
        """A stranger gets no answer, since the sender may be forged."""
        for table_id, seat in self._seats_of(letter.sender):

            def answer(change: Change, seat: Seat = seat) -> bool:
                theirs = change.chair(seat).contacts.get("email") == Contact(letter.sender, confirmed=True)
                if theirs and self._is_new(change, letter):
                    self._refuse(change, seat, letter, reason)
                return theirs

            if self.room.change(table_id, answer)[1]:
                return

    def _receive(self, change: Change, letter: Letter, address: Address, text: str) -> None:
        seat = seat_with_key(change.table, address.key)
        if seat is None or not self._is_new(change, letter):
            return
        try:
            receipt = Post(self.store, change.table, seat).receive(change, text)
        except BadSheet as rejected:
            self._refuse(change, seat, letter, str(rejected))
        else:
            if not receipt.check or self._may_answer(change, seat):
                notices.send(change, seat, "receipt", "email", text=receipt.as_text(), in_reply_to=letter.message_id)

    def _refuse(self, change: Change, seat: Seat, letter: Letter, reason: str) -> None:
        if self._may_answer(change, seat):
            text = f"Your mail was not taken as orders. {reason} Nothing was changed."
            notices.send(change, seat, "refusal", "email", text=text, in_reply_to=letter.message_id)

    def _may_answer(self, change: Change, seat: Seat) -> bool:
        contact = change.chair(seat).contacts.get("email")
        lately = outbox.c.kind.in_(("receipt", "refusal")), outbox.c.created_at > change.now - HOUR
        if contact is None:
            return False
        return count_notices(self.store, outbox.c.address == contact.address, *lately) < ANSWERS_AN_HOUR

    def _is_new(self, change: Change, letter: Letter) -> bool:
        row = {"table_key": change.table.key, "digest": letter.digest}
        with self.store.database.reading() as db:
            if db.scalar(select(letters.c.digest).filter_by(**row)):
                return False
        change.statements.append(insert(letters).values(row))
        return True

    def _seats_of(self, sender: str) -> Iterator[tuple[str, Seat]]:
        """Those for which mail has gone to that address, the latest first."""
        written = select(tables.c.id, outbox.c.seat).join_from(outbox, tables).where(outbox.c.address == sender)
        latest = written.group_by(tables.c.id, outbox.c.seat).order_by(func.max(outbox.c.key).desc()).limit(20)
        with self.store.database.reading() as db:
            rows = db.execute(latest).all()
        return (tuple(row) for row in rows)
