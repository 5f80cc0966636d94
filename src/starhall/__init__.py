"""Starhall referees space-empire games. The names here are its whole public Python interface."""

from starhall.catalog import bot, imagine, loads, new_game, order_sheets
from starhall.engine import BadSave, BadSetup, IllegalAction, to_json
from starhall.engine.saves import dumps

__all__ = [
    "BadSave", "BadSetup", "IllegalAction", "bot", "dumps", "imagine", "loads", "new_game", "order_sheets", "to_json",
]  # fmt: skip
