"""Games as bytes. A save holds the state itself, so opening one never replays it.

A save is MAGIC, the format number in two bytes, the SHA-256 of the rest, and zlib-compressed JSON.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from starhall.engine import upgrades
from starhall.engine.actions import Action
from starhall.engine.errors import BadSave, BadSetup
from starhall.engine.events import Event
from starhall.engine.game import Game
from starhall.engine.records import Seat
from starhall.engine.rules import Rules
from starhall.engine.state import State
from starhall.engine.steps import Step

MAGIC = b"STARHALL"
LARGEST = 64 * 2**20  # Bytes of JSON.

FindRules = Callable[[str], Rules[Any]]
V = TypeVar("V", bound="_Versions")


class _Format(Struct):
    format: int


class _Versions(_Format):
    """Everything that is stored begins with the engine's format and the game's, so each can be upgraded alone."""

    game_format: int

    def upgraded(self, rules: Rules[Any], stored: Raw, part: upgrades.Part) -> Raw:
        games = upgrades.since(self.game_format, rules.upgrades, rules.name)
        return upgrades.upgraded(stored, part, _since(self.format), games)


class _Snapshot(_Versions):
    game: str
    seats: tuple[Seat, ...]
    options: Raw
    state: Raw


class _Stored(_Versions):
    """A set of components, or one move's events."""

    data: Raw


class _Save(Struct):
    components: Raw
    snapshot: Raw


def _encoded(rules: Rules[Any], **fields: object) -> bytes:
    return msgspec.json.encode({"format": len(upgrades.ENGINE) + 1, "game_format": len(rules.upgrades) + 1, **fields})


def _decoded(data: bytes, shape: type[V]) -> V:
    """A newer format may have another shape, and is not to be called damaged."""
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError:
        _since(msgspec.json.decode(data, type=_Format).format)
        raise


def dump_components(game: Game[Any]) -> bytes:
    return _encoded(game.rules, data=game.components)


def snapshot(game: Game[Any]) -> bytes:
    """The game as JSON, less its components: a store keeps those once."""
    return _encoded(game.rules, game=game.rules.id, seats=game.seats, options=game.options, state=game.state)


def restore(data: bytes, components: bytes, find_rules: FindRules) -> Game[Any]:
    with _reading():
        stored = _decoded(data, _Snapshot)
        rules = find_rules(stored.game)
        options = msgspec.json.decode(stored.upgraded(rules, stored.options, "options"), type=rules.options_type)
        state = _state_decoder(rules).decode(stored.upgraded(rules, stored.state, "state"))
        return Game(rules, stored.seats, options, _components(rules, components), state)


def is_current(data: bytes, rules: Rules[Any]) -> bool:
    """Whether that snapshot is in the formats that this release writes."""
    return data.startswith(_encoded(rules)[:-1] + b",")


def dump_events(rules: Rules[Any], events: Sequence[Event]) -> bytes:
    return _encoded(rules, data=events)


def load_events(rules: Rules[Any], data: bytes) -> list[Event]:
    with _reading():
        stored = _decoded(data, _Stored)
        return _event_decoder(rules).decode(stored.upgraded(rules, stored.data, "events"))


def dumps(game: Game[Any]) -> bytes:
    body = zlib.compress(msgspec.json.encode(_Save(Raw(dump_components(game)), Raw(snapshot(game)))))
    return MAGIC + (len(upgrades.ENGINE) + 1).to_bytes(2) + sha256(body).digest() + body


def loads(data: bytes, find_rules: FindRules) -> Game[Any]:
    if not isinstance(data, bytes | bytearray) or not data.startswith(MAGIC):
        raise BadSave("This is not a Starhall save.")
    header = data[len(MAGIC) :]
    number, digest, body = header[:2], header[2:34], header[34:]
    _since(int.from_bytes(number))
    if sha256(body).digest() != digest:
        raise BadSave("The save is damaged: its checksum does not match.")
    with _reading():
        inflater = zlib.decompressobj()
        text = inflater.decompress(body, LARGEST)
        if inflater.unconsumed_tail:
            raise BadSave(f"The save unpacks to more than {LARGEST // 2**20} MiB.")
        save = msgspec.json.decode(text, type=_Save)
    return restore(bytes(save.snapshot), bytes(save.components), find_rules)


def _since(number: int) -> Sequence[Callable[[upgrades.Part, Any], Any]]:
    return upgrades.since(number, upgrades.ENGINE, "Starhall")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, zlib.error, UnicodeDecodeError, RecursionError) as error:
        raise BadSave(f"The save is damaged: {error}.") from None
    except BadSetup as error:
        raise BadSave(f"The save cannot be opened here. {error}") from None


@cache
def _state_decoder(rules: Rules[Any]) -> msgspec.json.Decoder[State[Any, Any, Any, Any]]:
    state: Any = State
    return msgspec.json.Decoder(state[rules.world_type, rules.union_of(Step), rules.union_of(Action), rules.sheet_type])


@cache
def _event_decoder(rules: Rules[Any]) -> msgspec.json.Decoder[list[Event]]:
    events: Any = list
    return msgspec.json.Decoder(events[rules.union_of(Event)])


@lru_cache(maxsize=16)
def _components(rules: Rules[Any], data: bytes) -> Struct:
    """Games with equal components share one object, and so the geometry that is cached on it."""
    stored = _decoded(data, _Stored)
    components = msgspec.json.decode(stored.upgraded(rules, stored.data, "components"), type=rules.components_type)
    return rules.components if components == rules.components else components
