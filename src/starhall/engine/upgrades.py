"""Bringing what an earlier release stored up to date, as plain JSON and one version at a time."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Raw

from starhall.engine.errors import BadSave

Part = Literal["options", "state", "components", "events"]


def _unchanged(stored: Any) -> Any:
    return stored


class Upgrade(NamedTuple):
    """From one version to the next. Each function takes that part as dicts and lists, and returns it so."""

    options: Callable[[Any], Any] = _unchanged
    state: Callable[[Any], Any] = _unchanged
    components: Callable[[Any], Any] = _unchanged
    events: Callable[[Any], Any] = _unchanged  # Those of one move.


ENGINE: tuple[Upgrade, ...] = ()  # The first leads from format 1 to format 2. A game has its own, in `Rules.upgrades`.


def since(version: int, chain: Sequence[Upgrade], reader: str) -> Sequence[Upgrade]:
    if version > len(chain) + 1:
        raise BadSave(
            f"The save has format {version}, and this {reader} reads up to {len(chain) + 1}. Upgrade {reader}."
        )
    if version < 1:
        raise BadSave("The save is damaged: it has no format number.")
    return chain[version - 1 :]


def upgraded(stored: Raw, part: Part, steps: Sequence[Upgrade]) -> Raw:
    if not steps:
        return stored
    value = msgspec.json.decode(stored)
    try:
        for step in steps:
            value = getattr(step, part)(value)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise BadSave(f"The save is damaged: its {part} cannot be upgraded ({error!r}).") from error
    return Raw(msgspec.json.encode(value))
