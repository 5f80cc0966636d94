"""The galaxy: as charted, and elsewhere drawn by the odds of the set-up (QT-2 and QT-7)."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from random import Random

from msgspec.structs import replace

from starhall.games.quantum.components import Words, look_up
from starhall.games.quantum.desk import galaxy_of
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.imagination.rivals import presence
from starhall.games.quantum.rules.referee import BARREN
from starhall.games.quantum.rules.setup import BLACK_HOLE, CLEAR_OF_HOLES, CLEAR_OF_STARFARERS, HOME
from starhall.games.quantum.state import Chart
from starhall.games.quantum.view import View

TWO_DICE = [sum(dice) for dice in product(range(1, 7), repeat=2)]


@lru_cache(maxsize=4)
def _odds(planets: Words, natives: Words) -> Counter[Chart]:
    """Twin planets take the higher of two rolls for natives."""
    odds = Counter[Chart]()
    for (roll, weight), (first, also), (second, too) in product(Counter(TWO_DICE).items(), repeat=3):
        kind = look_up(planets, roll)
        people = {"habitable": look_up(natives, first), "twins": look_up(natives, max(first, second))}
        odds[Chart(kind, people.get(kind, "none"))] += weight * also * too
    return odds


def awake(chart: Chart) -> Chart:
    """A system that has been entered, or lies near a Homeworld, hides no starfarers."""
    return replace(chart, natives="primitive") if chart.natives == "starfaring" else chart


def systems(view: View, rival_homes: Sequence[Square], random: Random) -> dict[Square, Chart]:
    galaxy, race, tables = galaxy_of(view.options), view.race, view.components.tables
    squares, odds = galaxy.squares, _odds(tables.planets, tables.natives)
    drawn = dict(zip(squares, random.choices(list(odds), list(odds.values()), k=len(squares)), strict=True))
    homes = [*rival_homes, *([race.home] if race else [])]
    known: dict[Square, Chart] = dict.fromkeys(homes, HOME)
    visited = presence(race)
    if race:
        visited |= {*race.foreign, *race.sightings, *race.surveys}
        visited |= {at for contact in race.contacts.values() for at in (*contact.depots, contact.their_port) if at}
        habitable = {at: it.type != "dome" for at, it in race.foreign.items()}
        habitable |= {at: it.habitable for at, it in race.populations.items()}
        settled = {at: HOME if fit else Chart("terraformable") for at, fit in habitable.items()}
        known = settled | known | dict.fromkeys((*race.holes, *race.links), BLACK_HOLE) | race.charts
    for square in visited.union(*(galaxy.within(home, CLEAR_OF_STARFARERS) for home in homes)):
        drawn[square] = awake(drawn[square])

    wanted = view.options.black_holes
    wanted = min(100, max(20, len(squares) // 50)) if wanted is None else wanted
    clear = visited.union(known, *(galaxy.within(home, CLEAR_OF_HOLES) for home in homes))
    sites = [square for square in squares if square not in clear]
    unfound = max(0, wanted - sum(chart.black_hole for chart in known.values()))
    drawn |= dict.fromkeys(random.sample(sites, min(unfound, len(sites))), BLACK_HOLE) | known
    return {square: chart for square, chart in drawn.items() if chart != BARREN}
