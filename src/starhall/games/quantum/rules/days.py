"""Days 1 to 360. Only the days on which something is due are visited, and only the systems where it happens."""

from collections.abc import Iterable

from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.rules import (
    control,
    detection,
    encounters,
    missions,
    movement,
    repairs,
    supply,
    surveys,
    tasks,
)
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import MONTH, YEAR, Fleet, FleetTask

MONTHLY = {
    "repair": repairs.month_of_repairs,
    "bombard": missions.month_of_bombardment,
    "support": missions.month_of_support,
}


def run(ref: Referee) -> None:
    starving = supply.deadlines(ref)
    _begin_tasks(ref, ref.fleets())
    ref.stirred.update(ref.visitors)
    while (day := _next_day(ref, starving)) <= YEAR:
        missions.count_support(ref, day)
        ref.turn_to(day)
        today = ref.date
        due = [fleet for fleet in ref.fleets() if fleet.due is not None and fleet.due <= today >= fleet.held]
        _release(ref)
        _jump(ref, due)
        changed = _meet(ref)
        for fleet in _doing(ref, due, "orbit"):
            movement.reach_orbit(ref, ref.desks[fleet.owner], fleet)
        changed |= _meet(ref)
        _advance_clocks(ref, due, changed)
        if today in starving:
            supply.starve(ref)
        _begin_tasks(ref, _affected(ref, due, changed))
    missions.count_support(ref, YEAR)
    ref.turn_to(YEAR)


def _next_day(ref: Referee, starving: set[int]) -> int:
    if ref.stirred:
        return ref.day + 1
    today, start = ref.date, ref.date - ref.day
    dates = [date for date in (*starving, *(truce.until for truce in ref.world.truces)) if date > today]
    for fleet in ref.fleets():
        if fleet.held > today:
            dates.append(fleet.held)
        elif fleet.due is not None:
            dates.append(max(fleet.due, today + 1))
    return min(dates, default=start + YEAR + 1) - start


def _doing(ref: Referee, due: list[Fleet], what: str) -> Iterable[Fleet]:
    """Lazily, since each may change what the next is doing."""
    return (it for it in due if it.doing == what and max(it.due or 0, it.held) <= ref.date and ref.exists(it))


def _release(ref: Referee) -> None:
    today = ref.date
    ref.stirred.update(fleet.at for fleet in ref.fleets() if fleet.held == today)
    ref.stirred.update(truce.at for truce in ref.world.truces if truce.until == today)


def _jump(ref: Referee, due: list[Fleet]) -> None:
    """All at once: every course is checked before any fleet moves."""
    ref.headings.clear()
    for fleet in _doing(ref, due, "jump"):
        if fleet.held == ref.date or not movement.on_course(ref.desks[fleet.owner], fleet):
            tasks.advance(ref, fleet)
    for fleet in list(_doing(ref, due, "jump")):
        movement.jump(ref, ref.desks[fleet.owner], fleet)


def _meet(ref: Referee) -> set[Square]:
    """Detection, and then encounters. Returns the systems where something had changed."""
    stirred, ref.stirred = ref.stirred, set()
    squares = sorted((square for square in stirred if not _lonely(ref, square)), key=xy)
    for square in squares:
        detection.detect(ref, square)
    for square in squares:
        if len(ref.visitors[square]) > 1 and encounters.check(ref, square):
            detection.detect(ref, square)
        control.take_stock(ref, square)
    return stirred


def _lonely(ref: Referee, square: Square) -> bool:
    """Whether one race has had the system to itself all year, and has nothing to find there or to unlearn."""
    if len(ref.visitors[square]) > 1 or ref.day == 1 or square in ref.world.derelicts:
        return False
    [desk] = ref.visitors[square].values()
    return square not in desk.race.sightings and square not in desk.race.foreign


def _advance_clocks(ref: Referee, due: list[Fleet], changed: set[Square]) -> None:
    for square in sorted(changed, key=xy):
        for desk in ref.around(square):
            surveys.review(ref, desk, square)
    for what, month in MONTHLY.items():
        for fleet in _doing(ref, due, what):
            if fleet.at in changed:
                tasks.advance(ref, fleet)  # Today's events may have put an end to it.
            if fleet.doing == what and ref.exists(fleet):
                fleet.due, fleet.months = ref.date + MONTH, fleet.months + 1
                month(ref, ref.desks[fleet.owner], fleet)


def _affected(ref: Referee, due: list[Fleet], changed: set[Square]) -> list[Fleet]:
    """The fleets whose tasks may have changed today. One under way is looked at again before it jumps, in any case."""
    rerouted = {desk.race.id for desk in supply.recheck(ref)}
    waking, today = {id(fleet) for fleet in due}, ref.date

    def affected(fleet: Fleet) -> bool:
        if fleet.doing == "jump" and fleet.held != today and fleet.tasks[:1] != (FleetTask("resupply"),):
            return fleet.at in changed and len(ref.visitors[fleet.at]) > 1
        return fleet.at in changed or fleet.owner in rerouted or id(fleet) in waking

    return list(filter(affected, ref.fleets()))


def _begin_tasks(ref: Referee, fleets: Iterable[Fleet]) -> None:
    """Rival colonies land by lot. Escorts and followers go last, when it is known what their leaders do."""
    fleets = list(fleets)
    settlers = [fleet for fleet in fleets if fleet.colonists and fleet.orbit and fleet.tasks]
    if len({fleet.at for fleet in settlers}) < len({(fleet.at, fleet.owner) for fleet in settlers}):
        fleets = ref.by_lot(settlers) + fleets
    for fleet in sorted(fleets, key=lambda it: it.escorting is not None):
        tasks.advance(ref, fleet)
    for fleet in [it for it in ref.fleets() if it.tasks and it.tasks[0].verb in tasks.WATCHFUL]:
        tasks.advance(ref, fleet)
