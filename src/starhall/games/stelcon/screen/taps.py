"""What a tap on the map, or on a piece in the panel, does."""

from msgspec.structs import replace

from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.naming import Names
from starhall.games.stelcon.screen import menus, moves
from starhall.games.stelcon.screen.ui import Ui
from starhall.games.stelcon.view import View
from starhall.screen import Gesture, Reaction


class Select(Gesture, frozen=True):
    at: Location

    def react(self, view: View, ui: Ui) -> Reaction:
        picks = moves.first_picks(view, self.at) if self.at in view.table.layout.locations else ()
        return Reaction(replace(ui.cleared(), at=self.at, picks=picks, tab=""))


class Tap(Gesture, frozen=True):
    """It moves the picked pieces, or chooses what is lit there, or else selects."""

    at: Location

    def react(self, view: View, ui: Ui) -> Reaction:
        if trip := moves.trips(view, ui.at, ui.picks).get(self.at):
            return Reaction(ui.cleared(), trip.actions)
        menu = menus.menu(view, ui, Names(view, {seat: seat for seat in view.seats}))
        match menu.lit.get(self.at):
            case [only] if only.action:
                return Reaction(ui.cleared(), [only.action])
            case [only]:
                return Reaction(replace(ui, aim=only.aim, at=None))
            case [_, _, *_]:  # The panel then lists only those.
                return Reaction(replace(ui, at=self.at, picks=(), tab=""))
        return Reaction(ui.cleared()) if ui.at == self.at else Select(self.at).react(view, ui)


class Point(Gesture, frozen=True):
    """A tap on empty space."""

    x: float
    y: float

    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(ui.cleared())


class Pick(Gesture, frozen=True):
    piece: str

    def react(self, view: View, ui: Ui) -> Reaction:
        others = tuple(piece for piece in ui.picks if piece != self.piece)
        return Reaction(replace(ui, picks=others if self.piece in ui.picks else (*others, self.piece)))
