"""This turn's part of the schedule: the Pi ships to build, where new ships appear, and where each crew goes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starhall.games.starfall.bot import settling
from starhall.games.starfall.bot.hard.council import Council
from starhall.games.starfall.bot.hard.labour import INFINITY, PI, Group, Labour
from starhall.games.starfall.bot.hard.schedule import Job, Scheduler
from starhall.games.starfall.bot.hard.sites import MILITIA, sites
from starhall.games.starfall.bot.staff import FAR, Errand, Party
from starhall.games.starfall.mapboard import Hex, distance, quadrant_of

ESCORT = 2  # Pi Military ships: 6 CF, behind a crew that takes the hits, beats a small fleet at a system (SF-29).
PAYBACK = 4  # The turns of the race for which a cloud is worth a new ship.


class Posting(NamedTuple):
    origin: Hex
    ship: str
    ships: int
    to: Hex


class Plan:
    def __init__(self, council: Council) -> None:
        labour, self.sites = Labour(council), sites(council)
        busy = {quadrant_of(site.hex) for site in self.sites if site.local}
        stranded = [it for it in council.parties([PI]) if quadrant_of(it.hex) not in busy and it.size > 1]
        self.stranded = {party.hex for party in stranded}  # Pi ships that could give up their counters.
        counters = council.view.counters_left[PI] + sum(party.size - 1 for party in stranded)
        self.schedule = Scheduler(council, labour, self.sites).best(counters)
        self.manned = {job.site.hex for job in self.schedule.jobs if all(it.ready < 2 for it in job.crew)}
        self.postings: list[Posting] = []
        self.muster = Counter[tuple[Hex, str]]()  # The ships that each hex is to have when the moves begin.
        self.conquests: dict[Hex, Hex] = {}  # For the warships in each hex.
        for job in self.schedule.jobs:
            self._post_crew(council, labour, job)
        idle = [it for it in self.schedule.free if it.fresh and not it.ready and it.place]
        idle = [it for it in idle if it.place not in council.berths]
        for cloud in settling.clouds(council) if council.turns_left else ():
            self._post_miner(council, labour, idle, cloud)
        for group in idle:
            self._post_idle(council, labour, group)

    def _post(self, origin: Hex, ship: str, ships: int, to: Hex) -> None:
        if ships:
            self.postings.append(Posting(origin, ship, ships, to))
            self.muster[origin, ship] += ships

    def _post_militia(self, council: Council, origin: Hex, ships: int, to: Hex) -> None:
        if (origin, MILITIA) not in self.muster:
            self._post(origin, MILITIA, max(ships, council.me.force(origin).get(MILITIA, 0)), to)

    def _post_crew(self, council: Council, labour: Labour, job: Job) -> None:
        to, conquest = job.site.hex, job.site.conquest
        if conquest and conquest.militia:
            self._post_militia(council, conquest.origin, conquest.militia, to)
        elif conquest:
            self.conquests.setdefault(conquest.origin, to)
        for group in job.crew:
            if group.fresh and not group.ready:
                origin = min(labour.origins(group, to), key=lambda it: labour.length(group.ship, it, to))
                if group.ship == PI and council.watch.exposure(to) * group.ships >= council.weights.escort:
                    self._post_militia(council, origin, ESCORT, to)
                self._post(origin, group.ship, group.ships, to)

    def _post_miner(self, council: Council, labour: Labour, idle: list[Group], cloud: Hex) -> None:
        """203 C: a ship with no job, or else a new one."""
        near = [it for it in idle if it.ships and labour.moves(it, cloud) <= (2 if it.ship == PI else 0)]
        yards = [it for it in council.berths.get(quadrant_of(cloud), ()) if cloud in council.pi_paths(it)]
        if near:
            group = min(near, key=lambda it: labour.moves(it, cloud))
            idle[idle.index(group)] = group._replace(ships=group.ships - 1)
            self._post(group.place, group.ship, 1, cloud)
        elif yards and council.building and council.horizon > PAYBACK and cloud not in council.view.opposed:
            self._post(min(yards, key=lambda it: distance(it, cloud)), PI, 1, cloud)

    def _post_idle(self, council: Council, labour: Labour, group: Group) -> None:
        """They help the nearest job that they can reach in time, or wait at home."""
        view, jobs = council.view, self.schedule.jobs
        places: Sequence[Hex] = [
            it.site.hex for it in jobs if labour.moves(group, it.site.hex) <= min(it.finish + 1, 2)
        ]
        places = places or (view.held if group.ship == PI else council.yards)
        lengths = {hex: labour.length(group.ship, group.place, hex) for hex in places if hex not in view.opposed}
        to = min((hex for hex in lengths if lengths[hex] < FAR), key=lengths.__getitem__, default=group.place)
        self._post(group.place, group.ship, group.ships, to)

    def errands(self, council: Council, ship: str) -> Iterator[Errand]:
        """For the ships that have yet to move. Those that have gone are taken to have had the first postings."""
        parties = [party for party in council.parties([ship]) if not party.moved]
        for origin in dict.fromkeys(party.hex for party in parties):
            first, *others = (party for party in parties if party.hex == origin)
            postings = [it for it in self.postings if (it.origin, it.ship) == (origin, ship)]
            postings.sort(key=lambda it: (it.to == origin, it.to))
            gone = sum(it.ships for it in postings) - first.size - sum(party.size for party in others)
            left = first.size
            for posting in postings:
                count = min(posting.ships - max(0, gone), left)
                if count > 0 and council.length(first, posting.to) < FAR:
                    yield Errand(first._replace(ships={ship: count}), posting.to)
                    left -= count
                gone -= posting.ships

    def goal_beyond(self, council: Council, point: Hex, party: Party) -> Hex | None:
        """Of Development ships that have just fallen through that point."""
        bound = [it for it in self.postings if it.ship == INFINITY]
        bound = [it for it in bound if council.routes.way(it.origin, it.to).point == point]
        if bound:
            return min(bound, key=lambda it: (it.ships != party.size, council.length(party, it.to))).to
        jobs = self.schedule.jobs  # The plan was made after the fall.
        return next((job.site.hex for job in jobs if any(it.fresh and it.place == party.hex for it in job.crew)), None)
