"""The next control to click on the way to a page, a fleet or the seal, whatever is open."""

from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from starhall import screen
from starhall.games.quantum.events import BattleReport
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.screen import news
from starhall.games.quantum.screen.agenda import Agenda
from starhall.games.quantum.screen.ui import PAGES, Ui, writing
from starhall.games.quantum.view import View
from starhall.screen import Pointer
from starhall.screen.guide import CLOSE_DIALOG

Scene: TypeAlias = screen.Scene[View, Ui]
Pointing: TypeAlias = Callable[[Scene], Pointer]


def agenda_of(scene: Scene) -> Agenda:
    return Agenda.of(scene.view)


def in_id(square: Square) -> str:
    return square.replace("/", "-")


def battles(scene: Scene) -> list[BattleReport]:
    return [it for it in news.last_year(scene.view, scene.log) if isinstance(it, BattleReport)]


def watching(scene: Scene) -> bool:
    return scene.ui.battle in range(len(battles(scene))) and not scene.ui.tab


def cover(scene: Scene) -> Pointer | None:
    """What must be got out of the way before any order is given."""
    ui = scene.ui
    if ui.dialog:
        return Pointer("Close this to go on.", CLOSE_DIALOG.target)
    if ui.tab or watching(scene):
        return Pointer("Close this to go on.", ".sheet [data-escape]")
    return None if writing(scene.view) else Pointer("The year is run when your rival has sealed too.")


def uncovered(pointing: Pointing) -> Pointing:
    @wraps(pointing)
    def point(scene: Scene) -> Pointer:
        return cover(scene) or pointing(scene)

    return point


def on_page(scene: Scene, page: str, then: Pointer) -> Pointer:
    ui = scene.ui
    if ui.page == page and not (ui.form or ui.fleet or ui.square):
        return then
    return Pointer(f"Open the {PAGES[page]} page.", f"#to-{page}")


def at_system(scene: Scene, square: Square, words: str, then: Pointer) -> Pointer:
    ui = scene.ui
    if ui.form or ui.fleet:
        return Pointer("Go back to the Year page.", "#to-year")
    return then if ui.square == square else Pointer(words, f"#system-{in_id(square)}")


def to_seal(scene: Scene, words: str = "Seal your orders.") -> Pointer:
    if scene.ui.dialog == "unfinished":
        return Pointer("It warns of waste. That can wait: seal anyway.", "#anyway")
    return cover(scene) or (Pointer("Cancel this form.", "#cancel") if scene.ui.form else Pointer(words, "#seal"))


def to_buy(scene: Scene, line: object, page: str, button: Pointer) -> Pointer:
    """With the money gone, the way to more is to end the year."""
    if agenda_of(scene).quote(line).refusal and writing(scene.view):
        return to_seal(scene, "You cannot pay for it this year. Seal, and next year’s income will.")
    return cover(scene) or on_page(scene, page, button)
