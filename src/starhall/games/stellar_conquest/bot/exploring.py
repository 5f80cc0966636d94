"""Finding planets, and looking again at stars that rivals may have settled."""

from collections.abc import Iterator, Mapping

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.staff import Staff, send, some
from starhall.games.stellar_conquest.rules.movement import Send

STALE = 8  # Turns after which a survey is worth repeating.
LONGEST_SURVEY = 8  # Turns.


def _prospects(staff: Staff) -> dict[Hex, float]:
    appraisal, intelligence = staff.appraisal, staff.intelligence
    worth = {star: appraisal.promise(star) for star in appraisal.unexplored}
    visited_by_rivals = {star for rival in intelligence.rivals.values() for star in rival.explored}
    for star, survey in staff.me.surveys.items():
        stale = staff.view.turn - survey.visited >= STALE and star not in appraisal.held_stars
        if stale and star in visited_by_rivals and appraisal.vacant_points(star):
            worth[star] = appraisal.vacant_points(star) / 4
    expected = {group.destination for group in staff.me.groups}
    homes = [appraisal.board.distances(hex) for hex in staff.me.home_stars or (staff.me.entry,)]
    return {
        star: value * appraisal.liking(star) / (6 + min(home[star] for home in homes))
        for star, value in worth.items()
        if star not in expected and star not in staff.view.enemy_stars
    }


def _dispatch(staff: Staff, ship: str, prospects: Mapping[Hex, float], longest: int) -> Iterator[Send]:
    appraisal = staff.appraisal
    trips = [
        (worth / appraisal.turns(group.hex, star), group, star)
        for group in staff.spare((ship,))
        for star, worth in prospects.items()
        if star != group.hex and appraisal.within(group.hex, star, longest)
    ]
    for _, group, star in sorted(trips, key=lambda trip: -trip[0]):
        if staff.can_send(group, star):
            yield send([some(group, 1)], star)


def survey_with_corvettes(staff: Staff) -> Iterator[Send]:
    """They run no risk (3.11.3), so they take the stars in range before the scouts do."""
    if staff.spare(("corvette",)):
        near = staff.appraisal.in_range - staff.intelligence.rival_stars - staff.me.surveys.keys()
        prospects = {star: worth for star, worth in _prospects(staff).items() if star in near}
        yield from _dispatch(staff, "corvette", prospects, staff.temperament.reach // 2 + 1)


def survey_with_scouts(staff: Staff) -> Iterator[Send]:
    if staff.spare(("scout",)):
        yield from _dispatch(staff, "scout", _prospects(staff), LONGEST_SURVEY)
