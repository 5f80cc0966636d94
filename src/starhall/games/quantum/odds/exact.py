"""The chances that can be counted: surveys, natives, settling, terraforming, research and spies."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple, TypeVar

from starhall.games.quantum.components import Charts, look_up
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.worlds import colony_rung
from starhall.games.quantum.reckoning import navigation, science
from starhall.games.quantum.rules import colonies, espionage, setup
from starhall.games.quantum.state import Chart

T = TypeVar("T")


@cache
def _ways(dice: int) -> Mapping[int, int]:
    return Counter(map(sum, product(range(1, 7), repeat=dice)))


def chances(dice: int, result: Callable[[int], T]) -> dict[T, float]:
    """Of each result that the total of so many dice can give."""
    found: dict[T, float] = {}
    for total, ways in _ways(dice).items():
        it = result(total)
        found[it] = found.get(it, 0) + ways / 6**dice
    return found


class Span(NamedTuple):
    """A number of years, or a year."""

    least: int
    most: int
    mean: float

    @classmethod
    def of(cls, years: Mapping[int, float]) -> "Span":
        return cls(min(years), max(years), sum(year * chance for year, chance in years.items()))


class Survey(NamedTuple):
    habitable: float
    terraformable: float
    black_hole: float
    inhabited: float


def habitable(charts: Charts) -> float:
    """C9: of a system that is no black hole."""
    return chances(2, lambda total: Chart(look_up(charts.tables.planets, total)).habitable).get(True, 0)


def black_hole(desk: Desk, square: Square) -> float:
    """QT-2: those not yet found lie anywhere unknown that is not close to home."""
    race = desk.race
    found = {*race.holes, *(at for at, chart in race.charts.items() if chart.black_hole)}
    known = {*found, *race.charts, *race.foreign, *race.populations}
    known |= set() if "gravitic" in race.tech else {*race.sightings, *race.surveys}  # Fusion ships have lived there.
    known |= set(desk.galaxy.within(race.home, setup.CLEAR_OF_HOLES))
    if square in known:
        return float(square in found)
    return min(1, max(0, setup.black_holes(desk.options) - len(found)) / (len(desk.galaxy.squares) - len(known)))


def survey(desk: Desk, square: Square) -> Survey:
    """C9, for a system of which the race knows nothing."""
    tables, hole = desk.charts.tables, black_hole(desk, square)
    planets = Counter(chances(2, lambda total: look_up(tables.planets, total)))
    natives = chances(2, lambda total: total)
    peopled = [total for total in natives if look_up(tables.natives, total) != "none"]
    single = sum(natives[total] for total in peopled)
    twins = sum(
        natives[one] * natives[other] for one, other in product(natives, repeat=2) if max(one, other) in peopled
    )
    inhabited = planets["habitable"] * single + planets["twins"] * twins
    return Survey(
        (1 - hole) * habitable(desk.charts), (1 - hole) * planets["terraformable"], hole, (1 - hole) * inhabited
    )


def talks(desk: Desk) -> dict[str, float]:
    """2.2: how Primitives answer. 7.4: Xenophobes make no alliance."""
    refused = {"alliance": "indifferent"} if desk.race.government == "xenophobic" else {}
    return chances(1, lambda die: refused.get(it := look_up(desk.charts.tables.primitive_reaction, die), it))


def reaction(charts: Charts) -> dict[str, float]:
    """2.3: how a non-player that is not Xenophobic answers."""
    return chances(1, lambda die: look_up(charts.tables.reaction, die))


def first_income(desk: Desk, origin: Square, site: Square) -> Span | None:
    """The year, for colonists who set out now and are not hindered. None if no route leads there."""
    going = navigation.pace_at(desk, colony_rung(desk))
    route = navigation.route(desk, going, origin, site)
    if route is None and not desk.race.pregame:
        return None
    landing = navigation.year_of(desk.date + navigation.travel_days(going, len(route or ())) + navigation.TO_ORBIT)
    after = (0 if desk.race.pregame else landing) + colonies.added_delay(desk, site) + 1
    return Span.of(chances(1, lambda die: after + die))


def terraforming(desk: Desk) -> Span:
    return Span.of(chances(3, lambda total: colonies.terraforming_years(desk, total)))


def research(desk: Desk, tech: str = "") -> dict[int, float]:
    """The payments that its next level, or any new project, takes in all, barring sabotage or a new government."""
    race, project = desk.race, desk.race.projects.get(tech)
    aid = science.AID * (race.aid.get(tech, 0) >= science.next_level(desk, tech))
    pregame = project.pregame if project else race.pregame
    return chances(2, lambda total: science.shortened(science.term(desk, total, pregame).years, aid))


def discovery(desk: Desk, tech: str) -> float:
    """That a project ends with this year, for a desk that has paid this year's bills."""
    paid = desk.race.projects[tech].paid
    left = {years: chance for years, chance in research(desk, tech).items() if years >= paid}
    return left.get(paid, 0) / sum(left.values()) if left else 1


class Mission(NamedTuple):
    works: float
    noticed: float  # But not traced.
    traced: float


def mission(charts: Charts, kind: str, guarded: bool, doublings: int = 0) -> Mission:
    """C10, if its target is there. 2.7.3: each doubling of a garrison counts against a rebellion."""
    results = chances(1, lambda die: espionage.result_of(charts, die + doublings, guarded))
    works = sum(chance for result, chance in results.items() if espionage.works(kind, result))
    return Mission(works, results.get("inform", 0), results.get("backfire", 0))
