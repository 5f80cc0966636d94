"""The map as it will stand after this turn's battles: who could strike where, and the signs that follow from that."""

from collections.abc import Iterator, Mapping, Sequence
from math import exp, log
from typing import NamedTuple

from starhall.games.stelcon.bot.hard.fortunes import Fortunes
from starhall.games.stelcon.bot.hard.powers import Jumps, Power, beaten
from starhall.games.stelcon.bot.hard.signs import Signs
from starhall.games.stelcon.bot.hard.survey import BASE, Ground, Rival, Survey
from starhall.games.stelcon.bot.hard.weights import Weights
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.endings import HOMEWORLD_POINTS
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.view import View

HELP = 7  # The lead at which a storm among others is an even chance, with all the table playing against it.
OCCUPATION = 2  # The points that a sector on a rival's board is likely to earn.
HOPELESS = 50  # A lead in points, beyond which more make no difference.

Conquests = tuple[tuple[Location, float], ...]  # Each with the chance that its defenders are routed.


class Threat(NamedTuple):
    """What a rival could bring against one of this side's sectors."""

    at: Location
    firepower: float
    fatal: bool
    loss: float  # In fuel.
    points: float
    refuge: Location | None


class Prospect(NamedTuple):
    """A location that this side could attack next turn."""

    at: Location
    rival: Rival | None
    garrison: float  # As it stands.
    muster: float  # If its holder sends all that it can. For a free location, what a rival could send.
    decisive: bool
    beyond: float | None  # For the gate of a homeworld whose fall would win: the most that could defend that.
    bases: Sequence[Location]  # This side's sectors beside it.


class Front(NamedTuple):
    ground: Ground
    income: float  # The gain since the turn began.
    threats: Sequence[tuple[Rival, Sequence[Threat]]]
    prospects: Sequence[Prospect]
    quarries: Sequence[tuple[float, float]]  # For each rival's homeworld, its nearness and its greatest defence.
    hunters: Sequence[tuple[float, float]]  # For each rival, its nearness to this homeworld and its peak.
    jumps: Mapping[Location, Jumps]
    signs: Signs  # Those that this seat's own fleet does not affect.


def overpowers(lead: float, blur: float = 4) -> float:
    """A loose chance, for battles that are turns away."""
    return 1 / (1 + exp(min(50, -lead / blur)))


class Theatre(Survey):
    def __init__(self, view: View, s: Situation, weights: Weights, fortunes: Fortunes) -> None:
        super().__init__(view, s, fortunes)
        self.weights = weights
        self._fronts: dict[Conquests, Front] = {}

    def front(self, conquests: Conquests) -> Front:
        if conquests not in self._fronts:
            self._fronts[conquests] = self._front(dict(conquests))
        return self._fronts[conquests]

    def _front(self, taken: Mapping[Location, float]) -> Front:
        ground, home = self.ground.union(taken), self.s.home(self.me)
        rivals = [self._after(rival, taken) for rival in self.rivals]
        wealth = sum(rival.fuel**2 for rival in rivals)
        rivals = [rival._replace(spite=rival.fuel**2 / wealth) for rival in rivals]
        threats = [(rival, list(self._threats(rival, ground))) for rival in rivals]
        prospects = list(self._prospects(rivals, ground))
        watched = [*(it.at for _, each in threats for it in each), *(it.at for it in prospects), home]
        jumps = {at: self.jumps(at, ground) for at in watched}
        quarries = [self._quarry(at, rival, ground) for rival in rivals for at in self._homes(rival)]
        hunters = [(self._nearness(home, rival.ground), rival.peak) for rival in rivals]
        reach = max((it.firepower / (BASE + rival.peak) for rival, each in threats for it in each), default=0)
        signs = self._signs(ground, rivals, taken)._replace(rival_reach=reach)
        income = sum(self.places[at].income for at in taken)
        return Front(ground, income, threats, prospects, quarries, hunters, jumps, signs)

    def _after(self, rival: Rival, taken: Mapping[Location, float]) -> Rival:
        if rival.ground.isdisjoint(taken):
            return rival
        ground, powers = rival.ground.difference(taken), list(rival.powers)
        for at in (at for at in taken if at in rival.ground):
            for index, (seat, power) in enumerate(zip(rival.side, powers, strict=True)):
                home, lost = self.s.home(seat), self.places[at].net if self.s.holder(at) == seat else 0
                afloat = beaten(power.afloat, at, self.refuge(at, ground, home), taken[at])
                docked, fighters = power.docked if home in ground else (), [it for it in power.fighters if it != at]
                powers[index] = Power(power.fuel - lost, afloat, docked, fighters, power.bonus)
        return self._rival(rival.side, ground, powers)

    def _nearness(self, home: Location, ground: Ground) -> float:
        """It halves with each sector that must be taken first."""
        return next((0.5 ** (far - 1) for at, far in self.s.distances(home).items() if at in ground), 0)

    def _quarry(self, home: Location, holder: Rival, ground: Ground) -> tuple[float, float]:
        return self._nearness(home, ground), self.places[home].guns + holder.peak

    def _threats(self, rival: Rival, ground: Ground) -> Iterator[Threat]:
        seat = rival.side[0]
        for at in self.s.layout.locations:
            if at in ground and self._borders(at, rival.ground):
                fatal = (at in self.ground and self.worth.conquest_wins(seat, at)) or self.worth.wins(seat, 1)
                if firepower := self._reach(rival, at, fatal):
                    loss = self.places[at].net if at in self.ground else self.places[at].income
                    points = self.pressure and self.points_for(seat, at) + OCCUPATION * self.worth.occupies(self.me, at)
                    refuge = self.refuge(at, ground, self.s.home(self.me))
                    yield Threat(
                        at,
                        firepower + (-self.weights.slack if fatal else self.weights.surprise),
                        fatal,
                        loss,
                        points,
                        refuge,
                    )

    def points_for(self, seat: str, at: Location) -> float:
        """What taking it from a player earns."""
        return 1 + HOMEWORLD_POINTS * (at in self.s.homes) + OCCUPATION * self.worth.occupies(seat, at)

    def _prospects(self, rivals: Sequence[Rival], ground: Ground) -> Iterator[Prospect]:
        s = self.s
        for at in s.layout.locations:
            if at in ground or not (bases := [to for to in s.adjacent[at] if to in ground]):
                continue
            rival = next((it for it in rivals if at in it.ground), None)
            if rival is None:
                contested = max((self._reach(it, at) for it in rivals if self._borders(at, it.ground)), default=0)
                yield Prospect(at, None, 0, contested, False, None, bases)
                continue
            decisive = self.worth.conquest_wins(self.me, at)
            homes = (to for to in s.adjacent[at] if to in s.homes and to in rival.ground)
            beyond = min((self.places[to].guns + self._reach(rival, to, True) for to in homes), default=None)
            yield Prospect(at, rival, self.garrisons[at], self._reach(rival, at, decisive), decisive, beyond, bases)

    def _signs(self, ground: Ground, rivals: Sequence[Rival], taken: Mapping[Location, float]) -> Signs:
        s, places, home = self.s, self.places, self.s.home(self.me)
        held = ground.union(*(rival.ground for rival in rivals))
        free = [at for at in s.layout.locations if at not in held]
        figures = [[rival.spite * figure for figure in self._figures(rival, free)] for rival in rivals]
        income, peak, ships, crews, sectors, slots, draws, claims = map(sum, zip(*figures, strict=True))
        gates = [at for rival in rivals for it in self._homes(rival) for at in s.adjacent[it]]
        own_gates = s.adjacent[home]
        return Signs(
            race=1 - self._goes_on(rivals),
            level=1,
            early=1 / max(1, s.turn.round),
            tricks=sum(rival.spite * (rival.odds.attack(0) - 0.5) for rival in rivals),
            points=self.pressure and self.pressure * self._lead(ground, rivals, taken),
            sectors=len(ground) / (1 + len(self.allies)),
            slots=sum(places[at].slots for at in ground),
            draws=sum(places[at].draws for at in ground) / (1 + len(self.allies)),
            rival_fuel=income,
            rival_peak=peak,
            rival_ships=ships,
            rival_crews=crews,
            rival_sectors=sectors,
            rival_slots=slots,
            rival_draws=draws,
            rival_claims=claims,
            gates_held=sum(at in ground for at in gates),
            gates_lost=sum(at in held and at not in ground for at in own_gates),
            gates_faced=sum(at in ground or self._borders(at, ground) for at in gates),
            gates_open=sum(any(at in it.ground or self._borders(at, it.ground) for it in rivals) for at in own_gates),
            others=max(self._prospects_among(rivals), default=0),
        )

    def _figures(self, rival: Rival, free: Sequence[Location]) -> tuple[float, ...]:
        """In the order of its signs."""
        seats, places = len(rival.side), [self.places[at] for at in rival.ground]
        return (
            log(rival.fuel),
            log(BASE + rival.peak),
            sum(len(it.afloat) + len(it.docked) for it in rival.powers) / seats,
            sum(vessel.cards for it in rival.powers for vessel in it.afloat) / seats,
            len(places) / seats,
            sum(it.slots for it in places) / rival.fuel,
            sum(it.draws for it in places) / seats,
            sum(self.places[at].income for at in free if self._borders(at, rival.ground)) / rival.fuel,
        )

    def _lead(self, ground: Ground, rivals: Sequence[Rival], taken: Mapping[Location, float]) -> float:
        def points(seat: str, held: Ground) -> float:
            return self.s.galaxy.empires[seat].points + OCCUPATION * sum(self.worth.occupies(seat, at) for at in held)

        won = sum(1 + HOMEWORLD_POINTS * (at in self.s.homes) for at in taken if at in self.holders)
        homeless = HOMEWORLD_POINTS * (self.s.home(self.me) not in ground)
        lead = points(self.me, ground) + won - homeless - max(points(it.side[0], it.ground) for it in rivals)
        return max(-HOPELESS, min(HOPELESS, lead))

    def _prospects_among(self, rivals: Sequence[Rival]) -> Iterator[float]:
        for victim in rivals:
            for home in self._homes(victim):
                for attacker in (it for it in rivals if it is not victim):
                    nearness, defence = self._quarry(home, victim, attacker.ground)
                    yield nearness * overpowers(attacker.peak - defence)

    def _goes_on(self, rivals: Sequence[Rival]) -> float:
        """The chance that no rival wins at another's cost. A victim that moves first has time to muster."""
        chance, order = 1.0, self.s.clockwise_from(self.me)
        for attacker in rivals:
            for victim in (it for it in rivals if it is not attacker):
                for home in self._homes(victim):
                    if self._borders(home, attacker.ground) and self.worth.conquest_wins(attacker.side[0], home):
                        warned = order.index(victim.side[0]) < order.index(attacker.side[0])
                        fleet = self._reach(victim, home, True) if warned else self.garrisons[home]
                        defence = self.places[home].guns + fleet + HELP
                        chance *= 1 - overpowers(self._reach(attacker, home, True) - defence, 3)
        return chance
