"""2.5.2c: in the last turns, any ship alone at a star holds its vacant planets."""

from collections.abc import Iterator

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.staff import Staff, send, some
from starhall.games.stellar_conquest.rules.movement import Send
from starhall.games.stellar_conquest.state import LAST_TURN, SHIP_TYPES, WARSHIPS

UNKNOWN = 0.6  # The chance that a star which a rival has explored, and this seat has not, is still vacant.


def unclaimed(staff: Staff) -> dict[Hex, float]:
    """The points that one more ship could expect to add at each star."""
    appraisal, intelligence = staff.appraisal, staff.intelligence
    visited = {star for rival in intelligence.rivals.values() for star in rival.explored}
    worth = {}
    for star in appraisal.board.stars:
        points = appraisal.vacant_points(star)
        if star in intelligence.reported_stars or star in staff.view.enemy_stars or not points:
            continue
        if star in appraisal.held_stars:  # 2.5.2d already gives them, unless a rival's ship comes.
            points /= 4
        worth[star] = points * (UNKNOWN if star in visited and star not in staff.me.surveys else 1)
    return worth


def _grab(staff: Staff, types: tuple[str, ...], covering: tuple[str, ...]) -> Iterator[Send]:
    if not staff.grabbing or not (ships := staff.spare(types)):
        return
    appraisal = staff.appraisal
    covered = {group.destination for group in staff.me.groups if group.type in covering}
    trips = [
        (worth / (6 + appraisal.turns(group.hex, star)), group, star)
        for star, worth in unclaimed(staff).items()
        if star not in covered
        for group in ships
        if (group.type == "scout" or star in appraisal.in_range) and appraisal.within(group.hex, star, LAST_TURN)
    ]
    for _, group, star in sorted(trips, key=lambda trip: -trip[0]):
        if star in covered or not any(spare.id == group.id for spare in staff.spare(types, group.hex)):
            continue
        if star == group.hex:
            staff.keep([some(group, 1)])
            covered.add(star)
        elif staff.can_send(group, star):
            yield send([some(group, 1)], star)


def grab_with_scouts(staff: Staff) -> Iterator[Send]:
    return _grab(staff, ("scout",), SHIP_TYPES)


def grab_with_warships(staff: Staff) -> Iterator[Send]:
    """Even where a scout is going, since a scout holds a star only until a rival's warship comes."""
    return _grab(staff, WARSHIPS, WARSHIPS)
