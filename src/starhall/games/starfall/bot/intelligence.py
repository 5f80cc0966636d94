"""Guesses at what the rules hide: the ships under a marker, and a rival's System Defense."""

from functools import cached_property
from statistics import fmean

from starhall.games.starfall.bot.odds import WARSHIPS, Force, force_of
from starhall.games.starfall.mapboard import Hex, Quadrant, distance, quadrant_of
from starhall.games.starfall.ships import only, summed
from starhall.games.starfall.state import Side, holder_of
from starhall.games.starfall.view import View

FLEET = Force(11, 63)  # A rival's, at the start.
GROWTH = 0.04  # Of that, in a turn.
SMALLEST = 0.2  # The least share of it that a stack is taken to hide.
IN_PORT = 4  # A stack at its own system is taken to hide this many times as much as one elsewhere.
ENEMY_FLEET = 6  # Ships: about the mean of Table 512.
MEMORY = 4  # Turns for which a battle says what a marker holds.
FORTIFYING = 0.4  # The factors that a rival is taken to add to a system in a turn.
USUAL_OUTPUT, FOUNDED_OUTPUT = 4, 8


class Intelligence:
    def __init__(self, view: View) -> None:
        self.view = view

    @cached_property
    def forces(self) -> dict[Hex, Force]:
        """All that opposes the seat in each hex."""
        forces = dict(self.players)
        for name, fleet in self.view.enemy_fleets.items():
            forces[fleet.hex] = forces.get(fleet.hex, Force()).plus(self.enemy_fleet(name))
        return forces

    @cached_property
    def players(self) -> dict[Hex, Force]:
        """The same, without Enemy Fleets."""
        view, forces = self.view, dict[Hex, Force]()
        own = force_of(view.components, summed(only(fleet.ships, WARSHIPS) for fleet in view.me.fleets.values()))
        whole = max(
            FLEET.times(1 + GROWTH * view.turn), own, key=lambda force: force.cf
        )  # He has had as long to build.
        for seat, footprint in view.footprints.items():
            if seat == view.seat:
                continue
            weights = {
                hex: (IN_PORT if holder_of(view.features, hex) == seat else 1) + len(stack.markers) - 1
                for hex, stack in footprint.stacks.items()
                if stack.markers
            }
            for hex, stack in footprint.stacks.items():
                share = max(SMALLEST, weights[hex] / sum(weights.values())) if stack.markers else 0
                hidden = self._seen(seat, stack.markers) or whole.times(share)
                forces[hex] = forces.get(hex, Force()).plus(hidden).plus(force_of(view.components, stack.loose))
        return forces

    def _seen(self, side: Side, markers: tuple[str, ...]) -> Force | None:
        for seen in reversed(self.view.me.forces_seen):
            if seen.side == side and markers and seen.markers == markers and self.view.turn - seen.turn <= MEMORY:
                return force_of(self.view.components, seen.ships)
        return None

    def enemy_fleet(self, name: Side) -> Force:
        view = self.view
        seen = [it.ships.get("military", 0) for it in view.me.forces_seen if it.side == name]
        return force_of(view.components, {"military": view.enemy_strength.get(name, min(seen, default=ENEMY_FLEET))})

    def at(self, hex: Hex) -> Force:
        return self.forces.get(hex, Force())

    def defense(self, system: Hex) -> float:
        """Of a rival's system. One never seen is taken to be like his others or, failing those, the seat's own."""
        view, surveys = self.view, self.view.me.surveys
        if survey := surveys.get(system):
            known = 0 if survey.status == "neutral" else survey.defense
            return known + max(FORTIFYING, known / (survey.turn + 2)) * (view.turn - survey.turn)
        holder = view.features[system].holder
        his = [self.defense(hex) for hex in surveys if view.features[hex].holder == holder]
        return max(FORTIFYING * view.turn, fmean(his or [surveys[hex].defense for hex in view.held] or [0]))

    def output(self, system: Hex) -> int:
        survey = self.view.me.surveys.get(system)
        return survey.output if survey else FOUNDED_OUTPUT if self.view.features[system].founded else USUAL_OUTPUT

    def threats(self, system: Hex, radius: int) -> list[tuple[int, Force]]:
        """The forces within so many hexes, and how far off each is. A fall may come out on the system itself."""
        doors = self._doors.get(quadrant_of(system), [])
        ranges = (
            (min([distance(hex, system), *(distance(hex, door) + 1 for door in doors)]), force)
            for hex, force in self.forces.items()
        )
        return [(away, force) for away, force in ranges if away <= radius and force.cf]

    @cached_property
    def _doors(self) -> dict[Quadrant, list[Hex]]:
        """The points through which pieces have been seen to come into each quadrant."""
        doors: dict[Quadrant, list[Hex]] = {}
        for hex, feature in self.view.features.items():
            if feature.kind == "point" and feature.landing:
                doors.setdefault(feature.landing, []).append(hex)
        return doors
