"""4.3, QT-25 and QT-40: surveys, and charts got in other ways."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.reckoning.navigation import SURVEY_DAYS
from starhall.games.quantum.rules import stances
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import TREATIES, Chart, Foreign, Natives, Survey


def learn(desk: Desk, square: Square, chart: Chart, source: str) -> None:
    race = desk.race
    if race.charts.get(square) != chart:
        race.charts[square] = chart
        desk.tell(events.Surveyed(square, chart, source))
        desk.memo.clear()
    race.surveys.pop(square, None)
    if chart.natives == "primitive":
        race.natives.setdefault(square, Natives())


def see_population(ref: Referee, desk: Desk, holder: Desk, square: Square, troops: bool | None = None) -> None:
    seen = Foreign(ref.label(desk, holder), holder.race.populations[square].type, ref.date, troops)
    before = desk.race.foreign.get(square)
    desk.race.foreign[square] = seen
    if before is None or (before.race, before.type) != (seen.race, seen.type):
        desk.tell(events.PopulationSeen(square, seen.race, seen.type))
        desk.forget("waypoints")


def copy_chart(ref: Referee, owner: Desk, square: Square, to: Desk, source: str) -> bool:
    """If the owner has it. It shows the owner's population there."""
    if square not in owner.race.charts:
        return False
    if square not in to.race.charts:
        learn(to, square, owner.race.charts[square], source)
    if square in owner.race.populations:
        see_population(ref, to, owner, square)
    return True


def complete(ref: Referee, desk: Desk, square: Square, source: str = "survey") -> None:
    learn(desk, square, ref.system(square), source)
    if (holder := ref.holder(square)) and holder is not desk:
        see_population(ref, desk, holder, square)
        ref.dossier(desk).seen.setdefault(holder.race.id, ref.year)
    if (natives := desk.race.natives.get(square)) and not natives.rolled:
        fleets = ref.fleets_at(desk, square)
        natives.talking = ref.order(desk, "natives", fleets[0] if fleets else None) == "talk"


def host(ref: Referee, desk: Desk, square: Square) -> Desk | None:
    """The treaty partner whose population is in a system that this race has not surveyed."""
    holder = None if square in desk.race.charts else ref.holder(square)
    return holder if holder and ref.relation(desk, holder) in TREATIES else None


def review(ref: Referee, desk: Desk, square: Square) -> None:
    """Start, pause or lose the count of days."""
    race = desk.race
    if square in race.charts:
        return
    fleets = [fleet for fleet in ref.fleets_at(desk, square) if fleet.ships]
    if not fleets:
        race.surveys.pop(square, None)
        return
    free = (ship for fleet in fleets if fleet.held <= ref.date for ship in desk.ships_of(fleet))
    able = any(not (ship.prize or ship.design.base or ships.damaged(ship)) for ship in free)
    able = able and not host(ref, desk, square) and stances.blocker_speed(ref, desk, square) is None
    survey = race.surveys.get(square, Survey())
    days = survey.days + (0 if survey.since is None else ref.date - survey.since)
    race.surveys[square] = Survey(days, ref.date if able else None)


def finish(ref: Referee) -> None:
    for desk in ref.living():
        for square in list(desk.race.surveys):
            review(ref, desk, square)
            if square in desk.race.surveys and desk.race.surveys[square].days >= SURVEY_DAYS:
                complete(ref, desk, square)
                ref.stirred.add(square)
