"""Troops. They go straight from wherever they are, and meet on the planet, so it invades many worlds at once.

It first gives each world enough to win in time. What is left makes the best of them overruns (6.5.2), which take a
planet in one year with its production unharmed.
"""

from collections import Counter
from math import ceil

from starhall.games.quantum import orders
from starhall.games.quantum.bot import intelligence
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation, ships
from starhall.games.quantum.state import DIVISION, Fleet

OVERRUN = 10  # Odds.
LAST_DAY = 330 - navigation.TO_ORBIT  # QT-49: for a transport to arrive, if its troops are to fight that year.
FOOTHOLD = 150  # What any world is worth beside its income, as territory and as a conquest.
MOST_TRANSPORTS = 70  # In a year.
SOURCES = 14  # Looked into for one world.


def garrison(council: Council, at: Square) -> int:
    """The strength that stays."""
    population, natives = council.race.populations.get(at), council.race.natives.get(at)
    if population and population.taken_from:
        row = council.charts.populations[population.type]
        return max(row.garrison, row.pacify * population.resistance)
    return int(natives is not None and natives.stance in ("war", "conquered"))


def defenders(council: Council, at: Square) -> int:
    """The troops that it expects to find. An empire with few in all has none on its colonies."""
    race = council.race
    foreign, rows = race.foreign[at], council.charts.populations
    report = intelligence.estimate(council, foreign.race)
    everywhere = int(dict(report.facts)["troops"]) if report else None
    if foreign.type == "homeworld":
        return intelligence.defenders(council, at) if everywhere is None else min(everywhere, 16 + everywhere // 6)
    if at in race.lost or (at in race.armies and foreign.type == "dome"):
        return rows[foreign.type].garrison
    if foreign.type == "dome" or (foreign.troops is False and foreign.date >= council.desk.date - 360):
        return 0
    bare = report is not None and everywhere is not None and everywhere < 3 * council.year
    return (
        0 if bare and at not in race.armies and not race.contacts[foreign.race].weapons_seen else rows["colony"].militia
    )


def _reinforcements(council: Council, at: Square) -> float:
    """A fight that should have been won by now has been fed by the defender."""
    army = council.race.armies.get(at)
    years = min(2, council.year - navigation.year_of(army.since) - 1) if army else 0
    return council.strategy.stiffening * max(0, years) * (0.25 if council.race.foreign[at].type == "dome" else 1)


class Landings:
    def __init__(self, council: Council) -> None:
        self.council, self.race, desk = council, council.race, council.desk
        self.going = navigation.pace_at(desk, ships.best_rung(council.charts, self.race.tech))
        self.in_a_year = (LAST_DAY // self.going.days + 1) // 2  # Jumps.
        self.spare = {at: spare for at in self.race.armies if (spare := self._spare(at))}
        self.coming: Counter[Square] = Counter()
        self.lifts: Counter[tuple[Square, Square]] = Counter()
        self.routes: dict[tuple[Square, Square], int | None] = {}
        self.fees = self.race.reserve // council.charts.troops["regiment"].transport  # The Regiments that it can move.

    def _spare(self, at: Square) -> int:
        army, population = self.race.armies[at], self.race.populations.get(at)
        if army.fighting or (population and population.blockaded) or at not in self.race.charts:
            return 0
        return max(0, min(army.troops.regiment, army.troops.strength - garrison(self.council, at)))

    def hostile(self, at: Square) -> bool:
        return at in self.race.foreign and self.council.desk.at_war(self.race.foreign[at].race)

    def open(self, at: Square) -> bool:
        """Whether troops can expect to land there this year."""
        population = self.race.populations.get(at)
        if population:
            return not population.blockaded and self.council.hostile_ships(at) <= 1
        if at not in self.race.foreign:
            return True
        guards = self.council.guards(at)
        if self.race.foreign[at].type == "homeworld" and not (self.council.watched(at) or at in self.council.clearing):
            return False  # A navy is usually at home.
        # Beside a lone base, transports wait unharmed until the squadron comes.
        return not guards or (guards == 1 and at in self.council.clearing)

    def jumps(self, origin: Square, to: Square) -> int | None:
        """If there is a route that passes no enemy ships."""
        if (origin, to) not in self.routes:
            hops = navigation.route(self.council.desk, self.going, origin, to)
            safe = hops and not any(self.council.hostile_ships(hop, years=1) for hop in hops[:-1])
            self.routes[origin, to] = len(hops) if hops and safe else None
        return self.routes[origin, to]

    def strength(self, at: Square) -> int:
        return self.council.desk.troops_at(at).strength + self.coming[at]

    def make_up(self, to: Square, strength: int, years: int = 1) -> None:
        """From the nearest armies, if they can do it in full."""
        short, most = strength - self.strength(to), years * self.in_a_year
        if short <= 0 or short > min(self.fees, self.spare_total):
            return
        distance, drawn = self.council.galaxy.distance, {}
        # A few large transports rather than many small ones.
        near = {
            at: far - min(spare, short) / 3
            for at, spare in self.spare.items()
            if 0 < (far := distance(at, to)) <= most * self.going.reach
        }
        for origin in sorted(near, key=near.__getitem__)[:SOURCES]:
            if short and (jumps := self.jumps(origin, to)) and jumps <= most:
                drawn[origin] = min(short, self.spare[origin])
                short -= drawn[origin]
        if short or len({*self.lifts, *((origin, to) for origin in drawn)}) > MOST_TRANSPORTS:
            return
        for origin, count in drawn.items():
            self.lifts[origin, to] += count
            self.coming[to] += count
            self.fees -= count
            self.spare[origin] -= count
            if not self.spare[origin]:
                del self.spare[origin]

    @property
    def spare_total(self) -> int:
        return sum(self.spare.values())

    def review_transports(self) -> None:
        """Those that are stuck, or bound for a world that is no longer a target, go to its nearest world."""
        council = self.council
        for fleet in [it for it in self.race.fleets.values() if it.troops]:
            assert fleet.troops is not None
            to: Square | None = destination(fleet)
            assert to is not None
            wanted = self.open(to) and (to in self.race.populations or self.hostile(to))
            trapped = self.hostile(fleet.at) and fleet.at not in self.race.charts
            if trapped and not self.open(fleet.at):
                council.send(fleet)  # QT-25: it cannot leave, and waits for warships.
                to = fleet.at
            elif not (fleet.tasks and wanted and (not fleet.waiting or to in council.clearing)):
                going, homes = navigation.party_pace(council.desk, fleet), navigation.own_sources(council.desk)
                to = (
                    fleet.at
                    if self.hostile(fleet.at) and wanted
                    else navigation.nearest(council.desk, going, fleet.at, homes)
                )
                if to:
                    council.send(fleet, orders.Move(fleet.name, to), orders.Land(fleet.name))
            if to:
                self.coming[to] += fleet.troops.strength

    def hold_own(self) -> None:
        rows = self.council.charts.populations
        for at, it in self.race.populations.items():
            if (it.taken_from or it.contested) and self.open(at):
                holding = round(self.council.strategy.holding * rows[it.type].garrison / DIVISION)
                self.make_up(at, holding if it.contested else garrison(self.council, at))

    def invade(self) -> None:
        council, race, rows = self.council, self.race, self.council.charts.populations
        strategy = council.strategy
        targets = [
            at for at in race.foreign if self.hostile(at) and self.open(at) and (strategy.invades or at in race.lost)
        ]
        if not (targets and self.spare):
            return
        expected = {at: defenders(council, at) + _reinforcements(council, at) for at in targets}
        away = council.galaxy.distances(self.spare)

        def enough(at: Square, odds: float) -> int:
            least = rows[race.foreign[at].type].garrison
            return max(least + least // 2, ceil(odds * expected[at]))

        def appeal(at: Square) -> float:
            prize = (rows[race.foreign[at].type].income + FOOTHOLD) * (2 if at in race.armies else 1)
            return prize / (enough(at, strategy.ground_odds) + DIVISION) / (away[at] + 10)

        targets.sort(key=appeal, reverse=True)
        last_years = council.year >= council.first_end - 2
        for at in targets:
            self.make_up(at, enough(at, OVERRUN if last_years and at not in race.armies else strategy.ground_odds))
        for at in targets:
            self.make_up(at, enough(at, OVERRUN))
        for at in targets:
            self.make_up(at, enough(at, strategy.ground_odds), years=2)

    def embark(self) -> None:
        council = self.council
        for (origin, to), regiments in self.lifts.items():
            name = council.desk.free_name("Army")
            if council.room >= 3 and council.order(orders.Lift(origin, name, *divmod(regiments, DIVISION))):
                council.send(self.race.fleets[name], orders.Move(name, to), orders.Land(name))


def destination(fleet: Fleet) -> Square:
    return next((task.to for task in fleet.tasks if task.to), fleet.at)


def conduct(council: Council) -> None:
    landings = Landings(council)
    landings.review_transports()
    landings.hold_own()
    landings.invade()
    landings.embark()
