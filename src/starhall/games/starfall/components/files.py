"""The component files, and what makes a set of them playable. The scenarios are rules, and are not among them."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any, get_args

import msgspec
from msgspec import Struct

from starhall.components import ComponentFiles, File, Objections, Rows
from starhall.games.starfall.components import rows as lines
from starhall.games.starfall.components.model import (
    Colour,
    Components,
    Counters,
    ResultsTable,
    Scenario,
    SearchTable,
    Ship,
    ShipTable,
    Table,
)  # fmt: skip
from starhall.games.starfall.components.rows import Line

HOME = File("501_home.csv", lines.Home)
SEARCH = File("502_search.csv", lines.Search)
DISCOVERY = File("503_discovery.csv", lines.Discovery)
SYSTEM_TYPE = File("504_system_type.csv", lines.SystemType)
RESOURCES = File("505_resources.csv", lines.Resources)
LIFE = File("506_life.csv", lines.LifeForms, key=2)
HOSTILITY = File("507_hostility.csv", lines.Tempers)
AGGRESSION = File("508_aggression.csv", lines.Tempers)
TECH_DEFENSE = File("509_tech_defense.csv", lines.TechDefense, key=2)
SHIPS = File("510_ships.csv", lines.ShipLine)
COMBAT = File("511_combat.csv", lines.Combat)
ENCOUNTER = File("512_encounter.csv", lines.Encounter)
DEVELOPMENT = File("513_development.csv", lines.Development)
OUTPUT = File("514_output.csv", lines.Output)
IMPROVEMENT = File("improvement.csv", lines.Improvement)
NUMBERS = File("numbers.csv", lines.Number)

BOUNDS = {
    "search_with_none_in_range": (1, 5),
    "fleet_markers": (5, 26),  # Each is a letter.
    "starfall_points": (12, 36),  # Scenario 5 lays out twelve, and two dice name them.
    "enemy_fleets": (1, 8),
}


class _Scenarios(Struct):
    colours: Mapping[str, Colour]
    scenarios: Mapping[str, Scenario]


@cache
def _scenarios() -> _Scenarios:
    return msgspec.toml.decode((resources.files(__package__) / "scenarios.toml").read_bytes(), type=_Scenarios)


def _across(rows: Sequence[Line]) -> dict[str, Any]:
    """A table's cells and their provenance, with a row for each of these."""
    return {"cells": tuple(row.cells for row in rows), "src": tuple(row.src for row in rows)}


def _down(rows: Sequence[Line]) -> dict[str, Any]:
    """The same, with a column for each."""
    cells, letters = (zip(*it, strict=True) for it in _across(rows).values())
    return {"cells": tuple(cells), "src": tuple(map("".join, letters))}


def _sixes(rows: Sequence[Line]) -> list[Sequence[Line]]:
    """The tables of a file that holds several, each with a row for each red die."""
    return [rows[first : first + 6] for first in range(0, len(rows), 6)]


def _life(rows: Sequence[Line]) -> Table[str]:
    cells = tuple(tuple("-" if life == "none" else life for life in row.cells) for row in rows)
    return Table(cells=cells, src=tuple(row.src for row in rows))


def _tech_defense(rows: Sequence[Line]) -> Table[tuple[int, int]]:
    """A cell holds both figures, so it is an owner's if either is."""
    pairs = list(zip(*_sixes(rows), strict=True))
    return Table(
        cells=tuple(tuple(zip(tech.cells, defense.cells, strict=True)) for tech, defense in pairs),
        src=tuple("".join("O" if "O" in it else it[0] for it in zip(a.src, b.src, strict=True)) for a, b in pairs),
    )


def _assemble(rows: Rows) -> Components:
    ships, numbers = rows[SHIPS], {row.name: row for row in rows[NUMBERS]}
    alone, figures = numbers.pop("search_with_none_in_range"), Ship.__struct_fields__
    return Components(
        home=Table(**_down(rows[HOME])),
        search=SearchTable(**_across(rows[SEARCH]), none_in_range=alone.number, none_in_range_src=alone.src),
        discovery=Table(**_across(rows[DISCOVERY])),
        system_type=Table(**_across(rows[SYSTEM_TYPE])),
        resources=Table(**_across(rows[RESOURCES])),
        life=dict(zip(get_args(lines.LifeTable), map(_life, _sixes(rows[LIFE])), strict=True)),
        hostility=Table(**_across(rows[HOSTILITY])),
        aggression=Table(**_across(rows[AGGRESSION])),
        tech_defense=_tech_defense(rows[TECH_DEFENSE]),
        ship_statistics=ShipTable(
            cells=tuple(row.cells[: len(figures)] for row in ships),
            src=tuple(row.src[: len(figures)] for row in ships),
            rows=tuple(row.ship for row in ships),
            columns=figures,
        ),
        combat=ResultsTable(**_across(rows[COMBAT]), column_max=lines.COMBAT_COLUMNS),
        encounter=Table(**_down(rows[ENCOUNTER])),
        development=ResultsTable(**_across(rows[DEVELOPMENT]), column_max=lines.DEVELOPMENT_COLUMNS),
        output=Table(**_down(rows[OUTPUT])),
        improvement=Table(**_across(rows[IMPROVEMENT])),
        counters=Counters(
            **{name: row.number for name, row in numbers.items()},
            ships={row.ship: row.counters for row in ships},
            src={name: row.src for name, row in numbers.items()}
            | {"ships": "O" if any("counters" in row.edited for row in ships) else ships[0].src[-1]},
        ),
        colours=_scenarios().colours,
        scenarios=_scenarios().scenarios,
        edited=rows.edited,
    )


def _check(rows: Rows) -> Objections:
    for check in (_check_tables, _check_ships, _check_outputs):
        yield from check(rows)


def _check_tables(rows: Rows) -> Objections:
    if not any(cell in ("S", "MS") for row in rows[DISCOVERY] for cell in row.cells):
        yield DISCOVERY, "no roll finds a system."
    technology, defense = _sixes(rows[TECH_DEFENSE])
    yield from ((row, "a technology level is at most 9.") for row in technology if max(row.cells) > 9)
    yield from ((row, "a System Defense cannot be below 0.") for row in defense if min(row.cells) < 0)
    for file in (COMBAT, DEVELOPMENT):
        for column, cells in zip(rows[file][0].columns, _down(rows[file])["cells"], strict=True):
            if not any(cells):
                yield file, f"{column} is 0 for every roll, so its dice could be thrown for ever."
    for row in rows[NUMBERS]:
        low, high = BOUNDS[row.name]
        if not low <= row.number <= high:
            yield row, f"{row.name} must be from {low} to {high}, not {row.number}."


def _check_ships(rows: Rows) -> Objections:
    for row, usual in zip(rows[SHIPS], rows.defaults(SHIPS), strict=True):
        for figure in ("build_time", "combat_cf", "development_cf"):
            if bool(getattr(row, figure)) != bool(getattr(usual, figure)):
                yield row, f"{figure} must be {'above 0' if getattr(usual, figure) else '0'} for this kind of ship."
        if row.scrap_rp > row.cost:
            yield row, f"scrap_rp is above the cost of {row.cost}."
    one_ship = next(row.combat_cf for row in rows[SHIPS] if row.ship == "military")
    for it in rows[ENCOUNTER]:
        if it.enemy_fleet < one_ship:
            yield it, f"enemy_fleet is below the {one_ship} CF of one military ship in 510_ships.csv."


def _check_outputs(rows: Rows) -> Objections:
    """SF-57: a scenario states a system's output, from which its base is read back."""
    placed = [it for scenario in _scenarios().scenarios.values() for it in scenario.layout if it.output]
    for stage in ("colonized", "developed"):
        stated = {it.output for it in placed if it.piece == stage}
        for output in sorted(filter(None, stated - {getattr(row, stage) for row in rows[OUTPUT]})):
            yield OUTPUT, f"a scenario begins with a {stage} system that yields {output}, so some base must give that."
    yield from ((row, "developed is below colonized.") for row in rows[OUTPUT] if row.developed < row.colonized)


FILES = ComponentFiles(
    __package__,
    (
        HOME, SEARCH, DISCOVERY, SYSTEM_TYPE, RESOURCES, LIFE, HOSTILITY, AGGRESSION, TECH_DEFENSE, SHIPS, COMBAT,
        ENCOUNTER, DEVELOPMENT, OUTPUT, IMPROVEMENT, NUMBERS,
    ),
    _assemble,
    _check,
)  # fmt: skip
