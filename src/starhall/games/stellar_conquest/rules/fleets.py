"""3.8: splitting, changing and merging groups of ships."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import astuple, replace

from starhall.engine import Seat
from starhall.games.stellar_conquest.state import Empire, Game, Group, Tally, change

NEW = ""  # The id of a group that `set_groups` has yet to number.
AWAITING_ORDERS: dict[str, Any] = {"destination": None, "under_way": False, "leg": (), "held": False}


def counts(groups: Iterable[Group]) -> dict[str, int]:
    return {group.id: group.count for group in groups}


def picked(empire: Empire, ships: Tally) -> list[Group]:
    """The ships that `ships` counts out of each group."""
    return [replace(group, count=ships[group.id]) for group in empire.groups if ships.get(group.id)]


def set_groups(game: Game, seat: Seat, groups: Iterable[Group]) -> None:
    """Like ships merge under the id of the first, and new groups get ids."""
    made = game.world.empires[seat].groups_made
    merged: dict[tuple[Any, ...], Group] = {}
    for group in groups:
        if not group.count:
            continue
        likeness = astuple(group)[2:]
        if twin := merged.get(likeness):
            group = replace(twin, count=twin.count + group.count)
        elif group.id == NEW:
            made += 1
            group = replace(group, id=f"g{made}")
        merged[likeness] = group
    change(game, seat, groups=tuple(merged.values()), groups_made=made)


def add(game: Game, seat: Seat, groups: Iterable[Group]) -> None:
    set_groups(game, seat, [*game.world.empires[seat].groups, *(replace(group, id=NEW) for group in groups)])


def remove(game: Game, seat: Seat, ships: Tally) -> None:
    alter(game, seat, ships, lambda group: replace(group, count=0))


def alter(game: Game, seat: Seat, ships: Tally, altered: Callable[[Group], Group]) -> None:
    """Split these ships off and change them. A group that changes whole keeps its id."""
    groups, split_off = [], []
    for group in game.world.empires[seat].groups:
        count = ships.get(group.id, 0)
        if count == group.count:
            groups.append(altered(group))
        elif count:
            groups.append(replace(group, count=group.count - count))
            split_off.append(altered(replace(group, id=NEW, count=count)))
        else:
            groups.append(group)
    set_groups(game, seat, groups + split_off)
