"""The map as it will stand after this turn's battles: who could strike where, and what each place is worth."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import exp
from statistics import fmean
from typing import NamedTuple

from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.forces import TIE, units_of
from starhall.games.stelcon.bot.hard.fortunes import Fortunes, Matchup
from starhall.games.stelcon.bot.hard.powers import Jumps, Power, Vessel, beaten
from starhall.games.stelcon.bot.hard.weights import Weights
from starhall.games.stelcon.bot.outlook import odds
from starhall.games.stelcon.bot.temperament import NORMAL
from starhall.games.stelcon.bot.worth import POINT, Worth, expected_shift
from starhall.games.stelcon.layout import Location, distances
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Side
from starhall.games.stelcon.tally import sector_terms
from starhall.games.stelcon.view import View

SUPERIORITY = 1 + 2 * TIE
HOMEWORLD = 10  # To lose one, in a game that goes on.
GUN, CARD = 0.15, 0.5  # The worth of a sector's gun, and of a card that it or a ship holds.
DEFENDERS_CARDS = 2  # What all who play for a homeworld add to its defence.

Conquests = tuple[tuple[Location, float], ...]  # Each with the chance that its defenders are routed.


class Place(NamedTuple):
    guns: float
    income: float  # To a conqueror, before exploring.
    worth: float  # To its holder, or to whoever colonises it.
    sensors: int


class Rival(NamedTuple):
    side: Side
    ground: frozenset[Location]
    powers: Sequence[Power]
    odds: Matchup
    spite: float  # What its losses count for. The rivals' add up to 1, and the strongest counts most.

    def strike(self, jumps: Jumps, ruthless: bool = False) -> float:
        return sum(power.strike(jumps, ruthless) for power in self.powers)


class Threat(NamedTuple):
    """What a rival could bring against one of this side's sectors."""

    at: Location
    firepower: float
    fatal: bool


class Prospect(NamedTuple):
    """A location that this side could attack next turn."""

    at: Location
    rival: Rival | None
    garrison: float  # As it stands.
    muster: float  # If its holder sends all that it can.
    decisive: bool
    beyond: float | None  # For the gate of a homeworld whose fall would win: the most that could defend that.


class Front(NamedTuple):
    ground: frozenset[Location]
    standing: float  # The gain since the turn began.
    income: float  # The same, in fuel.
    threats: Sequence[tuple[Rival, Sequence[Threat]]]
    prospects: Sequence[Prospect]
    jumps: Mapping[Location, Jumps]
    goes_on: float  # The chance that no rival wins at another's cost before this side's next turn.


class Theatre:
    def __init__(self, view: View, s: Situation, weights: Weights, fortunes: Fortunes) -> None:
        self.view, self.s, self.me, self.weights, self.fortunes = view, s, view.me, weights, fortunes
        self.worth = Worth(s, view.me, NORMAL)
        self.point = weights.point * self.worth.point / POINT
        self.ground = self._ground(s.sides[view.me])
        self.unseen_guns, self.unseen_fuel = self._unseen()
        self.places = {at: self._place(at) for at in s.layout.locations}
        self.garrisons: Counter[Location] = Counter()  # Of all but this seat.
        for seat in s.seats:
            for unit in units_of(s, seat) if seat != view.me else ():
                self.garrisons[unit.at] += unit.firepower  # type: ignore[assignment]
        sides = dict.fromkeys(s.led(s.sides[seat]) for seat in s.seats if s.opposed(view.me, seat))
        standings = {side: self._standing(side) for side in sides}
        might = {side: exp(weights.steepness * (it - max(standings.values()))) for side, it in standings.items()}
        self.rivals = [
            Rival(side, self._ground(side), self._powers(side), fortunes.against(side), it / sum(might.values()))
            for side, it in might.items()
        ]
        self.holders = {at: rival for rival in self.rivals for at in rival.ground}
        own = s.led(s.sides[view.me])
        self.allies = self._powers(tuple(seat for seat in own if seat != view.me))
        self.lead = self._standing(own) - sum(rival.spite * standings[rival.side] for rival in self.rivals)
        self._fronts: dict[Conquests, Front] = {}

    def _ground(self, side: Side) -> frozenset[Location]:
        return frozenset(at for seat in side for at in self.s.held(seat))

    def _powers(self, side: Side) -> list[Power]:
        return [Power.of(self.s, seat) for seat in side]

    def _standing(self, side: Side) -> float:
        sectors = sum(self.places[at].worth for seat in side for at in self.s.held(seat))
        return sectors + self.point * self.s.galaxy.empires[side[0]].points

    def _unseen(self) -> tuple[Mapping[int, float], float]:
        """The sector deck: the share of cards with each number of guns, and their mean fuel."""
        cards = [card for card in self.s.components.sectors.values() for _ in range(card.copies)]
        guns = Counter(card.guns for card in cards)
        return {count: copies / len(cards) for count, copies in guns.items()}, fmean(card.fuel for card in cards)

    def _place(self, at: Location) -> Place:
        s, foothold = self.s, self.weights.foothold
        if not s.known(at):
            if at not in self.view.scouted:
                guns = sum(count * share for count, share in self.unseen_guns.items())
                return Place(guns, self.unseen_fuel, foothold + self.unseen_fuel + GUN * guns, 0)
            card = s.components.sectors[self.view.scouted[at]]
            return Place(card.guns, card.fuel, foothold + card.fuel + GUN * card.guns, card.sensors)
        guns = sum(term.firepower for term in sector_terms(s, at))
        effects = [s.effects(card) for card in s.cards_on(at)]
        for attached in s.cards_on(at):
            stands = (it for it in s.components.modes_of[attached.design].values() if it.verb == "last_stand")
            guns += sum(mode.effects.firepower - s.effects(attached).firepower for mode in stands)
        hosts, upkeep = s.sector_hosts(at), sum(it.upkeep for it in effects)
        upkeep += sum(fuel.mod_upkeep(mod) for host in hosts for mod in s.mods_on(host))
        income = s.printed(at).fuel + sum(it.fuel for it in effects) + sum(s.working(it, "production") for it in hosts)
        worth = foothold + fuel.yield_of(s, at) - upkeep + GUN * guns + CARD * sum(it.hand + it.draw for it in effects)
        return Place(guns, income - upkeep, max(worth, foothold / 2), s.printed(at).sensors)

    def swing(self, at: Location, rival: Rival) -> float:
        """What changes between this side and that one, if a sector goes from either to the other."""
        worth = self.places[at].worth + (HOMEWORLD if at in self.s.homes else 0)
        occupiers = self.worth.occupies(self.me, at) + rival.spite * self.worth.occupies(rival.side[0], at)
        return (worth + self.point) * (1 + rival.spite) + 2 * self.point * occupiers

    def explored(self, at: Location, sensors: int) -> float:
        """What the exploration is likely to add."""
        return 0 if at in self.s.homes else SHIFTS[max(-6, min(6, sensors + self.places[at].sensors))]

    def losses(self, fleet: Sequence[Vessel], routed: float) -> float:
        """The cost of defeat to these ships."""
        weights = self.weights
        costs = [weights.wreck + weights.hull * it.firepower + CARD * it.cards for it in fleet]
        return (1 - routed) * min(costs) + routed * sum(costs) if costs else 0

    def refuge(self, at: Location, ground: frozenset[Location], home: Location) -> Location | None:
        """The winner drives a beaten fleet away from its home."""
        jumps = self.s.distances(home)
        return max((to for to in self.s.adjacent[at] if to in ground), key=lambda to: jumps.get(to, 0), default=None)

    def front(self, conquests: Conquests) -> Front:
        if conquests not in self._fronts:
            self._fronts[conquests] = self._front(conquests)
        return self._fronts[conquests]

    def _front(self, conquests: Conquests) -> Front:
        s, taken = self.s, dict(conquests)
        ground, standing, rivals = self.ground.union(taken), 0.0, []
        for at in taken:
            place = self.places[at]
            if rival := self.holders.get(at):
                fleet = [it for power in rival.powers for it in power.afloat if it.at == at]
                standing += self.swing(at, rival) + rival.spite * self.losses(fleet, taken[at])
                standing += place.income - (fuel.yield_of(s, at) if at not in s.homes else place.income)
            else:
                standing += place.worth + 2 * self.point * self.worth.occupies(self.me, at)
        rivals = [self._after(rival, taken) for rival in self.rivals]
        threats = [(rival, list(self._threats(rival, ground))) for rival in rivals]
        prospects = list(self._prospects(rivals, ground))
        watched = [*(it.at for _, each in threats for it in each), *(it.at for it in prospects), s.home(self.me)]
        jumps = {at: distances(s.adjacent, at, ground) for at in watched}
        income = sum(self.places[at].income for at in taken)
        return Front(ground, standing, income, threats, prospects, jumps, self._goes_on(rivals))

    def _after(self, rival: Rival, taken: Mapping[Location, float]) -> Rival:
        ground, powers = rival.ground.difference(taken), list(rival.powers)
        for at in (at for at in taken if at in rival.ground):
            for index, (seat, power) in enumerate(zip(rival.side, powers, strict=True)):
                home, lost = self.s.home(seat), fuel.yield_of(self.s, at) if self.s.holder(at) == seat else 0
                afloat = beaten(power.afloat, at, self.refuge(at, ground, home), taken[at])
                docked, fighters = power.docked if home in ground else (), [it for it in power.fighters if it != at]
                powers[index] = Power(power.fuel - lost, afloat, docked, fighters, power.bonus)
        return rival._replace(ground=ground, powers=powers)

    def _reach(self, rival: Rival, at: Location, ruthless: bool = False) -> float:
        return rival.strike(distances(self.s.adjacent, at, rival.ground), ruthless)

    def _borders(self, at: Location, ground: frozenset[Location]) -> bool:
        return not ground.isdisjoint(self.s.adjacent[at])

    def _threats(self, rival: Rival, ground: frozenset[Location]) -> Iterator[Threat]:
        seat = rival.side[0]
        for at in self.s.layout.locations:
            if at in ground and self._borders(at, rival.ground):
                fatal = self.worth.conquest_wins(seat, at) or self.worth.wins(seat, 1)
                if firepower := self._reach(rival, at, fatal):
                    yield Threat(at, firepower + self.weights.surprise, fatal)

    def _prospects(self, rivals: Sequence[Rival], ground: frozenset[Location]) -> Iterator[Prospect]:
        s = self.s
        for at in s.layout.locations:
            if at in ground or not self._borders(at, ground):
                continue
            rival = next((it for it in rivals if at in it.ground), None)
            if rival is None:
                contested = max((self._reach(it, at) for it in rivals if self._borders(at, it.ground)), default=0)
                yield Prospect(at, None, 0, contested, False, None)
                continue
            decisive = self.worth.conquest_wins(self.me, at)
            homes = (to for to in s.adjacent[at] if to in s.homes and to in rival.ground)
            beyond = min((self.places[to].guns + self._reach(rival, to, True) for to in homes), default=None)
            yield Prospect(at, rival, self.garrisons[at], self._reach(rival, at, decisive), decisive, beyond)

    def _goes_on(self, rivals: Sequence[Rival]) -> float:
        """A victim that moves before its attacker has time to muster."""
        chance, order = 1.0, self.s.clockwise_from(self.me)
        for attacker in rivals:
            for victim in (it for it in rivals if it is not attacker):
                for home in (at for at in map(self.s.home, victim.side) if at in victim.ground):
                    if self._borders(home, attacker.ground) and self.worth.conquest_wins(attacker.side[0], home):
                        warned = order.index(victim.side[0]) < order.index(attacker.side[0])
                        fleet = self._reach(victim, home, True) if warned else self.garrisons[home]
                        defence = self.places[home].guns + fleet + DEFENDERS_CARDS
                        chance *= 1 - 0.9 * odds(round(self._reach(attacker, home, True) - defence))
        return chance


SHIFTS = {sensors: expected_shift(sensors) for sensors in range(-6, 7)}
