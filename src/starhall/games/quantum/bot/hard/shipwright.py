"""Its warships. Battles open at Extreme range and are mostly decided before they close, so reach counts."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import designs
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.galaxy import Square

FRIGATE, CRUISER, BATTLECRUISER, PICKET, FORT = "Frigate", "Cruiser", "Battlecruiser", "Picket", "Fort"
PLANS = {  # The hull, and its slots of armor and of weapons.
    FRIGATE: ("FF", 1, 1),
    CRUISER: ("CA", 2, 3),
    BATTLECRUISER: ("BC", 2, 5),
    PICKET: ("FF", 0, 1),  # 1.5.2: a base's first slot is free, so it has no upkeep. No troops can land past it.
    FORT: ("FF", 1, 2),
}
ROUNDS_AT = (0.5, 1.5, 2, 2.5, 2.5)  # From Point Blank to Extreme, weighted by how much of a fleet is left to fire.
INTENSIVE = 1.5  # What firing every round gains a Heavy Gun, less the mounts that it wrecks.


def best_weapon(council: Council) -> str | None:
    charts, tech = council.charts, council.race.tech

    def merit(name: str) -> float:
        return designs.firepower(charts, name, tech[name], ROUNDS_AT) * (INTENSIVE if charts.weapons[name].slow else 1)

    return max((name for name in charts.weapons if name in tech), key=merit, default=None)


def drawing(council: Council, name: str) -> orders.DrawUp:
    hull, armor, guns = PLANS[name]
    shield = name in (CRUISER, BATTLECRUISER) and "abs" in council.race.tech
    systems = {"armor": armor} | {best_weapon(council) or "armor": guns} | {"abs": int(shield)}
    base = name in (PICKET, FORT)
    return orders.DrawUp.of(name, hull, {it: count for it, count in systems.items() if count}, base=base)


def build(council: Council, name: str, count: int, at: Square | None, keeping: int = 0) -> int:
    return designs.build_to(council, drawing(council, name), count, at, keeping)
