"""211 B and C: every way that a battle can go, and then the attacks on a system's defense."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from starhall.games.starfall.components import Components
from starhall.games.starfall.odds.forces import Force, Party

S = TypeVar("S")
Field = tuple[Force, tuple[Force, ...]]  # The mover, and the opponents who are left, his target first.
Walls = tuple[Force, int]  # The attacker, and the defense.

NEGLIGIBLE = 1e-9


class Battle(NamedTuple):
    won: float  # The chance that only the mover has ships left.
    wiped_out: float
    losses: float
    kills: float
    ends: Mapping[Field, float]


class Siege(NamedTuple):
    """Both counts of losses include those of any battle before it."""

    at_once: float  # The chance that the first attack breaks the defense.
    first_losses: float
    in_the_end: float  # The same, for ships that attack every turn.
    losses: float


def battle(components: Components, own: Party, opponents: Sequence[Party], to_the_finish: bool) -> Battle:
    """SF-29 and SF-30. He fires at the opponents in the order given."""
    mover, foes = Force(components, own), tuple(Force(components, it) for it in opponents if it.ships)
    ends = _exchange((mover, foes)) or {(mover, foes): 1.0}
    if to_the_finish:
        ends = _played_out(ends, _exchange, lambda field: field[0].size + _size(field[1]))
    return Battle(
        won=sum(likely for (left, others), likely in ends.items() if left.size and not others),
        wiped_out=sum(likely for (left, _), likely in ends.items() if not left.size),
        losses=sum(likely * (mover.size - left.size) for (left, _), likely in ends.items()),
        kills=sum(likely * (_size(foes) - _size(others)) for (_, others), likely in ends.items()),
        ends=ends,
    )


def siege(components: Components, before: Battle, defense: int, fires: bool) -> Siege:
    """SF-34 and SF-35, for those who come through the battle with the hex clear and at least 1 CF."""
    replies = {factors: components.combat.chances(factors * fires) for factors in range(defense + 1)}

    def attack(walls: Walls) -> dict[Walls, float]:
        force, factors = walls
        results: dict[Walls, float] = defaultdict(float)
        for hits, likely in force.hits.items() if force.cf and factors else ():
            for lost, also in replies[factors].items():
                results[force.after(lost), max(0, factors - hits)] += likely * also
        return results

    first: dict[Walls, float] = defaultdict(float)
    losses = before.losses
    for (force, others), likely in before.ends.items():
        if force.cf and not others:
            losses += likely * force.size  # Less those that are left, below.
            for walls, also in (attack((force, defense)) or {(force, defense): 1.0}).items():
                first[walls] += likely * also

    def reckoned(ends: Mapping[Walls, float]) -> tuple[float, float]:
        broken = sum(likely for (_, factors), likely in ends.items() if not factors)
        return broken, max(0.0, losses - sum(likely * force.size for (force, _), likely in ends.items()))

    return Siege(*reckoned(first), *reckoned(_played_out(first, attack, lambda walls: walls[0].size + walls[1])))


def _size(forces: Sequence[Force]) -> int:
    return sum(force.size for force in forces)


def _exchange(field: Field) -> dict[Field, float]:
    mover, foes = field
    results: dict[Field, float] = defaultdict(float)
    if not mover.size or not foes:
        return results
    replies = foes[0].hits
    for foe in foes[1:]:
        replies = _summed(replies, foe.hits)
    survivors = [(mover.after(hits), likely) for hits, likely in replies.items()]
    others = tuple(foe.after(0) for foe in foes[1:])
    for hits, likely in mover.hits.items():
        left = (target, *others) if (target := foes[0].after(hits)).size else others
        for survivor, also in survivors:
            results[survivor, left] += likely * also
    return results


def _summed(one: Mapping[int, float], other: Mapping[int, float]) -> dict[int, float]:
    totals: dict[int, float] = defaultdict(float)
    for hits, likely in one.items():
        for more, also in other.items():
            totals[hits + more] += likely * also
    return totals


def _played_out(
    states: Mapping[S, float], step: Callable[[S], dict[S, float]], size: Callable[[S], int]
) -> dict[S, float]:
    """Where the steps end. Each changes nothing or makes the state smaller, so one sweep down the sizes is enough."""
    weights: dict[S, float] = defaultdict(float, states)
    by_size: dict[int, list[S]] = defaultdict(list)
    for state in states:
        by_size[size(state)].append(state)
    ends: dict[S, float] = {}
    for level in range(max(by_size, default=0), -1, -1):
        for state in by_size[level]:
            if (weight := weights[state]) < NEGLIGIBLE:
                continue
            results = step(state)
            repeated = results.pop(state, 0)
            if not results:
                ends[state] = weight
            for result, likely in results.items():
                if result not in weights:
                    by_size[size(result)].append(result)
                weights[result] += weight * likely / (1 - repeated)
    dropped = sum(states.values()) / (sum(ends.values()) or 1)  # So that a certainty stays one.
    return {state: weight * dropped for state, weight in ends.items()}
