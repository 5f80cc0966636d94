"""1.6, QT-22 and QT-23: how long projects take, which only the referee knows."""

from msgspec.structs import replace

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning import science
from starhall.games.quantum.rules.referee import Referee


def begin(ref: Referee, desk: Desk) -> None:
    terms = ref.dossier(desk).research
    for tech in terms.keys() - desk.race.projects.keys():
        del terms[tech]
    for tech, project in desk.race.projects.items():
        if project.fresh:
            terms[tech], project.fresh = science.term(desk, ref.roll_for(desk, "research", 2), project.pregame), False


def lengthen(ref: Referee, desk: Desk, tech: str, years: int) -> None:
    terms = ref.dossier(desk).research
    terms[tech] = replace(terms[tech], years=terms[tech].years + years)


def lose_democratic_year(ref: Referee, desk: Desk) -> None:
    """QT-53: after a coup."""
    terms = ref.dossier(desk).research
    for tech, term in terms.items():
        terms[tech] = replace(term, years=term.years + term.democratic, democratic=False)


def finish(ref: Referee, desk: Desk) -> None:
    """Aid counts once for each level. What is fully paid for is available next year."""
    race, terms = desk.race, ref.dossier(desk).research
    for tech, project in list(race.projects.items()):
        if race.aid.get(tech, 0) >= project.level and not terms[tech].aided:
            terms[tech] = replace(terms[tech], years=science.shortened(terms[tech].years, science.AID), aided=True)
        if project.paid >= terms[tech].years:
            race.tech[tech] = project.level
            del race.projects[tech], terms[tech]
            desk.tell(events.Discovered(tech, project.level))
