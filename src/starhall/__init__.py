"""Starhall referees space-empire games. The names here are its whole public Python interface."""

from starhall.catalog import bot, loads, new_game
from starhall.engine import BadSave, BadSetup, IllegalAction, to_json
from starhall.engine.saves import dumps

__all__ = ["BadSave", "BadSetup", "IllegalAction", "bot", "dumps", "loads", "new_game", "to_json"]
