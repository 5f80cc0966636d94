"""The development ships that a schedule can draw on, and the crews that they could make up for a site."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from starhall.games.starfall.bot.hard.council import Council
from starhall.games.starfall.bot.hard.crews import LARGEST_INFINITY, LARGEST_PI
from starhall.games.starfall.bot.hard.sites import Site
from starhall.games.starfall.bot.staff import FAR
from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.reckoning.funds import spendable

PI, INFINITY = "pi_development", "development"
SIZES = {PI: (1, 4, 8, 13, 17), INFINITY: (1, 2, 4, 5, 8)}  # Table 513 rises in steps, most steeply to 16 CF.
BUDGETS = 7  # The turns of income that it plans with.
LATEST_START = 9  # Turns.


class Group(NamedTuple):
    ready: float  # The turns until it can move.
    ship: str
    ships: int
    place: str = ""  # A hex, or the quadrant where it is on order.
    payers: tuple[Quadrant, ...] = ()  # For Pi ships that are yet to be bought, in any quadrant that these fund.
    fresh: bool = True  # It has no earlier job.


class Share(NamedTuple):
    """Part of a group, in a crew."""

    start: float  # The turns until it could make an attempt.
    unbought: bool
    group: int  # Its index.
    ships: int


Crew = Sequence[Share]


class Labour:
    def __init__(self, council: Council) -> None:
        self.council, self.view = council, council.view
        self.build_time = self.view.components.ships[INFINITY].build_time
        self._moves: dict[tuple[object, ...], int] = {}

    def groups(self) -> Iterator[Group]:
        """Those on the map, those on order, and what each turn's income could buy."""
        council, view = self.council, self.view
        counts = Counter[tuple[float, str, str]]()
        for ship in (PI, INFINITY):
            for party in council.parties([ship]):
                counts[party.moved, ship, party.hex] += party.size
        for order in view.me.orders:
            if order.ship == INFINITY and order.quadrant in council.berths:
                counts[max(not council.building, order.due - view.turn), INFINITY, order.quadrant] += 1
        yield from (Group(ready, ship, count, place) for (ready, ship, place), count in counts.items())
        cost, sources = view.components.ships[PI].cost, view.me.ledger.sources
        for payers, quadrant in {sources[it]: it for it in council.berths if it in sources}.items():
            for turn in range(min(BUDGETS, council.turns_left + 1)):
                points = council.forecast[quadrant] if turn else spendable(view, quadrant) * council.building
                if points >= cost:
                    yield Group(turn, PI, points // cost, payers=payers)

    def capacity(self, group: Group, ships: float) -> float:
        """What so many of the group are worth if left free, in turns of a Development ship."""
        weights, service = self.council.weights, self.council.service
        if not group.payers:
            return ships * service(group.ready) * (1 if group.ship == INFINITY else weights.pi_ship)
        point = weights.point * service(group.ready + self.build_time) + weights.late_point * service(group.ready)
        return ships * self.view.components.ships[PI].cost * point

    def origins(self, group: Group, to: Hex) -> Sequence[Hex]:
        berths = self.council.berths
        if group.payers:
            funded = self.view.me.ledger.sources.get(quadrant_of(to)) == group.payers
            return berths.get(quadrant_of(to), ()) if funded else ()
        return berths.get(group.place, [group.place])

    def length(self, ship: str, origin: Hex, to: Hex) -> float:
        if ship == INFINITY:
            return self.council.routes.length(origin, to)
        path = self.council.pi_paths(origin).get(to) if quadrant_of(origin) == quadrant_of(to) else None
        return FAR if path is None else len(path)

    def moves(self, group: Group, to: Hex) -> int:
        """The turns in which it must move to get there."""
        key = group.ship, group.place, group.payers, to
        if key not in self._moves:
            length = min((self.length(group.ship, origin, to) for origin in self.origins(group, to)), default=FAR)
            self._moves[key] = FAR if length >= FAR else ceil(length / self.view.components.ships[group.ship].move)
        return self._moves[key]

    def crews(self, free: Sequence[Group], counters: int, site: Site) -> Iterator[Crew]:
        """The first ships of one type that could get there, in several numbers, and mixed crews."""
        queues: dict[str, list[Share]] = {PI: [], INFINITY: []}
        opens = site.conquest.turns if site.conquest else 0
        for index, group in enumerate(free):
            there = group.fresh and group.place == site.hex
            start = max(opens, 0 if there else group.ready + max(0, self.moves(group, site.hex) - 1))
            if start <= LATEST_START:
                queues[group.ship].append(Share(start, bool(group.payers), index, group.ships))
        pi, infinity = (list(_firsts(ship, sorted(queues[ship]), counters)) for ship in (PI, INFINITY))
        yield from pi
        yield from infinity
        too_late = min(self.council.horizon - 1, 8) - self.build_time  # To order Infinity ships, so points are cheap.
        cheap = [it for it in sorted(queues[PI]) if not it.unbought or free[it.group].ready >= too_late]
        if len(cheap) < len(queues[PI]):
            yield from _firsts(PI, cheap, counters)
        if van := [crew for crew in infinity if crew[-1].start == infinity[0][0].start]:
            yield from ([*van[-1], *crew] for crew in pi if abs(crew[-1].start - van[-1][0].start) <= 1)


def _firsts(ship: str, queue: Crew, counters: int) -> Iterator[Crew]:
    crew: Crew = []
    count, largest = 0, LARGEST_PI if ship == PI else LARGEST_INFINITY
    for start, unbought, group, offered in queue:
        if (ships := min(offered, largest - count, counters if unbought else largest)) > 0:
            for size in SIZES[ship]:
                if count < size < count + ships:
                    yield [*crew, Share(start, unbought, group, size - count)]
            crew = [*crew, Share(start, unbought, group, ships)]
            count, counters = count + ships, counters - ships * unbought
            yield crew
