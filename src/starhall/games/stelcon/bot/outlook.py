"""What a side stands to gain or lose at each location, by the firepower that ends its move there."""

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache
from math import floor
from typing import NamedTuple

from starhall.games.stelcon.bot.forces import TIE, Unit, tie_die_bonus, units_of
from starhall.games.stelcon.bot.temperament import Temperament
from starhall.games.stelcon.bot.threats import Lost, Threats
from starhall.games.stelcon.bot.worth import AVERAGE_FUEL, CASUALTY, Worth
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.odds import Contest, Sum
from starhall.games.stelcon.tally import sector_terms
from starhall.games.stelcon.view import View

SUPERIORITY = 1 + TIE
CARD = 0.15  # The firepower that an unseen card in a rival's hand is likely to bring.
UNKNOWN_GUNS = 2
PART = 0.65  # Of the most that a rival could bring.
FADE = 0.6  # Of a prize's pull, with each jump.
NOTHING_LOST: Lost = frozenset()


@lru_cache(maxsize=8192)
def odds(lead: float) -> float:
    """The chance to win with a lead in firepower, which need not be whole."""
    whole = floor(lead)
    below, above = (Contest(Sum(score), Sum(0)).chance for score in (whole, whole + 1))
    return below + (above - below) * (lead - whole)


def rout(winner: float, loser: float) -> float:
    """Roughly, the chance that the winner doubles the loser's score."""
    return odds(round((winner - 2 * loser - 3) * 0.7))


class Target(NamedTuple):
    defence: float
    prize: float
    fleet: float  # The defenders' own firepower.
    by_player: bool
    decisive: bool  # Taking it wins the game.


class Outlook:
    def __init__(self, view: View, temperament: Temperament) -> None:
        self.view, self.me, self.temperament = view, view.me, temperament
        s = self.s = view.situation
        self.worth, self.threats = Worth(s, view.me, temperament), Threats(s, view.me)
        self.ground = frozenset(at for at in s.galaxy.sectors if s.friendly(view.me, at))
        self.allies = [unit for seat in s.sides[view.me] if seat != view.me for unit in units_of(s, seat)]
        self.exposed = [at for at in s.layout.locations if at in self.ground and self.threats.against(at)]
        self._targets: dict[Location, Target] = {}
        self._routes: dict[Location, dict[Location, tuple[Location, ...]]] = {}
        self._attacks: dict[tuple[Location, float], tuple[float, float]] = {}
        self._risks: dict[tuple[Location, float, Lost], float] = {}
        self._holdings: dict[Location, tuple[float, float]] = {}

    def routes(self, start: Location) -> Mapping[Location, tuple[Location, ...]]:
        """The shortest way to each location that a ship could reach without a battle on the way."""
        if start not in self._routes:
            ways: dict[Location, tuple[Location, ...]] = {start: ()}
            queue = [start] if start in self.ground else []
            for here in queue:
                for there in self.s.adjacent[here]:
                    if there not in ways:
                        ways[there] = (*ways[here], there)
                        queue += [there] if there in self.ground else []
            self._routes[start] = ways
        return self._routes[start]

    @cached_property
    def edge(self) -> float:
        """What the hand and the race add to a battle that matters."""
        modes = self.s.components.modes_of
        bonus = {"boost": 0.4, "swap": 0.5, "extra_die": 1.0}
        cards = sum(
            max(bonus.get(mode.verb, 0) * max(1, mode.effects.roll) for mode in modes[card].values())
            for card in self.view.hand
        )
        return min(cards, 2) + tie_die_bonus(self.s, self.me)

    def guns(self, at: Location) -> float:
        s = self.s
        if s.known(at):
            return sum(term.firepower for term in sector_terms(s, at))
        return s.components.sectors[self.view.scouted[at]].guns if at in self.view.scouted else UNKNOWN_GUNS

    def _own_worth(self, at: Location) -> float:
        seen = self.view.scouted.get(at)
        return self.worth.sector(at, self.me, self.s.components.sectors[seen].fuel if seen else AVERAGE_FUEL)

    def target(self, at: Location) -> Target:
        if at not in self._targets:
            self._targets[at] = self._target(at)
        return self._targets[at]

    def _target(self, at: Location) -> Target:
        s, worth = self.s, self.worth
        if not (holder := s.holder(at)):
            return Target(self.guns(at) - SUPERIORITY, self._own_worth(at), 0, False, False)
        rivals = next(side for side in self.threats.sides if side[0].seat in s.sides[holder])
        fleet = sum(unit.firepower for rival in rivals for unit in rival.units if unit.at == at)
        cards = CARD * self.view.hand_sizes[holder] + tie_die_bonus(s, holder)
        defence = self.guns(at) + (fleet or -SUPERIORITY) + cards
        if worth.conquest_wins(self.me, at):
            return Target(defence + 1, self.temperament.victory, fleet, True, True)  # Everyone will play against it.
        return Target(defence, self._own_worth(at) + worth.spite * worth.sector(at, holder), fleet, True, False)

    def attack(self, at: Location, firepower: float) -> tuple[float, float]:
        """The chance of taking it, and the worth of trying, with nothing said of keeping it."""
        if (at, firepower) not in self._attacks:
            target, worth = self.target(at), self.worth
            chance = odds(firepower + (self.edge if target.by_player else self.edge / 2) - target.defence)
            gain = target.prize
            if target.by_player:
                wreckage = CASUALTY * bool(target.fleet) + 2 * target.fleet * rout(firepower, target.defence)
                gain = gain + worth.point + worth.spite * wreckage if chance >= self.temperament.least_odds else 0
            self._attacks[at, firepower] = chance, chance * gain - (1 - chance) * self._failure(at, firepower)
        return self._attacks[at, firepower]

    def _failure(self, at: Location, firepower: float) -> float:
        """The cost of a lost attack. Militia inflict none."""
        if not (holder := self.s.holder(at)):
            return 0
        wreckage = CASUALTY + firepower / 2 + 2 * firepower * rout(self.target(at).defence, firepower)
        return wreckage + (self.temperament.defeat if self.worth.wins(holder, 1) else self.worth.point)

    def risk(self, at: Location, firepower: float, lost: Lost) -> float:
        """What rivals are likely to take from a sector so guarded, once they have been driven from `lost`."""
        key = (at, firepower, lost)
        if key not in self._risks:
            self._risks[key] = sum(self._risk(at, firepower, *threat) for threat in self.threats.against(at, lost))
        return self._risks[key]

    def _risk(self, at: Location, firepower: float, rival: str, strike: float) -> float:
        if at not in self._holdings:
            self._holdings[at] = self.guns(at), self._own_worth(at)
        (guns, stake), worth, temperament = self._holdings[at], self.worth, self.temperament
        defence = guns + (firepower or -SUPERIORITY) + self.edge / 2
        chance = odds(strike + CARD * self.view.hand_sizes[rival] - defence)
        if at in self.s.homes:  # Or it would not guard at all against a threat that looks overwhelming.
            chance += temperament.doubt * (odds(PART * strike - defence) - chance)
        if at in self.ground and worth.conquest_wins(rival, at):
            return chance * temperament.defeat * (1 if at in self.s.homes else temperament.wariness)
        if at in self.ground and at in self.s.homes:
            return chance * stake
        stake += worth.point + (CASUALTY + 2 * firepower * rout(strike, defence) if firepower else 0)
        return chance * min(1, 2 * chance) * temperament.wariness * stake

    def value(self, force: Mapping[Location, float], escorted: Collection[Location]) -> float:
        """Of a side's firepower so placed. `escorted` is where it has ships."""
        total, sure, goes_on, attacks, lost = 0.0, 1.0, 1.0, [], []
        for at, firepower in force.items():
            if at not in self.ground:
                if at not in escorted:
                    return float("-inf")  # SI-13
                chance, gain = self.attack(at, firepower)
                target = self._targets[at]
                if target.decisive:
                    total -= self._failure(at, firepower)
                    goes_on *= 1 - chance if chance >= self.temperament.least_odds else 1
                    continue
                total += gain
                attacks.append((at, firepower, chance))
                if target.by_player and chance > 0.5:
                    lost.append(at)
                    sure = min(sure, chance)
        driven = frozenset(lost)
        for at, firepower, chance in attacks:
            total -= chance * self.risk(at, firepower, driven)
        for at in self.exposed:
            firepower = force.get(at, 0)
            total -= sure * self.risk(at, firepower, driven)
            if sure < 1:
                total -= (1 - sure) * self.risk(at, firepower, NOTHING_LOST)
        return goes_on * total + (1 - goes_on) * self.temperament.victory

    @cached_property
    def frontier(self) -> list[Location]:
        s = self.s
        return [at for at in s.layout.locations if at not in self.ground and self.ground.intersection(s.adjacent[at])]

    @cached_property
    def pull(self) -> Mapping[Location, float]:
        """For each point of firepower, the worth of ending the turn within reach of later prizes."""
        s = self.s
        might = 2 + sum(unit.firepower for unit in units_of(s, self.me))
        pull = dict.fromkeys(s.layout.locations, 0.0)
        for prize in dict.fromkeys([*self.frontier, *(at for at in s.homes if at not in self.ground)]):
            target = self.target(prize)
            draw = self.temperament.drive * min(target.prize, 60) * (0.1 + odds(might - target.defence))
            for at, jumps in s.distances(prize).items():
                pull[at] = max(pull[at], draw * FADE ** max(0, jumps - 1))
        return pull

    def destinations(self, unit: Unit) -> list[Location]:
        """A squad that flies alone goes only to an attack next door, so that it can always fly back to its slot."""
        routes = self.routes(unit.at)
        if unit.type in ("ship", "fighter"):
            return [to for to, way in routes.items() if len(way) <= max(0, unit.range)]
        return [to for to, way in routes.items() if not way or (len(way) == 1 < unit.range and to not in self.ground)]
