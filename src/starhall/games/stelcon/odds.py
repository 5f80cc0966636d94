"""The exact chance that an attack wins, tie-breaks included, if no more cards are played."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Battle, Role
from starhall.games.stelcon.tally import tally, tie_die_rate

FACES = range(1, 7)


class Sum(NamedTuple):
    """One side's standing in a battle."""

    score: int
    wins_ties: int = 0
    tie_die_rate: int = 0  # The Brotherhood's: this many wins-ties make 1 firepower.

    def plus(self, firepower: int, wins_ties: int = 0) -> "Sum":
        ties = self.wins_ties + wins_ties
        gained = max(0, ties // self.tie_die_rate) if self.tie_die_rate else 0
        return Sum(self.score + firepower + gained, ties - gained * self.tie_die_rate, self.tie_die_rate)


class Contest(NamedTuple):
    attacker: Sum
    defender: Sum
    underdog: int = 0  # Firepower for the side with the lower die.
    rolled: bool = False
    no_rolls: bool = False

    def plus(self, role: Role, firepower: int, wins_ties: int = 0) -> "Contest":
        if role == "attacker":
            return self._replace(attacker=self.attacker.plus(firepower, wins_ties))
        return self._replace(defender=self.defender.plus(firepower, wins_ties))

    @property
    def chance(self) -> float:
        """That the attacker wins."""
        attacker, defender = self.attacker, self.defender
        lead = attacker.score - defender.score
        margin = (lead, attacker.wins_ties - defender.wins_ties)
        if self.no_rolls or (self.rolled and margin != (0, 0)):  # SI-28: with no dice, a tie is the defender's.
            return float(margin > (0, 0))
        return _chance(attacker._replace(score=lead), defender._replace(score=0), self.underdog)


def contest(s: Situation, battle: Battle) -> Contest:
    """As things stand. Any battle may be tried, fought or not; a sector that not all have seen adds nothing."""

    def sum_of(role: Role) -> Sum:
        total = tally(s, battle, role)
        return Sum(total.score, total.wins_ties, tie_die_rate(s, battle, role))

    sector = s.galaxy.sectors.get(battle.at)
    underdog = s.printed(battle.at).underdog if sector and sector.card else 0
    return Contest(sum_of("attacker"), sum_of("defender"), underdog, bool(battle.attacker.dice), battle.no_rolls)


def chance(s: Situation, battle: Battle) -> float:
    """That the attacker wins."""
    return float(battle.winner == "attacker") if battle.outcome else contest(s, battle).chance


@lru_cache(maxsize=4096)
def _chance(attacker: Sum, defender: Sum, underdog: int) -> float:
    won, tied = _one_roll(attacker, defender, underdog)
    if not tied:
        return won
    # SI-24: every tie leaves the sides level, with the wins-ties of a side that rolls no die for them.
    level = (defender if attacker.tie_die_rate else attacker).wins_ties
    won_next, tied_next = _one_roll(
        Sum(0, level, attacker.tie_die_rate), Sum(0, level, defender.tie_die_rate), underdog
    )
    return won + tied * won_next / (1 - tied_next)


@lru_cache(maxsize=4096)
def _one_roll(attacker: Sum, defender: Sum, underdog: int) -> tuple[float, float]:
    """The chances that the attacker wins, and that they tie."""
    attacks, defences = ([it.plus(0, die) for die in FACES] if it.tie_die_rate else [it] for it in (attacker, defender))
    swings = [mine - theirs + underdog * ((mine < theirs) - (mine > theirs)) for mine, theirs in product(FACES, FACES)]
    margins = [
        (attack.score - defence.score + swing, attack.wins_ties - defence.wins_ties)
        for attack, defence, swing in product(attacks, defences, swings)
    ]
    return sum(margin > (0, 0) for margin in margins) / len(margins), margins.count((0, 0)) / len(margins)
