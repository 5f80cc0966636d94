"""Selecting ships on the map, and giving them orders."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.odds.exploring import RISK
from starhall.games.stellar_conquest.odds.foes import Foes
from starhall.games.stellar_conquest.routes import after_step, turns_from
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.movement import EndMovement, Fleet, Hold, Move, Send, paths_for
from starhall.games.stellar_conquest.rules.navigation import Voyage, convoys, may_redirect, voyage
from starhall.games.stellar_conquest.rules.posts import RANGE, bound_by_range, post_distances, post_sites
from starhall.games.stellar_conquest.screen.ui import Ui, moving
from starhall.games.stellar_conquest.state import Group, GroupId, Tally, tally
from starhall.games.stellar_conquest.view import View
from starhall.screen import Gesture, Reaction
from starhall.screen.atlas import Atlas
from starhall.screen.picking import MapPoint


def idle_groups(view: View, groups: Iterable[Group]) -> list[Group]:
    """Those with no orders and movement left."""
    return [group for group in groups if not (group.destination or group.held) and group.spent < view.me.speed]


def quick_picks(view: View, hex: Hex) -> dict[str, tuple[str, Tally]]:
    """The usual parts of a stack, each with its label, by the id of its button."""
    stack = view.me.at(hex)
    idle = idle_groups(view, stack)
    rest = idle or stack
    picks = {"pick-rest": ("Pick all" if len(rest) == len(stack) else "Pick the idle", fleets.counts(rest))}
    if (scouts := [group for group in idle if group.type == "scout"]) and sum(group.count for group in stack) > 1:
        picks["pick-scout"] = "One scout", {scouts[0].id: 1}
    if 0 < len(warships := [group for group in rest if group.armed]) < len(rest):
        picks["pick-warships"] = "Warships", fleets.counts(warships)
    return dict(picks)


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


class Target(NamedTuple):
    turns: int
    barred: bool
    out_of_range: bool


class Selection:
    """The ships that are picked, and where they could go."""

    def __init__(self, view: View, ui: Ui) -> None:
        self.view, self.ui = view, ui
        self.groups = fleets.picked(view.me, ui.picked) if ui.picked else []
        self.ranged = [group for group in self.groups if bound_by_range(view, group.type)]
        self.escorted = any(group.armed for group in self.groups)
        self.redirectable = bool(self.groups) and all(may_redirect(view, group) for group in self.groups)
        self.sending = self.redirectable and not (ui.by_hand and self.steps)

    @cached_property
    def steps(self) -> Mapping[Hex, tuple[Hex, ...]]:
        """The hexes that all of them can reach by hand this turn, each with a path that passes fewest stars."""
        if not self.groups:
            return {}
        paths = paths_for(self.view, self.groups)
        found: dict[Hex, tuple[Hex, ...]] = {}
        frontier: dict[Fleet, tuple[Hex, ...]] = {paths.start: ()}
        while frontier:
            by_stars = sorted(frontier.items(), key=lambda entry: len(self.view.board.stars.keys() & entry[1]))
            frontier = {}
            for fleet, path in by_stars:
                for to, onward in paths.steps(fleet).items():
                    if len(onward) == len(self.groups) and to != self.ui.hex:
                        found.setdefault(to, (*path, to))
                        frontier.setdefault(onward, (*path, to))
        return found

    @cached_property
    def targets(self) -> Mapping[Hex, Target]:
        view, origin = self.view, self.ui.hex
        if not self.sending or origin is None:
            return {}
        spent = max(group.spent for group in self.groups)
        turns = turns_from(view.board, view.me.speed, origin, spent, view.enemy_stars)
        legal = set(Send.destination_choices(view, origin, self.ui.picked).values)
        distances = post_distances(view)
        return {
            star: Target(turns[star], star not in legal, bool(self.ranged) and distances[star] > RANGE)
            for star in view.board.stars
            if turns.get(star)
        }

    @property
    def nearest(self) -> list[tuple[Hex, Target]]:
        """The stars that they may be sent to, with those in range first."""
        allowed = ((star, target) for star, target in self.targets.items() if not target.barred)
        return sorted(allowed, key=lambda entry: (entry[1].out_of_range, entry[1].turns))

    def needs_thought(self, destination: Hex) -> bool:
        """Whether there is a warning, or the odds of a fight, to show before they are sent."""
        return bool(Foes(self.view).met_by(tally(self.groups), destination) or self.risks(destination))

    def risks(self, destination: Hex) -> list[str]:
        """What the player should know before these ships are sent there."""
        view, risks = self.view, []
        if self.ranged and voyage(view, self.ranged, destination).stalls:
            base = "command post" if view.options.posts else "colony"
            risks.append(
                f"Only scouts may go more than {RANGE} hexes from a {base}. The other ships will stall on the way, "
                f"and wait until a new {base} brings the rest of their route into range."
                + (" You can place a post at any star where you have a colony." if view.options.posts else "")
            )
        guards = [group for group in view.me.at(self.groups[0].hex) if group.armed and not group.destination]
        conquest = any(colony.planet.star == self.ui.hex for colony in view.me.conquered())
        if conquest and guards and all(self.ui.picked.get(group.id) == group.count for group in guards):
            risks.append("No warship will be left on guard here, so the conquered colony will go free.")
        bound = [group for group in view.me.groups if group.armed and group.destination == destination]
        if self.escorted or any(group.hex == self.ui.hex for group in bound):
            return risks
        if any(map(view.me.is_captive, self.groups)):
            risks.append("A conquered people's transports fly only with a warship that leaves from the same hex.")
        if transports := [group for group in self.groups if group.type == "transport"]:
            turns = voyage(view, transports, destination).turns
            trips = voyages(view)
            ahead = (trips[group.id] for group in bound if group.id in trips)
            met = any(not trip.stalls and len(trip.turns) <= len(turns) for trip in ahead)
            if destination in view.enemy_stars and not (met or view.me.armed_at(destination)):
                risks.append("Enemy ships are there, and no warship goes with these transports.")
            aboard = sum(group.count for group in transports)
            stops = [turn[-1] for turn in turns if turn and not (met and turn[-1] == destination)]
            risks += (
                f"They will stop at {view.board.stars[star].name}, which is unexplored. Without a warship, each "
                f"transport has one chance in six to be lost: expect to lose {aboard * RISK:.1f} of {aboard}."
                for star in stops
                if star in view.board.stars and star not in view.me.surveys
            )
        return risks


def _selected(view: View, ui: Ui, hex: Hex | None, groups: Iterable[Group] = ()) -> Ui:
    return replace(ui, hex=hex, picked=fleets.counts(groups), by_hand=False, tab="", dialog="", destination=None)


class Select(Gesture, frozen=True):
    """Open a hex, and pick the idle ships in it."""

    hex: Hex
    whole_stack: bool = False  # With none idle, pick the others.

    def react(self, view: View, ui: Ui) -> Reaction:
        ships = view.me.at(self.hex) if moving(view) else ()
        picked = idle_groups(view, ships)
        if not picked and self.whole_stack:
            picked = [group for group in ships if may_redirect(view, group)] or list(ships)
        return Reaction(_selected(view, ui, self.hex, picked))


class Tap(Gesture, frozen=True):
    """A click on a hex: the picked ships go there or, if that is not meant, it is selected."""

    hex: Hex
    whole_stack: bool = False
    confirmed: bool = False

    def react(self, view: View, ui: Ui) -> Reaction:
        selection, origin, hex = Selection(view, ui), ui.hex, self.hex
        if origin and selection.groups and hex != origin:
            if not selection.sending and hex in selection.steps:
                return self._move(view, ui, origin, selection)
            destinations = Send.destination_choices(view, origin, ui.picked)
            if selection.sending and hex in destinations.candidates:
                if not self.confirmed and hex in destinations.values and selection.needs_thought(hex):
                    return Reaction(replace(ui, dialog="risk", destination=hex))
                return Reaction(_after_sending(view, ui, origin), [Send(origin, ui.picked, hex)])
        occupied = any(hex in footprint.stacks for footprint in view.footprints.values())
        if hex in view.board.stars or occupied:
            return Select(hex, self.whole_stack).react(view, ui)
        return Reaction(_selected(view, ui, None))

    def _move(self, view: View, ui: Ui, origin: Hex, selection: Selection) -> Reaction:
        captives = fleets.counts(filter(view.me.is_captive, selection.groups))
        ships = {group: count for group, count in ui.picked.items() if group not in captives}
        path, spent = selection.steps[self.hex], max(group.spent for group in selection.groups)
        for hex in path:
            spent = after_step(view.board, view.me.speed, spent, hex) or view.me.speed
        # Ships that can go on stay picked. Those split off get new ids, and must be picked again.
        going_on = selection.groups if spent < view.me.speed else ()
        return Reaction(_selected(view, ui, self.hex, going_on), [Move(origin, path, ships, captives)])


def _after_sending(view: View, ui: Ui, origin: Hex) -> Ui:
    """Scouts go out one by one, so pick as many again. Others are picked only when all need a destination."""
    left = [replace(g, count=g.count - ui.picked.get(g.id, 0)) for g in idle_groups(view, view.me.at(origin))]
    left = [group for group in left if group.count]
    enough = all(fleets.counts(left).get(group, 0) >= count for group, count in ui.picked.items())
    sent = fleets.picked(view.me, ui.picked)
    again = sent if enough and all(group.type == "scout" for group in sent) else left if view.turn == 1 else ()
    return _selected(view, ui, origin if left else None, again)


class Point(MapPoint, frozen=True):
    def atlas(self, view: View) -> Atlas:
        return Atlas(view.board.axial)

    def tap(self, hex: Hex) -> Gesture:
        return Tap(hex)


class HoldIdleAndEnd(Gesture, frozen=True):
    def react(self, view: View, ui: Ui) -> Reaction:
        holds = [Hold(hex, fleets.counts(groups)) for hex, groups in idle_stacks(view).items()]
        return Reaction(_selected(view, ui, None), [*holds, EndMovement()])
