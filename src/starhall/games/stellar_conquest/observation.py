"""A view as numbers. Seats count from the viewer's, hexes and stars in map-file order, and planets outward."""

from collections.abc import Mapping
from functools import lru_cache
from typing import get_args

from starhall.bots.features import Block, Features, own_first
from starhall.games.stellar_conquest.board import Board, Hex
from starhall.games.stellar_conquest.components import Planet, PlanetType
from starhall.games.stellar_conquest.rules import accounts
from starhall.games.stellar_conquest.rules.barrage import Targets
from starhall.games.stellar_conquest.rules.colonization import Planets
from starhall.games.stellar_conquest.rules.combat import NextBattle
from starhall.games.stellar_conquest.rules.conquest import Scuttling
from starhall.games.stellar_conquest.rules.movement import Movement
from starhall.games.stellar_conquest.rules.production import Production
from starhall.games.stellar_conquest.rules.withdrawal import LastPosts, StayOrWithdraw, WithdrawalHex
from starhall.games.stellar_conquest.state import (
    BASES,
    LAST_TURN,
    OFF_MAP,
    PRODUCTION_EVERY,
    SHIP_TYPES,
    Empire,
    Phase,
    PlanetId,
    Sheet,
    Tally,
)
from starhall.games.stellar_conquest.view import View

QUESTIONS = (Production, Movement, NextBattle, Targets, StayOrWithdraw, WithdrawalHex, LastPosts, Planets, Scuttling)
PLANET_TYPES = get_args(PlanetType)
UNITS = (*SHIP_TYPES, *BASES)
NOBODY = Empire("", OFF_MAP)  # What a spectator has.

# What reads as 1.
SHIPS = 10
MILLIONS = 80
POINTS = 100
SPEED = 8


def observe(view: View, features: Features) -> None:
    observer = _Observer(view, features)
    observer.moment()
    observer.footprints()
    observer.ships()
    observer.planets()
    observer.sightings()
    observer.production()
    observer.battle()


@lru_cache(maxsize=8)
def _star_numbers(board: Board) -> Mapping[Hex, int]:
    return {star: number for number, star in enumerate(board.stars)}


def _known_planets(me: Empire) -> Mapping[Hex, tuple[Planet, ...]]:
    """A colony may revert to its people at a star that they have never explored (SC-34)."""
    known = {star: survey.planets for star, survey in me.surveys.items()}
    for planet in sorted((colony.planet for colony in me.colonies.values()), key=lambda planet: planet.orbit):
        if planet.star not in me.surveys:
            known[planet.star] = (*known.get(planet.star, ()), planet)
    return known


def _add_units(block: Block, *index: int, units: Tally) -> None:
    for type, count in units.items():
        block.add(*index, UNITS.index(type), value=count / SHIPS)


def _add_all(block: Block, *index: int, values: tuple[float, ...]) -> None:
    for place, value in enumerate(values):
        if value:
            block.add(*index, place, value=value)


class _Observer:
    def __init__(self, view: View, features: Features) -> None:
        self.view, self.features, self.me = view, features, view.empire or NOBODY
        self.seats = {seat: number for number, seat in enumerate(own_first(view))}
        self.hexes, self.stars = view.board.index, _star_numbers(view.board)
        self.orbits = max(map(len, view.components.planet_lines.values()))
        self.known = _known_planets(self.me)
        self.places: dict[PlanetId, tuple[int, int]] = {
            planet.id: (self.stars[star], place)
            for star, planets in self.known.items()
            for place, planet in enumerate(planets)
        }

    def _freshness(self, turn: int) -> float:
        """1 for news of this turn, falling toward 0."""
        return 1 - (self.view.turn - turn) / (LAST_TURN + 1)

    def moment(self) -> None:
        view, features = self.view, self.features
        features.numbers("turn", [view.turn / LAST_TURN])
        features.one_of("turns_to_production", -view.turn % PRODUCTION_EVERY, range(PRODUCTION_EVERY))
        features.one_of("phase", view.phase, get_args(Phase))
        features.one_of("question", type(view.question), QUESTIONS)
        features.one_of("place_in_order", view.seat, view.seats)
        features.one_of("active", view.active, self.seats)
        features.numbers("waiting", (seat in view.waiting for seat in self.seats))
        features.numbers("scores", (view.result.scores[seat] / POINTS if view.result else 0 for seat in self.seats))

    def footprints(self) -> None:
        """What all may see of each seat."""
        block, seats = self.features.block, len(self.seats)
        entries, stacks, flown = (block(name, seats, len(self.hexes)) for name in ("entries", "stacks", "flown"))
        posts, explored = (block(name, seats, len(self.stars)) for name in ("posts", "explored"))
        for seat, number in self.seats.items():
            footprint = self.view.footprints[seat]
            entries.add(number, self.hexes[footprint.entry])
            for hex in footprint.stacks:
                stacks.add(number, self.hexes[hex])
            for hex in dict.fromkeys(hex for path in footprint.paths for hex in path[:-1]):
                flown.add(number, self.hexes[hex])
            for star in footprint.posts:
                posts.add(number, self.stars[star])
            for star in footprint.explored:
                explored.add(number, self.stars[star])

    def ships(self) -> None:
        me, block, fleet = self.me, self.features.block, self.me.fleet
        self.features.numbers("fleet", (fleet.get(ship, 0) / SHIPS for ship in SHIP_TYPES))
        ships, bound_for = (block(name, len(self.hexes), len(SHIP_TYPES)) for name in ("ships", "bound_for"))
        states = block("ship_states", len(self.hexes), 6)
        for group in me.groups:
            if group.hex == OFF_MAP:
                continue
            hex, type, share = self.hexes[group.hex], SHIP_TYPES.index(group.type), group.count / SHIPS
            ships.add(hex, type, value=share)
            if group.destination:
                bound_for.add(self.hexes[group.destination], type, value=share)
            state = (not group.destination, group.under_way, group.held, group.spent, group.cet, me.is_captive(group))
            _add_all(states, hex, values=tuple(share * bool(it) for it in state))

    def planets(self) -> None:
        """Those that it has surveyed, and the colonies on them as it last saw them."""
        me, block, sites = self.me, self.features.block, (len(self.stars), self.orbits)
        visited, besieged = block("visited", len(self.stars)), block("besieged", len(self.stars))
        planets = block("planets", *sites, len(PLANET_TYPES) + 2)
        controllers, peoples = (block(name, *sites, len(self.seats)) for name in ("controllers", "peoples"))
        colonies = block("colonies", *sites, 6)
        for planet in (planet for at_star in self.known.values() for planet in at_star):
            type = (planet.type == it for it in PLANET_TYPES)
            _add_all(planets, *self.places[planet.id], values=(*type, planet.capacity / MILLIONS, planet.mineral_rich))
        for star, survey in me.surveys.items():
            visited.add(self.stars[star], value=self._freshness(survey.visited))
            for planet_id, seen in survey.colonies.items():
                place, bases = self.places[planet_id], seen.bases or {}
                controllers.add(*place, self.seats[seen.controller])
                peoples.add(*place, self.seats[seen.people])
                _add_all(colonies, *place, values=(0, 0, *(bases.get(it, 0) / SHIPS for it in BASES), seen.shield))
        for planet_id, colony in me.colonies.items():
            place = self.places[planet_id]
            controllers.add(*place, 0)
            peoples.add(*place, self.seats[colony.people])
            size = (colony.population / MILLIONS, colony.factories / MILLIONS)
            defences = (colony.missile_base / SHIPS, colony.advanced_base / SHIPS, colony.planet_shield)
            _add_all(colonies, *place, values=(*size, *defences, colony.idle))
        for star in me.besieged:
            besieged.add(self.stars[star])
        lost = block("lost_to", len(self.stars), len(self.seats))
        for it in me.lost_colonies.values():
            lost.add(self.stars[it.planet.star], self.seats[it.conqueror])

    def sightings(self) -> None:
        """The last cell of each is its freshness. Of a fleet, only that at a star is kept."""
        shape = (len(self.seats), len(self.stars))
        fleets = self.features.block("fleets_seen", *shape, len(SHIP_TYPES) + 1)
        colonies = self.features.block("colonies_reported", *shape, len(BASES) + 1)
        for fleet in self.view.notes.fleets:
            if fleet.hex in self.stars:
                ships = (fleet.ships.get(ship, 0) / SHIPS for ship in SHIP_TYPES)
                place = (self.seats[fleet.seat], self.stars[fleet.hex])
                _add_all(fleets, *place, values=(*ships, self._freshness(fleet.turn)))
        for report in self.view.notes.colonies:
            bases = ((report.bases or {}).get(base, 0) / SHIPS for base in BASES)
            place = (self.seats[report.seat], self.stars[report.hex])
            _add_all(colonies, *place, values=(*bases, self._freshness(report.turn)))

    def production(self) -> None:
        """Technology as the draft would leave it, and each colony's ledger. The bonus has the last row."""
        view, me, features = self.view, self.me, self.features
        research, items = view.components.research, list(view.components.prices)
        sheet = view.sheet if view.draft else Sheet(me.technologies, me.research, ())
        features.numbers("speed", [me.speed / SPEED if view.empire else 0])
        features.numbers("technologies", (name in sheet.technologies for name in research))
        features.numbers("research", (sheet.research.get(name, 0) / it.price for name, it in research.items()))
        features.numbers("draft_posts", (star in sheet.posts for star in self.stars))
        rows = len(self.stars) * self.orbits + 1
        ledgers, built = features.block("ledgers", rows, 5), features.block("built", rows, len(items))
        closed = [ledger.colony for ledger in sheet.ledgers[:-1]]
        for colony in accounts.producers(view) if view.draft else ():
            star, place = (len(self.stars), 0) if colony == accounts.FLEET else self.places[colony]
            row, ledger = star * self.orbits + place, accounts.ledger_of(view, colony)
            points, leaving = (ledger.output / POINTS, ledger.unspent / POINTS), (ledger.emigrants, ledger.bonus)
            _add_all(ledgers, row, values=(*points, *(it / MILLIONS for it in leaving), colony in closed))
            for item, count in ledger.built.items():
                built.add(row, items.index(item), value=count / SHIPS)

    def battle(self) -> None:
        battle, features = self.view.battle, self.features
        features.one_of("battle_star", battle and battle.star, self.stars)
        features.one_of("attacker", battle and battle.attacker, self.seats)
        features.numbers("barrage", [battle.round / SHIPS, battle.against_bases] if battle else [0, 0])
        forces = features.block("forces", len(self.seats), len(UNITS))
        if battle:
            for seat in battle.sides:
                _add_units(forces, self.seats[seat], units=battle.forces(seat))
