"""The lines of a plan of moves (SI-11 to SI-13)."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Counts, Draft, OneOf, Order, Refusal
from starhall.games.stelcon import events
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import lures
from starhall.games.stelcon.rules.berths import all_boosted, flown, moves_left
from starhall.games.stelcon.rules.table import announce, edit, look
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Craft, Game, Sheet, Ship
from starhall.games.stelcon.view import View, with_sheet

NOT_ADJACENT = Refusal("Movement", "No jump lane, wormhole or bridge leads there.")
STOPPED = Refusal("Movement", "It has entered a sector that is not yours, and must stop there.")


def halted(s: Situation, piece: Ship | Craft) -> Refusal | None:
    if not s.friendly(piece.seat, piece.at):
        return STOPPED
    if isinstance(piece, Ship):
        if piece.fought:  # A teammate's going out can force a battle before step 3 (SI-53).
            return Refusal("Movement", "That ship has fought this turn, and cannot move again.")
        return Refusal("Movement", "That ship has used its range.") if piece.moved >= s.range(piece) else None
    return None if moves_left(s, piece) > 0 else Refusal("SI-12", "It has no move left.")


def may_ride(s: Situation, ship: Ship) -> list[Craft]:
    """SI-12: one unbroken ride is one move."""
    return [it for it in s.squads_at(ship.at, ship.seat) if it.aboard == ship.id or moves_left(s, it) > 0]


class Hop(Order, frozen=True):
    """A ship makes one jump."""

    weight: ClassVar[float] = 2
    ship: str
    to: Location
    riders: Mapping[str, int] = {}  # A 1 for each squad that goes with it.

    @staticmethod
    def ship_choices(view: View) -> OneOf[str]:
        s = view.situation
        ships = (ship.id for ship in s.galaxy.ships.values() if ship.seat in s.turn.seats and s.adjacent[ship.at])
        refusal = Refusal("Movement", "Choose a ship of your side that has somewhere to go.")
        return OneOf(ships, refusal, lambda ship: halted(s, s.galaxy.ships[ship]), lambda _: lures.to_plan(view))

    @staticmethod
    def to_choices(view: View, ship: str) -> OneOf[Location]:
        s = view.situation
        it = s.galaxy.ships[ship]
        return OneOf(s.adjacent[it.at], NOT_ADJACENT, weight=lambda to: lures.for_ship(s, it, to))

    @staticmethod
    def riders_choices(view: View, ship: str, to: Location) -> Counts:
        s = view.situation
        refusal = Refusal("SI-12", "A rider needs a free slot on a ship of its own, and a move left.")
        squads = may_ride(s, s.galaxy.ships[ship])
        return Counts({squad.id: 1 for squad in squads}, refusal, low=0, high=s.open_slots(ship))

    def write(self, view: View) -> Sheet:
        s = view.situation
        ship, craft = s.galaxy.ships[self.ship], all_boosted(s)
        for name, it in craft.items():
            if name in self.riders:
                moved = it.moved + (it.aboard != ship.id)
                craft[name] = replace(it, at=self.to, came_from=it.at, moved=moved, aboard=ship.id)
            elif it.aboard == ship.id:
                craft[name] = replace(it, aboard=None)
        ships = {**s.galaxy.ships, ship.id: replace(ship, at=self.to, came_from=ship.at, moved=ship.moved + 1)}
        attack = not s.friendly(ship.seat, self.to) and self.to not in s.turn.entered
        return Sheet(ships, craft, (*s.turn.entered, self.to) if attack else s.turn.entered)

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.ship, *self.riders)


class Fly(Order, frozen=True):
    """A squad or a fighter makes one jump by itself."""

    weight: ClassVar[float] = 1
    craft: str
    to: Location

    @staticmethod
    def craft_choices(view: View) -> OneOf[str]:
        s = view.situation
        craft = (it.id for it in s.galaxy.craft.values() if it.seat in s.turn.seats and s.adjacent[it.at])
        refusal = Refusal("Movement", "Choose a squad or a fighter of your side that has somewhere to go.")
        return OneOf(craft, refusal, lambda name: halted(s, s.galaxy.craft[name]), lambda _: lures.to_plan(view))

    @staticmethod
    def to_choices(view: View, craft: str) -> OneOf[Location]:
        s = view.situation
        it = s.galaxy.craft[craft]
        return OneOf(s.adjacent[it.at], NOT_ADJACENT, weight=lambda to: lures.for_craft(s, it, to))

    def write(self, view: View) -> Sheet:
        s = view.situation
        craft = all_boosted(s) | {self.craft: flown(s, s.galaxy.craft[self.craft], self.to)}
        return Sheet(s.galaxy.ships, craft, s.turn.entered)

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.craft,)


def carry_out(game: Game, draft: Draft[Hop | Fly, Sheet]) -> None:
    galaxy = game.world.galaxy
    pieces: dict[str, Ship | Craft] = {**galaxy.ships, **galaxy.craft}
    places = {name: piece.at for name, piece in pieces.items()}
    for line in draft.lines:
        first = line.pieces[0]
        announce(game, events.Moved(pieces[first].seat, line.pieces, places[first], line.to))
        places |= dict.fromkeys(line.pieces, line.to)
    game.world = replace(game.world, galaxy=with_sheet(galaxy, draft.sheet))
    edit(game, craft=all_boosted(look(game)))
