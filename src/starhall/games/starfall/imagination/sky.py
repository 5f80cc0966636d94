"""Systems and Starfall Points: as surveyed and charted, as the set-up laid them, or else rolled on the tables."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from starhall.engine import Seat
from starhall.games.starfall.components import Placement, Table
from starhall.games.starfall.mapboard import D66, Hex, Quadrant, quadrant_of
from starhall.games.starfall.reckoning.settling import compatibility_difference
from starhall.games.starfall.rules.discovery import FINDS, NO_LIFE
from starhall.games.starfall.state import Chart, Natives, Survey, System
from starhall.games.starfall.view import View

Cell = TypeVar("Cell")

DEVELOPED = 0.8  # The chance that a colony which the viewer does not watch has been developed.
DEFENSE_A_TURN = 0.8  # At most, at each system. This and the chance above are near the `normal` bot's.
SITES_COMPARED = 3  # A rival has colonized the most compatible of so many systems.


class Sky:
    def __init__(self, view: View, random: Random) -> None:
        self.view, self.random = view, random
        self.surveys: Mapping[Hex, Survey] = view.empire.surveys if view.empire else {}
        self.laid = self._laid_systems()
        self.homes = {seat: hex for hex, (seat, placement) in self.laid.items() if placement.piece == "home"}
        self.peoples = {seat: self._people(seat) for seat in self.homes}
        self.systems = {hex: self._system(hex) for hex, feature in view.features.items() if feature.kind == "system"}
        for seat in self.homes:
            self._develop(seat)
        self.laid_points = self._laid_points()
        self.foci = {hex: focus for hex, (_, focus) in self.laid_points.items()}
        self.foci |= {hex: feature.landing for hex, feature in view.features.items() if feature.landing}
        self.foci |= {hex: chart.focus for hex, chart in view.me.charts.items()} if view.seat else {}

    def held(self, seat: Seat) -> list[Hex]:
        return [hex for hex in self.systems if self.view.features[hex].holder == seat]

    def output(self, hex: Hex) -> int:
        system = self.systems[hex]
        printed: int = self.view.components.outputs(system.developed)[system.resources - 1]
        return system.home_output if system.developed and system.home_output else printed

    def hostility(self, seat: Seat, hex: Hex) -> int:
        """Natives who were settled without conquest had no need of it, and those in revolt have cause."""
        system, feature = self.systems[hex], self.view.features[hex]
        if not system.natives:
            return 0
        rolled, calm = self._read(self.view.components.hostility), -system.natives.aggression
        if feature.holder == seat and feature.revolt:
            return max(rolled, calm + 1)
        return min(rolled, calm) if feature.holder == seat and not system.conquered else rolled

    def charts(self, seat: Seat) -> dict[Hex, Chart]:
        """Its set-up points, and those that have been seen to lead from or to one of its quadrants."""
        quadrants = set(map(quadrant_of, (*self.held(seat), *self.view.footprints[seat].stacks)))
        own = {hex: Chart(self.foci[hex], 0) for hex, (owner, _) in self.laid_points.items() if owner == seat}
        used = ((hex, feature.landing) for hex, feature in self.view.features.items() if feature.landing)
        return {hex: Chart(to, self.view.turn) for hex, to in used if {quadrant_of(hex), to} <= quadrants} | own

    def improved(self, seat: Seat) -> dict[Quadrant, int]:
        """303: where a survey shows more output than the table gives."""
        surveyed = (hex for hex in self.held(seat) if hex in self.surveys)
        raised = (hex for hex in surveyed if self.surveys[hex].output > self.output(hex))
        return dict.fromkeys(map(quadrant_of, raised), 0) if self.view.options.technological_improvement else {}

    def _read(self, table: Table[Cell]) -> Cell:
        return self.random.choice(self.random.choice(table.cells))

    def _laid_systems(self) -> dict[Hex, tuple[Seat, Placement]]:
        """Markers are numbered as they are placed: every home first, and then each player's other systems."""
        view = self.view
        seats = [seat for seat in view.seats if seat != view.enemy_player]
        home, *others = (placement for placement in view.scenario.layout if placement.piece != "point")
        order = [*((seat, home) for seat in seats), *((seat, placement) for seat in seats for placement in others)]
        markers = {it.number: hex for hex, it in view.features.items() if it.kind in ("system", "destroyed")}
        return {markers[number]: laid for number, laid in enumerate(order, start=1) if number in markers}

    def _laid_points(self) -> dict[Hex, tuple[Seat, Quadrant]]:
        """The owner and the focus of each set-up point that still stands. In scenario 5 the owner chose (SF-63)."""
        view = self.view
        lines = [(seat, line) for seat in self.homes for line in view.scenario.layout if line.piece == "point"]
        quadrants = {(seat, placement.quadrant): quadrant_of(hex) for hex, (seat, placement) in self.laid.items()}
        points = {feature.number: hex for hex, feature in view.features.items() if feature.kind == "point"}
        laid: dict[Hex, tuple[Seat, Quadrant]] = {}
        chosen: dict[Seat, list[Hex]] = {seat: [] for seat in self.homes}
        for number, (seat, line) in zip(map(int, D66), lines, strict=False):
            if (hex := points.get(number)) and quadrant_of(hex) == quadrants.get((seat, line.quadrant)):
                if line.focus is None:
                    chosen[seat].append(hex)
                elif (seat, line.focus) in quadrants:
                    laid[hex] = (seat, quadrants[seat, line.focus])
        for seat, hexes in chosen.items() if view.turn else ():
            seen = {hex: landing for hex in hexes if (landing := view.features[hex].landing)}
            left = [quadrant_of(home) for rival, home in self.homes.items() if rival != seat]
            left = [quadrant for quadrant in self.random.sample(left, len(left)) if quadrant not in seen.values()]
            laid |= {hex: (seat, seen.get(hex) or left.pop()) for hex in hexes}
        return laid

    def _people(self, seat: Seat) -> tuple[str, str]:
        """Its planet and life form. A survey of any of its set-up systems shows the planet."""
        view = self.view
        if seat == view.seat:
            return view.me.planet, view.me.life
        planets, lives = view.components.home.cells
        if view.scenario.planet:
            return view.scenario.planet, lives[0]
        seen = (self.surveys[hex].planets[0] for hex, it in self.laid.items() if it[0] == seat and hex in self.surveys)
        return next(seen, None) or self.random.choice(planets), self.random.choice(lives)

    def _system(self, hex: Hex) -> System:
        view, feature = self.view, self.view.features[hex]
        survey = self.surveys.get(hex)
        if survey:
            system = self._surveyed(hex, survey)
        elif hex in self.laid:
            system = self._set_up(*self.laid[hex])
        elif feature.holder:
            planet, sites = self.peoples[feature.holder][0], [self._rolled() for _ in range(SITES_COMPARED)]
            system = min(sites, key=lambda site: compatibility_difference(planet, site.planets))
            system = replace(system, conquered=bool(system.natives) and self.random.random() < 1 / 2)
        else:
            return self._rolled()
        if not feature.holder:
            return replace(system, developed=False, defense=0)
        if feature.holder != view.seat and not self._watched(hex):
            turns = view.turn - (survey.turn if survey else 0)
            built = 0 if feature.holder in view.banned else int(self.random.uniform(0, DEFENSE_A_TURN) * turns)
            system = replace(system, defense=system.defense + built, developed=system.developed or feature.founded)
        if feature.revolt and not system.revolt:
            system = replace(system, conquered=True, revolt=self.random.randint(1, 6))
        return system

    def _watched(self, hex: Hex) -> bool:
        """Whether the viewer's survey is up to date."""
        me = self.view.empire
        return bool(
            me and hex in me.surveys and (self.view.features[hex].holder == self.view.seat or me.has_ships(hex))
        )

    def _surveyed(self, hex: Hex, survey: Survey) -> System:
        """305: a rise shows as more defense than the natives would otherwise have."""
        natives, rise = survey.natives, 0
        if natives and survey.status == "neutral" and not survey.conquered and survey.defense:
            rise = max(0, survey.defense + survey.damage - max(0, survey.temper + natives.defense))
        return System(
            survey.planets,
            survey.resources,
            natives,
            home_output=(self.view.scenario.layout[0].output or 0) if survey.home else 0,
            developed=survey.status == "developed",
            defense=0 if survey.status == "neutral" else survey.defense,
            conquered=survey.conquered,
            damage=survey.damage,
            roused=bool(rise or self.view.me.sieges.get(hex)),
            rise=rise,
            revolt=survey.revolt if self.view.features[hex].holder == self.view.seat else 0,
        )

    def _set_up(self, seat: Seat, placement: Placement) -> System:
        """SF-57."""
        components, planets = self.view.components, self.peoples[seat][:1]
        outputs = components.outputs(placement.piece != "colonized")
        if placement.output is None:
            return System(planets, self._read(components.resources))
        if placement.piece == "home":
            return System(planets, len(outputs), home_output=placement.output)
        return System(planets, outputs.index(placement.output) + 1)

    def _rolled(self) -> System:
        """SF-25."""
        components = self.view.components
        code = self.random.choice([it for row in components.discovery.cells for it in row if FINDS[it] == "system"])
        planets = tuple(self._read(components.system_type) for _ in range(1 + (code == "MS")))
        life = self._read(components.life[code if code == "MS" else planets[0][0]])
        if life == NO_LIFE or not self.view.scenario.natives:
            return System(planets, self._read(components.resources))
        natives = Natives(life, self._read(components.aggression), *self._read(components.tech_defense))
        return System(planets, self._read(components.resources), natives)

    def _develop(self, seat: Seat) -> None:
        """Short of the number that would have won him the game."""
        view, held = self.view, self.held(seat)
        room = (view.scenario.developed_to_win or len(held) + 1) - 1 - sum(self.systems[it].developed for it in held)
        for hex in held:
            turns = view.turn - 1 - (self.surveys[hex].turn if hex in self.surveys else 0)
            unknown = not self.systems[hex].developed and not self._watched(hex)
            if unknown and room > 0 and self.random.random() < min(DEVELOPED, turns / 4):
                self.systems[hex] = replace(self.systems[hex], developed=True)
                room -= 1
