"""The charts, read from the CSV files beside this one."""

from starhall.games.quantum.components.files import FILES
from starhall.games.quantum.components.model import (
    NOTICE,
    Charts,
    Drive,
    Hull,
    PopulationType,
    System,
    Weapon,
    Words,
    look_up,
)

__all__ = [
    "FILES",
    "NOTICE",
    "Charts",
    "Drive",
    "Hull",
    "PopulationType",
    "System",
    "Weapon",
    "Words",
    "load",
    "look_up",
]


def load() -> Charts:
    return FILES.default
