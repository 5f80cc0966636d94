"""Small pieces of English."""

from collections.abc import Iterable, Mapping
from typing import Any


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun[:-1]}ies" if noun.endswith("y") else f"{count} {noun}s"


def opening(text: str) -> str:
    """As it would open a sentence."""
    return text[:1].upper() + text[1:]


def setting(value: object, option: Mapping[str, Any]) -> str:
    """An option's value in words. Its schema may give them, as `labels`."""
    plain = "Off" if value is None or value is False else "On" if value is True else str(value).replace("_", " ")
    return str(option.get("labels", {}).get(value, opening(plain)))


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last
