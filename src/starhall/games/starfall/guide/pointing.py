"""The next control to click, from any position and selection, for each kind of thing that a lesson asks for."""

from typing import TypeAlias

from starhall.engine import Action
from starhall.games.starfall.mapboard import Hex, distance
from starhall.games.starfall.naming import SHIPS
from starhall.games.starfall.reckoning import navigation, searching
from starhall.games.starfall.reckoning.navigation import FALL
from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.rules.discovery import Search
from starhall.games.starfall.rules.losses import Losses
from starhall.games.starfall.rules.movement import Emerged
from starhall.games.starfall.rules.operations import EndTurn, Operations
from starhall.games.starfall.screen import news, sailing, tasks, voyages
from starhall.games.starfall.screen.idle import idle_fleets, moving
from starhall.games.starfall.screen.selection import Selection
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.screen.voyages import Voyage
from starhall.games.starfall.ships import FleetId
from starhall.games.starfall.view import View
from starhall.screen import Pointer, Scene
from starhall.screen.guide import CLOSE_DIALOG, CLOSE_PANEL, MAIN

Page: TypeAlias = Scene[View, Ui]


def next_click(page: Page, wanted: Pointer | None) -> Pointer:
    """What covers the page comes first. With nothing `wanted` in this step, it leads on to the next."""
    view, ui = page.view, page.ui
    if news.unacknowledged(page):
        return Pointer("See what was found, then enter it in the log sheet.", CLOSE_DIALOG.target)
    if not view.decision:
        return Pointer("Wait for your rival.")
    wanted = wanted or _onward(page)
    if ui.dialog and not wanted.target.startswith("#dialog"):
        return CLOSE_DIALOG
    return CLOSE_PANEL if ui.tab and not ui.dialog else wanted


def _onward(page: Page) -> Pointer:
    view, ui = page.view, page.ui
    if ui.dialog == "unspent":
        return Pointer("Let them go, this once.", "#dialog #let-go")
    if moving(view):
        idle = ui.dialog == "idle" and idle_fleets(view, ui.bound)
        return (
            Pointer("They can wait. End anyway.", "#dialog #end-anyway")
            if idle
            else Pointer("End your movement.", MAIN)
        )
    if isinstance(view.question, Emerged):
        return Pointer("Stop here.", MAIN)
    if ui.hex:
        return CLOSE_PANEL
    match view.question:
        case Building():
            return Pointer("Finish building.", MAIN)
        case Operations() if page.refusal(EndTurn()):
            return Pointer("This battle must be fought first.", MAIN)
        case Operations():
            return Pointer("End your turn.", "#end-turn" if any(it.meant for it in tasks.tasks(view, ui)) else MAIN)
        case Losses(count=count) if sum(tasks.chosen_losses(view, ui).values()) != count:
            return Pointer("That is the wrong number of losses. Start again.", "#usual-losses")
        case Losses():
            return Pointer("Each hit costs a ship, and the cheapest are chosen. Take these losses.", MAIN)
    return Pointer("Go on.", MAIN)


def to_buy(page: Page, yard: Hex, action: Action, item: str) -> Pointer | None:
    if page.refusal(action):
        return None
    if page.ui.hex:
        return CLOSE_PANEL
    if page.ui.yard != yard:
        return Pointer("Choose the system that is to buy.", f"#yard-{yard}")
    return Pointer(f"Buy {f'a {SHIPS[item]}' if item in SHIPS else 'a factor of System Defense'}.", f"#buy-{item}")


def to_work(page: Page, action: Action, hex: Hex) -> Pointer | None:
    view = page.view
    offered = tasks.tasks(view, page.ui) if isinstance(view.question, Operations) else ()
    task = next((it for it in offered if it.action == action and not it.wanton), None)
    if task is None:
        return None
    return CLOSE_PANEL if page.ui.hex else Pointer(f"Read the odds, then choose {task.label}.", f"#{action.kind}-{hex}")


def to_bring(page: Page, ship: str, goal: Hex) -> Pointer | None:
    """By the lit hexes of the map."""
    voyage = _voyage(page, ship, goal)
    return voyage and (_to_pick(page, voyage.move.fleet, ship) or _to_fly(page, voyage.move.path))


def to_embark(page: Page, ship: str, goal: Hex) -> Pointer | None:
    """By the button of a voyage, if the fleet's panel has one."""
    view, ui = page.view, page.ui
    if any(it.goal == goal for it in sailing.clear(view, ui)):
        return Pointer("Choose Carry on.", "#carry-on")
    if (voyage := _voyage(page, ship, goal)) is None:
        return None
    fleet = voyage.move.fleet
    if pick := _to_pick(page, fleet, ship):
        return pick
    if fleet not in ui.bound and any(it.goal == goal for it in voyages.to_settle(view, fleet, ui.picked)):
        return Pointer(f"Send them on a voyage to {goal}.", f"#settle-{goal}")
    return _to_fly(page, voyage.move.path)


def to_search(page: Page) -> Pointer | None:
    view = page.view
    for name in _ready(page, "explorer") if not Search.barred(view) else ():
        reach = navigation.course(view, view.me.fleets[name].hex, {"explorer": 1}).reach()
        empty = (hex for hex in reach if hex not in view.opposed and hex not in view.footprint.stacks)
        best = max(empty, key=lambda hex: searching.search_value(view, hex, "system"), default=None)
        if best and searching.search_value(view, best, "system"):
            seek = None if page.ui.sought == "system" else Pointer("Choose Seek a system.", "#seek-system")
            return _to_pick(page, name, "explorer") or seek or _to_fly(page, reach[best])
    return None


def to_fall(page: Page, point: Hex) -> Pointer | None:
    view = page.view
    for name in sorted(_ready(page, "explorer"), key=lambda name: distance(view.me.fleets[name].hex, point)):
        course = navigation.course(view, view.me.fleets[name].hex, {"explorer": 1})
        reach = course.reach()
        if path := (*reach[point], FALL) if point in reach else voyages.leg(course, point):
            return _to_pick(page, name, "explorer") or _to_fly(page, path)
    return None


def _ready(page: Page, ship: str) -> list[FleetId]:
    """The fleets in which such ships can move. The one that is open comes first."""
    view = page.view
    ready = [name for name, it in view.me.fleets.items() if moving(view) and ship in navigation.movable(view, it)]
    return sorted(ready, key=lambda name: name != page.ui.fleet)


def _voyage(page: Page, ship: str, goal: Hex) -> Voyage | None:
    view, fleets = page.view, page.view.me.fleets
    whole = (name for name in _ready(page, ship) if ship not in fleets[name].moved)
    plotted = (voyages.plot(view, name, {ship: fleets[name].ships[ship]}, goal) for name in whole)
    return next(filter(None, plotted), None)


def _to_pick(page: Page, name: FleetId, ship: str) -> Pointer | None:
    """None once ships of that type alone are picked, and can move."""
    view, ui, fleet = page.view, page.ui, page.view.me.fleets[name]
    if ui.hex not in (None, fleet.hex):
        return Pointer("Close this panel, to see your list of fleets.", CLOSE_PANEL.target)
    if (ui.hex, ui.fleet) != (fleet.hex, name):
        return Pointer(f"Choose the fleet at {fleet.hex}.", f"#fleet-{name}")
    if ship == "explorer":
        return None if Selection(view, ui).explorers else Pointer("Seek a system picks one Explorer.", "#seek-system")
    if ui.picked != {ship: fleet.ships[ship]}:
        return Pointer(f"Pick only the {SHIPS[ship]}s.", f"button.kind[data-do*='\"{ship}\"']")
    return None


def _to_fly(page: Page, path: tuple[str, ...]) -> Pointer:
    view, ui, falls = page.view, page.ui, path[-1] == FALL
    if path == (FALL,):
        return Pointer("Fall through this point.", "#fall-here")
    end = path[-1 - falls]
    if ui.dialog == "confirm" and ui.destination == end:
        return Pointer("Fall through.", "#dialog #fall") if falls else Pointer("Go there.", "#dialog #stop")
    return Pointer(f"Choose {end} on the map.", f"#feature-{end}" if end in view.features else f"#step-{end}")
