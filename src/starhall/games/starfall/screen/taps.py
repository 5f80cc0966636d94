"""The gestures of the map and of movement."""

import re
from typing import Literal

from msgspec.structs import replace

from starhall.engine import IllegalAction, Refusal
from starhall.games.starfall.mapboard import AXIAL, Hex
from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.movement import Emerged, EndMovement, Halt, SendDummy
from starhall.games.starfall.rules.outfitting import Outfitting
from starhall.games.starfall.rules.standing import KeepSearching
from starhall.games.starfall.screen.chart import ATLAS
from starhall.games.starfall.screen.idle import moving, self_searching
from starhall.games.starfall.screen.selection import Selection
from starhall.games.starfall.screen.ui import Ui, selected
from starhall.games.starfall.ships import FleetId
from starhall.games.starfall.state import Sought
from starhall.games.starfall.view import View
from starhall.screen import Gesture, Reaction
from starhall.screen.atlas import Atlas
from starhall.screen.picking import MapPoint

NO_SUCH_HEX = Refusal("101", "A hex’s code is four digits from 1 to 6, such as 5246.")


class Select(Gesture, frozen=True):
    """Open a hex. With `picking`, ships there are made ready to move."""

    hex: Hex
    fleet: FleetId | None = None
    picking: bool = True

    def react(self, view: View, ui: Ui) -> Reaction:
        ui = selected(view, ui, self.hex if self.hex in AXIAL else None, self.fleet)
        return Reaction(ui if self.picking else replace(ui, picked={}, fleet=None))


class Tap(Gesture, frozen=True):
    """A click on a hex: the picked ships go there or, if that is not meant, it is opened."""

    hex: Hex
    confirmed: Literal["", "stop", "fall"] = ""
    ships: bool = False  # Whether it was on a counter, rather than on what lies under it.

    def react(self, view: View, ui: Ui) -> Reaction:
        selection, hex, fall = Selection(view, ui), self.hex, self.confirmed == "fall"
        after = replace(ui, hex=hex, fleet=None, picked={}, dialog="", destination=None, pick_next=selection.origin)
        if hex in selection.reach and (hex != selection.origin or fall):
            if not self.confirmed and (selection.can_fall(hex) or selection.risks(hex)):
                return Reaction(replace(ui, dialog="confirm", destination=hex))
            diverted = moving(view) and selection.ships == view.me.fleets[selection.fleet].ships
            return Reaction(after.unbound(selection.fleet) if diverted else after, selection.actions(hex, fall))
        if selection.dummy and moving(view) and hex != selection.origin:
            if self.confirmed:
                return Reaction(after, [SendDummy(selection.fleet, hex, fall)])
            return Reaction(replace(ui, dialog="confirm", destination=hex))
        if isinstance(view.question, Building | Outfitting) and hex in view.held and hex != ui.yard and not self.ships:
            return Reaction(replace(ui, yard=hex, hex=None, tab=""))
        return Select(hex).react(view, ui)


class Point(MapPoint, frozen=True):
    def atlas(self, view: View) -> Atlas:
        return ATLAS

    def tap(self, hex: Hex) -> Gesture:
        return Tap(hex)


class TypeHex(Gesture, frozen=True):
    """A hex by its code, for those who do not use the map."""

    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        if (hex := re.sub(r"^hex|[\W_]", "", self.value.strip().lower())) not in AXIAL:
            raise IllegalAction(NO_SUCH_HEX)
        return Tap(hex).react(view, ui)


class SearchHere(Gesture, frozen=True):
    fleet: FleetId
    sought: Sought

    def react(self, view: View, ui: Ui) -> Reaction:
        stop = [Halt()] if isinstance(view.question, Emerged) else []
        return Reaction(replace(ui, picked={}, pick_next=ui.hex), [*stop, Search(self.fleet, self.sought)])


class SearchOnAndEnd(Gesture, frozen=True):
    """Leave every idle Explorer in a marker to search by itself, from now on."""

    def react(self, view: View, ui: Ui) -> Reaction:
        orders = [KeepSearching(marker, ui.sought or "system") for marker in self_searching(view)]
        return Reaction(selected(view, ui, None), [*orders, EndMovement(ui.probes)])
