"""The tables and scenarios, read from the files beside this one."""

from starhall.games.starfall.components.files import FILES
from starhall.games.starfall.components.model import Cell, Colour, Components, PROVENANCE, Placement, ResultsTable, Scenario, SearchTable, Ship, Table

__all__ = ["Cell", "Colour", "Components", "PROVENANCE", "Placement", "ResultsTable", "Scenario", "SearchTable", "Ship", "Table", "FILES", "load"]


def load() -> Components:
    return FILES.default
