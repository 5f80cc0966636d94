"""The very next click toward a goal, from any position and selection."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.naming import Names
from starhall.games.stelcon.rules.deeds import Discard
from starhall.games.stelcon.rules.movement import Movement
from starhall.games.stelcon.rules.operations import Fight, Operations, Scout
from starhall.games.stelcon.rules.polls import CardPoll
from starhall.games.stelcon.rules.star_dock import StarDock
from starhall.games.stelcon.screen import fights, hand, menus, pacing
from starhall.games.stelcon.screen.ui import Ui
from starhall.games.stelcon.view import View
from starhall.screen import Pointer, Scene
from starhall.screen.asking import deciding
from starhall.screen.guide import CLOSE_PANEL, MAIN

Table = Scene[View, Ui]
Wish = Callable[[Table], Pointer | None]  # None if the goal cannot be pursued just now.

CLOSE = Pointer("Close this first.", CLOSE_PANEL.target)


def toward(wish: Wish) -> Callable[[Table], Pointer]:
    """Until the wish can be followed, the game is moved on."""

    def point(scene: Table) -> Pointer:
        view, ui = scene.view, scene.ui
        if not deciding(view) or pacing.automatic(view, ui, scene.watched):
            return Pointer("Watch for a moment.")
        if ui.dialog == "doomed" and isinstance(view.question, Operations):
            return Pointer("End the turn all the same.", "#dialog .primary")
        if ui.tab in ("empire", "orders"):
            return CLOSE
        return _repair(scene) or wish(scene) or onward(scene)

    return point


def in_panel(scene: Table, text: str, target: str) -> Pointer:
    """A control of the decision's own panel, which a card or a place may be covering."""
    view, ui = scene.view, scene.ui
    covered = (ui.card and view.question and view.question.kind != "aiming") or (
        ui.at and ui.at not in menus.menu(view, ui, Names.of(scene)).lit
    )
    return CLOSE if covered else Pointer(text, target)


def _repair(scene: Table) -> Pointer | None:
    """What the rules demand before anything else."""
    view = scene.view
    match view.question:
        case StarDock() if view.table.turn.budgets[view.me].must_move:
            return in_panel(scene, "A ship in the Shipyard must move first.", "#panel-dock .urged:enabled")
        case StarDock() as question if question.unfinished(view):
            return in_panel(scene, "You are short of fuel, so scuttle something.", "#shortage button")
        case Movement() as question if question.fault(view):
            return in_panel(scene, "The rules do not allow this plan. Remove a move.", "#panel-plan .leg button")
    return None


def onward(scene: Table) -> Pointer:
    view = scene.view
    match view.question:
        case StarDock():
            return Pointer("Choose Done building.", MAIN)
        case Movement():
            return Pointer("Commit your moves." if view.draft and view.draft.lines else "Go on without moving.", MAIN)
        case Operations() as question:
            return Pointer("Resolve what is still waiting." if question.unfinished(view) else "End your turn.", MAIN)
        case CardPoll(window="explore"):
            return Pointer("The exploration die is down. Pass to go on.", MAIN)
        case CardPoll():
            return Pointer("Pass when you have had a look.", MAIN)
    return in_panel(scene, "Make this choice in the panel.", "#panel-moment .choices button")


def to_resolve(scene: Table, action: Fight | Scout) -> Pointer:
    text = f"{'Fight at' if isinstance(action, Fight) else 'Scout'} {Names.of(scene).place(action.at)}."
    if action == fights.next_up(scene.view):
        return Pointer(text, MAIN)
    return in_panel(scene, text, f"#{action.kind}-{action.at}")


def to_play(scene: Table, card: str) -> Pointer | None:
    if card not in scene.view.hand or hand.prospect(scene.view, card) != "lit":
        return None
    return _with_card(scene, card, Pointer("Now play it.", "#side .choices.main button"))


def to_discard(scene: Table, card: str) -> Pointer | None:
    if card not in scene.view.hand or not hand.offered(scene.view, Discard) or Discard.barred(scene.view):
        return None
    return _with_card(scene, card, Pointer("Now discard it.", "#discard"))


def _with_card(scene: Table, card: str, then: Pointer) -> Pointer:
    if scene.ui.card == card:
        return then
    return Pointer(f"Choose {Names.of(scene).card(card)} from your hand.", f"#hand [data-card={card}]")


class Sortie(NamedTuple):
    at: Location
    pieces: Sequence[str]
    to: Location


def to_send(scene: Table, sortie: Sortie) -> Pointer:
    ui, say = scene.ui, Names.of(scene)
    if ui.card or (ui.picks and ui.at != sortie.at):  # A tap on the map would play the card, or move those pieces.
        return CLOSE
    if ui.at != sortie.at:
        return Pointer(f"On the map, choose {say.place(sortie.at)}.", f"#at-{sortie.at}")
    if odd := sorted(set(ui.picks) ^ set(sortie.pieces)):
        verb = "Pick" if odd[0] in sortie.pieces else "Leave behind"
        return Pointer(f"{verb} the {say.piece(odd[0])}.", f"#pick-{odd[0]}")
    return Pointer(f"Now send it to {say.place(sortie.to)}.", f"#at-{sortie.to}")
