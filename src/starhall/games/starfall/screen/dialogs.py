"""When each of the page's own dialogs still has something to ask."""

from msgspec.structs import replace

from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.rules.outfitting import Outfitting
from starhall.games.starfall.screen.idle import idle_fleets, moving
from starhall.games.starfall.screen.selection import Selection
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.view import View


def tidy(view: View, ui: Ui) -> Ui:
    match ui.dialog:
        case "confirm":
            selection = Selection(view, ui)
            live = ui.destination in selection.reach or bool(ui.destination and selection.dummy and moving(view))
        case "idle":
            live = bool(idle_fleets(view, ui.bound))
        case "unspent":
            live = isinstance(view.question, Building | Outfitting) and view.seat not in view.resigned
        case _:
            live = ui.dialog == "resign"
    return ui if live else replace(ui, dialog="")
