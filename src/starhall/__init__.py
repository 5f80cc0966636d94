"""Starhall referees space-empire games. The names here are its whole public Python interface."""

from importlib import import_module
from types import ModuleType

from starhall.catalog import bot, imagine, loads, new_game, order_sheets
from starhall.engine import BadSave, BadSetup, IllegalAction, to_json
from starhall.engine.saves import dumps

__all__ = [
    "BadSave", "BadSetup", "IllegalAction", "bot", "dumps", "imagine", "loads", "new_game", "order_sheets", "to_json",
]  # fmt: skip


def __getattr__(name: str) -> ModuleType:
    if name != "lab":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.lab")
