"""What only the referee knows of the viewer's own race, drawn by the dice that it used, given what has not happened."""

from random import Random

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.imagination.sky import TWO_DICE
from starhall.games.quantum.reckoning import science
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Primitives, Project, Term
from starhall.games.quantum.view import View

THREE_DICE = [two + die for two in TWO_DICE for die in range(1, 7)]


def last_year(view: View, random: Random) -> int:
    """QT-55. A game master can have put it later still."""
    first, last = view.possible_ends
    years = [first] if first == last else [first - 2 + roll for roll in TWO_DICE]
    return random.choice([year for year in years if year >= view.year] or [view.year])


def _term(desk: Desk, tech: str, project: Project, random: Random) -> Term:
    aided = desk.race.aid.get(tech, 0) >= project.level
    terms = [science.term(desk, roll, project.pregame) for roll in TWO_DICE]
    if aided:
        terms = [Term(science.shortened(term.years, science.AID), term.democratic, aided) for term in terms]
    return random.choice([term for term in terms if term.years > project.paid] or [Term(project.paid + 1, aided=aided)])


def fill(ref: Referee, desk: Desk, random: Random) -> None:
    race, dossier = desk.race, ref.dossier(desk)
    dossier.research |= {tech: _term(desk, tech, it, random) for tech, it in race.projects.items() if not it.fresh}
    for square, population in race.populations.items():
        if (paid := population.terraforming) is not None:
            terms = [years for roll in THREE_DICE if (years := roll - (race.government == "hive")) > paid]
            dossier.terraforming[square] = population.terraformed_in or random.choice(terms or [paid + 1])
        if population.taken_from:
            dossier.conquests[f"{square} {population.founded}"] = ref.year - 1
    for square, natives in race.natives.items():
        if natives.stance == "conquered":
            ref.world.primitives[square] = Primitives(conqueror=race.id, produces_from=natives.pays_from)
            dossier.conquests[f"{square} natives"] = ref.year - 1
        elif natives.stance == "alliance" and (natives.pays or natives.pays_from or square in race.armies):
            ref.world.primitives[square] = Primitives((race.id,), produces_from=natives.pays_from)
    ref.world.entered.update(dict.fromkeys((*race.charts, *(it.at for it in race.fleets.values())), ref.year))
