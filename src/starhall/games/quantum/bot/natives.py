"""Primitives on its own worlds. Conquering them, which a Democracy may not, brings income and a military point."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.state import DIVISION

FORCE = 2 * DIVISION  # Their militia must be wiped out in one year, or they are back at full strength in the next.
MOST_CAMPAIGNS = 3  # At one time.


def to_subdue(staff: Staff) -> list[Square]:
    race = staff.race
    if race.government not in ("autocracy", "hive") or not staff.temperament.cunning:
        return []
    unruly = (at for at, it in race.natives.items() if it.stance in ("war", "indifferent") and at in staff.ports)
    return list(unruly)[:MOST_CAMPAIGNS]


def guard(staff: Staff) -> None:
    """2.2: one strength point keeps raiders off."""
    for at, natives in staff.race.natives.items():
        if natives.stance == "war" and at in staff.race.populations and at not in staff.race.armies:
            staff.order(orders.Raise(at, "militia"))


def subdue(staff: Staff) -> None:
    race, campaigns = staff.race, to_subdue(staff)
    for at in campaigns:
        troops = staff.desk.troops_at(at)
        if troops.regiment < FORCE:
            staff.order(orders.Raise(at, "regiment", min(DIVISION, FORCE - troops.regiment)), staff.cushion)
        elif race.armies[at].order != "attack":
            if race.natives[at].stance != "war":
                staff.order(orders.Approach(at, "war"))
            staff.order(orders.Ground(at, "attack"))
    # The order would stand, and send the garrison out against an invader at any odds.
    for at, natives in race.natives.items():
        if natives.stance == "conquered" and at in race.armies and race.armies[at].order == "attack":
            staff.order(orders.Ground(at, "defend"))
