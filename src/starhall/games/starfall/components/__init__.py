"""The tables and scenarios, read from the files beside this one."""

from starhall.games.starfall.components.files import FILES
from starhall.games.starfall.components.model import (
    PROVENANCE,
    Cell,
    Colour,
    Components,
    Placement,
    ResultsTable,
    Scenario,
    SearchTable,
    Ship,
    Table,
)

__all__ = [
    "FILES",
    "PROVENANCE",
    "Cell",
    "Colour",
    "Components",
    "Placement",
    "ResultsTable",
    "Scenario",
    "SearchTable",
    "Ship",
    "Table",
    "load",
]


def load() -> Components:
    return FILES.default
