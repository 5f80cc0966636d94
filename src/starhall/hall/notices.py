"""Which notices a change gives rise to. They go into the outbox in its transaction."""

import secrets
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from starhall import catalog
from starhall.engine import Seat
from starhall.hall import ahead, timekeeping
from starhall.hall.affairs import Channel
from starhall.hall.change import Change

Kind = Literal[
    "confirm", "welcome", "test", "link", "turn", "reminder", "news", "report", "receipt", "refusal", "result"
]


class Notice(Struct, frozen=True, omit_defaults=True):
    id: str  # The same in every attempt, so that a receiver can tell a repeat.
    kind: Kind
    game: str  # Its id.
    name: str  # The player's.
    progress: str
    zone: str
    due: float | None = None
    text: str = ""  # Worded by the hall, with no player's words in it; except for a receipt, which goes only by mail.
    year: int | None = None  # Of a report.
    winners: tuple[str, ...] = ()
    in_reply_to: str | None = None


def send(change: Change, seat: Seat, kind: Kind, only: Channel | None = None, **details: object) -> None:
    """To each confirmed contact of the seat."""
    chair = change.chair(seat)
    due = chair.turn.due if chair.turn and not chair.turn.brisk and not change.affairs.hold else None
    about = Notice(
        "", kind, change.game.rules.id, chair.occupant.name, change.game.view(None).progress, chair.zone, due
    )
    for channel, contact in chair.contacts.items():
        if only in (None, channel) and contact.confirmed == (kind != "confirm"):
            notice = msgspec.json.encode(replace(about, id=secrets.token_hex(16), **details))
            row = {"seat": seat, "channel": channel, "address": contact.address, "kind": kind, "notice": notice}
            change.notices.append(row | {"created_at": change.now, "due": change.now, "attempts": 0})


def send_news(change: Change, text: str) -> None:
    for seat in change.people:
        send(change, seat, "news", text=text)


def send_those_due(change: Change) -> None:
    before, game = change.table, change.game
    for seat, chair in change.affairs.chairs.items():
        if any(contact.confirmed for contact in chair.contacts.values()):
            _tell_of_absence(change, seat)
            _tell_of_turn(change, seat, reported=_report(change, seat))
            if game.result and not before.game.result:
                won = "You won." if seat in game.result.winners else ""
                send(change, seat, "result", text=won, winners=tuple(map(change.name, game.result.winners)))


def _report(change: Change, seat: Seat) -> bool:
    sheets, chair = catalog.order_sheets(change.game.rules.id), change.chair(seat)
    email = chair.contacts.get("email")
    if (
        not (sheets and email and email.confirmed)
        or (year := sheets.reported(change.game.view(seat))) <= chair.reported
    ):
        return False
    change.edit_chair(seat, reported=year)
    send(change, seat, "report", "email", year=year)
    return True


def _tell_of_turn(change: Change, seat: Seat, reported: bool) -> None:
    turn, now = timekeeping.open_turns(change).get(seat), change.now
    if turn is None or (change.chair(seat).queue and ahead.is_due(change) == seat):
        return
    if turn.tell_at is not None and (turn.tell_at <= now or reported):
        turn = replace(turn, tell_at=None)
        send(change, seat, "turn", "webhook" if reported else None)
    reminder = None if change.affairs.hold else timekeeping.reminder_time(turn)
    if reminder and turn.due and reminder <= now:
        late = turn.due <= now
        turn = replace(turn, reminded=1 + late)
        send(change, seat, "reminder", text="The deadline has passed, and you are in your time of grace." * late)
    change.edit_chair(seat, turn=turn)


def _tell_of_absence(change: Change, seat: Seat) -> None:
    before, chair = change.table.affairs.chairs[seat], change.chair(seat)
    if chair.absence and chair.absence.misses > (before.absence.misses if before.absence else 0):
        outcome = "this turn" if chair.absence.during is not None else "until you take your seat back"
        send(change, seat, "news", text=f"You missed the deadline. The caretaker plays for you {outcome}.")
