"""A turn's building and moving as one plan: where each ship ends the turn, and who is armed first."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.forces import tie_die_bonus
from starhall.games.stelcon.bot.hard.powers import Power, Vessel, income, new_vessel, vessel_of
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.berths import MOVES, moves_left
from starhall.games.stelcon.rules.star_dock import FEE
from starhall.games.stelcon.situation import WEIGHT, Situation

IDLE = ""  # In place of a destination: a ship is scuttled, or is left in the dock at no cost.
REPAIRED = "dock"  # Its fee is paid, but it is not built.
PLENTY = 99
DOUBLE = WEIGHT["double"]

Route = tuple[Location, ...]


class Plan(NamedTuple):
    places: tuple[str, ...]  # One for each hull.
    focus: Location  # Squads, guns and fighters go there first.
    guns: int = 0  # The most that are built.
    production: int = PLENTY  # The same for production MODs.


class Hull(NamedTuple):
    name: str
    ship: str  # Its id, once it is built.
    berth: str | None  # None if it is afloat.
    vessel: Vessel
    sensors: int
    prices: Mapping[str, int]  # For each place that it could take, what that adds to the turn's spending.
    engines: Mapping[Location, int]


class Posting(NamedTuple):
    """The slots of a ship, or those of a sector, and what fills them."""

    hull: Hull | None
    start: Location
    to: Location
    engines: int
    guns: int
    doubles: int
    singles: int


class Array(NamedTuple):
    """What a plan comes to."""

    postings: list[Posting]
    sites: list[tuple[str, Location]]  # Those that get a production MOD.
    fighters: dict[str, Location]
    force: dict[Location, float]
    power: Power  # For the next turn, if every attack is won.


class Means:
    """What a seat has to plan with. In step 2 it can only move, and after that it can only stand."""

    def __init__(self, s: Situation, me: Seat) -> None:
        self.s, self.me = s, me
        self.budget, self.moved = s.turn.budgets.get(me), s.turn.step not in ("star_dock", "movement")
        self.ground = frozenset(at for at in s.galaxy.sectors if s.friendly(me, at))
        self.home = s.home(me) if s.holds_home(me) else None
        self._routes: dict[Location, dict[Location, Route]] = {}
        self.hulls = [hull for name in s.components.hulls if (hull := self._hull(name))]
        squads = [it for it in s.squads_of(me) if it.at in self.ground and (moves_left(s, it) > 0 or self.moved)]
        self.doubles = Counter(it.at for it in squads if it.type == "double")
        self.singles = Counter(it.at for it in squads if it.type == "squad")
        self.fighters = [it for it in s.craft_of(me) if it.type == "fighter"]
        self.spare = sum(WEIGHT[it.type] for it in squads)  # Any squad may be scuttled for its fuel.
        if self.budget:
            self.spare += fuel.surplus(s, me)
            if self.home:
                self.doubles[self.home] += max(0, self.budget.doubles)
                self.singles[self.home] = PLENTY
        hosts = ((host, at) for at in sorted(s.held(me), key=self._exposure) for host in s.sector_hosts(at))
        self.sites = [(host, at) for host, at in hosts for _ in range(s.open_slots(host))]
        self._rebuilt = {name: new_vessel(s, me, name, FEE) for name in s.components.hulls}
        self.income, self.bonus = income(s, me), tie_die_bonus(s, me)

    def _exposure(self, at: Location) -> tuple[bool, int]:
        return at != self.home, sum(to not in self.ground for to in self.s.adjacent[at])

    def routes(self, start: Location) -> Mapping[Location, Route]:
        """The shortest way to each location that a ship could reach without a battle on the way."""
        if start not in self._routes:
            ways: dict[Location, Route] = {start: ()}
            queue = [start] if start in self.ground else []
            for here in queue:
                for there in self.s.adjacent[here]:
                    if there not in ways:
                        ways[there] = (*ways[here], there)
                        queue += [there] if there in self.ground else []
            self._routes[start] = ways
        return self._routes[start]

    def _hull(self, name: str) -> Hull | None:
        s, me, budget = self.s, self.me, self.budget
        berth, sensors = s.galaxy.empires[me].docked.get(name), s.ship_class(me, name).sensors
        if berth is None:
            ship = next(it for it in s.ships_of(me) if it.hull == name)
            vessel = vessel_of(s, ship)
            sensors += sum(s.effects(card).sensors_here for card in s.cards_on(ship.id))
            engines = self._engines(vessel, 0 if ship.fought or self.moved else max(0, vessel.range - ship.moved))
            prices = {**engines, IDLE: -vessel.upkeep} if budget and ship.at in self.ground else engines
            return Hull(name, ship.id, None, vessel, sensors, prices, engines)
        if not self.home:
            return None
        vessel, engines, prices = new_vessel(s, me, name), {}, {IDLE: 0}
        if budget:
            fee = FEE if name in budget.must_move or name in budget.may_move else 0
            if berth == "dry_dock" or (fee and berth == "shipyard"):
                engines = self._engines(vessel, vessel.range)
                prices |= {to: vessel.upkeep + fee + count for to, count in engines.items()}
            if fee:
                prices[REPAIRED] = fee
        return Hull(name, f"{me}-{name}", berth, vessel, sensors, prices, engines)

    def _engines(self, vessel: Vessel, jumps: int) -> dict[Location, int]:
        most = vessel.slots if self.budget else 0
        return {to: max(0, len(way) - jumps) for to, way in self.routes(vessel.at).items() if len(way) <= jumps + most}

    def idle(self) -> Plan:
        """Nothing is built, and nothing moves."""
        return Plan(tuple(IDLE if hull.berth else hull.vessel.at for hull in self.hulls), self.s.home(self.me), 0, 0)

    def left(self, places: tuple[str, ...]) -> int:
        """The fuel for squads and MODs. A shortage is forgiven once nothing is left to scuttle (SI-5)."""
        if self.moved:
            return PLENTY
        left = self.spare - sum(hull.prices[place] for hull, place in zip(self.hulls, places, strict=True))
        return left if any(places) else max(0, left)

    def array(self, plan: Plan) -> Array:
        left = self.left(plan.places)
        sites = self.sites[: min(left, plan.production)] if self.budget else []
        postings = list(self._postings(plan, left - len(sites), self.sites[len(sites) :]))
        force: dict[Location, float] = {}
        afloat, fuel = [], self.income + len(sites)
        for hull, _, to, engines, guns, doubles, singles in postings:
            arms = guns + DOUBLE * doubles + singles
            if hull:
                _, firepower, reach, slots, upkeep, _, cards, fitted = hull.vessel
                slots, upkeep = slots - engines - guns, upkeep + engines + guns
                afloat.append(
                    Vessel(to, firepower + guns, reach + engines, slots, upkeep, doubles, cards, fitted + guns)
                )
                force[to] = force.get(to, 0) + firepower + arms
            elif arms:
                force[to] = force.get(to, 0) + arms
                fuel -= guns
        fighters = {
            it.id: self._sortie(it.at, 0 if self.moved else MOVES - it.moved, plan, force) for it in self.fighters
        }
        for to in fighters.values():
            force[to] = force.get(to, 0) + WEIGHT["fighter"]
        power = Power(fuel, afloat, list(self._docked(plan)), list(fighters.values()), self.bonus)
        return Array(postings, sites, fighters, force, power)

    def _postings(self, plan: Plan, left: int, sites: list[tuple[str, Location]]) -> Iterator[Posting]:
        """Squads come before guns, as they can be scuttled."""
        berths: list[tuple[Hull | None, Location, Location, int, int]] = [
            (hull, hull.vessel.at, to, hull.engines[to], hull.vessel.slots - hull.engines[to])
            for hull, to in zip(self.hulls, plan.places, strict=True)
            if to in hull.engines
        ]
        berths += [(None, at, at, 0, 1) for _, at in sites]
        berths.sort(key=lambda it: (it[2] != plan.focus, it[2] in self.ground))
        doubles, singles, allowed = dict(self.doubles), dict(self.singles), plan.guns if self.budget else 0
        for hull, start, to, engines, free in berths:
            pairs = ones = guns = 0
            if free and left > 0:
                if doubles.get(start):
                    pairs = min(free, doubles[start], left // DOUBLE)
                    doubles[start], free, left = doubles[start] - pairs, free - pairs, left - DOUBLE * pairs
                if singles.get(start):
                    ones = min(free, singles[start], left)
                    singles[start], free, left = singles[start] - ones, free - ones, left - ones
                if allowed and (hull or to == plan.focus):
                    guns = min(free, allowed, left)
                    allowed, left = allowed - guns, left - guns
            yield Posting(hull, start, to, engines, guns, pairs, ones)

    def _sortie(self, at: Location, moves: int, plan: Plan, force: Mapping[Location, float]) -> Location:
        """Fighters go to the focus, or as near to it as they can. They attack only beside a ship."""
        ways = self.routes(at)
        places = (to for to, way in ways.items() if len(way) <= moves and (to in self.ground or to in plan.places))
        jumps = self.s.distances(plan.focus)
        return min(places, key=lambda to: (jumps.get(to, PLENTY), -force.get(to, 0)), default=at)

    def _docked(self, plan: Plan) -> Iterator[Vessel]:
        """Those that it could build next turn."""
        for hull, place in zip(self.hulls, plan.places, strict=True):
            if place in hull.engines:
                continue
            if hull.berth is None:  # A scuttled ship goes to the Shipyard.
                if self.home:
                    yield self._rebuilt[hull.name]
            elif hull.berth == "dry_dock" or (hull.berth == "shipyard" and place == REPAIRED):
                yield hull.vessel
            elif place == REPAIRED or (hull.berth == "shipyard" and not self._must_move(hull)):
                yield self._rebuilt[hull.name]

    def _must_move(self, hull: Hull) -> bool:
        return self.budget is not None and hull.name in self.budget.must_move
