"""The charts, read from the CSV files beside this one."""

from starhall.games.quantum.components.files import FILES
from starhall.games.quantum.components.model import Charts, Drive, Hull, NOTICE, PopulationType, System, Weapon, Words, look_up

__all__ = ["Charts", "Drive", "Hull", "NOTICE", "PopulationType", "System", "Weapon", "Words", "look_up", "FILES", "load"]


def load() -> Charts:
    return FILES.default
