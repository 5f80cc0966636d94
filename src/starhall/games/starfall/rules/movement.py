"""208, which is steps 6 to 8: one question, in which the player keeps to the order of the steps."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import YES_OR_NO, Action, Ask, Counts, OneOf, Refusal, Seat, Step
from starhall.games.starfall.mapboard import HEXES, Hex, shortest_path
from starhall.games.starfall.reckoning import navigation
from starhall.games.starfall.reckoning.navigation import FALL, Course, course
from starhall.games.starfall.rules import routine
from starhall.games.starfall.rules.construction import show_orders
from starhall.games.starfall.rules.discovery import Probe, Search
from starhall.games.starfall.rules.fleets import NO_FLEET, NOT_THOSE_SHIPS
from starhall.games.starfall.rules.stacking import Load, PlaceDummy, Regroup, Scrap, Unload, WithdrawDummy, dummies
from starhall.games.starfall.rules.travel import halt, travel
from starhall.games.starfall.ships import FleetId, Tally
from starhall.games.starfall.state import Game, note
from starhall.games.starfall.view import View, view_of


class Move(Action, frozen=True):
    """Move some of a fleet's ships, or a dummy with none. `path` lists the hexes entered, and may end with "fall"."""

    weight: ClassVar[float] = 4.0
    fleet: FleetId
    ships: Tally
    path: tuple[str, ...]

    @staticmethod
    def fleet_choices(view: View) -> OneOf[FleetId]:
        fleets = view.me.fleets
        return OneOf(
            fleets,
            NO_FLEET,
            lambda name: navigation.fleet_bar(view, fleets[name]),
            weight=lambda name: 1 if fleets[name].ships else 0.05,
        )

    @staticmethod
    def ships_choices(view: View, fleet: FleetId) -> Counts:
        chosen = view.me.fleets[fleet]
        barred = {ship: bar for ship in chosen.ships if (bar := navigation.move_bar(view, chosen, ship))}
        movable = {ship: count for ship, count in chosen.unmoved.items() if ship not in barred}
        return Counts(movable, NOT_THOSE_SHIPS, low=int(bool(chosen.ships)), barred=barred)

    @staticmethod
    def path_choices(view: View, fleet: FleetId, ships: Tally) -> Course:
        chosen = view.me.fleets[fleet]
        return course(view, chosen.hex, ships, through=() if ships else chosen.fallen)

    def apply(self, game: Game, seat: Seat) -> Sequence[Step] | None:
        left = navigation.pace(view_of(game, seat), self.ships)
        pause = _go(game, Emerged(seat, self.fleet, self.ships, left, ()), self.path, going_on=False)
        return (*pause, Movement(seat)) if pause else None


class SendDummy(Action, frozen=True):
    """207 E3: any distance by a shortest path, past anything, and then perhaps a fall."""

    weight: ClassVar[float] = 0.02
    marker: FleetId
    to: Hex
    fall: bool = False

    @staticmethod
    def marker_choices(view: View) -> OneOf[FleetId]:
        return dummies(view)

    @staticmethod
    def to_choices(view: View, marker: FleetId) -> OneOf[Hex]:
        dummy = view.me.fleets[marker]

        def objection(hex: Hex) -> Refusal | None:
            if hex == dummy.hex:
                return Refusal("207 E1", "The dummy is already there.")
            bar = navigation.dummy_bar(view, hex)
            return bar if bar and navigation.fall_bar(view, hex, {}, dummy.fallen) else None

        return OneOf(HEXES, Refusal("101", "There is no such hex."), objection)

    @staticmethod
    def fall_choices(view: View, marker: FleetId, to: Hex) -> OneOf[bool]:
        def objection(fall: bool) -> Refusal | None:
            fallen = view.me.fleets[marker].fallen
            return navigation.fall_bar(view, to, {}, fallen) if fall else navigation.dummy_bar(view, to)

        return OneOf((False, True), YES_OR_NO.refusal, objection)

    def apply(self, game: Game, seat: Seat) -> Sequence[Step] | None:
        path = shortest_path(game.world.empires[seat].fleets[self.marker].hex, self.to)
        return Move(self.marker, {}, (*path, FALL) if self.fall else path).apply(game, seat)


def _go(game: Game, move: "Emerged", path: tuple[str, ...], going_on: bool) -> tuple[Step, ...]:
    """After a fall, ask whether to go on. Others see only that the same seat is still moving."""
    seat = move.seat
    hexes = (game.world.empires[seat].fleets[move.fleet].hex, *path)
    name = travel(game, seat, move.fleet, move.ships, path, going_on)
    if move.ships:
        note(game, seat, navigation.step_of(move.ships))
    if path[-1] == FALL:
        left = move.left - (len(path) - 1) if move.ships else move.left  # A dummy never runs out.
        rest = Emerged(seat, name, move.ships, left, (*move.through, hexes[-2]))
        if rest.course(view_of(game, seat)):
            return (rest,)
    halt(game, seat, name)
    return ()


class GoOn(Action, frozen=True):
    path: tuple[str, ...]

    @staticmethod
    def path_choices(view: View) -> Course:
        return view.asked(Emerged).course(view)

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        return _go(game, game.question, self.path, going_on=True)


class Halt(Action, frozen=True):
    weight: ClassVar[float] = 0.3

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        halt(game, seat, game.question.fleet)
        return ()


class Emerged(Ask, frozen=True):
    """SF-17: the player sees the exit hex before he spends the rest of the move."""

    actions: ClassVar[tuple[type[Action], ...]] = (GoOn, Halt)
    fleet: FleetId
    ships: Tally
    left: int
    through: tuple[Hex, ...]

    def course(self, view: View) -> Course:
        fleet = view.me.fleets[self.fleet]
        return course(view, fleet.hex, self.ships, self.left, self.through if self.ships else fleet.fallen)

    def default(self, view: View) -> Action:
        return Halt()


class EndMovement(Action, frozen=True):
    """Standing searches are made and then, with `probes`, every Automatic System Search that is still allowed."""

    weight: ClassVar[float] = 0.25
    probes: bool = True

    @staticmethod
    def probes_choices(view: View) -> OneOf[bool]:
        return YES_OR_NO

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        show_orders(game, seat)
        return (routine.StandingSearches(seat), *([routine.Probing(seat)] if self.probes else []))


class Movement(Ask, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (
        Move, Search, Probe, Regroup, Load, Unload, Scrap, PlaceDummy, WithdrawDummy, SendDummy, EndMovement,
    )  # fmt: skip

    def default(self, view: View) -> Action:
        return EndMovement()

    def automatic(self, view: View) -> tuple[Action, str] | None:
        return (EndMovement(), "you are out of the game") if view.footprint.out else None
