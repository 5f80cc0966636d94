"""What every job needs to know about the position, each fact worked out at most once."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from math import ceil
from typing import NamedTuple

from starhall.games.starfall.bot.intelligence import Intelligence
from starhall.games.starfall.bot.temperament import Temperament
from starhall.games.starfall.mapboard import Hex, Quadrant, hexes_of, quadrant_of
from starhall.games.starfall.reckoning import funds
from starhall.games.starfall.reckoning.navigation import pace, pi_bar
from starhall.games.starfall.reckoning.routes import Routes, paths_within
from starhall.games.starfall.ships import PI, FleetId, Tally, only
from starhall.games.starfall.view import View

FAR = 99  # Hexes: more than any voyage.


class Party(NamedTuple):
    """The ships of one fleet that do one job."""

    fleet: FleetId
    hex: Hex
    ships: Tally
    moved: bool

    @property
    def size(self) -> int:
        return sum(self.ships.values())


class Errand(NamedTuple):
    party: Party
    to: Hex
    fight: bool = False  # Whether to go in if opposing ships are there.


class Staff:
    def __init__(self, view: View, temperament: Temperament) -> None:
        self.view, self.me, self.temperament = view, view.me, temperament
        self.turns_left = view.scenario.turns - view.turn  # After this one.
        self.intelligence = Intelligence(view)
        self._pi_hexes: dict[Quadrant, frozenset[Hex]] = {}

    @cached_property
    def routes(self) -> Routes:
        """SF-16: by the points that any Infinity ship may use."""
        return Routes({point: chart.focus for point, chart in self.me.charts.items() if chart.turn < self.view.turn})

    @cached_property
    def forecast(self) -> dict[Quadrant, int]:
        return funds.forecast(self.view)

    @cached_property
    def yards(self) -> list[Hex]:
        """A developed system in each quadrant that can afford Development ships, the richest quadrant first."""
        firsts = {quadrant_of(hex): hex for hex in reversed(self.view.developed)}
        ranked = sorted(firsts, key=lambda quadrant: (-self.forecast[quadrant], quadrant))
        price = self.view.components.ships["development"].cost
        return [firsts[quadrant] for quadrant in [it for it in ranked if self.forecast[it] >= price] or ranked[:1]]

    def parties(self, types: Iterable[str]) -> list[Party]:
        parties = []
        for name, fleet in self.me.fleets.items():
            for ships, moved in ((fleet.unmoved, False), (fleet.moved, True)):
                if chosen := only(ships, types):
                    parties.append(Party(name, fleet.hex, chosen, moved))
        return parties

    def pi_paths(self, origin: Hex) -> Mapping[Hex, tuple[Hex, ...]]:
        """To every hex that a Pi ship could reach, however long it took."""
        quadrant = quadrant_of(origin)
        if quadrant not in self._pi_hexes:
            self._pi_hexes[quadrant] = frozenset(
                hex for hex in hexes_of(quadrant) if not pi_bar(self.view, origin, hex)
            )
        return paths_within(origin, self._pi_hexes[quadrant])

    def length(self, party: Party, to: Hex) -> float:
        if party.ships.keys().isdisjoint(PI):
            return self.routes.length(party.hex, to)
        path = self.pi_paths(party.hex).get(to) if quadrant_of(to) == quadrant_of(party.hex) else None
        return FAR if path is None else len(path)

    def delay(self, party: Party, to: Hex) -> float:
        """The turns after this one that it needs to get there, and a little for each hex to break ties."""
        length = self.length(party, to)
        if length >= FAR:
            return FAR
        return max(0, ceil(length / pace(self.view, party.ships)) - (not party.moved)) + length / 20

    def nearest(self, party: Party, hexes: Iterable[Hex]) -> Hex | None:
        """Of those that it can reach and that no opponent is in."""
        lengths = {hex: self.length(party, hex) for hex in hexes if hex not in self.view.opposed}
        return min((hex for hex in lengths if lengths[hex] < FAR), key=lengths.__getitem__, default=None)
