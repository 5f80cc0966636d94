"""What is open and selected on a Quantum screen."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from starhall import screen
from starhall.games.quantum.desk import galaxy_of
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.screen.grid import Grid
from starhall.games.quantum.view import View

PAGES = {
    "year": "Year", "fleets": "Fleets", "worlds": "Worlds", "ships": "Ships", "science": "Science", "races": "Races",
    "doctrine": "Doctrine", "draft": "Orders",
}  # fmt: skip
PREGAME_PAGES = {"year": "Race", "ships": "Ships", "science": "Science", "worlds": "Worlds", "draft": "Orders"}


class Ui(screen.Ui, frozen=True, omit_defaults=True):
    year: int = 0  # The one for which the rest was chosen.
    page: str = "year"
    square: Square | None = None
    fleet: str | None = None
    sending: bool = False  # A click on the map gives the fleet its destination.
    queueing: bool = False  # That goes after its other tasks, rather than in their place.
    yard: Square | None = None
    scope: str | None = None  # The fleet whose standing orders are shown,
    versus: str | None = None  # and against whom.
    form: str = ""  # The kind of order that is being filled in.
    values: Mapping[str, Any] = {}
    fixed: tuple[str, ...] = ()  # Its fields that the place it was opened from has settled.
    pointing: str = ""  # Its field that a click on the map fills.
    typed: str = ""  # Its orders as text, if it takes some.
    battle: int | None = None  # Among last year's.
    round: int = 0
    receipt: str = ""
    sheet_hidden: bool = False
    # These outlast the year.
    centre: Square | None = None
    supply: bool = True


def writing(view: View) -> bool:
    return view.decision is not None and view.draft is not None and view.seat not in view.resigned


def pages(view: View) -> Mapping[str, str]:
    if view.race is None or view.result:
        return {}
    if view.draft is None:
        return {page: title for page, title in PAGES.items() if page != "draft"}
    return PREGAME_PAGES if view.desk.race.pregame else PAGES


_grid = lru_cache(maxsize=16)(Grid)


def grid_of(view: View, ui: Ui) -> Grid:
    return _grid(galaxy_of(view.options), ui.centre or (view.race.home if view.race else None))


def closed(ui: Ui, **changes: Any) -> Ui:
    """With nothing open over the page."""
    shut = replace(ui, square=None, fleet=None, sending=False, form="", values={}, fixed=(), pointing="", tab="")
    return replace(shut, dialog="", typed="", **changes)


def tidy(view: View, ui: Ui) -> Ui:
    year = view.year + bool(view.result)
    if ui.year != year and view.anytime_id is None and not view.result:  # An onlooker goes on reading the same page.
        ui = replace(ui, year=year, battle=None)
    elif ui.year != year:
        tab = ui.tab if ui.tab == "account" and not view.result else ""
        ui = Ui(year=year, tab=tab, refusal=ui.refusal, centre=ui.centre, supply=ui.supply, yard=ui.yard)
    galaxy, race = galaxy_of(view.options), view.desk.race if view.race and not view.result else None
    fleets, yards = (race.fleets, race.populations) if race else ({}, {})
    deciding = view.decision is not None and view.seat not in view.resigned
    return replace(
        ui,
        page=ui.page if ui.page in pages(view) else "year",
        dialog="" if ui.dialog == "unfinished" and not writing(view) else ui.dialog,
        square=galaxy.read(ui.square or "") if view.race or view.world else None,
        centre=galaxy.read(ui.centre or ""),
        fleet=ui.fleet if ui.fleet in fleets else None,
        sending=ui.sending and ui.fleet in fleets and deciding,
        yard=ui.yard if ui.yard in yards else next(iter(yards), None),
        scope=ui.scope if ui.scope in fleets else None,
        versus=ui.versus if race and ui.versus in (*race.contacts, "unknown") else None,
        form=ui.form if deciding and view.decision and ui.form in view.decision.types else "",
    )
