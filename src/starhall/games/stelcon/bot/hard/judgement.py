"""A plan's chance of winning the game, over the ways in which its battles could go."""

from collections.abc import Hashable, Sequence
from math import inf, prod
from typing import NamedTuple

from starhall.games.stelcon.bot.forces import tie_die_bonus
from starhall.games.stelcon.bot.hard.beliefs import CROWD, DUEL
from starhall.games.stelcon.bot.hard.fortunes import rout
from starhall.games.stelcon.bot.hard.fronts import Theatre
from starhall.games.stelcon.bot.hard.plans import Array, Means, Plan
from starhall.games.stelcon.bot.hard.powers import Power, beaten
from starhall.games.stelcon.bot.hard.reading import SLIGHT, Position, Reader
from starhall.games.stelcon.bot.hard.signs import Signs
from starhall.games.stelcon.bot.hard.survey import SUPERIORITY
from starhall.games.stelcon.layout import Location

DESPAIR = 1e-9  # No chance is nearer to 0 or 1, so that odds can be compared.
KEEN = 0.001  # Other things being equal, it has each point of firepower on the map.


class Attack(NamedTuple):
    at: Location
    chance: float
    routs: float  # To the nearest half, so that plans share their fronts.
    gain: float  # From exploring it.


class Judge:
    def __init__(self, theatre: Theatre, means: Means) -> None:
        self.theatre, self.means, self.reader = theatre, means, Reader(theatre)
        self.home = theatre.s.home(theatre.me)
        self.beliefs = CROWD if len(theatre.rivals) > 1 else DUEL
        self._values: dict[Hashable, tuple[float, bool]] = {}

    def signs(self) -> Signs:
        """As things stand, once the battles are over."""
        return self.reader.signs(self._position(self.means.array(self.means.idle()), (), ()))

    def value(self, plan: Plan, floor: float = 0) -> float:
        """A plan that cannot be worth more than `floor` is not weighed exactly."""
        array = self.means.array(plan)
        power = array.power
        key = (*power.afloat, *power.docked, *power.fighters, *array.force.items(), power.fuel, len(array.sites))
        value, exact = self._values.get(key, (inf, False))
        if not exact and value > floor:
            value, _ = self._values[key] = self._value(array, floor)
        return value

    def _value(self, array: Array, floor: float) -> tuple[float, bool]:
        """And whether it is exact. Each attack's failure is weighed by itself, as if the others had gone well."""
        theatre = self.theatre
        if not self.means.home and not array.power.afloat:
            return 0, True  # SI-53
        targets = dict.fromkeys(it.at for it in array.power.afloat if it.at not in theatre.ground)
        attacks = sorted(self._attack(at, array) for at in targets)
        stormed = [it for it in attacks if theatre.worth.conquest_wins(theatre.me, it.at)]
        others = [it for it in attacks if it not in stormed]
        goes_on, keen = prod(1 - it.chance for it in stormed), KEEN * sum(array.force.values())

        def overall(value: float) -> float:
            return 1 - goes_on * (1 - value) * (1 - keen * value)

        best = value = self._after(array, others, stormed)
        for attack in others:
            if attack.chance < 1 - SLIGHT:
                if overall(value) <= floor:
                    return overall(value), False
                failed = self._after(array, [it for it in others if it is not attack], [*stormed, attack])
                value *= attack.chance + (1 - attack.chance) * min(1, failed / best)
        return overall(value), True

    def _defence(self, at: Location) -> float:
        theatre = self.theatre
        holder = theatre.s.holder(at)
        fleet = (theatre.garrisons[at] or -SUPERIORITY) + tie_die_bonus(theatre.s, holder) if holder else -SUPERIORITY
        return theatre.places[at].guns + fleet

    def _attack(self, at: Location, array: Array) -> Attack:
        theatre = self.theatre
        firepower = array.force[at] + theatre.allied[at] + self.means.bonus
        gain = theatre.explored(at, max(it.hull.sensors for it in array.postings if it.hull and it.to == at))
        if rival := theatre.holders.get(at):
            odds = rival.odds.storm if theatre.worth.conquest_wins(theatre.me, at) else rival.odds.attack
            defence = self._defence(at)
            routs = round(2 * rout(round(firepower), round(defence))) / 2 if theatre.garrisons[at] else 0
            return Attack(at, odds(firepower - defence + theatre.weights.daring), routs, gain)
        odds = theatre.fortunes.colonise
        if theatre.s.known(at) or at in theatre.view.scouted:
            return Attack(at, odds(firepower - self._defence(at)), 0, gain)
        chance = sum(share * odds(firepower + SUPERIORITY - guns) for guns, share in theatre.unseen_guns.items())
        return Attack(at, chance, 0, gain)

    def _after(self, array: Array, won: Sequence[Attack], lost: Sequence[Attack]) -> float:
        theatre = self.theatre
        if any((rival := theatre.holders.get(it.at)) and theatre.worth.wins(rival.side[0], 1) for it in lost):
            return DESPAIR
        return DESPAIR + (1 - 2 * DESPAIR) * self.reader.signs(self._position(array, won, lost)).chance(self.beliefs)

    def _position(self, array: Array, won: Sequence[Attack], lost: Sequence[Attack]) -> Position:
        theatre, power, force = self.theatre, array.power, array.force
        front = theatre.front(tuple((it.at, it.routs) for it in won))
        afloat, points = power.afloat, sum(it.at in theatre.holders for it in won)
        for attack in lost:
            at = attack.at
            fleet, force = [it for it in afloat if it.at == at], dict(force)
            firepower = force.pop(at)
            if at in theatre.holders:
                routed = rout(round(self._defence(at)), round(firepower))
                refuge, points = theatre.refuge(at, front.ground, self.home), points - 1
                afloat = beaten(afloat, at, refuge, routed)
                firepower = (firepower - min(it.firepower for it in fleet)) * (1 - routed)
            else:
                start = next(it.start for it in array.postings if it.to == at)
                refuge = (start, start, *self.means.routes(start)[at])[-2]
                afloat = [it._replace(at=refuge) if it.at == at else it for it in afloat]
            if refuge:
                force[refuge] = force.get(refuge, 0) + firepower
        fuel = power.fuel + front.income + sum(it.gain for it in won)
        power = Power(fuel, afloat, power.docked, power.fighters, power.bonus)
        return Position(front, power, force, len(array.sites), points)
