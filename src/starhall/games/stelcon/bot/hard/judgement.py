"""A plan's chance of winning the game: its battles, each rival's best reply, and what can be done about that."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

from starhall.games.stelcon.bot.forces import tie_die_bonus
from starhall.games.stelcon.bot.hard.fortunes import rout
from starhall.games.stelcon.bot.hard.fronts import GUN, SUPERIORITY, Front, Rival, Theatre, Threat
from starhall.games.stelcon.bot.hard.plans import IDLE, Array, Means, Plan
from starhall.games.stelcon.bot.hard.powers import Power, beaten
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.endings import POINTS_TO_WIN

SLIGHT = 0.02  # A chance that is not worth following up.
ENOUGH = 3  # The lead with which a side that has several targets is content.
DESPAIR = 1e-4  # A lost position still prefers more to less.

Force = Mapping[Location, float]


class Attack(NamedTuple):
    at: Location
    chance: float
    routs: float  # To the nearest half, so that plans share their fronts.
    gain: float  # From exploring it.


class Reply(NamedTuple):
    """What the rivals' next turns may do."""

    cost: float
    survival: float
    danger: float  # That a gate falls, and then the homeworld.
    kept: Mapping[Location, float]


class Judge:
    def __init__(self, theatre: Theatre, means: Means) -> None:
        self.theatre, self.means, self.weights = theatre, means, theatre.weights
        s, me = theatre.s, theatre.me
        self.home = s.home(me)
        self.gates = s.adjacent[self.home] if means.home else ()
        self.allied = {at: firepower for at, firepower in theatre.garrisons.items() if at not in theatre.holders}
        self.attention = self.weights.wariness * (self.weights.crowd if len(theatre.rivals) > 1 else 1)

    def value(self, plan: Plan) -> float:
        """Each attack's failure is weighed by itself, as if the others had gone well."""
        theatre, array = self.theatre, self.means.array(plan)
        if not self.means.home and not array.power.afloat:
            return 0  # SI-53
        standing = self._outlay(plan, array)
        attacks = [
            self._attack(at, array)
            for at in dict.fromkeys(it.at for it in array.power.afloat)
            if at not in theatre.ground
        ]
        attacks.sort()
        stormed, goes_on = [], 1.0
        for attack in attacks:
            if theatre.worth.conquest_wins(theatre.me, attack.at):
                stormed.append(attack)
                goes_on *= 1 - attack.chance
        others = [it for it in attacks if it not in stormed]
        best = value = self._after(array, standing, others, stormed)
        for attack in others:
            if attack.chance < 1 - SLIGHT:
                rest = [it for it in others if it is not attack]
                value *= (
                    attack.chance + (1 - attack.chance) * self._after(array, standing, rest, [*stormed, attack]) / best
                )
        return 1 - goes_on * (1 - min(value, 1))

    def _outlay(self, plan: Plan, array: Array) -> float:
        weights, standing = self.weights, float(len(array.sites))
        for hull, _, _, engines, guns, doubles, singles in array.postings:
            standing -= weights.rigidity * (engines + guns) if hull else (1 - GUN) * guns
            standing += SLIGHT * (doubles + singles + bool(hull))
        scuttled = (
            hull for hull, to in zip(self.means.hulls, plan.places, strict=True) if to == IDLE and not hull.berth
        )
        return standing - sum(self.theatre.losses([hull.vessel], 1) for hull in scuttled)

    def _defence(self, at: Location) -> float:
        theatre = self.theatre
        holder = theatre.s.holder(at)
        fleet = (theatre.garrisons[at] or -SUPERIORITY) + tie_die_bonus(theatre.s, holder) if holder else -SUPERIORITY
        return theatre.places[at].guns + fleet

    def _attack(self, at: Location, array: Array) -> Attack:
        theatre = self.theatre
        firepower = array.force[at] + self.allied.get(at, 0) + self.means.bonus
        gain = theatre.explored(at, max(it.hull.sensors for it in array.postings if it.hull and it.to == at))
        if rival := theatre.holders.get(at):
            odds = rival.odds.storm if theatre.worth.conquest_wins(theatre.me, at) else rival.odds.attack
            defence = self._defence(at)
            routs = round(2 * rout(round(firepower), round(defence))) / 2 if theatre.garrisons[at] else 0
            return Attack(at, odds(firepower - defence), routs, gain)
        odds = theatre.fortunes.colonise
        if theatre.s.known(at) or at in theatre.view.scouted:
            return Attack(at, odds(firepower - self._defence(at)), 0, gain)
        chance = sum(share * odds(firepower + SUPERIORITY - guns) for guns, share in theatre.unseen_guns.items())
        return Attack(at, chance, 0, gain)

    def _after(self, array: Array, standing: float, won: Sequence[Attack], lost: Sequence[Attack]) -> float:
        theatre, power, force = self.theatre, array.power, array.force
        front = theatre.front(tuple((it.at, it.routs) for it in won))
        afloat, explored = power.afloat, sum(it.gain for it in won)
        for attack in lost:
            at, rival = attack.at, theatre.holders.get(attack.at)
            fleet, force = [it for it in afloat if it.at == at], dict(force)
            firepower = force.pop(at)
            if rival:
                if theatre.worth.wins(rival.side[0], 1):
                    return DESPAIR
                routed = rout(round(self._defence(at)), round(firepower))
                standing -= theatre.losses(fleet, routed) + rival.spite * theatre.point
                refuge = theatre.refuge(at, front.ground, self.home)
                afloat = beaten(afloat, at, refuge, routed)
                firepower = (firepower - min(it.firepower for it in fleet)) * (1 - routed)
            else:
                start = next(it.start for it in array.postings if it.to == at)
                refuge = (start, start, *self.means.routes(start)[at])[-2]
                afloat = [it._replace(at=refuge) if it.at == at else it for it in afloat]
            if refuge:
                force[refuge] = force.get(refuge, 0) + firepower
        power = Power(power.fuel + front.income + explored, afloat, power.docked, power.fighters, power.bonus)
        return self._outlook(front, power, force, standing + front.standing + explored, won)

    def _outlook(self, front: Front, power: Power, force: Force, standing: float, won: Sequence[Attack]) -> float:
        theatre, weights = self.theatre, self.weights
        might = {at: power.strike(jumps) for at, jumps in front.jumps.items()}
        for ally in theatre.allies:
            might = {at: might[at] + ally.strike(jumps) for at, jumps in front.jumps.items()}
        reply = self._reply(front, power, force, might)
        gain, siege, approach = self._next_turn(front, power, might, reply.kept)
        siege = max(siege, self._on_points(front, won, reply.kept))
        standing += theatre.lead + gain - reply.cost + weights.readiness * sum(might.values()) / len(might)
        rivals = len(theatre.rivals)
        chance = 1 / (1 + rivals * exp(min(50, -weights.steepness * standing)))
        chance += (1 - chance) * weights.approach * approach
        chance = weights.siege * siege + (1 - weights.siege * siege) * (1 - weights.danger * reply.danger) * chance
        return (DESPAIR + reply.survival * front.goes_on) * chance

    def _reply(self, front: Front, power: Power, force: Force, might: Force) -> Reply:
        """Each rival makes its best raid, and then others with what that leaves it."""
        cost, survival, danger = 0.0, 1.0, 0.0
        kept: dict[Location, float] = {}
        for rival, threats in front.threats:
            raids, fatal = [], 0.0
            for threat in threats:
                at = threat.at
                garrison = force.get(at, 0) + self.allied.get(at, 0)
                defence = self.theatre.places[at].guns + (garrison or -SUPERIORITY) + power.bonus
                if threat.fatal:
                    fatal = max(fatal, rival.odds.stormed(threat.firepower - defence))
                elif (chance := rival.odds.raided(threat.firepower - defence)) > SLIGHT:
                    gain, peril = self._raid(rival, threat, chance, defence, garrison, power, might)
                    raids.append((gain, chance, defence, threat.firepower))
                    danger = max(danger, peril * self.attention / self.weights.wariness)
                    kept[at] = kept.get(at, 1) * (1 - chance)
            survival *= 1 - fatal
            share = 1.0
            for gain, chance, defence, firepower in sorted(raids, reverse=True):
                if gain > 0 and share > 0:
                    cost += self.attention * gain * rival.odds.raided(share * firepower - defence) / chance
                    share -= (defence + ENOUGH) / firepower
        return Reply(cost, survival, danger, kept)

    def _raid(
        self, rival: Rival, threat: Threat, chance: float, defence: float, garrison: float, power: Power, might: Force
    ) -> tuple[float, float]:
        """What it gains the rival, allowing for the counter-attack, and the chance that the homeworld falls next."""
        theatre, weights = self.theatre, self.weights
        at, firepower, _ = threat
        place, casualty = theatre.places[at], rival.spite * (weights.wreck + 3 * weights.hull)
        losses, weakened = 0.0, place.income / 2
        if garrison and (fleet := [it for it in power.afloat if it.at == at]):
            routed = rout(round(firepower), round(defence))
            losses = theatre.losses(fleet, routed)
            weakened += routed * garrison + (1 - routed) * min(it.firepower for it in fleet) / 2
        retaken = rival.odds.attack(might[at] - weakened - place.guns - firepower)
        stake = theatre.swing(at, rival) * (1 - retaken * (1 - weights.respite)) + losses - retaken * casualty
        peril = 0.0
        if at in self.gates:
            muster = theatre.places[self.home].guns + max(0, might[self.home] - weakened)
            peril = chance * min(1 - retaken, rival.odds.stormed(firepower + weights.growth - muster))
        return chance * stake - (1 - chance) * casualty, peril

    def _next_turn(self, front: Front, power: Power, might: Force, kept: Force) -> tuple[float, float, float]:
        """What it could then take, and its chances of winning then and in the turn after."""
        theatre, weights = self.theatre, self.weights
        siege, approach, gains = 0.0, 0.0, []
        for at, rival, garrison, muster, decisive, beyond in front.prospects:
            if not (firepower := might[at]) and not decisive:
                continue
            place = theatre.places[at]
            if rival is None:
                odds, defence = theatre.fortunes.colonise, place.guns - SUPERIORITY
                worth = weights.claim * place.worth * (0.5 if muster else 1)
            elif decisive:
                firepower += power.strike(front.jumps[at], True) - power.strike(front.jumps[at])
                gates = (to for to in theatre.s.adjacent[at] if to in front.ground)
                held = max(kept.get(to, 1) for to in gates)
                siege = max(siege, min(held, rival.odds.storm(firepower - place.guns - muster)))
                continue
            else:
                odds, defence = rival.odds.attack, place.guns + garrison + weights.muster * (muster - garrison)
                worth = weights.threat * theatre.swing(at, rival)
                if beyond is not None:
                    storm = rival.odds.storm(firepower + weights.growth - beyond)
                    approach = max(approach, odds(firepower - defence) * storm)
            gains.append((worth * odds(firepower - defence), worth, defence, firepower, odds))
        total, share = 0.0, 1.0
        for _, worth, defence, firepower, odds in sorted(gains, key=lambda it: -it[0]):
            if share > 0:
                total += worth * odds(share * firepower - defence)
                share -= (max(defence, 0) + ENOUGH) / firepower
        return total, siege, approach

    def _on_points(self, front: Front, won: Sequence[Attack], kept: Force) -> float:
        """SI-52: the chance that it wins on points by this turn's battles, or by what it still holds at its next."""
        theatre = self.theatre
        if not theatre.s.options.victory_points:
            return 0
        points = theatre.s.galaxy.empires[theatre.me].points + sum(it.at in theatre.holders for it in won)
        occupied = sorted(
            (kept.get(at, 1) for at in front.ground if theatre.worth.occupies(theatre.me, at)), reverse=True
        )
        needed = POINTS_TO_WIN - points
        return 1 if needed <= 0 else occupied[needed - 1] if needed <= len(occupied) else 0
