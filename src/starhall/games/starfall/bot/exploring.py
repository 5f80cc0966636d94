"""Where Explorers search, and which Starfall Points they chart."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil
from typing import NamedTuple

from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.mapboard import Hex, Quadrant, around, distance, hexes_of, quadrant_of
from starhall.games.starfall.reckoning.funds import links
from starhall.games.starfall.reckoning.searching import SOUGHT, search_chance
from starhall.games.starfall.state import Sought

FRONTIER = 6  # It considers the hexes this near to itself or to a yard.
MIDDLE = "33"  # The area and zone at the heart of a quadrant.
CREW = 3  # The fewest Development ships that it searches for.
IMPATIENCE = 0.6  # What a turn of travel costs, against a turn of searching.
TIME_FOR_A_SYSTEM = 2  # Turns to reach a find and settle it.
LOCAL = 2.0  # A system that Pi ships can settle, against one at the door that they cannot.
HALF_AS_GOOD = 4  # Hexes from a yard.
POINT, CHART = 0.55, 0.9  # Finding and charting a point, on the same scale.
TIME_FOR_A_LINK = 9  # Turns to chart it, and then to find and settle a system beyond it.
EN_ROUTE = 5  # Hexes that it would go out of its way for a sure find at the door.
SCOUTING = 0.25  # A look at a system that someone else found.
RAIDING = 1.5  # Taking a rival's system that has no defense (SF-35).


class Goal(NamedTuple):
    hex: Hex
    fall: bool = False


class Exploration:
    impatience = IMPATIENCE

    def __init__(self, staff: Staff) -> None:
        self.staff, self.view = staff, staff.view
        self._nearest_base: dict[Quadrant, Hex] = {}

    def sought(self, hex: Hex) -> Sought | None:
        """What is best searched for there, if anything is."""
        best = max(SOUGHT, key=lambda sought: self._merit(hex, sought))
        return best if self._merit(hex, best) else None

    def merit(self, hex: Hex) -> float:
        return max(self._merit(hex, sought) for sought in SOUGHT)

    def appeal(self, hex: Hex) -> float:
        """Of stopping to search there on the way, in hexes of progress."""
        return EN_ROUTE * self.merit(hex)

    def goal(self, origin: Hex, left: int) -> Goal | None:
        """For an Explorer with so many hexes of this turn's move left."""
        staff, pace = self.staff, self.view.components.ships["explorer"].move
        best, chosen = 0.0, None
        for goal, merit in self._goals(origin):
            if merit > best and goal.hex not in self.view.opposed:
                length = staff.routes.length(origin, goal.hex)
                delay = max(0, ceil((length - left) / pace))
                if delay <= staff.turns_left and (rate := merit / (1 + self.impatience * delay + length / 100)) > best:
                    best, chosen = rate, goal
        return chosen

    def _goals(self, origin: Hex) -> Iterator[tuple[Goal, float]]:
        view = self.view
        if view.scenario.searching:
            hexes = {*around(origin, FRONTIER), *(hex for base in self._bases[:2] for hex in around(base, FRONTIER))}
            for point, chart in view.me.charts.items():
                if distance(origin, point) <= FRONTIER:
                    hexes.update(hexes_of(chart.focus))
            yield from ((Goal(hex), self.merit(hex)) for hex in sorted(hexes))
        for hex, feature in view.features.items():
            if feature.kind == "point" and hex not in view.me.charts:
                yield Goal(hex, fall=True), self._charting(hex)
            elif (
                feature.kind == "system"
                and feature.holder != view.seat
                and (hex == origin or not view.me.has_ships(hex))
            ):
                yield Goal(hex), self._visiting(hex)

    def _merit(self, hex: Hex, sought: Sought) -> float:
        view = self.view
        if sought == "point":
            return (use := self._use_of_point(hex)) and use * search_chance(view, hex, sought)
        if self.staff.turns_left < TIME_FOR_A_SYSTEM or hex in self._occupied:
            return 0
        return (chance := search_chance(view, hex, sought)) and chance * self._use_of_system(hex)

    @cached_property
    def _occupied(self) -> set[Hex]:
        """SF-36: what a search for a system turns up may strike every ship in the hex."""
        return {fleet.hex for fleet in self.view.me.fleets.values() if fleet.ships.keys() - {"explorer"}}

    def _use_of_system(self, hex: Hex) -> float:
        staff, quadrant = self.staff, quadrant_of(hex)
        if hex in self.view.pi_range and quadrant in self.view.developed_quadrants:
            return LOCAL * staff.temperament.liking(hex)
        if quadrant not in self._nearest_base:
            self._nearest_base[quadrant] = min(
                self._bases, key=lambda base: staff.routes.length(base, quadrant + MIDDLE), default=quadrant + MIDDLE
            )
        away = staff.routes.length(self._nearest_base[quadrant], hex)
        return staff.temperament.liking(hex) / (1 + (away / HALF_AS_GOOD) ** 2)

    @cached_property
    def _bases(self) -> list[Hex]:
        """Where the ships that would settle a find are, or will appear."""
        crews = sorted(self.staff.parties(["development"]), key=lambda party: -party.size)
        return [*self.staff.yards, *(party.hex for party in crews if party.size >= CREW)]

    def _use_of_point(self, hex: Hex) -> float:
        return POINT * self._wanting_a_link.get(quadrant_of(hex), 0) if quadrant_of(hex) not in self._unplumbed else 0

    @cached_property
    def _wanting_a_link(self) -> dict[Quadrant, float]:
        """Developed quadrants with no way out. A link takes their income to new ground, and may score (SF-61)."""
        view = self.view
        points = sum(feature.kind == "point" for feature in view.features.values())
        if self.staff.turns_left < TIME_FOR_A_LINK or points >= view.components.counters.starfall_points:  # 214.
            return {}
        linked = {start for start, _ in links(view)}
        use = (1 if view.scenario.link_bonus else 0.7) * (0.4 if view.scenario.developed_to_win else 1)
        return {quadrant: use for quadrant in view.developed_quadrants if quadrant not in linked}

    @cached_property
    def _unplumbed(self) -> set[Quadrant]:
        """Quadrants with a point that is still to be charted."""
        features = self.view.features
        return {
            quadrant_of(hex) for hex in features if features[hex].kind == "point" and hex not in self.view.me.charts
        }

    def _charting(self, point: Hex) -> float:
        view, start = self.view, quadrant_of(point)
        landing, developed = view.features[point].landing, view.developed_quadrants
        if landing == start or (start, landing) in links(view):
            return 0
        if landing in developed:
            return CHART * (2 if start in developed else 0.3)
        return CHART * self._wanting_a_link.get(start, 0)

    def _visiting(self, system: Hex) -> float:
        staff, view = self.staff, self.view
        survey = view.me.surveys.get(system)
        if not view.features[system].holder:
            return 0 if survey else SCOUTING
        if view.turn < staff.temperament.first_strike:
            return 0
        return RAIDING if staff.intelligence.defense(system) < 1 else 0 if survey else SCOUTING / 2
