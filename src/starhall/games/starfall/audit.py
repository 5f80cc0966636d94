"""Books kept from the events alone, which the conformance suite holds against the true state.

They use none of the code in `rules` or `reckoning`, so that a slip there is not made twice.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import Self

from starhall.engine import Event, Seat
from starhall.games.starfall import events
from starhall.games.starfall.mapboard import Hex, neighbours
from starhall.games.starfall.ships import Tally
from starhall.games.starfall.state import Empire, Game, Side, World, scenario_of

_BOOKS = ("ships", "ordered", "markers", "features", "defense", "developed", "purse", "objections")


class Books:
    def __init__(self, game: Game) -> None:
        """As before set-up: all is told from there."""
        self.costs: dict[str, int] = {name: ship.cost for name, ship in game.components.ships.items()}
        self.ships: dict[tuple[Side, str], int] = {}
        self.ordered: dict[tuple[Side, str], int] = {}
        self.markers: dict[tuple[Side, str | None], Hex] = {}  # An Enemy Fleet is its own marker.
        self.features: dict[Hex, tuple[str, Seat | None]] = {}
        self.defense: dict[Hex, int] = {}  # Of held systems.
        self.developed: set[Hex] = set()
        self.purse: dict[Seat, int] = dict.fromkeys(game.seats, scenario_of(game).points)
        self.bought_at_start = bool(scenario_of(game).points)
        self.objections: list[str] = []

    def after(self, told: Sequence[Event]) -> Self:
        books = copy(self)
        vars(books).update({name: getattr(self, name).copy() for name in _BOOKS})
        for event in told:
            books._enter_ships(event)
            books._enter_map(event)
        return books

    def _pay(self, seat: Seat, points: int) -> None:
        self.purse[seat] -= points
        if self.purse[seat] < 0:
            self.objections.append(f"{seat} has spent more than he had.")

    def _price(self, ships: Tally) -> int:
        return sum(self.costs[ship] * count for ship, count in ships.items())

    def _enter_ships(self, event: Event) -> None:
        match event:
            case events.IncomeCounted(seat=seat, income=income):
                self.purse[seat] = sum(income.values())
            case events.ShipsPlaced(seat=seat, ships=ships, source=source):
                _book(self.ships, seat, ships, 1)
                if source == "delivered":
                    _book(self.ordered, seat, ships, -1)
                elif source == "built" or self.bought_at_start:
                    self._pay(seat, self._price(ships))
            case events.ShipsOrdered(seat=seat, ships=ships):
                _book(self.ordered, seat, ships, 1)
                self._pay(seat, self._price(ships))
            case events.DeliveryFailed(seat=seat, ships=ships, lost=True):
                _book(self.ordered, seat, ships, -1)
            case events.PlayerOut(seat=seat):
                self.ordered = {key: count for key, count in self.ordered.items() if key[0] != seat}
            case events.ImprovementAttempted(seat=seat, points=points):
                self._pay(seat, points)
            case events.EnemyMustered(fleet=fleet, ships=count):
                _book(self.ships, fleet, {"military": count}, 1)
            case events.ShipsLost(side=side, ships=ships) | events.Scrapped(seat=side, ships=ships):
                _book(self.ships, side, ships, -1)

    def _enter_map(self, event: Event) -> None:
        match event:
            case events.MarkerPlaced(seat=side, marker=marker, hex=hex):
                self.markers[side, marker] = hex
            case events.EnemyAppeared(fleet=side, hex=hex):
                self.markers[side, None] = hex
            case events.MarkerRemoved(seat=side, marker=marker):
                del self.markers[side, marker]
            case events.EnemyDestroyed(fleet=side):
                del self.markers[side, None]
            case events.Moved(path=path):
                if any(to not in neighbours(start) for start, to in pairwise(path)):
                    self.objections.append(f"The path {path} has a gap.")
                self._shift(event, path[0], path[-1])
            case events.Fell(point=point, exit=exit):
                if self.features.get(point) != ("point", None):
                    self.objections.append(f"There is no Starfall Point in {point}.")
                self._shift(event, point, exit)
            case events.FeaturePlaced(hex=hex, feature=feature):
                self._place(hex, feature.kind, feature.holder)
                self.developed |= {hex} if feature.founded else set()
            case events.PointEliminated(hex=hex):
                del self.features[hex]
            case events.Colonized(seat=seat, hex=hex):
                self.features[hex] = ("system", seat)
            case events.Developed(hex=hex):
                self.developed.add(hex)
            case (
                events.SystemTaken(hex=hex)
                | events.RevoltEnded(hex=hex, succeeded=True)
                | events.SystemDestroyed(hex=hex)
            ):
                self.features[hex] = ("destroyed" if isinstance(event, events.SystemDestroyed) else "system", None)
                self.developed.discard(hex)
                self.defense.pop(hex, None)
            case events.DefenseBuilt(seat=seat, hex=hex, factors=factors, source=source):
                self.defense[hex] = self.defense.get(hex, 0) + factors
                self._pay(seat, 3 * factors if source in ("bought", "set_up") else 0)
            case events.DefenseChanged(hex=hex, before=before, after=after) if self.features[hex][1]:
                self.defense[hex] = self.defense.get(hex, 0) + after - before

    def _shift(self, event: events.Moved | events.Fell, origin: Hex, to: Hex) -> None:
        if not event.loose:
            if self.markers.get((event.side, event.marker)) != origin:
                self.objections.append(f"{event.side} {event.marker} was not in {origin}.")
            self.markers[event.side, event.marker] = to

    def _place(self, hex: Hex, kind: str, holder: Seat | None) -> None:
        alike = {"system": ("system", "destroyed"), "point": ("point",)}.get(kind, ())
        if hex in self.features or any(self.features[it][0] in alike for it in neighbours(hex) if it in self.features):
            self.objections.append(f"No {kind} may be placed in {hex}.")
        self.features[hex] = (kind, holder)

    def faults(self, game: Game) -> Iterator[str]:
        world = game.world
        yield from self.objections
        ships = {(name, "military"): count for name, count in world.enemy_strength.items()}
        ordered: dict[tuple[Side, str], int] = {}
        markers: dict[tuple[Side, str | None], Hex] = {(name, None): it.hex for name, it in world.enemy_fleets.items()}
        for seat, empire in world.empires.items():
            for name, fleet in empire.fleets.items():
                _book(ships, seat, fleet.ships, 1)
                if name != fleet.hex:
                    markers[seat, name] = fleet.hex
            for order in empire.orders:
                _book(ordered, seat, {order.ship: 1}, 1)
        if ships != self.ships or ordered != self.ordered:
            yield "Ships differ from those built, less those lost."
        if markers != self.markers:
            yield "Markers are not where the events left them."
        if self.features != {hex: (feature.kind, feature.holder) for hex, feature in world.features.items()}:
            yield "Features differ from those placed."
        if self.developed != {hex for hex, system in world.systems.items() if system.developed}:
            yield "Developed systems differ from those developed."
        if any(system.defense != self.defense.get(hex, 0) for hex, system in world.systems.items()):
            yield "System Defense differs from what was built, less what was lost."
        sets = 2 if len(game.seats) == 2 else 1
        for key, count in (Counter(ships) + Counter(ordered)).items():
            if key[0] in game.seats and count > sets * game.components.counters.ships[key[1]]:
                yield f"{key[0]} has more {key[1]} ships than counters."
        for seat, empire in world.empires.items():
            yield from _out_of_order(
                world, seat, empire, settled=game.result is None and game.question.kind == "building"
            )


def _book(book: dict[tuple[Side, str], int], side: Side, ships: Tally, sign: int) -> None:
    for kind, count in ships.items():
        for ship in ("military", "pi_military") if kind == "carrier" else (kind,):
            book[side, ship] = book.get((side, ship), 0) + sign * count
            if not book[side, ship]:
                del book[side, ship]


def _out_of_order(world: World, seat: Seat, empire: Empire, settled: bool) -> Iterator[str]:
    """Some things hold only between turns, when all is `settled`."""
    stacks = world.footprints[seat].stacks
    for name, fleet in empire.fleets.items():
        if any(count > fleet.ships.get(ship, 0) for ship, count in fleet.moved.items()):
            yield f"More of {seat}'s {name} have moved than it has."
        if not 0 <= fleet.searched <= fleet.moved.get("explorer", 0) or fleet.deployed > fleet.ships.get("carrier", 0):
            yield f"{seat}'s {name} miscounts its searches or passengers."
        stack = stacks.get(fleet.hex)
        if not stack or (stack.loose != fleet.ships if name == fleet.hex else name not in stack.markers):
            yield f"{seat}'s {name} is not shown as it is."
    if not settled:
        return
    for hex in stacks:
        holder = world.features[hex].holder if hex in world.features else None
        rivals = any(hex in footprint.stacks for other, footprint in world.footprints.items() if other != seat)
        if (rivals or holder not in (None, seat)) and not empire.has_ships(hex):
            yield f"A dummy of {seat}'s stands in {hex}."
    for hex, system in world.systems.items():
        if world.features[hex].holder == seat:
            survey = empire.surveys[hex]
            if (survey.defense, survey.status == "developed") != (system.defense, system.developed):
                yield f"{seat}'s log is out of date for {hex}."
    if any(world.foci[point] != chart.focus for point, chart in empire.charts.items()):
        yield f"{seat} has a false chart."


AUDIT = Books
