"""The best plan that a climb from a few promising starts can find, within a number of trials."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, cycle, permutations

from starhall.games.stelcon.bot.hard.judgement import Judge
from starhall.games.stelcon.bot.hard.plans import IDLE, PLENTY, REPAIRED, Plan
from starhall.games.stelcon.layout import Location

STARTS = 4
GAIN = 0.0005  # The log-odds that are worth a change.


class Search:
    def __init__(self, judge: Judge, trials: int) -> None:
        self.judge, self.means, self.hulls, self.trials = judge, judge.means, judge.means.hulls, trials
        self.tried: dict[Plan, tuple[float, float]] = {}  # Each with its value, and the floor that it had to beat.

    def value(self, plan: Plan, floor: float = 0) -> float:
        self.trials -= 1
        known = self.tried.get(plan)
        if known is None or floor < known[0] <= known[1]:
            known = self.tried[plan] = self.judge.value(plan, floor), floor
        return known[0]

    def best(self, earlier: Plan | None = None) -> Plan:
        """With an `earlier` plan that still fits, it only mends that."""
        if earlier and (adapted := self.adapted(earlier)):
            return self.climb(adapted)
        starts = sorted(dict.fromkeys(self.starts()), key=self.value, reverse=True)
        distinct = {plan.focus: plan for plan in reversed(starts)}
        leading = [plan for plan in starts if distinct[plan.focus] is plan][:STARTS]
        return max(map(self.climb, leading), key=self.value)

    def adapted(self, earlier: Plan) -> Plan | None:
        if len(earlier.places) != len(self.hulls):
            return None
        pairs = zip(self.hulls, earlier.places, strict=True)
        places = tuple(IDLE if it == REPAIRED and it not in hull.prices else it for hull, it in pairs)
        return earlier._replace(places=places) if self._fits(places) else None

    def climb(self, plan: Plan) -> Plan:
        """Each kind of change is tried in turn, until none has helped since it was last tried."""
        kinds: list[Callable[[Plan], Iterator[Plan]]] = [
            self._regroupings,
            self._arms,
            *(partial(self._moves, index=it) for it in range(len(self.hulls))),
        ]
        untried = len(kinds)
        for changes in cycle(kinds):
            if not untried or self.trials <= 0:
                break
            better = self._best_of(changes(plan), plan)
            plan, untried = better, untried - 1 if better is plan else len(kinds)
        return plan

    def _best_of(self, trials: Iterable[Plan], plan: Plan) -> Plan:
        """`plan`, unless another beats it by enough."""
        floor = self.value(plan)
        floor += GAIN * floor * (1 - floor)
        for trial in trials:
            if (value := self.value(trial, floor)) > floor:
                plan, floor = trial, value
        return plan

    def _fits(self, places: Sequence[str]) -> bool:
        possible = all(place in hull.prices for hull, place in zip(self.hulls, places, strict=True))
        return possible and self.means.left(tuple(places)) >= 0

    def starts(self) -> Iterator[Plan]:
        theatre = self.judge.theatre
        goals = dict.fromkeys(to for hull in self.hulls for to in hull.engines)
        front = theatre.front(())
        threatened = {it.at: it.fatal for _, threats in front.threats for it in threats}
        yield Plan(self._massed(None, False), self.judge.home)
        for goal in goals:
            if goal not in theatre.ground or goal in threatened:
                vital = threatened.get(goal) or theatre.worth.conquest_wins(theatre.me, goal)
                places = self._massed(goal, False)
                yield Plan(places, goal, PLENTY if goal in theatre.holders or goal in threatened else 0)
                if vital and self.means.budget:
                    yield Plan(places, goal, PLENTY, 0)
                    yield Plan(self._massed(goal, True), goal, PLENTY, 0)

    def _massed(self, goal: Location | None, ruthless: bool) -> tuple[str, ...]:
        """All that can be paid for go there. If `ruthless`, ships that cannot get there pay for it."""
        places = [IDLE if IDLE in hull.prices else hull.vessel.at for hull in self.hulls]

        def attempt(index: int, place: str | None) -> None:
            if place is not None and self._fits(trial := [*places[:index], place, *places[index + 1 :]]):
                places[:] = trial

        afloat = [index for index, hull in enumerate(self.hulls) if not hull.berth]
        for index in sorted(afloat, key=lambda index: goal not in self.hulls[index].engines):
            if goal in self.hulls[index].engines or not ruthless:
                attempt(index, self.hulls[index].vessel.at)
        for index in reversed(afloat):
            attempt(index, goal)
        for index, hull in enumerate(self.hulls):
            if hull.berth:
                attempt(index, goal)
        return tuple(places)

    def _moves(self, plan: Plan, index: int) -> Iterator[Plan]:
        """One ship goes elsewhere. If that cannot be paid for, another that was to be built is not."""
        for place in self.hulls[index].prices:
            places = (*plan.places[:index], place, *plan.places[index + 1 :])
            if self.means.left(places) >= 0:
                yield plan._replace(places=places)
                continue
            for other, hull in enumerate(self.hulls):
                if other != index and hull.berth and places[other] and place != REPAIRED:
                    cheaper = (*places[:other], IDLE, *places[other + 1 :])
                    if self.means.left(cheaper) >= 0:
                        yield plan._replace(places=cheaper)

    def _regroupings(self, plan: Plan) -> Iterator[Plan]:
        """Two ships change places, or one group joins another."""
        for one, other in combinations(range(len(self.hulls)), 2):
            places = list(plan.places)
            places[one], places[other] = places[other], places[one]
            if self._fits(places):
                yield plan._replace(places=tuple(places))
        for old, new in permutations(self._stations(plan), 2):
            pairs = zip(self.hulls, plan.places, strict=True)
            joined = tuple(new if place == old and new in hull.engines else place for hull, place in pairs)
            if self._fits(joined):
                yield plan._replace(places=joined, focus=new if plan.focus == old else plan.focus)

    def _stations(self, plan: Plan) -> list[Location]:
        return [place for place in dict.fromkeys(plan.places) if place not in (IDLE, REPAIRED)]

    def _arms(self, plan: Plan) -> Iterator[Plan]:
        yield from (plan._replace(focus=at) for at in self._stations(plan))
        if self.means.budget:
            array = self.means.array(plan)
            guns, sites = sum(it.guns for it in array.postings), len(array.sites)
            yield from (plan._replace(guns=count) for count in (0, guns - 1, guns + 1, PLENTY) if count >= 0)
            if self.means.sites:
                yield from (plan._replace(production=count) for count in (0, sites - 1, PLENTY) if count >= 0)
