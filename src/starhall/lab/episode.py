"""A game as research libraries want it: one seat at a time, numbered picks, a limit, and numbers to learn from."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import Any

import msgspec
import numpy
from msgspec.structs import replace
from numpy.typing import NDArray

from starhall import catalog
from starhall.bots.features import Features, own_first
from starhall.engine import Action, BadSetup, Event, Game, IllegalAction, Refusal, Seat, View, saves, to_json
from starhall.engine.errors import FORM
from starhall.lab.walk import Walk, hashed

MAX_STEPS = 500_000
LARGEST = 1000.0  # No number in an observation is larger, either way.
FIELD_CELLS, PICK_CELLS = 512, 1024


def checked_limit(max_steps: int) -> int:
    if type(max_steps) is not int or max_steps < 1:
        raise BadSetup(f"max_steps is a whole number from 1, not {max_steps!r}.")
    return max_steps


class Episode:
    """Seats that are waited for together take turns, and each goes on until the game no longer waits for it."""

    def __init__(self, game: Game[Any], steps_left: int, seat: Seat | None = None) -> None:
        self.game, self.steps_left, self.truncated = game, steps_left, False
        self.memories = dict.fromkeys(game.seats, b"")  # A digest of all that each seat has heard and done.
        self.seat = seat
        self._picks: tuple[int, ...] = ()
        self._walk: Walk | None = None
        self._go_on()

    @property
    def walk(self) -> Walk:
        if self._walk is None:
            decision = self.game.view(self.seat).decision
            assert decision is not None
            self._walk = Walk(decision, self._picks)
        return self._walk

    def legal(self, seat: Seat | None) -> dict[int, str]:
        """The picks that are open to a seat, by number."""
        if seat is None or seat != self.seat:
            return {}
        menu = self.walk.menu
        return {number: menu.labels[place] for number, place in menu.numbers.items()}

    def step(self, number: int) -> None:
        if self.seat is None or number not in self.walk.menu.numbers:
            raise IllegalAction(Refusal(FORM, f"{number!r} is not one of the picks on offer."))
        walk = self.walk
        walk.pick(number)
        self._picks = tuple(walk.picks)
        if walk.action is not None:
            self.play(walk.action)
        self.steps_left -= 1
        if self.steps_left <= 0 and self.game.result is None:
            self._truncate()

    def play(self, action: Action) -> None:
        """A whole action by the present seat. It counts as no step."""
        assert self.seat is not None
        events = self.game.apply(self.seat, action)
        self._remember(action, [self.seat])
        for event in events:  # One by one, as a seat cannot tell which came of the same action.
            self._remember(replace(event, audience=()), filter(event.seen_by, self.game.seats))
        self._go_on()

    def _remember(self, what: Action | Event, seats: Iterable[Seat]) -> None:
        told = msgspec.json.encode(what)
        for seat in seats:
            self.memories[seat] = blake2b(self.memories[seat] + told, digest_size=16).digest()

    def _go_on(self) -> None:
        waiting = self.game.waiting
        if self.seat not in waiting:
            self.seat = waiting[0] if waiting else None
        self._picks, self._walk = (), None

    def _truncate(self) -> None:
        """Defaults end any game, so the rules themselves score it."""
        self.truncated = True
        while self.game.result is None:
            decision = self.game.view(seat := self.game.waiting[0]).decision
            assert decision is not None
            self.game.apply(seat, decision.default)
        self._go_on()

    @property
    def returns(self) -> dict[Seat, float]:
        """1 for a sole win. With rivals they sum to 0, and in solitaire a loss is -1."""
        seats, result = self.game.seats, self.game.result
        if result is None or (not result.winners and len(seats) > 1):
            return dict.fromkeys(seats, 0.0)
        if len(seats) == 1:
            return {seats[0]: 1.0 if result.winners else -1.0}
        shares = {seat: (seat in result.winners) / len(result.winners) for seat in seats}
        return {seat: (share * len(seats) - 1) / (len(seats) - 1) for seat, share in shares.items()}

    # What a seat knows.

    def features(self, seat: Seat) -> Features:
        view, features = self.game.view(seat), Features()
        module = catalog.part(view.game, "observation")
        if module is None:
            raise BadSetup(f"{self.game.rules.name} has no numeric observations.")
        module.observe(view, features)
        features.one_of("walk_seat", view.seats[0], own_first(view))
        field, picks = features.block("walk_field", FIELD_CELLS), features.block("walk_picks", PICK_CELLS)
        if seat == self.seat:
            field.add(hashed(self.walk.menu.field) % FIELD_CELLS)
            for name, label in self.walk.trail:
                picks.add(hashed(f"{name}={label}") % PICK_CELLS)
        return features

    def write(self, seat: Seat, vector: NDArray[numpy.float32]) -> None:
        cells = self.features(seat).cells
        vector.fill(0)
        vector[list(cells)] = numpy.clip(list(cells.values()), -LARGEST, LARGEST)

    def observed(self, seat: Seat) -> str:
        """The seat's view, and its action in the making, as JSON."""
        trail = self.walk.trail if seat == self.seat else []
        return msgspec.json.encode({"view": _shown(self.game.view(seat)), "picks": trail}).decode()

    def recalled(self, seat: Seat) -> str:
        """Two of these are equal only if the seat has heard and done the same, and now sees the same."""
        return f"{self.memories[seat].hex()} {self.observed(seat)}"

    # Copies.

    def resampled(self, seat: Seat, seed: int) -> "Episode":
        """One that `seat` cannot tell from this."""
        own = seat == self.seat
        twin = Episode(catalog.imagine(self.game.view(seat), seed), self.steps_left, self.seat)
        twin.memories[seat], twin.truncated = self.memories[seat], self.truncated
        twin._picks = self._picks if own else ()
        return twin

    def __deepcopy__(self, memo: object) -> "Episode":
        twin = Episode.__new__(Episode)
        vars(twin).update(vars(self), game=self.game.clone(), memories=dict(self.memories), _walk=None)
        return twin

    def __getstate__(self) -> Mapping[str, Any]:
        return vars(self) | {"game": saves.dumps(self.game), "_walk": None}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update(state, game=catalog.loads(state["game"]))


def _shown(view: View) -> msgspec.Raw:
    """Sorted, since the order of a mapping is no part of a view. Kept, since a view outlasts many picks."""
    if "as_text" not in view.findings:
        view.findings["as_text"] = msgspec.Raw(msgspec.json.encode(to_json(view), order="sorted"))
    text: msgspec.Raw = view.findings["as_text"]
    return text
