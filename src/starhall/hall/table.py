"""A table at one moment, and what a viewer may know of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from starhall.engine import Action, Event, Game, IllegalAction, Offer, Refusal, Seat, View, saves, to_json
from starhall.engine.errors import TURN
from starhall.engine.offers import fields_of
from starhall.hall.deadlines import Deadline
from starhall.hall.seating import Occupant, people


@dataclass(frozen=True)
class Look:
    """All that one seat, or a spectator, may know of a table. It holds no presence and no time."""

    table_id: str
    view: View
    occupants: Mapping[Seat, Occupant]  # In the order of play.
    dice_commitment: str
    dice_secret: str | None  # Only once the game has ended.
    heard: int  # The number of the last event in this viewer's log.

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: occupant.name for seat, occupant in self.occupants.items()}

    @property
    def watched(self) -> bool:
        """Whether another person is playing, who could notice how fast this seat answers."""
        return any(seat != self.view.seat for seat in people(self.occupants, self.view.resigned))

    @cached_property
    def version(self) -> str:
        """Changes just when something that this viewer may see has changed."""
        seen = msgspec.json.encode([to_json(self.view), self.occupants, self.heard])
        return blake2b(seen, digest_size=12).hexdigest()


class Entry(Struct, frozen=True):
    """A line of one viewer's log. Each viewer's lines are numbered from 1, so no gap betrays a secret event."""

    number: int
    event: Event  # With its audience blanked.

    def to_json(self) -> dict[str, Any]:
        event = to_json(self.event)
        del event["audience"]
        return {"number": self.number, "event": event}


class Move(Struct, frozen=True):
    """One action as it is stored, with what came of it. A table's first move is its set-up, which no seat made."""

    events: tuple[Event, ...]
    snapshot: bytes
    seat: Seat | None = None
    decision: str | None = None
    action: Action | None = None
    command: bytes | None = None  # A digest of the action as it was sent, by which a repeat is known.


@dataclass(frozen=True)
class Table:
    """Never changed: a move makes a new one, so readers need no lock and a failed write leaves no trace."""

    id: str
    key: int  # The store's short name for it.
    game: Game[Any]
    occupants: Mapping[Seat, Occupant]
    step: int
    snapshot: bytes
    heard: Mapping[Seat | None, int]
    shared_screen: bool  # Several seats went to whoever made the table. Passing a screen takes time, so none is kept.
    deadlines: Mapping[Seat, Deadline]
    _looks: dict[Seat | None, Look] = field(default_factory=dict, init=False, repr=False)

    def look(self, seat: Seat | None) -> Look:
        if seat not in self._looks:
            dice = self.game.state.dice
            secret = dice.secret.hex() if self.game.result else None
            view = self.game.view(seat)
            self._looks[seat] = Look(self.id, view, self.occupants, dice.commitment, secret, self.heard[seat])
        return self._looks[seat]


def computer_to_move(game: Game[Any], occupants: Mapping[Seat, Occupant]) -> Seat | None:
    playing = people(occupants, game.state.resigned)
    return next((seat for seat in game.waiting if seat not in playing and not _gives_way(game, seat, playing)), None)


def _gives_way(game: Game[Any], seat: Seat, playing: Sequence[Seat]) -> bool:
    """A bot leaves a shared draft alone from a person's edit to their commit: any move would close their undo."""
    draft = game.view(seat).draft
    return draft is not None and any(game.view(mate).can_undo for mate in draft.seats if mate in playing)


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
    return Move(events, saves.snapshot(game), seat, decision, checked, command)


def digest(action: object) -> bytes:
    return blake2b(msgspec.json.encode(to_json(action), order="sorted"), digest_size=8).digest()
