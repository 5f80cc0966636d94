"""6.11, 6.12 and QT-52: garrisons, Resistance and eradication."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import budget, settings
from starhall.games.quantum.rules import natives, populations, treaties
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import UNKNOWN

DIVISIONS_TO_ERADICATE = 3
YEARS_TO_ERADICATE = {"homeworld": 3}  # Any other takes two.


def _eradicating(desk: Desk, square: Square, victim: str | None) -> bool:
    """Xenophobes need no order (7.4). The count of years starts again after any break."""
    army, race = desk.race.armies.get(square), desk.race
    if army is None:
        return False
    xenophobic = race.government == "xenophobic" and victim is not None
    allowed = race.government == "hive" if victim is None else not settings.restrained(race, victim)
    willing = (xenophobic or (army.order == "eradicate" and allowed)) and not desk.sworn_to(victim)
    going = willing and army.troops.divisions >= DIVISIONS_TO_ERADICATE
    army.eradicating = army.eradicating + 1 if going else 0
    return going


def note_thin_garrisons(ref: Referee, desk: Desk) -> None:
    """6.12, on day 0: a garrison that is cut causes Resistance, even if it is made good within the year."""
    calm = (square for square, it in desk.race.populations.items() if it.taken_from and not it.resistance)
    ref.unrest.update(square for square in calm if not budget.garrisoned(desk, square))


def hold_down(ref: Referee, held: set[Square]) -> None:
    """`held` were occupied before this year's ground combat. A world just taken has had no year of eradication."""
    for desk in ref.living():
        race = desk.race
        for square, population in list(race.populations.items()):
            if population.taken_from is None and race.government != "hive":
                continue
            people = populations.people_of(ref, desk, square)
            if (square in held or people is desk) and _eradicating(desk, square, population.taken_from):
                ref.unrest.add(square)
                if people is not desk:
                    treaties.breach(ref, desk, people)
                if race.armies[square].eradicating >= YEARS_TO_ERADICATE.get(population.type, 2):
                    race.armies[square].eradicating, race.armies[square].order = 0, None
                    populations.remove(ref, desk, square, "eradicated", desk)
                    continue
                populations.withhold(ref, desk, square, 1, "being eradicated")
            elif population.taken_from and race.government == "xenophobic":
                populations.withhold(ref, desk, square, 1, "not put to work")
            if population.taken_from and population.type != "dome":
                pacified = desk.troops_at(square).strength >= ref.charts.populations[population.type].pacify
                caused = square in ref.unrest or not budget.garrisoned(desk, square)
                resisting = caused or (population.resistance and not pacified)
                if resisting != population.resistance:
                    population.resistance = resisting
                    desk.tell(events.PopulationNews(square, population.name, "resisting" if resisting else "pacified"))
        _hold_down_natives(ref, desk)


def _hold_down_natives(ref: Referee, desk: Desk) -> None:
    row = ref.charts.populations["primitive"]
    for square, people in list(desk.race.natives.items()):
        if people.stance != "conquered":
            continue
        strength, population = desk.troops_at(square).strength, desk.race.populations.get(square)
        fresh = ref.dossier(desk).conquests.get(f"{square} natives") == ref.year
        otherwise_busy = population is not None and (population.taken_from or desk.race.government == "hive")
        killing = not fresh and not otherwise_busy and _eradicating(desk, square, UNKNOWN)
        if killing and desk.race.armies[square].eradicating >= 2:
            natives.die_out(ref, square)
            continue
        unruled = killing or strength < row.garrison or desk.race.government == "xenophobic"
        resisting = unruled or (people.resistance and strength < row.pacify)
        if resisting != people.resistance:
            people.resistance = resisting
            desk.tell(events.NativesNews(square, "resisting" if resisting else "pacified"))
