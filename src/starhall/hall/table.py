"""A table at one moment, and what a viewer may know of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b, sha256
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from starhall.engine import Action, Event, Game, IllegalAction, Offer, Refusal, Seat, View, saves, to_json
from starhall.engine.dice import Roll
from starhall.engine.errors import TURN
from starhall.engine.offers import fields_of
from starhall.hall.affairs import Affairs, Occupant
from starhall.hall.desk import Desk, desk_for
from starhall.hall.packing import Kept


@dataclass(frozen=True)
class Look:
    """All that one seat, or a spectator, may know of a table. Only its desk holds any time."""

    table_id: str
    view: View
    occupants: Mapping[Seat, Occupant]  # In the order of play.
    dice_commitment: str
    dice_secret: str | None  # Only once the game has ended.
    heard: int  # The number of the last event in this viewer's log.
    desk: Desk
    lock: int  # It changes when the viewer's links are revoked.

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: occupant.name for seat, occupant in self.occupants.items()}

    @property
    def watched(self) -> bool:
        """Whether another person is playing, who could notice how fast this seat answers."""
        others = (seat for seat in self.occupants if seat != self.view.seat and seat not in self.view.resigned)
        return any(not self.occupants[seat].bot for seat in others)

    def is_same(self, other: "Look") -> bool:
        """Quicker than comparing versions, since two views share most of their parts."""
        mine, theirs = ((it.heard, it.desk, it.occupants, it.view) for it in (self, other))
        return mine == theirs or self.version == other.version

    @cached_property
    def version(self) -> str:
        """Changes just when something that this viewer may see has changed. Offers follow from the view's fields."""
        seen = replace(self.view, components=None), self.occupants, self.heard, self.desk
        return sha256(msgspec.json.encode(seen)).hexdigest()[:24]


class Entry(Struct, frozen=True):
    """A line of one viewer's log. Each viewer's lines are numbered from 1, so no gap betrays a secret event."""

    number: int
    event: Event  # With its audience blanked.

    def to_json(self) -> dict[str, Any]:
        event = to_json(self.event)
        del event["audience"]
        return {"number": self.number, "event": event}


class Move(Struct, frozen=True):
    """One action as it is stored, with what came of it. No seat makes a table's set-up, or a rollback."""

    events: tuple[Event, ...]
    snapshot: bytes
    progress: str  # After it.
    seat: Seat | None = None
    decision: str | None = None
    action: Action | None = None
    command: bytes | None = None  # A digest of the action as it was sent, by which a repeat is known.
    rolls: tuple[Roll, ...] = ()


@dataclass(frozen=True)
class Table:
    """Never changed: a move makes a new one, so readers need no lock and a failed write leaves no trace."""

    id: str
    key: int  # The store's short name for it.
    revision: int  # Counts every change.
    game: Game[Any]
    affairs: Affairs
    step: int  # Of the last move.
    snapshot: Kept
    heard: Mapping[Seat | None, int]
    alarm: float | None = None  # When the hall next has work here.
    lost: float = 0  # Seconds of an outage that its deadlines have yet to make up.
    latest: tuple[Event, ...] = ()  # The end of the log, as far as this process wrote it: streams ask for no more.
    _looks: dict[Seat | None, Look] = field(default_factory=dict, init=False, repr=False)

    @property
    def word(self) -> str:
        return word_for(self.id)

    @cached_property
    def occupants(self) -> dict[Seat, Occupant]:
        return {seat: chair.occupant for seat, chair in self.affairs.chairs.items()}

    def look(self, seat: Seat | None) -> Look:
        if seat not in self._looks:
            game, dice = self.game, self.game.state.dice
            self._looks[seat] = Look(
                self.id,
                game.view(seat),
                self.occupants,
                dice.commitment,
                dice.secret.hex() if game.result else None,
                self.heard[seat],
                desk_for(game, self.affairs, seat),
                self.affairs.chairs[seat].lock if seat else 0,
            )
        return self._looks[seat]


def word_for(table_id: str) -> str:
    """What sheets, mail and logs call a table. It is too short to open it with."""
    return table_id[:8]


def offer_for(view: View, action: object) -> Offer:
    """The offer that an action, whole or half-built, belongs to."""
    if view.anytime is None:
        raise IllegalAction(Refusal(TURN, "The game is over."))
    if action == {}:
        return view.decision or view.anytime
    if fields_of(action)[0] in view.anytime.types:
        return view.anytime
    if view.decision is None:
        raise IllegalAction(Refusal(TURN, "The game is not waiting for you."))
    return view.decision


def play(game: Game[Any], seat: Seat, decision: str, action: object, command: bytes | None = None) -> Move:
    """Apply an action to a game that no table holds yet."""
    checked = offer_for(game.view(seat), action).check(action)
    events = tuple(game.apply(seat, checked))
    return Move(
        events, saves.snapshot(game), game.view(seat).progress, seat, decision, checked, command, tuple(game.rolls)
    )


def digest(action: object) -> bytes:
    return blake2b(msgspec.json.encode(to_json(action), order="sorted"), digest_size=8).digest()
