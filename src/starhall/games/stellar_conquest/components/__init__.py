"""The map, star cards and tables, read from the CSV files beside this one."""

from starhall.games.stellar_conquest.components.files import FILES
from starhall.games.stellar_conquest.components.model import AttackCell, CardLine, Components, FIGHTS_AS, Item, Planet, PlanetType, Technology

__all__ = ["AttackCell", "CardLine", "Components", "FIGHTS_AS", "Item", "Planet", "PlanetType", "Technology", "FILES", "load"]


def load() -> Components:
    return FILES.default
