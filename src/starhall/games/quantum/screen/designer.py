"""The ship designer's live figures, and the designs that it can start from."""

from typing import Any

from msgspec.structs import asdict

from starhall.games.quantum.desk import Desk, unique
from starhall.games.quantum.orders import DrawUp
from starhall.games.quantum.reckoning import gunnery, ships
from starhall.games.quantum.screen.forms import Form
from starhall.games.quantum.state import Design
from starhall.games.quantum.view import View


def sketch(view: View, form: Form) -> tuple[Design, int]:
    """The design as far as it is filled in, legal or not, and the slots of its hull."""
    charts, given = view.components, {field.name: field.value for field in form.fields}
    hull, base, axial = given.get("hull", "FF"), given.get("base", False), given.get("axial")
    counts = {**given.get("arms", {}), **given.get("gear", {})}
    most = charts.hulls["LV"].slots
    slots = [system for system, count in counts.items() if system in charts.systems for _ in range(min(count, most))]
    extras = given.get("shield", False), given.get("tractor", False)
    design = ships.draw_up(charts, "", hull, slots, axial, base and bool(slots), *extras)
    return design, ships.room(charts, hull, base, axial)[1]


def firepower(desk: Desk, design: Design) -> list[float]:
    """The mean damage of a round at each range, against a large ship with the same Electronics."""
    weapons = desk.charts.weapons
    mounts = [(slot, False) for slot in design.slots if slot in weapons] + [(design.axial or "", True)]

    def mean(name: str, axial: bool, bracket: int) -> float:
        weapon, level = weapons[name], desk.race.tech[name]
        number = gunnery.base_number(weapon, level, axial, bracket)
        shots = (gunnery.damage(weapon, level, axial, shot) for shot in range(len(weapon.damage)) if number)
        return sum(gunnery.expected(damage, number, name != "laser") for damage in shots) / (1 + weapon.slow)

    fitted = [(name, axial) for name, axial in mounts if name in desk.race.tech]
    return [sum(mean(name, axial, bracket) for name, axial in fitted) for bracket in range(gunnery.EXTREME + 1)]


def values_of(design: Design) -> dict[str, Any]:
    systems = {slot: design.slots.count(slot) for slot in design.slots}
    systems |= {"abs": design.shield, "tractor": design.tractor}
    return asdict(DrawUp.of(design.name, design.hull, systems, design.base, design.axial))


def patterns(desk: Desk) -> dict[str, dict[str, Any]]:
    """One of each role, with the race's best weapon."""
    race = desk.race
    weapon = max((it for it in desk.charts.weapons if it in race.tech), key=race.tech.__getitem__)
    roles = (
        ("Scout", "FF", 1, 0), ("Destroyer", "DD", 1, 2), ("Cruiser", "CA", 2, 3), ("Battleship", "BB", 3, 5),
        ("Fortress", "CA", 2, 4),
    )  # fmt: skip
    return {
        role: asdict(DrawUp.of(unique(role, race.designs), hull, {"armor": armor, weapon: guns}, role == "Fortress"))
        for role, hull, armor, guns in roles
    }
