"""How many warships a task needs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.odds import Force, joined, odds, price
from starhall.games.stellar_conquest.bot.staff import Staff, some
from starhall.games.stellar_conquest.state import WARSHIPS, Group, tally


class Objective(NamedTuple):
    star: Hex
    worth: float  # In points.
    ships: Force
    bases: Force


def enough(staff: Staff, ships: Force, against: Objective, margin: float) -> bool:
    """Ships and bases are fought one after the other, so under the square law their strengths add as squares."""
    chances = [odds(staff.view.components, ships, enemy) for enemy in (against.ships, against.bases)]
    return all(chances) and sum(chance**-2 for chance in chances) <= margin**-2


def detachment(staff: Staff, groups: Sequence[Group], against: Objective, margin: float, present: Force) -> list[Group]:
    """The cheapest likely part of a stack that is enough, with those present. Empty if the whole is not."""
    if not enough(staff, joined(present, tally(groups)), against, margin):
        return []

    def first_enough(order: Sequence[Group]) -> list[Group]:
        picked: list[Group] = []
        for group in order:
            for count in range(1, group.count + 1):
                if enough(staff, joined(present, tally(picked), {group.type: count}), against, margin):
                    return [*picked, some(group, count)]
            picked.append(group)
        return picked

    lightest = sorted(groups, key=lambda group: WARSHIPS.index(group.type))
    options = (first_enough(lightest), first_enough(lightest[::-1]))
    return min(options, key=lambda picked: price(staff.view.components, tally(picked)))


def spare_stacks(staff: Staff) -> Mapping[Hex, list[Group]]:
    stacks: dict[Hex, list[Group]] = {}
    for group in staff.spare(WARSHIPS):
        stacks.setdefault(group.hex, []).append(group)
    return stacks
