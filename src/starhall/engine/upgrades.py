"""Bringing what an earlier release stored up to date, as plain JSON and one version at a time."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Raw

from starhall.engine.errors import BadSave

T = TypeVar("T")
Part = Literal["options", "state", "components", "events"]


def _unchanged(stored: Any) -> Any:
    return stored


class Upgrade(NamedTuple):
    """From one format of a game to the next. Each function takes that thing as dicts and lists, and returns it so."""

    options: Callable[[Any], Any] = _unchanged
    components: Callable[[Any], Any] = _unchanged
    world: Callable[[Any], Any] = _unchanged
    sheet: Callable[[Any], Any] = _unchanged
    record: Callable[[Any], Any] = _unchanged  # Each step, action and event. Logs are indexed, so keep its audience.


# Each takes a part's name and its JSON. The first leads from the engine's format 1 to format 2.
ENGINE: tuple[Callable[[Part, Any], Any], ...] = ()


def since(version: int, chain: Sequence[T], reader: str) -> Sequence[T]:
    if version > (latest := len(chain) + 1):
        raise BadSave(f"The save has format {version}, and this {reader} reads up to {latest}. Upgrade {reader}.")
    if version < 1:
        raise BadSave("The save is damaged: it has no format number.")
    return chain[version - 1 :]


def upgraded(stored: Raw, part: Part, engines: Sequence[Callable[[Part, Any], Any]], games: Sequence[Upgrade]) -> Raw:
    """The engine's come first, and it then finds the game's things, so a game need not know where they are kept."""
    if not engines and not games:
        return stored
    value = msgspec.json.decode(stored)
    try:
        for step in engines:
            value = step(part, value)
        for upgrade in games:
            value = _within(value, upgrade) if part in ("state", "events") else getattr(upgrade, part)(value)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise BadSave(f"The save is damaged: its {part} cannot be upgraded ({error!r}).") from error
    return Raw(msgspec.json.encode(value))


def _within(value: Any, upgrade: Upgrade) -> Any:
    if isinstance(value, list):
        return [_within(item, upgrade) for item in value]
    if not isinstance(value, dict):
        return value
    if "kind" in value:
        return upgrade.record(value)
    things = {"world": upgrade.world, "sheet": upgrade.sheet}
    return {key: things[key](it) if key in things else _within(it, upgrade) for key, it in value.items()}
