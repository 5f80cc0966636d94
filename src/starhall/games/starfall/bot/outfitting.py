"""SF-56, SF-63 and SF-64: the purchases and foci chosen before play."""

from collections import Counter

from starhall.engine import Action
from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.mapboard import Hex, distance, quadrant_of
from starhall.games.starfall.reckoning.funds import DEFENSE_COST
from starhall.games.starfall.rules.outfitting import AssignFocus, Commission, Fortify
from starhall.games.starfall.ships import Tally, summed


def _fleet(staff: Staff) -> Tally:
    scenario, temperament = staff.view.scenario, staff.temperament
    if scenario.enemy_player:
        return {"military": 2}
    if not scenario.searching:  # A rival can fall on any system before its owner's first turn.
        return {"military": 5, "development": 2}
    return {"explorer": min(3, temperament.explorers), "development": 4, "military": 2}


def order(staff: Staff) -> Action:
    """The fleet, and then System Defense with the rest, in proportion to output."""
    view, sheet = staff.view, staff.view.sheet
    assert view.decision is not None
    if AssignFocus.point_choices(view):
        return view.decision.default
    bought = Counter(summed(sheet.ships.values()))
    for ship, count in _fleet(staff).items():
        if bought[ship] < count and ship in Commission.ship_choices(view).values:
            points = [point for point in staff.me.charts if quadrant_of(point) == quadrant_of(staff.me.home)]
            yards = Commission.system_choices(view, ship).values
            system = min(yards, key=lambda hex: min((distance(hex, point) for point in points), default=0))
            return Commission(
                ship, system, min(count - bought[ship], Commission.count_choices(view, ship, system).high)
            )
    if sheet.points >= DEFENSE_COST:
        return Fortify(min(view.held, key=lambda hex: (1 + sheet.defense.get(hex, 0)) / _stake(staff, hex)))
    return view.decision.default


def _stake(staff: Staff, system: Hex) -> float:
    """A system counts for more if a rival's is near."""
    view = staff.view
    rivals = [distance(hex, system) for hex, it in view.features.items() if it.holder not in (None, view.seat)]
    return (4 + staff.me.surveys[system].output) * (2 if min(rivals, default=99) <= 9 else 1)
