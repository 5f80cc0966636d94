"""Plain typed data, and its JSON form."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

Seat = str
SEATS: tuple[Seat, ...] = ("teal", "rose", "amber", "violet", "lime", "sky", "coral", "silver")

R = TypeVar("R")
K = TypeVar("K")
V = TypeVar("V")


def _snake_case(qualified_name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", qualified_name.rpartition(".")[2]).lower()


class Record(Struct, frozen=True, tag_field="kind", tag=_snake_case, forbid_unknown_fields=True):
    """An action, step or event. Its class name, in snake case, is its `kind` in JSON and in saves."""

    @property
    def kind(self) -> str:
        return kind_of(type(self))


@cache
def kind_of(record: type[Record]) -> str:
    return str(record.__struct_config__.tag)


def family(base: type[R]) -> Iterator[type[R]]:
    """Every class derived from `base`, at any depth."""
    for child in base.__subclasses__():
        yield child
        yield from family(child)


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    return {other: value for other, value in mapping.items() if other != key}


def _plain(value: Any) -> Any:
    """What a `to_json` method returns is plain throughout."""
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return value


def encoded(value: object) -> bytes:
    """What `to_json` gives, as JSON."""
    return msgspec.json.encode(_plain(value))


def to_json(value: object) -> Any:
    """A view, decision, choice, action, event or result, or a collection of them, as dicts and lists."""
    return msgspec.json.decode(encoded(value))
