"""What is settled by a throw or two: searches, strikes, attempts, revolts, escapes and improvements."""

from collections import Counter
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from starhall.games.starfall.components import Components, ResultsTable
from starhall.games.starfall.events import Find
from starhall.games.starfall.odds.forces import Force, Party
from starhall.games.starfall.rules.discovery import FINDS
from starhall.games.starfall.ships import Tally

THROWS = tuple(product(range(1, 7), repeat=2))
TOTALS = {total: ways / len(THROWS) for total, ways in Counter(map(sum, THROWS)).items()}


class Toll(NamedTuple):
    losses: float
    wiped_out: float  # The chance that no ship is left.


class Try(NamedTuple):
    chance: float  # Of finishing with this throw.
    losses: float


def at_least(table: ResultsTable, strength: int, needed: int) -> float:
    return sum(likely for result, likely in table.chances(strength).items() if result >= needed)


def finds(components: Components) -> Mapping[Find, float]:
    """Table 503: what a search for a system turns up, if it succeeds."""
    cells = Counter(FINDS[code] for row in components.discovery.cells for code in row)
    return {find: cells[find] / cells.total() for find in FINDS.values()}


def strike(components: Components, party: Party, storm: bool) -> Toll:
    """Table 512: of an Ion Storm, or of raiders."""
    force, losses, wiped_out = Force(components, party), 0.0, 0.0
    for total, likely in TOTALS.items():
        for hits, also in components.combat.chances(components.encounter.cells[storm][total - 2]).items():
            left = force.after(hits).size
            losses += likely * also * (force.size - left)
            wiped_out += likely * also * (not left)
    return Toll(losses, wiped_out)


def search_toll(components: Components, party: Party, chance: float) -> Toll:
    """Of a search for a system that has that chance of a find, for the ships in its hex."""
    storm, raid = strike(components, party, storm=True), strike(components, party, storm=False)
    stormy, raided = chance * finds(components)["storm"], chance * finds(components)["enemy"]
    return Toll(*(stormy * one + raided * other for one, other in zip(storm, raid, strict=True)))


def attempt(components: Components, settlers: Tally, points: int, resistance: int) -> Try:
    """SF-39."""
    table, crew = components.development, sum(settlers.values())
    losses = sum(likely * min(crew, hits) for hits, likely in table.chances(resistance).items())
    return Try(at_least(table, components.development_factor(settlers), points), losses)


def revolt(components: Components, party: Party, defense: int, rebels: int) -> Try:
    """SF-54: the defense takes the rebels' hits first."""
    force, table = Force(components, party), components.combat
    left = sum(likely * force.after(max(0, hits - defense)).size for hits, likely in table.chances(rebels).items())
    return Try(at_least(table, force.cf + defense, rebels), max(0.0, force.size - left))


def escape(bonus: int) -> float:
    """304 C3."""
    return sum(own + bonus >= other for own, other in THROWS) / len(THROWS)


def improvement(components: Components, points: int) -> float:
    """SF-49. 303 B4: a column must be paid in full."""
    effort, outcome = components.development, components.improvement.cells
    paid = max(most for most in effort.column_max if most <= points)
    return sum(
        likely * also * bool(outcome[total - 2][min(result, len(outcome[0]) - 1)])
        for result, likely in effort.chances(paid).items()
        for total, also in TOTALS.items()
    )
