"""What it makes of other races' strength, from military estimates and sightings."""

from starhall.games.quantum.bot.staff import Staff, worth
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.state import Intelligence, Label

SCOUT_WORTH, SHIP_WORTH = 100, 650  # A frigate is taken for a scout, and a ship of unknown class for a cruiser.
EXTRAS = 50  # What a shield adds to a ship, as it does to its own.
GROWTH = 0.06  # Of a navy, in each year since it was estimated.


def estimate(staff: Staff, label: Label) -> Intelligence | None:
    return next((it for it in staff.race.intelligence if (it.race, it.topic) == (label, "military")), None)


def own_navy(staff: Staff) -> int:
    return worth(ship for ship in staff.desk.active() if staff.is_warship(ship.design) and not ship.prize)


def _hull_worth(staff: Staff, hull: str) -> int:
    charts = staff.charts
    slots = min(charts.hulls[hull].slots, charts.hulls["BB"].slots + 4)
    return SCOUT_WORTH if hull == "FF" else charts.prices.hull + slots * charts.systems["armor"].cost + EXTRAS


def _hulls(staff: Staff, report: Intelligence | None) -> dict[str, int]:
    return {hull: int(count) for hull, count in (report.facts if report else ()) if hull in staff.charts.hulls}


def usual_ship(staff: Staff, label: Label) -> int:
    warships = {hull: count for hull, count in _hulls(staff, estimate(staff, label)).items() if hull != "FF"}
    total = sum(_hull_worth(staff, hull) * count for hull, count in warships.items())
    return total // sum(warships.values()) if total else SHIP_WORTH


def navy(staff: Staff, label: Label) -> int:
    """Without an estimate it is taken to match its own. It is never less than the largest fleet seen of late."""
    if report := estimate(staff, label):
        counted = sum(_hull_worth(staff, hull) * count for hull, count in _hulls(staff, report).items())
        guess = int(counted * (1 + GROWTH * (staff.year - 1 - report.year)))
    else:
        guess = own_navy(staff)
    seen = (it.ships.get(label, 0) for at, it in staff.race.sightings.items() if staff.hostile_ships(at, years=1))
    return max(guess, usual_ship(staff, label) * max(seen, default=0), SHIP_WORTH)


def worst_enemy(staff: Staff) -> int:
    """The strongest navy among the enemies and the intended victim that have worlds within its reach."""
    foes = (*staff.enemies, *filter(None, [staff.prey]))
    return max((navy(staff, label) for label in foes if targets(staff, label)), default=0)


def odds(staff: Staff, label: Label) -> float:
    return own_navy(staff) / navy(staff, label)


def guard(staff: Staff, at: Square) -> int:
    """The strength of the hostile ships last seen there."""
    if not staff.hostile_ships(at):
        return 0
    seen = staff.race.sightings[at].ships.items()
    return sum(count * usual_ship(staff, label) for label, count in seen if staff.desk.at_war(label))


def defenders(staff: Staff, at: Square) -> int:
    """The troops that it expects to find on a foreign population."""
    foreign = staff.race.foreign[at]
    row = staff.charts.populations[foreign.type]
    report = estimate(staff, foreign.race)
    everywhere = int(dict(report.facts)["troops"]) if report else None
    if foreign.type == "homeworld":
        return row.garrison + row.militia if everywhere is None else max(everywhere * 2 // 3, min(everywhere, 16))
    usual = row.garrison + (row.garrison if at in staff.race.lost else 0)
    return usual if everywhere is None else min(usual, everywhere)


def targets(staff: Staff, label: Label) -> list[Square]:
    """Its known populations that a fleet could reach from the capital."""
    return [at for at, foreign in staff.race.foreign.items() if foreign.race == label and at in staff.in_reach]
