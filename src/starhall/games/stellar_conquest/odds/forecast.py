"""How a fight ends if both sides aim and withdraw by the fallbacks of SC-52."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, islice, product
from math import prod
from random import Random
from typing import NamedTuple

from starhall.games.stellar_conquest.components import Components
from starhall.games.stellar_conquest.rules.barrage import FIRERS, spread_shots
from starhall.games.stellar_conquest.state import Tally

MOST_EXACT = 800  # Positions that a fight may have and still be worked out in full.
MOST_SAMPLES, FEWEST_SAMPLES = 2000, 100
MOST_WORK = 200_000  # Ships and bases in all the sampled rounds together, which bounds the time.

Counts = tuple[int, ...]  # Of each of a side's types.
Position = tuple[Counts, Counts]  # The attacker's, then the defender's.
Exposure = tuple[tuple[float, ...], ...]  # For each type, the chance of each unit under fire to be destroyed.
Chances = Mapping[Position, float]


class Side(NamedTuple):
    types: tuple[str, ...]  # In the order in which they are mustered.
    counts: Counts
    tries: tuple[int, ...]
    exposure: Exposure | None = None  # In the first round, if the enemy has already aimed.
    may_leave: bool = False  # It can withdraw before the first round.

    def forces(self, counts: Counts) -> Tally:
        return {type: count for type, count in zip(self.types, counts, strict=True) if count}

    def armed(self, counts: Counts) -> bool:
        return any(type in FIRERS for type in self.forces(counts))

    def mean_losses(self, left: Sequence[tuple[Counts, float]]) -> dict[str, float]:
        return {
            type: sum((self.counts[place] - counts[place]) * chance for counts, chance in left)
            for place, type in enumerate(self.types)
        }


class Forecast(NamedTuple):
    """The attacker's chance and losses include the fights before this one."""

    won: float
    held: float  # By this defender, against an attacker who reaches it.
    attacker_losses: Mapping[str, float]
    defender_losses: Mapping[str, float]
    samples: int  # The fewest behind it, or 0 if it is exact.


def forecast(components: Components, attacker: Side, defenders: Sequence[tuple[Side, bool]]) -> list[Forecast]:
    """The survivors of each fight go on to the next. With each defender is whether it is a colony."""
    going_on: dict[Counts, float] = {attacker.counts: 1.0}
    stopped: list[tuple[Counts, float]] = []
    forecasts, samples = [], 0
    for defender, colony in defenders:
        fight = _Fight(components, attacker, defender, colony)
        ends: Chances = {(counts, defender.counts): chance for counts, chance in going_on.items()}
        if not ends or prod(count + 1 for count in (*attacker.counts, *defender.counts)) <= MOST_EXACT:
            ends = fight.worked_out(ends)
        else:
            ends, taken = fight.sampled(ends, MOST_WORK // len(defenders))
            samples = min(samples or taken, taken)
        going_on, held = defaultdict(float), 0.0
        for end, chance in ends.items():
            if fight.won(end):
                going_on[end[0]] += chance
            else:
                stopped.append((end[0], chance))
                held += chance if colony or any(end[1]) else 0
        ours = attacker.mean_losses([*stopped, *going_on.items()])
        theirs = defender.mean_losses([(end[1], chance) for end, chance in ends.items()])
        forecasts.append(Forecast(sum(going_on.values()), held, ours, theirs, samples))
    return forecasts


class _Fight:
    def __init__(self, components: Components, attacker: Side, defender: Side, colony: bool) -> None:
        self.components, self.attacker, self.defender, self.colony = components, attacker, defender, colony
        self._rounds: dict[Position, tuple[Exposure, Exposure]] = {}

    def _exposure(self, side: Side, counts: Counts, enemy: Side, firers: Counts) -> Exposure:
        targets = [type for type, count in zip(side.types, counts, strict=True) for _ in range(count)]
        tries = dict(zip(enemy.types, enemy.tries, strict=True))
        alive = iter(spread_shots(self.components, enemy.forces(firers), tries, targets)[1] if targets else ())
        return tuple([tuple([1 - chance for chance in islice(alive, count) if chance < 1]) for count in counts])

    def _round(self, at: Position) -> tuple[Exposure, Exposure]:
        if at not in self._rounds:
            self._rounds[at] = (
                self._exposure(self.attacker, at[0], self.defender, at[1]),
                self._exposure(self.defender, at[1], self.attacker, at[0]),
            )
        return self._rounds[at]

    def _first_round(self, at: Position) -> tuple[Exposure, Exposure]:
        """It is fought even by a side that can hit nothing (4.1.4), but only a warship attacks a colony (4.2.1)."""
        ours, theirs = self._round(at)
        if (self.colony and not self.attacker.armed(at[0])) or (self.defender.may_leave and not any(ours)):
            return ((),) * len(ours), ((),) * len(theirs)
        return self.attacker.exposure or ours, self.defender.exposure or theirs

    def _over(self, at: Position) -> bool:
        """Ships that can hit nothing withdraw, but bases stay."""
        ours, theirs = self._round(at)
        return not any(theirs) or not (any(ours) or self.colony)

    def won(self, end: Position) -> bool:
        if self.colony:  # 4.2.6.
            return not any(end[1]) and self.attacker.armed(end[0])
        return any(end[0]) and (not any(end[1]) or any(self._round(end)[1]))

    def worked_out(self, starts: Chances) -> Chances:
        """Losses only mount, so each position is settled once, from the fullest down."""
        by_size: dict[int, dict[Position, float]] = defaultdict(lambda: defaultdict(float))

        def fire(at: Position, exposures: tuple[Exposure, Exposure], chance: float, until_a_loss: bool) -> None:
            ours, theirs = map(_survivors, at, exposures)
            if until_a_loss:
                chance /= 1 - ours[0][2] * theirs[0][2]
            outcomes = islice(product(ours, theirs), until_a_loss, None)
            for (one, size, one_chance), (other, other_size, other_chance) in outcomes:
                if reached := chance * one_chance * other_chance:
                    by_size[size + other_size][one, other] += reached

        for start, chance in starts.items():
            fire(start, self._first_round(start), chance, until_a_loss=False)
        ends = {}
        while by_size:
            for at, chance in by_size.pop(max(by_size)).items():
                if self._over(at):
                    ends[at] = chance
                else:
                    fire(at, self._round(at), chance, until_a_loss=True)
        return ends

    def sampled(self, starts: Chances, most_work: int) -> tuple[Chances, int]:
        """With a fixed seed, so that the same fight always shows the same odds."""
        random, ends, work = Random(0), [], 0
        draw, totals = random.random, list(accumulate(starts.values()))

        def fire(counts: Counts, exposure: Exposure) -> Counts:
            units = zip(counts, exposure, strict=True)
            return tuple([count - sum([draw() < risk for risk in risks]) for count, risks in units])

        for at in random.choices(list(starts), cum_weights=totals, k=MOST_SAMPLES):
            ours, theirs = self._first_round(at)
            while True:
                work += sum(at[0]) + sum(at[1])
                at = fire(at[0], ours), fire(at[1], theirs)
                if self._over(at):
                    break
                ours, theirs = self._round(at)
            ends.append(at)
            if work > most_work and len(ends) >= FEWEST_SAMPLES:
                break
        chances: dict[Position, float] = defaultdict(float)
        for end in ends:
            chances[end] += totals[-1] / len(ends)
        return chances, len(ends)


def _survivors(counts: Counts, exposure: Exposure) -> list[tuple[Counts, int, float]]:
    """Each way to come through a round, with its total and its chance. The first is with no loss."""
    outcomes: list[tuple[Counts, int, float]] = [((), 0, 1.0)]
    for count, risks in zip(counts, exposure, strict=True):
        by_losses = [1.0]
        for risk in risks:
            by_losses = [
                spared * (1 - risk) + hit * risk for spared, hit in zip([*by_losses, 0], [0, *by_losses], strict=True)
            ]
        outcomes = [
            ((*left, count - lost), size + count - lost, chance * more)
            for left, size, chance in outcomes
            for lost, more in enumerate(by_losses)
        ]
    return outcomes
