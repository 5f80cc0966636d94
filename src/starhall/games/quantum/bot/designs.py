"""Its ship designs. Refits keep their levels up to date, so only the choice of weapon and the extras ever change."""

from collections.abc import Sequence

from starhall.games.quantum import orders
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.components import Charts
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import gunnery
from starhall.games.quantum.state import Design

SCOUT, DESTROYER, CRUISER, BATTLECRUISER, MONITOR, FORT = (
    "Scout", "Destroyer", "Cruiser", "Battlecruiser", "Monitor", "Fort",
)  # fmt: skip
ROUNDS_AT = (2, 3, 2, 2, 2)  # Of a usual battle, from Point Blank to Extreme.


def firepower(charts: Charts, name: str, level: int, rounds_at: Sequence[float] = ROUNDS_AT) -> float:
    """The damage that one mount can expect to do in a battle."""
    weapon, total = charts.weapons[name], 0.0
    for bracket, rounds in enumerate(rounds_at):
        if number := gunnery.base_number(weapon, level, False, bracket):
            shots = (gunnery.damage(weapon, level, False, shot) for shot in range(len(weapon.damage)))
            total += rounds * sum(gunnery.expected(full, number, name != "laser") for full in shots)
    return total / (1 + weapon.slow)


def best_weapon(staff: Staff) -> str | None:
    """A game master can leave a race with none."""
    known = {name: level for name, level in staff.race.tech.items() if name in staff.charts.weapons}
    return max(known, key=lambda name: firepower(staff.charts, name, known[name]), default=None)


def drawing(staff: Staff, name: str) -> orders.DrawUp:
    """C13: one or two armor slots in five. A Monitor has more, since every defending Division shoots at it."""
    weapon = best_weapon(staff) or "armor"
    hull, armor, guns = {
        SCOUT: ("FF", 1, 0),
        DESTROYER: ("DD", 1, 2),
        CRUISER: ("CA", 2, 3),
        BATTLECRUISER: ("BC", 2, 5),
        MONITOR: ("CA", 3, 1),
        FORT: ("CA", 2, 4),
    }[name]
    shield = name != SCOUT and "abs" in staff.race.tech
    systems = {"armor": armor} | {weapon: guns} | {"bombardment": int(name == MONITOR), "abs": int(shield)}
    return orders.DrawUp.of(name, hull, {it: count for it, count in systems.items() if count}, base=name == FORT)


def design(staff: Staff, name: str) -> Design:
    return drawing(staff, name).design(staff.desk)


def build(staff: Staff, name: str, count: int, at: Square | None, keeping: int = 0) -> int:
    return build_to(staff, drawing(staff, name), count, at, keeping)


def build_to(staff: Staff, plan: orders.DrawUp, count: int, at: Square | None, keeping: int = 0) -> int:
    """As many as the money allows, up to `count`. Returns how many."""
    if at is None or at not in staff.race.populations or count < 1:  # A game master can take a Homeworld before play.
        return 0
    price = orders.yards.build_price(staff.desk, plan.design(staff.desk), at)
    count = min(count, orders.yards.MOST_BUILT, (staff.race.reserve - keeping) // price)
    if count < 1:
        return 0
    staff.draw_up(plan)
    return count if staff.order(orders.Build(plan.name, at, count)) else 0
