"""What can befall a population: it is knocked out of production, changes hands, or is destroyed."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.rules import supply, treaties
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Foreign, Population, Troops


def people_of(ref: Referee, holder: Desk, square: Square) -> Desk:
    return ref.desks[ref.world.origins.get(square, holder.race.id)]


def withhold(ref: Referee, holder: Desk, square: Square, years: int, how: str) -> None:
    """Withhold so many incomes after this year's. QT-47: overlapping delays end at the later date."""
    population = holder.race.populations[square]
    population.produces_from = max(population.produces_from, ref.year + years + 1)
    holder.tell(events.PopulationNews(square, population.name, how, produces_from=population.produces_from))


def knock_out(ref: Referee, holder: Desk, square: Square, how: str) -> None:
    withhold(ref, holder, square, ref.roll(), how)


def _count(ref: Referee, victor: Desk, square: Square, population: Population) -> None:
    """QT-55: each population counts once."""
    ref.dossier(victor).conquests.setdefault(f"{square} {population.founded}", ref.year)


def _take_from(ref: Referee, holder: Desk, square: Square) -> Population:
    """Work in its yards and barracks is lost with it."""
    race = holder.race
    for ship in list(race.ships.values()):
        if ship.berth == square and ship.status == "building":
            holder.lose(ship, "yard lost")
        elif ship.berth == square and ship.status == "renovating":
            ship.years = 0
            holder.lay_up(ship)
    if square in race.armies:
        race.armies[square].recruits = Troops()
        holder.set_troops(square, holder.troops_at(square), "lost")
    population = race.populations.pop(square)
    ref.dossier(holder).terraforming.pop(square, None)
    ref.stirred.add(square)
    supply.sources_changed(ref, holder)
    return population


def remove(ref: Referee, holder: Desk, square: Square, how: str, by: Desk | None = None) -> None:
    """It is gone. `by` is the race that is known to have destroyed it."""
    people = people_of(ref, holder, square)
    population = _take_from(ref, holder, square)
    ref.world.origins.pop(square, None)
    holder.tell(
        events.PopulationNews(
            square, population.name, how, ref.label(holder, by) if by not in (None, holder) and by else None
        )
    )
    if by and by is not people:
        _count(ref, by, square, population)
        treaties.breach(ref, by, people)
        ref.contact(people, by).exterminated = True
    if by and by is not holder:
        by.race.foreign.pop(square, None)
        by.forget("waypoints")
        by.tell(events.PopulationNews(square, "", how, ref.label(by, holder)))


def destroy_dome(ref: Referee, holder: Desk, square: Square, by: Desk) -> None:
    """On an airless world the troops go with it."""
    if square in holder.race.armies:
        holder.set_troops(square, Troops(), "killed")
    remove(ref, holder, square, "destroyed", by)


def hand_over(ref: Referee, holder: Desk, square: Square, to: Desk, how: str) -> None:
    """6.11. Given back to its own people, it is no longer occupied."""
    people = people_of(ref, holder, square)
    population = _take_from(ref, holder, square)
    population.terraforming = population.terraformed_in = population.evacuated_in = None
    population.resistance = population.contested = population.blockaded = False
    holder.race.foreign[square] = Foreign(ref.label(holder, to), population.type, ref.date)
    holder.tell(events.PopulationNews(square, population.name, "lost", ref.label(holder, to)))
    if holder is people:
        holder.race.lost[square] = population.name
    if to is people:
        population.taken_from = None
        ref.world.origins.pop(square, None)
    else:
        population.taken_from, ref.world.origins[square] = ref.label(to, people), people.race.id
        _count(ref, to, square, population)
    to.race.populations[square] = population
    to.race.foreign.pop(square, None)
    to.race.lost.pop(square, None)
    ref.visit(to, square)
    to.tell(events.PopulationNews(square, population.name, how, ref.label(to, holder), population.produces_from))
    supply.sources_changed(ref, to)
    for desk in (holder, to):
        desk.forget("waypoints")
