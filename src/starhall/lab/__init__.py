"""For bot authors: series of games, ratings, research adapters, a client for live tables, and the conformance suite."""

from importlib import import_module
from types import ModuleType

from starhall.engine import BadSetup


def __getattr__(name: str) -> ModuleType:
    """The adapters need the `lab` extra, so each is imported when first named."""
    if name not in ("openspiel", "pettingzoo"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")


def with_extra(name: str, purpose: str) -> ModuleType:
    """One of the lab's modules that need the extra, or a refusal that says how to get it."""
    try:
        return import_module(f"{__name__}.{name}")
    except ModuleNotFoundError as missing:
        advice = "In Starhall's folder, run: scripts/install lab, or pip install '.[lab]'"
        raise BadSetup(f"{purpose} needs the lab extra, as {missing.name} is not installed. {advice}") from None
