"""A position's signs, from what each rival could do in its next turn and what this side could do after that."""

from collections.abc import Mapping
from math import log
from typing import NamedTuple

from starhall.games.stelcon.bot.hard.fortunes import Odds, rout
from starhall.games.stelcon.bot.hard.fronts import Front, Theatre, Threat, overpowers
from starhall.games.stelcon.bot.hard.powers import Power, beaten
from starhall.games.stelcon.bot.hard.signs import Signs
from starhall.games.stelcon.bot.hard.survey import BASE, SUPERIORITY, Rival
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.endings import POINTS_TO_WIN

SLIGHT = 0.02  # A chance that is not worth following up.
UNLIKELY = 0.08  # A raid with a lower chance is not made.
ENOUGH = 3  # The lead with which a side that has several targets is content.
FOOTHOLD = 1  # Any sector, in fuel, beside its yield.

Force = Mapping[Location, float]


class Position(NamedTuple):
    front: Front
    power: Power
    force: Force
    sites: int  # The slots in sectors that this turn's building fills.
    points: int  # Won this turn, less those conceded.


class Reply(NamedTuple):
    """What the rivals' next turns may do."""

    signs: Mapping[str, float]
    points: float
    attrition: float  # The firepower that it is likely to lose.
    kept: Mapping[Location, float]  # The chance that a sector could withstand them.


class Raid(NamedTuple):
    lure: float  # To the raider.
    threat: Threat
    defence: float
    stake: float
    retaken: float  # The chance of that, next turn.
    wrecks: float  # The firepower that it would destroy.
    weakened: float  # What this side would lack next turn, with the fuel lost.


class Strength(NamedTuple):
    """This side's, in its next turn."""

    might: Force  # What it could bring to each front.
    alone: Force  # Without its teammate.
    fuel: float
    peak: float


class Reader:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre, self.weights, self.places = theatre, theatre.weights, theatre.places
        s, me = theatre.s, theatre.me
        self.home, self.range = s.home(me), s.race(me).traits.range
        self.gates = s.adjacent[self.home] if s.holds_home(me) else ()
        self.allied = theatre.allied
        self.allied_fuel = BASE + sum(max(0, ally.fuel) for ally in theatre.allies)
        self.allied_peak = BASE + sum(ally.peak() for ally in theatre.allies)

    def signs(self, position: Position) -> Signs:
        front, power, _, sites, points = position
        alone = might = {at: power.strike(jumps) for at, jumps in front.jumps.items()}
        for ally in self.theatre.allies:
            might = {at: might[at] + ally.strike(jumps) for at, jumps in front.jumps.items()}
        fuel, peak = self.allied_fuel + max(0, power.fuel), self.allied_peak + power.peak()
        strength, fleet = Strength(might, alone, fuel, peak), peak - BASE
        reply = self._reply(position, strength)
        crews = guns = engines = 0
        for vessel in power.afloat:
            crews, guns, engines = crews + vessel.cards, guns + vessel.guns, engines + vessel.range - self.range
        defence = fleet + self.places[self.home].guns
        return front.signs._replace(
            points=front.signs.points + self.theatre.pressure * (min(0, points) - reply.points),
            fuel=log(fuel),
            peak=log(peak),
            ships=len(power.afloat) + len(power.docked),
            crews=crews,
            slots=(front.signs.slots - sites) / fuel,
            hunter=max([nearness * overpowers(enemy - defence) for nearness, enemy in front.hunters]),
            guns=guns,
            engines=engines,
            prey=max([nearness * overpowers(fleet - enemy) for nearness, enemy in front.quarries], default=0),
            guard=might[self.home] / peak,
            spread=sum(might.values()) / len(might) / peak,
            **reply.signs,
            **self._next_turn(position, strength, reply),
        )

    def _reply(self, position: Position, strength: Strength) -> Reply:
        """Each rival makes its best raid, and then others with what that leaves it."""
        front, power, force, _, _ = position
        survival, danger, points, attrition = 1.0, 0.0, 0.0, 0.0
        plunder = visits = casualties = breach = trap = 0.0
        kept: dict[Location, float] = {}
        for rival, threats in front.threats:
            raids, fatal, odds = [], 0.0, rival.odds
            for threat in threats:
                at, garrison = threat.at, force.get(threat.at, 0) + self.allied[threat.at]
                defence = self.places[at].guns + (garrison or -SUPERIORITY) + power.bonus
                if threat.fatal:
                    fatal = max(fatal, self._later(odds.stormed, threat.firepower - defence))
                elif (chance := odds.raided(threat.firepower - defence)) > UNLIKELY:
                    raids.append(raid := self._raid(rival, threat, chance, defence, position, strength))
                    kept[at] = kept.get(at, 1) * (1 - chance)
                    if at in self.gates:
                        muster = self.places[self.home].guns + max(0, strength.might[self.home] - raid.weakened)
                        storm = odds.stormed(threat.firepower + self.weights.growth - muster)
                        danger = max(danger, chance * min(1 - raid.retaken, storm))
                        breach = max(breach, chance * (1 - raid.retaken))
            survival *= 1 - fatal
            share, attention = 1.0, self._attention(rival, strength.might) if raids else 0
            for _, threat, defence, stake, retaken, wrecks, weakened in sorted(raids, reverse=True):
                # The worse its odds, the less likely it is to try.
                chance = attention * odds.raided(share * threat.firepower - defence) ** 2
                attrition += chance * weakened
                plunder += chance * stake * (1 - retaken)
                visits += chance * stake * retaken
                casualties += chance * wrecks / strength.peak
                points += chance * threat.points * (1 - retaken / 2)
                if share == 1:
                    trap += rival.spite * chance * retaken * threat.firepower / (BASE + rival.peak)
                if (share := share - chance * (max(0, defence) + ENOUGH) / max(1, threat.firepower)) <= 0:
                    break
        signs = {"plunder": plunder, "visits": visits, "casualties": casualties, "breach": breach, "trap": trap}
        return Reply({"fatal": 1 - survival, "danger": danger, **signs}, points, attrition, kept)

    def _raid(
        self, rival: Rival, threat: Threat, chance: float, defence: float, position: Position, own: Strength
    ) -> Raid:
        (front, power, force, _, _), (at, firepower, _, loss, _, refuge) = position, threat
        place, afloat, wrecks = self.places[at], power.afloat, 0.0
        if fleet := [it.firepower for it in afloat if it.at == at]:
            routed = rout(round(firepower), round(defence))
            wrecks = routed * force[at] + (1 - routed) * min(fleet)
            afloat = beaten(afloat, at, refuge, routed)
        left = Power(power.fuel - loss, afloat, power.docked, power.fighters, power.bonus)
        weakened = own.alone[at] - left.strike(front.jumps[at])
        retaken = rival.odds.attack(own.might[at] - weakened - place.guns - firepower)
        stake = (FOOTHOLD + loss) / own.fuel + rival.spite * (FOOTHOLD + place.income) / rival.fuel
        lure = chance * (stake * (1 - retaken / 2) + wrecks / own.peak / 2)
        return Raid(lure, threat, defence, stake, retaken, wrecks, weakened)

    def _later(self, odds: Odds, lead: float) -> float:
        """A storm next turn. Other sides may move first, and weaken the attacker."""
        return (odds(lead) + odds(lead - self.weights.meddling)) / 2 if len(self.theatre.rivals) > 1 else odds(lead)

    def _attention(self, rival: Rival, might: Force) -> float:
        """A rival that must look to a homeworld, its own or another's, has less to spare for raids."""
        home = self.theatre.s.home(rival.side[0])
        menace = (might.get(home, 0) - self.places[home].guns) / (BASE + rival.peak)
        return (1 - self.weights.pinned * min(1, max(0, menace))) * (1 - self.weights.busy * rival.busy)

    def _next_turn(self, position: Position, strength: Strength, reply: Reply) -> dict[str, float]:
        """The signs of what it could then attack."""
        (front, power, _, _, _), (might, alone, fuel, peak), weights = position, strength, self.weights
        siege, approach, reach, conquest, check = self._on_points(position, reply.kept), 0.0, 0.0, 0.0, 0.0
        colonies, gains = [], [0.0, 0.0]
        for at, rival, garrison, muster, decisive, beyond, bases in front.prospects:
            firepower, place = might[at], self.places[at]
            if not firepower and not decisive:
                continue
            stake = (FOOTHOLD + place.income) / fuel
            if rival is None:
                colonies.append((bool(muster), place.guns - SUPERIORITY, firepower, stake))
                continue
            held, odds = max([reply.kept.get(base, 1) for base in bases]), rival.odds
            reach = max(reach, firepower)
            if decisive:
                firepower += power.strike(front.jumps[at], True) - alone[at]
                if firepower:
                    lead = firepower + weights.daring - weights.attrition * reply.attrition - place.guns - muster
                    siege = max(siege, min(held, self._later(odds.storm, lead)))
                    check = max(check, odds.storm(firepower - place.guns - garrison))
                continue
            trust = 1 - weights.upset * (1 - held)
            stake = trust * (stake + rival.spite * (FOOTHOLD + place.net) / rival.fuel)
            conquest = max(conquest, stake * odds.attack(firepower - place.guns - muster))
            gains.append(stake * odds.attack(firepower - place.guns - (garrison or -SUPERIORITY)))
            if beyond is not None:
                chance = odds.attack(firepower - place.guns - garrison - weights.muster * (muster - garrison))
                approach = max(approach, trust * chance * odds.storm(firepower + weights.growth - beyond))
        claims, share = [0.0, 0.0], 1.0
        for disputed, defence, firepower, stake in sorted(colonies):
            if share > 0:
                claims[disputed] += stake * self.theatre.fortunes.colonise(share * firepower - defence)
                share -= (max(defence, 0) + ENOUGH) / firepower
        gains.sort()
        return {
            "siege": siege,
            "approach": approach,
            "reach": reach / peak,
            "claims": claims[False],
            "disputes": claims[True],
            "conquest": conquest,
            "threats": gains[-1],
            "fork": gains[-2],
            "check": check,
        }

    def _on_points(self, position: Position, kept: Force) -> float:
        """SI-52: the chance that it wins on points by this turn's battles, or by what it still holds at its next."""
        theatre = self.theatre
        if not theatre.s.options.victory_points:
            return 0
        needed = POINTS_TO_WIN - theatre.s.galaxy.empires[theatre.me].points - max(0, position.points)
        occupied = sorted(kept.get(at, 1) for at in position.front.ground if theatre.worth.occupies(theatre.me, at))
        return 1 if needed <= 0 else occupied[-needed] if needed <= len(occupied) else 0
