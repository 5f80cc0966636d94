"""Which ships settle which system, and in what order: a beam search over the next few jobs.

Systems that are yet to be found compete with the known ones for the places in the race, and are worth more the more
ships and income are left free for them.
"""

from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple

from starhall.games.starfall.bot.hard.council import SYSTEMS_IN_VIEW, Council
from starhall.games.starfall.bot.hard.labour import INFINITY, PI, Crew, Group, Labour
from starhall.games.starfall.bot.hard.sites import MILITIA, Site

BEAM, DEPTH, SITES = 3, 7, 12  # The work of one search.
FIRST_FIND, NEXT_FIND = 4, 0.8  # The turns until each system that is yet to be found could be developed.
LEAST_CHANCE = 0.3
CONQUERORS = 3  # The fewest Development ships that take on natives.


class Job(NamedTuple):
    site: Site
    crew: tuple[Group, ...]
    finish: float


class Account(NamedTuple):
    gains: tuple[float, ...]  # One for each system that counts toward the race.
    bonus: float  # All other gains.
    capacity: float  # Of the ships and income that are left.


class Schedule(NamedTuple):
    jobs: tuple[Job, ...]
    free: tuple[Group, ...]
    counters: int  # For Pi ships.
    account: Account


class Trial(NamedTuple):
    """A schedule with one more job."""

    value: float
    account: Account
    schedule: Schedule
    site: Site
    crew: Crew
    finish: float
    survivors: tuple[float, float]  # Pi ships, and Infinity ships.

    def adopted(self) -> Schedule:
        before = self.schedule
        free, members = list(before.free), []
        for _, _, index, ships in self.crew:
            members.append(free[index]._replace(ships=ships))
            free[index] = free[index]._replace(ships=free[index].ships - ships)
        for ship, count in zip((PI, INFINITY), self.survivors, strict=True):
            free.append(Group(self.finish + 1, ship, round(count), self.site.hex, fresh=False))
        counters = before.counters - sum(share.ships for share in self.crew if share.unbought)
        jobs = (*before.jobs, Job(self.site, tuple(members), self.finish))
        return Schedule(jobs, tuple(group for group in free if group.ships), counters, self.account)


class Scheduler:
    def __init__(self, council: Council, labour: Labour, sites: Sequence[Site]) -> None:
        self.council, self.labour, self.sites = council, labour, sites[:SITES]
        self.weights, count = (weights := council.weights), council.to_go or SYSTEMS_IN_VIEW
        rise = weights.last_lap if council.to_go else 0
        self.stakes = [1 + rise * ((place + 1) / count) ** 2 for place in range(count)] + [weights.spare]
        self.hopes = [
            (weights.hope * weights.scarcity**place * council.timely(wait), weights.appetite * (place + 1))
            for place in range(count + 1)
            if (wait := FIRST_FIND + NEXT_FIND * place) <= council.turns_left
        ]

    def best(self, counters: int) -> Schedule:
        free = tuple(self.labour.groups())
        capacity = self.council.service(0) + sum(self.labour.capacity(group, group.ships) for group in free)
        best = Schedule((), free, counters, Account((), 0, capacity))
        beam, most = [best], self._value(best.account)
        for depth in range(1, min(DEPTH, len(self.stakes)) + 1):
            patience = self.weights.patience * (depth < min(len(self.sites), len(self.stakes) - 1))
            trials = [trial for schedule in beam for trial in self._trials(schedule)]
            trials.sort(key=lambda trial: -trial.value - patience * trial.account.capacity)
            beam, seen = [], set[float]()
            for trial in trials:
                if len(beam) < BEAM and round(trial.value, 6) not in seen:  # The same jobs, in another order.
                    seen.add(round(trial.value, 6))
                    beam.append(trial.adopted())
                    if trial.value > most:
                        best, most = beam[-1], trial.value
        return best

    def _value(self, account: Account) -> float:
        gains, bonus, capacity = account
        hopes = [hope * capacity / (capacity + appetite) for hope, appetite in self.hopes]
        return bonus + float(sum(map(mul, sorted([*gains, *hopes], reverse=True), self.stakes)))

    def _trials(self, schedule: Schedule) -> Iterator[Trial]:
        """Those that add anything."""
        before, taken = self._value(schedule.account), {job.site.hex for job in schedule.jobs}
        for site in self.sites:
            for crew in () if site.hex in taken else self.labour.crews(schedule.free, schedule.counters, site):
                if (trial := self._trial(schedule, site, crew)) and trial.value > before:
                    yield trial

    def _trial(self, schedule: Schedule, site: Site, crew: Crew) -> Trial | None:
        council, weights, (gains, bonus, capacity) = self.council, self.weights, schedule.account
        start, early, pi, infinity = max(crew).start, 0.0, 0, 0
        for begins, _, index, ships in crew:
            group = schedule.free[index]
            capacity -= self.labour.capacity(group, ships)
            if group.ship == PI:
                pi, early = pi + ships, early + ships * (start - begins)
            else:
                infinity, early = infinity + ships, early + 2 * ships * (start - begins)
        chance, turns, losses = council.crews.outlook(pi, infinity, site.needs)
        natives = None if site.conquest else site.needs.conquest
        if chance < LEAST_CHANCE or (natives is not None and infinity < CONQUERORS):
            return None
        turns, losses = turns + (natives or 0) / 2, losses + (natives or 0) / 5
        finish = start + max((turns - 1) / 3, turns - 1 - weights.head_start * early / (pi + 2 * infinity))
        if (in_time := min(1, (council.turns_left + 1.5 - finish) / 2)) <= 0:
            return None
        survivors = max(0, pi - losses), max(0, infinity - max(0, losses - pi))
        capacity += (weights.pi_ship * survivors[0] + survivors[1]) * council.service(finish + 1)
        if site.conquest:
            points = site.conquest.militia * council.view.components.ships[MILITIA].cost
            capacity -= points * weights.late_point * council.service(0)
        gain = chance * in_time * council.timely(finish) * site.worth
        bonus += chance * (site.income * council.service(finish + 2) + weights.loyalty * (start < 1))
        capacity = max(0, capacity)
        account = Account((*gains, gain), bonus, capacity) if council.to_go else Account(gains, bonus + gain, capacity)
        return Trial(self._value(account), account, schedule, site, crew, finish, survivors)
