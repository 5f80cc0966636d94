"""Small pieces of English."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun[:-1]}ies" if noun.endswith("y") else f"{count} {noun}s"


def opening(text: str) -> str:
    """As it would open a sentence."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str]) -> str:
    *most, last = list(items) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def percent(chance: float) -> str:
    """Never rounded to a certainty."""
    return f"{min(99, max(1, round(chance * 100))) if 1e-9 < chance < 1 - 1e-9 else round(chance * 100)}%"
