"""The ships that are picked, where they could go, and what they would risk."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.odds.exploring import RISK
from starhall.games.stellar_conquest.odds.foes import Foes
from starhall.games.stellar_conquest.routes import turns_from
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.movement import Fleet, Send, paths_for
from starhall.games.stellar_conquest.rules.navigation import may_redirect, voyage
from starhall.games.stellar_conquest.rules.posts import RANGE, bound_by_range, post_distances
from starhall.games.stellar_conquest.screen.stacks import idle_groups, voyages
from starhall.games.stellar_conquest.screen.ui import Ui
from starhall.games.stellar_conquest.state import Tally, tally
from starhall.games.stellar_conquest.view import View


def quick_picks(view: View, hex: Hex) -> dict[str, tuple[str, Tally]]:
    """The usual parts of a stack, each with its label, by the id of its button."""
    stack = view.me.at(hex)
    idle = idle_groups(view, stack)
    rest = idle or stack
    picks: dict[str, tuple[str, Tally]] = {}
    picks["pick-rest"] = "Pick all" if len(rest) == len(stack) else "Pick the idle", fleets.counts(rest)
    if (scouts := [group for group in idle if group.type == "scout"]) and sum(group.count for group in stack) > 1:
        picks["pick-scout"] = "One scout", {scouts[0].id: 1}
    if 0 < len(warships := [group for group in rest if group.armed]) < len(rest):
        picks["pick-warships"] = "Warships", fleets.counts(warships)
    return picks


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
