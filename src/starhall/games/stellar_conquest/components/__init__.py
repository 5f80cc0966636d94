"""The map, star cards and tables, read from the CSV files beside this one."""

from starhall.games.stellar_conquest.components.files import FILES
from starhall.games.stellar_conquest.components.model import (
    FIGHTS_AS,
    AttackCell,
    CardLine,
    Components,
    Item,
    Planet,
    PlanetType,
    Technology,
)

__all__ = [
    "FIGHTS_AS",
    "FILES",
    "AttackCell",
    "CardLine",
    "Components",
    "Item",
    "Planet",
    "PlanetType",
    "Technology",
    "load",
]


def load() -> Components:
    return FILES.default
