"""1.6 and QT-23: what may be researched, and how a roll becomes years."""

from starhall.engine import Refusal
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.state import Term

SHORTEST, LONGEST = 2, 12
AID = 2


def next_level(desk: Desk, tech: str) -> int:
    return desk.race.tech.get(tech, 0) + 1


def objection(desk: Desk, tech: str) -> Refusal | None:
    """Why the next level cannot be begun."""
    race, system, level = desk.race, desk.charts.systems[tech], next_level(desk, tech)
    if tech in race.projects:
        return Refusal("QT-22", f"{system.title} is already being researched, and is paid for each year by itself.")
    if system.top is not None and level > system.top:
        return Refusal("C2", f"{system.title} has no higher level.")
    for needed, least in system.needs.items():
        if race.tech.get(needed, 0) < least:
            return Refusal("C2", f"{system.title} needs {desk.charts.systems[needed].title}-{least}.")
    listed = (level == 1 and tech not in ("axial", "reflective")) or (level == 2 and tech == race.weapon)
    if race.pregame and desk.options.quick_start and not listed:
        return Refusal(
            "QT-5", "Before play, begin only a first level, or your weapon's second; not axial or reflective."
        )
    return None


def shortened(years: int, by: int, least: int = SHORTEST) -> int:
    """A limit never lengthens a project."""
    return max(years - by, min(years, least))


def term(desk: Desk, dice: int, pregame: bool) -> Term:
    """2D6, then government, then the pre-game start. Aid comes after."""
    years = dice
    if desk.enjoys("democracy"):
        years = shortened(dice, 1)
    elif desk.race.government == "hive":
        years = min(dice + 1, LONGEST)
    democratic = years < dice
    if pregame:
        years = shortened(years, 4, 1) if desk.options.quick_start else shortened(years, 3)
    return Term(years, democratic)
