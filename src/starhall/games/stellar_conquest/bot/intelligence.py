"""Guesses at what rivals have, from dated sightings and face-down stacks."""

from collections.abc import Mapping
from functools import cached_property

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.appraisal import Appraisal, productions_from
from starhall.games.stellar_conquest.bot.odds import Force, armed, joined, price
from starhall.games.stellar_conquest.rules.posts import RANGE
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import LAST_TURN, FleetSighting, PlanetId

EARLIEST_UNLIMITED_RANGE = 25  # Before this turn, a stack far from its posts is taken for scouts.
EARLIEST_BASES = 12
BASES_PER_POINT = 0.4  # What a colony is supposed to add in each production.
RAID = 2.0  # Corvettes that a large colony should expect once a rival has it in range.
LARGE = 20  # Millions.


class Intelligence:
    def __init__(self, appraisal: Appraisal) -> None:
        self.appraisal = appraisal
        self.view, self.me, self.board = appraisal.view, appraisal.me, appraisal.board
        self.rivals = {seat: prints for seat, prints in self.view.footprints.items() if seat != self.me.seat}
        self._sightings = {(seen.seat, seen.hex): seen for seen in self.view.notes.fleets}
        self.death_stars_seen = any("death_star" in seen.ships for seen in self.view.notes.fleets)
        self._threats: dict[Hex, Force] = {}

    def _productions_since(self, turn: int) -> int:
        return max(0, productions_from(turn) - productions_from(self.view.turn))

    @cached_property
    def rival_stars(self) -> frozenset[Hex]:
        """Where a rival is known to hold a colony."""
        surveyed = (star for star, survey in self.me.surveys.items() if survey.colonies)
        lost = (colony.planet.star for colony in self.me.lost_colonies.values())
        return frozenset((*surveyed, *lost, *self.reported_stars))

    @cached_property
    def reported_stars(self) -> frozenset[Hex]:
        """Where a rival's colony has given itself away, and no visit has shown on which planet it is."""
        return frozenset(
            report.hex
            for report in self.view.notes.colonies
            if self.me.seat not in (report.seat, report.conqueror)
            and not ((survey := self.me.surveys.get(report.hex)) and (survey.colonies or survey.visited >= report.turn))
        )

    @cached_property
    def stacks(self) -> Mapping[tuple[Seat, Hex], Force]:
        """The warships supposed to be in each rival stack."""
        return {(seat, hex): self._guess(seat, hex) for seat, rival in self.rivals.items() for hex in rival.stacks}

    def _last_seen(self, seat: Seat, hex: Hex) -> FleetSighting | None:
        """A sighting of this very stack: where it has stood still, or where its last move began."""
        turn = self.view.turn
        came_from = [path[0] for path in self.rivals[seat].paths if path[-1] == hex]
        here = self._sightings.get((seat, hex))
        if here and (not came_from or here.turn >= turn - 1):
            return here
        earlier = (self._sightings.get((seat, start)) for start in came_from)
        return next((seen for seen in earlier if seen and seen.turn >= turn - 2), None)

    def _guess(self, seat: Seat, hex: Hex) -> Force:
        turn, rival = self.view.turn, self.rivals[seat]
        shipyard = hex in self.rival_stars
        if seen := self._last_seen(seat, hex):
            built = self._productions_since(seen.turn) * turn / 24 if shipyard else 0
            return armed(joined(seen.ships, {"corvette": built}))
        early = self.view.options.posts and turn < EARLIEST_UNLIMITED_RANGE
        if early and not shipyard and self.board.post_distances(rival.entry, rival.posts)[hex] > RANGE:
            return {}
        return {"corvette": max(1.0, turn / 12) if shipyard else max(0.7, turn / 30)}

    @cached_property
    def _at_stars(self) -> Mapping[Hex, Force]:
        forces: dict[Hex, Force] = {}
        for (_, hex), force in self.stacks.items():
            forces[hex] = joined(forces.get(hex, {}), force)
        for star in self.me.besieged:  # Whatever was supposed, only a warship lays siege (4.3.1).
            if sum(forces.get(star, {}).values()) < 1:
                forces[star] = {"corvette": 1}
        return forces

    def warships_at(self, star: Hex) -> Force:
        return self._at_stars.get(star, {})

    def bases_on(self, star: Hex, planet: PlanetId) -> Force:
        survey = self.me.surveys[star]
        seen = survey.colonies[planet]
        if seen.people != seen.controller:  # Its bases fell with it, and it can build no more (4.4.4).
            return {}
        points = next(POINTS[known.type] for known in survey.planets if known.id == planet)
        since = EARLIEST_BASES if seen.bases is None else seen.bases_seen
        added = self._productions_since(since) * BASES_PER_POINT * max(1, points)
        return armed(joined(seen.bases or {}, {"missile_base": added}))

    def bases_at(self, star: Hex) -> Force:
        survey = self.me.surveys.get(star)
        if survey and survey.colonies:
            return joined(*(self.bases_on(star, planet) for planet, seen in survey.colonies.items() if not seen.shield))
        if star not in self.reported_stars:
            return {}
        report = max((report for report in self.view.notes.colonies if report.hex == star), key=lambda r: r.turn)
        if report.conqueror:
            return {}
        since = EARLIEST_BASES if report.bases is None else report.bases_seen
        added = self._productions_since(since) * BASES_PER_POINT * max(1, self.appraisal.points(star))
        return armed(joined(report.bases or {}, {"missile_base": added}))

    @cached_property
    def _prowlers(self) -> list[tuple[Hex, Hex | None, int, Force]]:
        """Each armed stack that is flying or has been seen: where it is, where it came from, and its reach."""
        warning = 2 if self.view.phase == "production" else 1  # Turns. Nothing more can be built for a while.
        prowlers, seats = [], self.view.seats
        finished = seats[: seats.index(self.me.seat)] if self.view.turn == LAST_TURN else ()
        for (seat, hex), force in self.stacks.items():
            paths = self.rivals[seat].paths
            start = next((path[0] for path in paths if path[-1] == hex), None)
            if force and seat not in finished and (start or self._last_seen(seat, hex)):
                speed = max([3, *(len(path) - 1 for path in paths)])
                prowlers.append((hex, start, warning * speed, force))
        return prowlers

    def threat_to(self, star: Hex) -> Force:
        """The warships at the star, and the strongest stack that is near it and not flying away."""
        if star not in self._threats:
            distances = self.board.distances(star)
            near = (
                force
                for hex, start, reach, force in self._prowlers
                if 0 < distances[hex] <= reach
                and (start is None or distances[start] - distances[hex] >= self.board.distance(start, hex) - 1 > 0)
            )
            strongest = max(near, key=lambda force: price(self.view.components, force), default={})
            threat = joined(self.warships_at(star), strongest)
            if sum(threat.values()) < RAID and self._tempting(star):
                threat = joined(threat, {"corvette": RAID - sum(threat.values())})
            self._threats[star] = threat
        return self._threats[star]

    def _tempting(self, star: Hex) -> bool:
        people = sum(colony.population for colony in self.me.colonies.values() if colony.planet.star == star)
        return people >= LARGE and self.distance_to_rivals(star) <= RANGE + 1

    def unsafe(self, star: Hex) -> bool:
        """For ships without an escort: any rival's ship turns them back (4.1.3), and his colony may build one."""
        return star in self.view.enemy_stars or (star in self.rival_stars and star not in self.appraisal.held_stars)

    def distance_to_rivals(self, star: Hex) -> int:
        distances = self.board.distances(star)
        return min(distances[hex] for hex in (*self.rival_stars, *(rival.entry for rival in self.rivals.values())))
