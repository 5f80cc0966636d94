"""What a fleet's standing orders make it do about another race: seek, accept or avoid battle, and block its way."""

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import treaties
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Fleet, Ship

TRAVELLING = ("move", "explore", "transit", "resupply")


def count(ref: Referee, desk: Desk, square: Square) -> int:
    return sum(fleet.size for fleet in ref.fleets_at(desk, square))


def side(ref: Referee, desk: Desk, square: Square, versus: Desk) -> list[Desk]:
    """The race, and its allies there who are also at war with the other."""
    return [desk, *(it for it in ref.around(square) if ref.allied(desk, it) and ref.at_war(it, versus))]


def _outnumbered(ref: Referee, desk: Desk, square: Square, versus: Desk, odds: float) -> bool:
    own, theirs = (
        sum(count(ref, member, square) for member in side(ref, one, square, other))
        for one, other in ((desk, versus), (versus, desk))
    )
    return theirs > odds * own


def fights(ref: Referee, desk: Desk, fleet: Fleet, ship: Ship, versus: Desk) -> bool:
    """Whether it is armed, or would ram."""
    if ships.armed(ref.charts, ship):
        return True
    return ships.mobile(ship) and not ship.prize and ref.order(desk, "ram", fleet, versus) != "never"


def waits_in_orbit(ref: Referee, desk: Desk, fleet: Fleet, versus: Desk) -> bool:
    return fleet.orbit and ref.order(desk, "defend", fleet, versus) == "orbit"


def _would_block(ref: Referee, desk: Desk, fleet: Fleet, versus: Desk) -> bool:
    """Apart from `block war`, which follows from seeking battle."""
    guarding = fleet.at in desk.race.populations and ref.order(desk, "intruders", fleet, versus) != "watch"
    return guarding or ref.order(desk, "block", fleet, versus) == "all"


def _busy(ref: Referee, desk: Desk, square: Square) -> bool:
    """Whether it is trying to survey there, or to leave."""
    tasks = (fleet.tasks[0] for fleet in ref.fleets_at(desk, square) if fleet.tasks)
    return square not in desk.race.charts or any(it.verb in TRAVELLING and it.to != square for it in tasks)


def stance(ref: Referee, desk: Desk, fleet: Fleet, versus: Desk, provoked: bool = False, cornered: bool = False) -> str:
    """`provoked`: take it that the other is trying to leave. `cornered`: it is a base or waits with them."""
    engage, home = ref.order(desk, "engage", fleet, versus), fleet.at in desk.race.populations
    able = [ship for ship in desk.ships_of(fleet) if fights(ref, desk, fleet, ship, versus)]
    odds = ref.order(desk, "odds", fleet, versus)
    daunted = odds != "off" and not home and _outnumbered(ref, desk, fleet.at, versus, float(odds))
    unarmed = engage == "auto" and not able
    if engage == "avoid" or unarmed or fleet.withdrew or (daunted and not fleet.escorting):
        return "accept" if cornered and able else "avoid"
    if treaties.protected(ref, desk, versus) or (desk.in_upheaval and not home):
        return "accept"
    if not any(ships.mobile(ship) or ship.design.base for ship in able):
        return "accept"
    attacking = home and ref.order(desk, "intruders", fleet, versus) == "attack"
    blocking = _would_block(ref, desk, fleet, versus) and (provoked or _busy(ref, versus, fleet.at))
    hunting = engage == "seek" or (engage == "auto" and ref.at_war(desk, versus))
    return "seek" if hunting or attacking or blocking else "accept"


def blocker_speed(ref: Referee, desk: Desk, square: Square) -> int | None:
    """QT-41: the rung of the fastest armed fleet that bars this race's departure and survey, if any does."""
    speeds = []
    for other in ref.around(square):
        for fleet in ref.fleets_at(other, square) if other is not desk else ():
            able = [it for it in other.ships_of(fleet) if ships.mobile(it) and ships.armed(ref.charts, it)]
            hostile = ref.order(other, "block", fleet, desk) == "war" and ref.at_war(other, desk)
            willing = able and (hostile or _would_block(ref, other, fleet, desk))
            if (
                willing
                and not waits_in_orbit(ref, other, fleet, desk)
                and stance(ref, other, fleet, desk, True) == "seek"
            ):
                speeds.append(ships.fleet_speed(ref.charts, able))
    return max(speeds, default=None)


def armed_in_orbit(ref: Referee, desk: Desk, fleet: Fleet) -> bool:
    return fleet.orbit and any(ships.armed(ref.charts, ship) for ship in desk.ships_of(fleet))


def in_orbit_armed(ref: Referee, square: Square) -> list[Desk]:
    races = ref.around(square)
    return [desk for desk in races if any(armed_in_orbit(ref, desk, it) for it in ref.fleets_at(desk, square))]


def controllers(ref: Referee, square: Square) -> list[Desk]:
    """The races with armed ships in orbit, and no hostile armed unit there."""
    armed = in_orbit_armed(ref, square)
    return [desk for desk in armed if not any(ref.at_war(desk, other) for other in armed)]


def enemy_in_control(ref: Referee, desk: Desk, square: Square) -> Desk | None:
    if len(ref.visitors.get(square, ())) < 2:
        return None
    return next((other for other in controllers(ref, square) if ref.at_war(desk, other)), None)
