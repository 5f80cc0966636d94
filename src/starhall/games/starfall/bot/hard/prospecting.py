"""Where `hard` searches: for finds that its ships can settle soon, and that keep later searches likely (Table 502)."""

from collections.abc import Iterator
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from starhall.games.starfall.bot.exploring import MIDDLE, Exploration, Goal
from starhall.games.starfall.bot.hard.council import SYSTEMS_IN_VIEW, Council
from starhall.games.starfall.bot.hard.labour import INFINITY
from starhall.games.starfall.bot.hard.plan import Plan
from starhall.games.starfall.mapboard import Hex, Quadrant, around, distance, hexes_of, quadrant_of
from starhall.games.starfall.reckoning.searching import search_chance
from starhall.games.starfall.sky import PI_RANGE, sky_of

SEARCH_RANGE = 6  # Table 502.
BEST_HEXES = 3  # Those by which a quadrant's promise is judged.
AMPLE_INCOME = 20  # With less, a quadrant is slow to build a Pi crew.


class Ground(NamedTuple):
    """An open hex in a quadrant that builds."""

    hex: Hex
    systems: int  # In search range.
    farthest: int
    use: float


class Prospecting(Exploration):
    def __init__(self, council: Council, plan: Plan, uses: dict[Hex, float]) -> None:
        """`uses` keeps the worth of a find in each hex, for as long as the plan and the map stay as they are."""
        super().__init__(council)
        self.council, self.plan, self.weights, self._uses = council, plan, council.weights, uses
        self.impatience = council.weights.impatience

    def appeal(self, hex: Hex) -> float:
        return self.weights.en_route * self.merit(hex)

    def probes(self) -> Iterator[Quadrant]:
        """Those that do more good than harm: they risk no Explorer, but a find in the wrong place spoils the odds."""
        view = self.view
        for quadrant in view.developed_quadrants if self.council.turns_left else ():
            if quadrant not in view.me.done.probed:
                chances = ((hex, search_chance(view, hex, "system")) for hex in hexes_of(quadrant))
                if sum(chance * self._use(hex) for hex, chance in chances if chance) > 0:
                    yield quadrant

    def _goals(self, origin: Hex) -> Iterator[tuple[Goal, float]]:
        """It looks in on a system only if that takes no more than this turn."""
        features, pace = self.view.features, self.view.components.ships["explorer"].move
        for goal, merit in super()._goals(origin):
            if goal.fall or goal.hex not in features or distance(origin, goal.hex) <= pace:
                yield goal, merit

    def _visiting(self, system: Hex) -> float:
        if self.view.features[system].holder:
            return self.weights.piracy if self.council.intelligence.defense(system) < 1 else 0
        return 0 if system in self.view.me.surveys else self.weights.scouting * self._outlying(system)

    def _use_of_point(self, hex: Hex) -> float:
        return 0 if self.council.to_go else super()._use_of_point(hex) * self.weights.links

    def _use_of_system(self, hex: Hex) -> float:
        return max(0, self._use(hex) - self.weights.risk * self.council.horizon / 10)

    def _use(self, hex: Hex) -> float:
        if hex not in self._uses:
            more_to_find = min(1, (self.council.to_go or SYSTEMS_IN_VIEW) / 5)
            later = self.weights.foresight * more_to_find * self._consequence(hex)
            self._uses[hex] = max(self._local(hex), self._outlying(hex)) + later
        return self._uses[hex]

    def _local(self, hex: Hex) -> float:
        council, quadrant = self.council, quadrant_of(hex)
        if quadrant not in council.berths:
            return 0
        funded = min(1, 0.3 + council.forecast[quadrant] / AMPLE_INCOME)
        if any(hex in council.pi_paths(berth) for berth in council.berths[quadrant]):
            return funded
        return funded * (self.weights.planned if hex in self._planned_range else self.weights.inland)

    @cached_property
    def _planned_range(self) -> frozenset[Hex]:
        return self.view.pi_range.union(*(around(job.site.hex, PI_RANGE) for job in self.plan.schedule.jobs))

    def _outlying(self, hex: Hex) -> float:
        length, half = self.council.routes.length, self.weights.half_as_good
        return max((use / (1 + (length(camp, hex) / half) ** 2) for camp, use in self._camps.items()), default=0)

    @cached_property
    def _camps(self) -> dict[Hex, float]:
        """Where Development ships will be free, and the use of a find there."""
        council, weights, plan = self.council, self.weights, self.plan
        shares = dict.fromkeys(council.yards, 0.7)
        for group in plan.schedule.free:
            if group.ship == INFINITY and group.place != quadrant_of(group.place):
                share = min(1, 0.4 + group.ships / 5) * weights.haste ** max(0, group.ready - 2)
                shares[group.place] = max(shares.get(group.place, 0), share)
        waiting = sum(site.ease for site in plan.sites if site.hex not in plan.manned)
        use = (weights.outlying if council.to_go else weights.long_outlying) / (1 + weights.backlog * waiting)
        return {hex: use * share for hex, share in shares.items()}

    @cached_property
    def _grounds(self) -> dict[Quadrant, list[Ground]]:
        features = self.view.features
        systems, grounds = sky_of(features).counted["system"], dict[Quadrant, list[Ground]]()
        for quadrant in self.council.berths:
            for hex in hexes_of(quadrant):
                near = around(hex, SEARCH_RANGE)
                ranges = [near[system] for system in systems if system in near]
                if hex not in features and 1 not in ranges and len(ranges) < SEARCH_RANGE:
                    ground = Ground(hex, len(ranges), max(ranges, default=0), self._local(hex))
                    grounds.setdefault(quadrant, []).append(ground)
        return grounds

    @cached_property
    def _odds(self) -> list[list[float]]:
        """SF-19, by the systems in range and the farthest, with some hope that another at six hexes will raise it."""
        span, latent = range(SEARCH_RANGE + 1), self.weights.latent
        now = [[max(0, farthest - systems) for farthest in span] for systems in span]
        return [
            [(it + latent * max(0, SEARCH_RANGE - 1 - systems - it)) / 6 for it in now[systems]] for systems in span
        ]

    @cached_property
    def _promises(self) -> dict[Quadrant, float]:
        return {
            quadrant: _promise([it.use * self._odds[it.systems][it.farthest] for it in grounds])
            for quadrant, grounds in self._grounds.items()
        }

    def _consequence(self, find: Hex) -> float:
        """How much more promising the quadrants that build become."""
        change, near, odds = 0.0, around(find, SEARCH_RANGE), self._odds
        fringe = self.weights.fringe * self._local(find)
        for quadrant, grounds in self._grounds.items():
            if distance(find, quadrant + MIDDLE) < 2 * SEARCH_RANGE:
                values = []
                for hex, systems, farthest, use in grounds:
                    if (away := near.get(hex)) is None:
                        values.append(use * odds[systems][farthest])
                    elif away > 1:
                        values.append(max(use, fringe * (away <= PI_RANGE)) * odds[systems + 1][max(farthest, away)])
                change += _promise(values) - self._promises[quadrant]
        return change


def _promise(values: list[float]) -> float:
    return sum(nlargest(BEST_HEXES, values)) / BEST_HEXES
