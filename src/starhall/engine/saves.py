"""Games as bytes. A save holds the state itself, so opening one never replays it.

A save is MAGIC, the format number in two bytes, the SHA-256 of the rest, and zlib-compressed JSON.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Raw, Struct

from starhall.engine.actions import Action
from starhall.engine.errors import BadSave, BadSetup
from starhall.engine.events import Event
from starhall.engine.game import Game
from starhall.engine.records import Seat
from starhall.engine.rules import Rules
from starhall.engine.state import State
from starhall.engine.steps import Step

MAGIC = b"STARHALL"
FORMAT = 1
LARGEST = 64 * 2**20  # Bytes of JSON.

FindRules = Callable[[str], Rules[Any]]


class _Version(Struct):
    format: int


class _Snapshot(Struct):
    format: int
    game: str
    seats: tuple[Seat, ...]
    options: Raw
    state: Raw


class _Save(Struct):
    components: Raw
    snapshot: Raw


def dump_components(game: Game[Any]) -> bytes:
    return msgspec.json.encode(game.components)


def snapshot(game: Game[Any]) -> bytes:
    """The game as JSON, less its components: a store keeps those once."""
    values = FORMAT, game.rules.id, game.seats, game.options, game.state
    return msgspec.json.encode(dict(zip(_Snapshot.__struct_fields__, values, strict=True)))


def restore(data: bytes, components: bytes, find_rules: FindRules) -> Game[Any]:
    with _reading():
        _check_format(msgspec.json.decode(data, type=_Version).format)
        stored = msgspec.json.decode(data, type=_Snapshot)
        rules = find_rules(stored.game)
        options = msgspec.json.decode(stored.options, type=rules.options_type)
        state = _state_decoder(rules).decode(stored.state)
        return Game(rules, stored.seats, options, _components(rules, components), state)


def dump_events(events: Sequence[Event]) -> bytes:
    return msgspec.json.encode(events)


def load_events(rules: Rules[Any], data: bytes) -> list[Event]:
    with _reading():
        return _event_decoder(rules).decode(data)


def dumps(game: Game[Any]) -> bytes:
    body = zlib.compress(msgspec.json.encode(_Save(Raw(dump_components(game)), Raw(snapshot(game)))))
    return MAGIC + FORMAT.to_bytes(2) + sha256(body).digest() + body


def loads(data: bytes, find_rules: FindRules) -> Game[Any]:
    if not isinstance(data, bytes | bytearray) or not data.startswith(MAGIC):
        raise BadSave("This is not a Starhall save.")
    header = data[len(MAGIC) :]
    number, digest, body = header[:2], header[2:34], header[34:]
    _check_format(int.from_bytes(number))
    if sha256(body).digest() != digest:
        raise BadSave("The save is damaged: its checksum does not match.")
    with _reading():
        inflater = zlib.decompressobj()
        text = inflater.decompress(body, LARGEST)
        if inflater.unconsumed_tail:
            raise BadSave(f"The save unpacks to more than {LARGEST // 2**20} MiB.")
        save = msgspec.json.decode(text, type=_Save)
    return restore(bytes(save.snapshot), bytes(save.components), find_rules)


def _check_format(number: int) -> None:
    if number > FORMAT:
        raise BadSave(f"The save has format {number}, and this Starhall reads up to {FORMAT}. Upgrade Starhall.")
    if number < 1:
        raise BadSave("The save is damaged: it has no format number.")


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
    components = msgspec.json.decode(data, type=rules.components_type)
    return rules.components if components == rules.components else components
