"""1.4, 1.5 and C1-C4: what a design costs, and what a ship can still do."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from starhall.games.quantum.components import Charts
from starhall.games.quantum.state import Design, Ship

AXIAL_HULLS = ("BB", "LV")
AXIAL_LEVEL = 3
NO_DRIVE = -1  # The rung of a base, or of a ship without drive.


def draw_up(
    charts: Charts,
    name: str,
    hull: str,
    slots: Sequence[str],
    axial: str | None = None,
    base: bool = False,
    shield: bool = False,
    tractor: bool = False,
) -> Design:
    """Price a design. QT-19 has the Leviathan's surcharge, and QT-20 the base's free slot."""
    systems, prices = charts.systems, charts.prices
    costs = [systems["armor" if slot == "void" else slot].cost for slot in slots]
    paid = len(slots) - base + (systems["axial"].slots if axial else 0)
    excess = max(0, paid - charts.hulls["BB"].slots)
    extras = (
        systems[extra].cost for extra, fitted in (("axial", axial), ("abs", shield), ("tractor", tractor)) if fitted
    )
    cost = prices.hull + sum(costs) - (min(costs) if base else 0) + excess * prices.leviathan_slot + sum(extras)
    armor = sum(systems[slot].armor for slot in slots if slot not in ("reflective", "void"))
    reflective = slots.count("reflective") * systems["reflective"].armor
    upkeep, years = paid * prices.slot_upkeep, charts.hulls[hull].years + excess
    return Design(name, hull, tuple(slots), cost, upkeep, years, armor, reflective, axial, base, shield, tractor)


def room(charts: Charts, hull: str, base: bool, axial: str | None) -> tuple[int, int]:
    """The fewest and the most ordinary slots. Only a Leviathan cannot be under-filled."""
    spare = base - (charts.systems["axial"].slots if axial else 0)
    return (charts.hulls["BB"].slots + 1 + spare if hull == "LV" else 1), charts.hulls[hull].slots + spare


def fitted(design: Design, tech: Mapping[str, int]) -> dict[str, int]:
    """The levels of these technologies that the design carries."""
    engine = () if design.base or "gravitic" in design.slots else ("fusion",)
    extras = (("axial", design.axial), (design.axial, True), ("abs", design.shield), ("tractor", design.tractor))
    aboard = (*design.slots, *engine, "electronics", *(name for name, carried in extras if name and carried))
    return {name: tech[name] for name in aboard if name in tech}


def size(charts: Charts, design: Design) -> int:
    return len(design.slots) + (charts.systems["axial"].slots if design.axial else 0)


def points(ship: Ship) -> int:
    return ship.armor + ship.reflective


def full_points(ship: Ship) -> int:
    return ship.design.armor + ship.design.reflective


def mounts(charts: Charts, ship: Ship) -> list[tuple[int, str]]:
    """The slot and type of each working weapon. QT-33: a prize has none."""
    if ship.prize:
        return []
    slots = enumerate((*ship.design.slots, ship.design.axial or ""))
    return [(slot, name) for slot, name in slots if name in charts.weapons and slot not in ship.wrecked]


def armed(charts: Charts, ship: Ship) -> bool:
    return bool(mounts(charts, ship))


def carries(ship: Ship, system: str) -> bool:
    return system in ship.design.slots and not ship.prize and ship.status == "active"


def gravitic(ship: Ship) -> bool:
    return "gravitic" in ship.design.slots


def mobile(ship: Ship) -> bool:
    """5.10: a ship with no armor has no engines."""
    return not ship.design.base and ship.status == "active" and points(ship) > 0 and "drive" not in ship.faults


def can_jump(ship: Ship) -> bool:
    return mobile(ship) and "generator" not in ship.faults


def rung(charts: Charts, ship: Ship) -> int:
    if not mobile(ship):
        return NO_DRIVE
    engine = "gravitic" if gravitic(ship) else "fusion"
    full = charts.rung(engine, ship.tech[engine])
    return max(0, full - ship.faults.count("slowed")) if ship.faults else full


def fleet_speed(charts: Charts, ships: Iterable[Ship]) -> int:
    """The slowest ship's rung, cripples aside. A base makes its side the slower."""
    rungs = [rung(charts, ship) for ship in ships if mobile(ship) or ship.design.base]
    return min(rungs, default=NO_DRIVE)


def best_rung(charts: Charts, tech: Mapping[str, int]) -> int:
    return max(charts.rung(engine, tech[engine]) for engine in ("fusion", "gravitic") if engine in tech)


def damaged(ship: Ship) -> bool:
    return points(ship) < full_points(ship) or bool(ship.faults or ship.wrecked)


def repair_cost(charts: Charts, ship: Ship) -> int:
    """1.5.3 and C8, less what has been paid."""
    shield = "shield" in ship.faults
    criticals = len(ship.faults) - shield + len(ship.wrecked)
    cost = (full_points(ship) - points(ship)) * charts.prices.armor_repair + criticals * charts.prices.critical_repair
    return max(0, cost + shield * charts.systems["abs"].cost - ship.repairs_paid)


def can_tow(charts: Charts, tug: Ship, towed: Ship) -> bool:
    """3.2.4: either may mount the tractor."""
    beam = any(ship.design.tractor and not ship.prize for ship in (tug, towed))
    return beam and tug is not towed and can_jump(tug) and 2 * size(charts, tug.design) >= size(charts, towed.design)


def listing(charts: Charts, design: Design, name: str) -> str:
    """The format of 1.5."""
    short = {key: system.short for key, system in charts.systems.items()} | {"void": "Void"}
    counts = Counter(slot for slot in design.slots if slot not in ("armor", "reflective"))
    parts = [f"{design.armor} {short['armor']}"] if design.armor else []
    parts += [f"{design.reflective} {short['reflective']}"] if design.reflective else []
    parts += [short["axial"] + short[design.axial]] if design.axial else []
    parts += [f"{count} {short[slot]}" if count > 1 else short[slot] for slot, count in counts.items()]
    parts += [short[extra] for extra, carried in (("abs", design.shield), ("tractor", design.tractor)) if carried]
    hull = f"{design.hull} base" if design.base else design.hull
    return f"{name} {hull} - {', '.join(parts)} Cost={design.cost}, M={design.upkeep}"
