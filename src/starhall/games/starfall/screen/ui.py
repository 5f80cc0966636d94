"""What is open and selected on a Starfall screen."""

from collections.abc import Mapping
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from starhall.engine import without
from starhall.games.starfall.mapboard import AXIAL, Hex
from starhall.games.starfall.reckoning import navigation
from starhall.games.starfall.rules.enemy import Command
from starhall.games.starfall.rules.movement import Emerged
from starhall.games.starfall.screen.idle import idle_fleets, moving
from starhall.games.starfall.ships import FleetId, Tally
from starhall.games.starfall.view import View
from starhall.screen.asking import deciding
from starhall.screen.picking import MapUi

LASTING = ("refusal", "sought", "probes", "acknowledged", "bound", "sailing")  # They outlast a decision.


class Bound(Struct, frozen=True):
    """A voyage under way, as it was when the fleet set out."""

    goal: Hex
    ships: Tally
    turn: int
    contested: bool  # Whether a rival held the goal, or had pieces there.


class Ui(MapUi, frozen=True, omit_defaults=True):
    fleet: FleetId | None = None
    pick_next: Hex | None = None  # Where ships have just left: any that are still idle there are picked next.
    fall: str = ""  # The one whose exit has been shown.
    yard: Hex | None = None  # The system that is buying.
    sought: Literal["system", "point", ""] = "system"  # What an Explorer looks for where it is sent.
    probes: bool = True
    acknowledged: str = ""  # The last discovery that was shown.
    bound: Mapping[FleetId, Bound] = {}
    sailing: tuple[FleetId, ...] = ()  # Those that the last click has yet to carry on.

    def unbound(self, fleet: FleetId) -> Self:
        return replace(self, bound=without(self.bound, fleet))


def guess_key(view: View, subject: str = "") -> str:
    """A guess lasts for a Game Turn."""
    return f"guess {view.turn} {subject}"


def guesses_of(view: View, ui: Ui) -> dict[str, int]:
    return {key: value for key, value in ui.amounts.items() if key.startswith(guess_key(view))}


def selected(view: View, ui: Ui, hex: Hex | None, fleet: FleetId | None = None) -> Ui:
    """Open a hex. In movement, pick what is idle in a fleet there, or else all of it that can move."""
    ui = replace(ui, hex=hex, fleet=None, picked={}, tab="", dialog="", destination=None)
    own = view.me.at(hex) if view.empire and hex else {}
    if not own or not moving(view):
        return replace(ui, fleet=fleet)
    idle = {name: ships for name, ships in idle_fleets(view, ui.bound).items() if name in own}
    if fleet not in own:
        fleet = next(iter(idle), None) or max(own, key=lambda name: bool(navigation.movable(view, own[name])))
    return replace(ui, fleet=fleet, picked=idle.get(fleet) or navigation.movable(view, own[fleet]))


def tidy(view: View, ui: Ui) -> Ui:
    question = deciding(view)
    moment = "over" if view.result else ui.moment
    if question:
        moment = f"{view.turn} {'movement' if isinstance(question, Emerged) else question.kind}"
    if moment != ui.moment:
        lasting = {name: getattr(ui, name) for name in LASTING}
        ui = Ui(moment=moment, amounts=guesses_of(view, ui), **lasting)
        for name in list(idle_fleets(view, ui.bound))[:1]:
            ui = selected(view, ui, view.me.fleets[name].hex, name)
    if isinstance(question, Emerged):
        if (fall := f"{question.fleet} {' '.join(question.through)}") != ui.fall or not ui.hex:
            ui = replace(ui, hex=view.me.fleets[question.fleet].hex, fleet=question.fleet, fall=fall)
    elif isinstance(question, Command):
        ui = replace(ui, hex=None) if ui.pick_next else ui
    elif ui.pick_next and any(view.me.fleets[name].hex == ui.pick_next for name in idle_fleets(view, ui.bound)):
        ui = selected(view, ui, ui.pick_next)

    hex = ui.hex if ui.hex in AXIAL else None
    own = view.me.at(hex) if view.empire and hex else {}
    fleet = ui.fleet if ui.fleet in own else next((name for name in own if own[name].ships), None)
    held = view.held if view.empire else ()
    return replace(
        ui,
        hex=hex,
        fleet=fleet,
        pick_next=None,
        picked=ui.picked_among(own[fleet].ships) if fleet and fleet == ui.fleet and question else {},
        destination=ui.destination if ui.destination in AXIAL else None,
        yard=ui.yard if ui.yard in held else next(iter(view.developed or held), None) if held else None,
    )
