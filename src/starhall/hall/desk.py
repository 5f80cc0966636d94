"""What one viewer may know of a table's affairs. Like a view, it is built by allow-list."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct

from starhall.engine import Game, Seat, View
from starhall.hall.affairs import Affairs, Chair, Channel, Contact, Pace

Orders = Literal["none", "draft", "final"]


class Presence(Struct, frozen=True):
    waited_since: float | None
    away: bool  # The caretaker plays until the seat is taken back.
    invited: bool


class Deadline(Struct, frozen=True):
    due: float
    seconds: int
    grace: int
    brisk: bool


class Held(Struct, frozen=True):
    why: Literal["pause", "silence"]
    since: float


class Rollback(Struct, frozen=True):
    """Who else has agreed is not shown, since it may be a secret who is still playing."""

    to: str
    agreed: bool | None  # None if the viewer has no say.


class FormerDice(Struct, frozen=True):
    commitment: str
    secret: str | None


class Own(Struct, frozen=True):
    """What only the seat knows."""

    deadline: Deadline | None
    orders: Orders | None
    in_care: bool  # The caretaker has the seat, or the game has dropped it, and it can be taken back.
    queue: tuple[Mapping[str, Any], ...]
    contacts: Mapping[Channel, Contact]


class Desk(Struct, frozen=True):
    pace: Pace
    advisor: bool
    guided: bool
    held: Held | None
    seats: Mapping[Seat, Presence]
    remarks: int
    whispers: bool  # A game master may always be written to.
    master: Seat | None
    rollback: Rollback | None
    former_dice: tuple[FormerDice, ...]
    own: Own | None


def desk_for(game: Game[Any], affairs: Affairs, seat: Seat | None) -> Desk:
    hold, proposal = affairs.hold, affairs.proposal
    votes = seat in affairs.people(game.state.resigned)
    return Desk(
        pace=affairs.pace,
        advisor=affairs.advisor,
        guided=affairs.guided,
        held=Held(hold.why, hold.since) if hold else None,
        seats={other: _presence(chair) for other, chair in affairs.chairs.items()},
        remarks=affairs.remarks + (affairs.chairs[seat].remarks if seat else 0),
        whispers=game.rules.allows_whispers(game),
        master=game.rules.master(game),
        rollback=Rollback(proposal.progress, seat in proposal.agreed if votes else None) if proposal else None,
        former_dice=tuple(
            FormerDice(sha256(secret).hexdigest(), secret.hex() if game.result else None)
            for secret in affairs.former_dice
        ),
        own=_own(game, affairs, seat) if seat else None,
    )


def _presence(chair: Chair) -> Presence:
    away = chair.absence is not None and chair.absence.during is None
    return Presence(chair.waited_since, away, chair.invitation is not None)


def _own(game: Game[Any], affairs: Affairs, seat: Seat) -> Own:
    chair, view, take_over = affairs.chairs[seat], game.view(seat), game.rules.take_over
    turn = chair.turn
    dropped = take_over is not None and view.anytime is not None and view.anytime.offers(type(take_over))
    return Own(
        deadline=Deadline(turn.due, turn.seconds, turn.grace, turn.brisk)
        if turn and turn.due and turn.seconds
        else None,
        orders=orders_of(view),
        in_care=dropped or (game.result is None and affairs.in_care(seat, view.progress)),
        queue=chair.queue.actions if chair.queue else (),
        contacts=chair.contacts,
    )


def orders_of(view: View) -> Orders | None:
    """A sealed draft is final even if it is empty: that is a deliberate hold, and no missed turn."""
    if view.draft is None:
        return None
    return "final" if view.seat in view.draft.confirmed else "draft" if view.draft.lines else "none"
