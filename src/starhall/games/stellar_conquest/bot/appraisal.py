"""What the stars are worth to this seat, and how long they take to reach."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random

from msgspec.structs import replace

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.temperament import Temperament
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.routes import TURN, Metric, metric
from starhall.games.stellar_conquest.rules.accounts import MILLIONS_PER_BIRTH
from starhall.games.stellar_conquest.rules.navigation import voyage
from starhall.games.stellar_conquest.rules.posts import RANGE, bound_by_range, post_distances
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import LAST_TURN, PRODUCTION_EVERY, Group, PlanetId
from starhall.games.stellar_conquest.view import View

HORIZON = 4  # Productions over which colonists are valued. Beyond it they could have moved again.
RICH = 2.5  # What a mineral-rich planet multiplies a million by: twice the output, and room for better factories.
CURIOSITY = 0.4  # What any star is worth beyond its points: it may be mineral-rich, or a stepping stone.
LEGACY = 2  # What a million alive at the horizon is still worth, in IP.


def productions_from(turn: int) -> int:
    """How many productions come after the moves of this turn."""
    return max(0, (LAST_TURN - 1) // PRODUCTION_EVERY - (max(turn, 1) - 1) // PRODUCTION_EVERY)


@lru_cache(maxsize=4096)
def _liking(salt: int, star: Hex) -> float:
    return Random(f"{salt} {star}").uniform(0.9, 1.1)


@lru_cache(maxsize=8192)
def _turns(by_turns: Metric, start: Hex, star: Hex) -> int:
    return 0 if start == star else by_turns.cost(start, 0, star) // TURN + 1


def basis(view: View) -> tuple[object, ...]:
    """All that an appraisal rests on."""
    rivals = [footprint for seat, footprint in view.footprints.items() if seat != view.seat]
    empire = replace(view.me, groups=(), groups_made=0)
    return (view.turn, type(view.question), view.options, view.components, empire, rivals)


class Appraisal:
    """Nothing here depends on the orders that ships have, so one serves for a whole movement step."""

    def __init__(self, view: View, temperament: Temperament) -> None:
        self.view, self.temperament = view, temperament
        self.me, self.board, self.components = view.me, view.board, view.components
        # The first turn in which a ship that is given orders now can move.
        self.departure = view.turn if view.question and view.question.kind == "movement" else view.turn + 1
        self._metric = metric(self.board, self.me.speed)
        self._productions = productions_from(view.turn + (view.phase != "turn"))
        self._voyages: dict[tuple[Hex, int, str, Hex], bool] = {}

    def turns(self, start: Hex, star: Hex) -> int:
        return _turns(self._metric, start, star)

    def arrival(self, start: Hex, star: Hex) -> int:
        return max(self.view.turn, self.departure + self.turns(start, star) - 1)

    def within(self, start: Hex, star: Hex, turns: int) -> bool:
        """Whether the voyage takes at most so many turns, and ends before the game does."""
        turns = min(turns, LAST_TURN + 1 - self.departure)
        return self.board.distance(start, star) <= turns * self.me.speed and self.turns(start, star) <= turns

    def gets_there(self, group: Group, star: Hex) -> bool:
        """Whether it would arrive before the game ends, without stalling at the edge of range."""
        key = (group.hex, group.spent, group.type, star)
        if key not in self._voyages:
            trip = voyage(self.view, [replace(group, leg=())], star)
            self._voyages[key] = not trip.stalls and self.departure + len(trip.turns) - 1 <= LAST_TURN
        return self._voyages[key]

    @cached_property
    def in_range(self) -> frozenset[Hex]:
        """The stars that warships and transports may go to."""
        distances, bound = post_distances(self.view), bound_by_range(self.view, "transport")
        return frozenset(star for star in self.board.stars if distances[star] <= RANGE or not bound)

    @cached_property
    def unexplored(self) -> list[Hex]:
        return [star for star in self.board.stars if star not in self.me.surveys]

    @cached_property
    def held_stars(self) -> tuple[Hex, ...]:
        return self.board.in_order(colony.planet.star for colony in self.me.colonies.values())

    @cached_property
    def vacant(self) -> Mapping[PlanetId, Planet]:
        """The planets that had no colony when last seen."""
        return {
            planet.id: planet
            for survey in self.me.surveys.values()
            for planet in survey.planets
            if planet.id not in survey.colonies
            and planet.id not in self.me.colonies
            and planet.id not in self.me.lost_colonies
        }

    def liking(self, star: Hex) -> float:
        return _liking(self.temperament.salt, star)

    def possible_planets(self, star: Hex) -> Sequence[tuple[Planet, ...]]:
        """The planets of each card that an unexplored star may turn out to have."""
        drawn = {survey.card for survey in self.me.surveys.values()}
        deck = self.components.decks[self.board.stars[star].colour]
        return [self.components.planets(star, card) for card in deck if card not in drawn]

    @cached_property
    def _expected_points(self) -> Mapping[str, float]:
        drawn = {survey.card for survey in self.me.surveys.values()}
        points = dict.fromkeys(self.components.decks, 0)
        for line in self.components.star_cards:
            if line.type and line.card not in drawn:
                points[line.colour] += POINTS[line.type]
        return {
            colour: points[colour] / max(1, sum(card not in drawn for card in deck))
            for colour, deck in self.components.decks.items()
        }

    def points(self, star: Hex) -> float:
        """Of all its planets, whoever holds them. For an unexplored star, the average of its deck."""
        if survey := self.me.surveys.get(star):
            return sum(POINTS[planet.type] for planet in survey.planets)
        return self._expected_points[self.board.stars[star].colour]

    def promise(self, star: Hex) -> float:
        """What exploring it is worth, in points."""
        return self.points(star) + CURIOSITY

    def vacant_points(self, star: Hex) -> float:
        """What a ship alone at the star would score (2.5.2c)."""
        if survey := self.me.surveys.get(star):
            return sum(POINTS[planet.type] for planet in survey.planets if planet.id in self.vacant)
        return self.points(star)

    def held_points(self, star: Hex) -> int:
        return sum(POINTS[colony.planet.type] for colony in self.me.colonies.values() if colony.planet.star == star)

    def yield_of(self, planet: Planet, landing: int, growing: bool = True) -> float:
        """The IP to be had from a million who land on the planet in that turn, and from their children."""
        ahead = self._productions
        missed = max(0, ahead - productions_from(landing))
        rate = 1 + 1 / MILLIONS_PER_BIRTH[planet.type] if growing and planet.type in MILLIONS_PER_BIRTH else 1
        people, output = 1.0, 0.0
        for _ in range(min(HORIZON, ahead) - missed):
            people *= rate
            output += people * (RICH if planet.mineral_rich else 1)
        return output + people * min(LEGACY, max(0, ahead - HORIZON))
