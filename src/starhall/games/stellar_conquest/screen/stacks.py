"""Which of the player's ships are idle, and where the others are going."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.rules.navigation import Voyage, convoys, voyage
from starhall.games.stellar_conquest.rules.posts import RANGE, post_distances, post_sites
from starhall.games.stellar_conquest.screen.ui import moving
from starhall.games.stellar_conquest.state import Group, GroupId
from starhall.games.stellar_conquest.view import View


def idle_groups(view: View, groups: Iterable[Group]) -> list[Group]:
    """Those with no orders and movement left."""
    return [group for group in groups if not (group.destination or group.held) and group.spent < view.me.speed]


def idle_stacks(view: View) -> dict[Hex, list[Group]]:
    stacks = view.me.stacks if moving(view) else {}
    return {hex: idle for hex in view.board.in_order(stacks) if (idle := idle_groups(view, stacks[hex]))}


def voyages(view: View) -> dict[GroupId, Voyage]:
    if view.empire is None or view.result:
        return {}
    planned = ((convoy, convoy[0].destination) for convoy in convoys(view))
    trips = [(convoy, voyage(view, convoy, destination)) for convoy, destination in planned if destination]
    return {group.id: trip for convoy, trip in trips for group in convoy}


class Route(NamedTuple):
    """A line on the map, for all the ships that fly it."""

    origin: Hex
    voyage: Voyage
    destination: Hex

    @property
    def hexes(self) -> list[Hex]:
        return [self.origin, *(hex for turn in self.voyage.turns for hex in turn)]


def routes(view: View, planned: Mapping[GroupId, Voyage]) -> list[Route]:
    flying = (group for group in view.me.groups if group.id in planned) if planned else ()
    return list(dict.fromkeys(Route(g.hex, planned[g.id], g.destination) for g in flying if g.destination))


def stalled(view: View, planned: Mapping[GroupId, Voyage]) -> list[Hex]:
    """Where ships can go no farther for want of range."""
    return list(dict.fromkeys(r.origin for r in routes(view, planned) if r.voyage.stalls and len(r.hexes) == 1))


def fights_ahead(view: View, hex: Hex) -> dict[Hex, list[Group]]:
    """The ships that wait in this hex or are bound for it, and those in it that are bound elsewhere, by their star."""
    bound: dict[Hex, list[Group]] = {}
    for group in view.me.groups:
        if hex in (group.hex, group.destination):
            bound.setdefault(group.destination or hex, []).append(group)
    return bound


def helpful_posts(view: View, group: Group) -> list[Hex]:
    """The stars at which a new post would let a stalled group finish its voyage."""
    me, goal = view.me, group.destination

    def arrives(star: Hex) -> bool:
        supposed = replace(view, empire=replace(me, posts=(*me.posts, star)))
        return goal is not None and not voyage(supposed, [group], goal).stalls

    return list(filter(arrives, post_sites(view, me.posts).values))


def in_range(view: View) -> list[Hex]:
    return [hex for hex, distance in post_distances(view).items() if distance <= RANGE]
