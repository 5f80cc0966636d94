"""Races, ships and both decks, read from the CSV files beside this one."""

from starhall.games.stelcon.components.files import FILES
from starhall.games.stelcon.components.model import (
    Card,
    Components,
    Effects,
    Hull,
    Mode,
    Race,
    SectorCard,
    ShipClass,
    Traits,
    VerbName,
    Window,
)

__all__ = [
    "FILES",
    "Card",
    "Components",
    "Effects",
    "Hull",
    "Mode",
    "Race",
    "SectorCard",
    "ShipClass",
    "Traits",
    "VerbName",
    "Window",
    "load",
]


def load() -> Components:
    return FILES.default
