"""204 B7, 206 and 207: scrapping, regrouping, carrying and dummies. None of it is a move."""

from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Between, Counts, OneOf, Refusal, Seat
from starhall.games.starfall.events import PassengersMoved, Regrouped, Scrapped
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning.funds import DEFENSE_COST
from starhall.games.starfall.rules import aftermath, fleets, systems
from starhall.games.starfall.rules.fleets import LOOSE, NO_BERTH, NO_FLEET, NOT_THOSE_SHIPS
from starhall.games.starfall.ships import Fleet, FleetId, Tally, common, is_marker, minus, plus, unloaded
from starhall.games.starfall.state import Game, change
from starhall.games.starfall.view import View, view_of

A_DUMMY = Refusal("207 A1", "That marker holds no ships.")
NO_MARKER = Refusal("SF-18", "Every Fleet Marker is on the map, or was exposed in this Game Turn.")
NO_PASSENGER = Refusal("SF-14", "A Military ship carries one Pi Military ship, and not one that has moved itself.")


def dummies(view: View) -> OneOf[FleetId]:
    empty = (name for name, fleet in view.me.fleets.items() if not fleet.ships)
    return OneOf(empty, Refusal("207 A1", "Name a Fleet Marker of yours that holds no ships."))


class FleetOrder(Action, frozen=True):
    fleet: FleetId
    ships: Tally

    @staticmethod
    def fleet_choices(view: View) -> OneOf[FleetId]:
        return OneOf(view.me.fleets, NO_FLEET, lambda name: None if view.me.fleets[name].ships else A_DUMMY)

    @staticmethod
    def ships_choices(view: View, fleet: FleetId) -> Counts:
        return Counts(view.me.fleets[fleet].ships, NOT_THOSE_SHIPS)


class Scrap(FleetOrder, frozen=True):
    """SF-9: at one's own system the proceeds become System Defense. Ships that have moved go first."""

    weight: ClassVar[float] = 0.01

    def apply(self, game: Game, seat: Seat) -> None:
        view = view_of(game, seat)
        fleet, ledger = view.me.fleets[self.fleet], view.me.ledger
        rest = fleet.split(self.ships, common(self.ships, fleet.moved))[1]
        fleets.put(
            game, seat, {self.fleet: replace(rest, searched=max(0, fleet.searched - self.ships.get("explorer", 0)))}
        )
        worth = sum(view.components.ships[ship].scrap_rp * count for ship, count in self.ships.items())
        proceeds = worth if fleet.hex in view.held and not view.me.banned else 0
        game.tell(Scrapped(seat, fleet.hex, self.ships, proceeds), to=(seat,))
        if proceeds:
            factors, remainder = divmod(ledger.scrap.get(fleet.hex, 0) + proceeds, DEFENSE_COST)
            change(game, seat, ledger=replace(ledger, scrap={**ledger.scrap, fleet.hex: remainder}))
            systems.fortify(game, seat, fleet.hex, factors, "scrap")
        aftermath.take_stock(game, fleet.hex)


class Regroup(FleetOrder, frozen=True):
    """SF-11: pass ships to another marker in the hex, to a "new" one, or "loose". Unmoved ships go first."""

    weight: ClassVar[float] = 0.3
    into: str

    @staticmethod
    def fleet_choices(view: View) -> OneOf[FleetId]:
        def objection(name: FleetId) -> Refusal | None:
            if not view.me.fleets[name].ships:
                return A_DUMMY
            return None if is_marker(name) or Regroup.into_choices(view, name, {}) else NO_MARKER

        return OneOf(view.me.fleets, NO_FLEET, objection)

    @staticmethod
    def into_choices(view: View, fleet: FleetId, ships: Tally) -> OneOf[str]:
        itself = fleet if is_marker(fleet) else LOOSE
        return OneOf((it for it in fleets.berths(view, view.me.fleets[fleet].hex) if it != itself), NO_BERTH)

    def apply(self, game: Game, seat: Seat) -> None:
        view = view_of(game, seat)
        fleet = view.me.fleets[self.fleet]
        taken, rest = fleet.split(self.ships, minus(self.ships, fleet.unmoved))
        into = fleets.berth(view, fleet.hex, self.into)
        fleets.put(game, seat, {self.fleet: rest})
        fleets.add(game, seat, into, taken)
        game.tell(Regrouped(seat, fleet.hex, self.ships, self.fleet, into), to=(seat,))


def _loadable(fleet: Fleet) -> int:
    if "pi_military" not in fleet.ships:
        return 0
    grounded = max(0, fleet.moved.get("pi_military", 0) - fleet.moved.get("military", 0))
    return min(fleet.ships.get("military", 0), fleet.ships["pi_military"] - grounded)


class Load(Action, frozen=True):
    """SF-14: Military ships each take aboard a Pi Military ship of their fleet, and become carriers."""

    weight: ClassVar[float] = 0.5
    fleet: FleetId
    count: int = 1

    @staticmethod
    def fleet_choices(view: View) -> OneOf[FleetId]:
        fleets = view.me.fleets
        return OneOf(fleets, NO_FLEET, lambda name: None if _loadable(fleets[name]) > 0 else NO_PASSENGER)

    @staticmethod
    def count_choices(view: View, fleet: FleetId) -> Between:
        return Between(1, _loadable(view.me.fleets[fleet]), NO_PASSENGER)

    def apply(self, game: Game, seat: Seat) -> None:
        fleet = game.world.empires[seat].fleets[self.fleet]
        late = self.count - min(self.count, *(fleet.unmoved.get(ship, 0) for ship in ("military", "pi_military")))
        ships = plus(minus(fleet.ships, {"military": self.count, "pi_military": self.count}), {"carrier": self.count})
        moved = plus(minus(fleet.moved, {"military": late, "pi_military": late}), {"carrier": late})
        fleets.put(game, seat, {self.fleet: replace(fleet, ships=ships, moved=moved)})
        game.tell(PassengersMoved(seat, fleet.hex, self.count, aboard=True), to=(seat,))


class Unload(Action, frozen=True):
    """SF-14: carriers that have moved unload first, and their passengers cannot move again this turn."""

    weight: ClassVar[float] = 0.1
    fleet: FleetId
    count: int = 1

    @staticmethod
    def fleet_choices(view: View) -> OneOf[FleetId]:
        def objection(name: FleetId) -> Refusal | None:
            if not (count := Unload.count_choices(view, name)):
                return count.refusal
            if view.me.fleets[name].hex not in view.pi_range:
                return Refusal("SF-14", "A Pi ship can be unloaded only within two hexes of one of your systems.")
            return None

        return OneOf(view.me.fleets, NO_FLEET, objection)

    @staticmethod
    def count_choices(view: View, fleet: FleetId) -> Between:
        aboard = view.me.fleets[fleet].ships.get("carrier", 0)
        return Between(1, aboard, Refusal("208 F1", "The fleet carries no such number of Pi ships."))

    def apply(self, game: Game, seat: Seat) -> None:
        fleet = game.world.empires[seat].fleets[self.fleet]
        ships = unloaded(fleet.ships, self.count)
        moved = unloaded(fleet.moved, min(self.count, fleet.moved.get("carrier", 0)))
        deployed = min(fleet.deployed, ships.get("carrier", 0))
        fleets.put(game, seat, {self.fleet: replace(fleet, ships=ships, moved=moved, deployed=deployed)})
        game.tell(PassengersMoved(seat, fleet.hex, self.count, aboard=False), to=(seat,))


class PlaceDummy(Action, frozen=True):
    """SF-18."""

    weight: ClassVar[float] = 0.05
    hex: Hex

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return None if view.free_markers else NO_MARKER

    @staticmethod
    def hex_choices(view: View) -> OneOf[Hex]:
        with_ships = {fleet.hex for fleet in view.me.fleets.values() if fleet.ships}
        places = sorted(with_ships.union(hex for hex in view.held if hex not in view.opposed))
        return OneOf(places, Refusal("SF-18", "A dummy starts with your ships, or at an unopposed system of yours."))

    def apply(self, game: Game, seat: Seat) -> None:
        fleets.add(game, seat, view_of(game, seat).free_markers[0], Fleet(self.hex))


class WithdrawDummy(Action, frozen=True):
    weight: ClassVar[float] = 0.7
    marker: FleetId

    @staticmethod
    def marker_choices(view: View) -> OneOf[FleetId]:
        return dummies(view)

    def apply(self, game: Game, seat: Seat) -> None:
        fleets.remove_marker(game, seat, self.marker, "withdrawn")
