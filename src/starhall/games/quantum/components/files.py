"""The component files, and what makes a set of them playable."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict

from starhall.components import ComponentFiles, File, Objections, Rows, Stated
from starhall.games.quantum.components import rows as lines
from starhall.games.quantum.components.model import (
    Charts,
    Drive,
    Hull,
    PopulationType,
    Prices,
    Row,
    System,
    Tables,
    TroopType,
    Weapon,
    look_up,
)  # fmt: skip
from starhall.games.quantum.components.rows import BRACKETS, LEVELS

R = TypeVar("R", bound=Row)

DAYS = 360
LEAST_SHIP_PRICE = 10  # Cheaper hulls would let a race build more ships than a year can be run with.

# Orders name hulls and systems by their titles, and are read without the table's charts.
DRIVES = File("drives.csv", lines.DriveLine, fixed=("fusion", "gravitic"))
HULLS = File("hulls.csv", lines.HullLine, fixed=("title",))
SYSTEMS = File("systems.csv", lines.SystemLine, fixed=("title", "short", "slots", "top", "needs"))
WEAPONS = File("weapons.csv", lines.WeaponLine, fixed=("type",))
DAMAGE = File("damage.csv", lines.DamageLine, key=2)
TROOPS = File("troops.csv", lines.TroopLine)
POPULATIONS = File("populations.csv", lines.PopulationLine)
PRICES = File("prices.csv", lines.PriceLine)
RESULTS = File("results.csv", lines.ResultLine, key=2, most_rows=150)
FIGURES = File("figures.csv", lines.FigureLine, key=2, most_rows=80)

# The attacker always loses something, so that a ground battle ends.
FIGURE_BOUNDS = {"electronics": (-4, 4), "odds": (-9, 9), "attacker_losses": (5, 100), "defender_losses": (0, 100)}


def _record(kind: type[R], line: Stated, **more: Any) -> R:
    """The values of the same names, and `more`."""
    values = {name: value for name, value in asdict(line).items() if name in kind.__struct_fields__}
    return kind(**(values | more))


def _by_range(line: lines.HullLine | lines.WeaponLine, *also_edited: str) -> dict[str, Any]:
    edited = dict.fromkeys("to_hit" if it in BRACKETS else it for it in (*line.edited, *also_edited))
    return {"to_hit": tuple(getattr(line, bracket) for bracket in BRACKETS), "edited": tuple(edited)}


def _weapon(line: lines.WeaponLine, rows: Rows) -> Weapon:
    shots = [it for it in rows[DAMAGE] if it.weapon == line.weapon]
    return _record(
        Weapon,
        line,
        **_by_range(line, *("damage" for it in shots if it.edited)),
        damage=tuple(tuple(getattr(shot, level) for level in LEVELS) for shot in shots),
        extra=BRACKETS.index(line.extra) if line.extra else None,
    )


def _tables(rows: Sequence[lines.ResultLine | lines.FigureLine]) -> Mapping[str, Any]:
    return {row.table: tuple(sorted((it.lowest, it.result) for it in rows if it.table == row.table)) for row in rows}


def _assemble(rows: Rows) -> Charts:
    prices = rows[PRICES]
    retabled = dict.fromkeys(change.key[0] for change in rows.changes if change.file in (RESULTS.name, FIGURES.name))
    return Charts(
        drives=tuple(_record(Drive, it) for it in rows[DRIVES]),
        hulls={it.hull: _record(Hull, it, **_by_range(it)) for it in rows[HULLS]},
        systems={it.system: _record(System, it, needs=msgspec.to_builtins(it.needs)) for it in rows[SYSTEMS]},
        weapons={it.weapon: _weapon(it, rows) for it in rows[WEAPONS]},
        troops={it.troop: _record(TroopType, it) for it in rows[TROOPS]},
        populations={it.population: _record(PopulationType, it) for it in rows[POPULATIONS]},
        prices=Prices(
            **{it.item: it.price for it in prices},
            stated=tuple(it.item for it in prices if it.stated),
            edited=tuple(it.item for it in prices if it.edited),
        ),
        tables=Tables(**_tables((*rows[RESULTS], *rows[FIGURES])), edited=tuple(sorted(retabled))),
        edited=rows.edited,
    )


def _check(rows: Rows) -> Objections:
    for check in (_check_ships, _check_prices, _check_tables):
        yield from check(rows)


def _check_ships(rows: Rows) -> Objections:
    for drive in rows[DRIVES]:
        if drive.days * drive.jumps > DAYS:
            yield drive, f"{drive.jumps} jumps of {drive.days} days do not fit in a year of {DAYS}."
    for slower, drive in pairwise(rows[DRIVES]):
        if drive.days > slower.days or drive.jumps < slower.jumps or drive.reach < slower.reach:
            yield drive, f"it takes more days than rung {slower.rung}, or has fewer jumps or less reach."
    for smaller, hull in pairwise(rows[HULLS]):
        if hull.slots <= smaller.slots:
            yield hull, f"it needs more slots than the {smaller.slots} of the {smaller.title}."
    for system, usual in zip(rows[SYSTEMS], rows.defaults(SYSTEMS), strict=True):
        for figure in ("cost", "armor", "research"):
            if bool(getattr(system, figure)) != bool(getattr(usual, figure)):
                yield system, f"{figure} must be {'above 0' if getattr(usual, figure) else 'empty'} for this system."
    for weapon in rows[WEAPONS]:
        numbers = [getattr(weapon, bracket) for bracket in BRACKETS]
        if any(farther and not nearer for nearer, farther in pairwise(numbers)):
            yield weapon, "it cannot fire at one range, yet can at a longer one."
        elif weapon.extra and BRACKETS.index(weapon.extra) != sum(map(bool, numbers)) - 1:
            yield weapon, "extra must be the longest range at which it can fire, or empty."


def _check_prices(rows: Rows) -> Objections:
    for it in rows[PRICES]:
        if it.item == "hull" and it.price < LEAST_SHIP_PRICE:
            yield it, f"a hull costs at least {LEAST_SHIP_PRICE}."
    for troop in rows[TROOPS]:
        if not troop.transport and troop.troop != "militia":
            yield troop, "transport must be above 0 for troops that can be moved."


def _check_tables(rows: Rows) -> Objections:
    for file in (RESULTS, FIGURES):
        if empty := [table for table in _tables(rows.defaults(file)) if table not in _tables(rows[file])]:
            yield file, f"it has no row for {', '.join(empty)}."
    for line in rows[RESULTS]:
        known = dict.fromkeys(it.result for it in rows.defaults(RESULTS) if _kin(it.table) == _kin(line.table))
        if line.result not in known:
            yield line, f"a result of {line.table} must be one of {', '.join(known)}, not {line.result}."
    government = _tables(rows[RESULTS]).get("government")
    if government and all(look_up(government, die) == "hive" for die in range(1, 7)):
        yield RESULTS, "one die must be able to give a government other than hive, which humans cannot have."
    for figure in rows[FIGURES]:
        low, high = FIGURE_BOUNDS[figure.table]
        if not low <= figure.result <= high:
            yield figure, f"a result of {figure.table} must be from {low} to {high}, not {figure.result}."


def _kin(table: str) -> str:
    """Tables that stand in for each other have the same results."""
    return {"xenophobe_reaction": "reaction", "guarded_espionage": "espionage"}.get(table, table)


FILES = ComponentFiles(
    __package__,
    (DRIVES, HULLS, SYSTEMS, WEAPONS, DAMAGE, TROOPS, POPULATIONS, PRICES, RESULTS, FIGURES),
    _assemble,
    _check,
)
