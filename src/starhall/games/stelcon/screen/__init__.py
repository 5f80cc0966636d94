"""StelCon: Infinity in the browser."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from markupsafe import Markup

from starhall.engine import Event
from starhall.games.stelcon import events, forecast, fuel, naming, narration, state, surveys, tally
from starhall.games.stelcon.rules import (
    berths,
    building,
    chat,
    deeds,
    exploration,
    legality,
    operations,
    standing,
    star_dock,
)
from starhall.games.stelcon.screen import (
    counters,
    fights,
    hand,
    holds,
    menus,
    moves,
    news,
    orders,
    pacing,
    plan,
    prompts,
    ring,
    taps,
)
from starhall.games.stelcon.screen.ui import Ui, guess_key, tidy
from starhall.games.stelcon.view import View
from starhall.screen import Automatic, Drawing, Motion, Scene, Screen
from starhall.screen.asking import deciding

LAYERS = ("links", "halos", "sectors", "plan", "pieces", "labels")  # From the bottom up.
NEWS_EVENTS = 500  # A round of six players.

# What the templates may call, each under its module's name.
_MODULES = (
    berths, building, chat, counters, deeds, exploration, fights, forecast, fuel, hand, holds, legality, menus, moves,
    naming, narration, news, operations, orders, pacing, plan, standing, star_dock, state, surveys, tally,
)  # fmt: skip


class StelConScreen(Screen[View, Ui]):
    game = "stelcon"
    package = __name__
    ui_type = Ui
    gestures = (taps.Select, taps.Tap, taps.Point, taps.Pick, orders.SetField, orders.Speak)

    def __init__(self) -> None:
        self.offer_to_templates(*_MODULES, Random=Random, guess_key=guess_key, RADIUS=ring.RADIUS)

    def board(self, view: View) -> Markup:
        return self.render("board.svg", ring=ring.ring_of(view), view=view, s=view.table)

    def extent(self, view: View) -> Mapping[str, Any]:
        return {"box": ring.ring_of(view).box, "home": None}

    def tidy(self, view: View, ui: Ui) -> Ui:
        return tidy(view, ui)

    def automatic(self, view: View, ui: Ui, watched: bool) -> Automatic | None:
        return pacing.automatic(view, ui, watched)

    def draw(self, scene: Scene[View, Ui]) -> Drawing:
        view, ui = scene.view, scene.ui
        say = narration.Narrator.of(scene)
        question, recent = deciding(view), scene.log(NEWS_EVENTS)
        teamed = view.seat is not None and len(view.table.sides[view.seat]) > 1
        tabs = [("empire", "Empires")]
        tabs += [("orders", "Card orders")] if view.anytime and view.seat not in view.resigned else []
        tabs += [("chat", "Team chat")] if teamed and view.options.team_chat != "off" else []
        unseen = recent[-scene.unseen :] if scene.unseen else ()
        passing = pacing.automatic(view, ui, scene.watched) is not None
        context = {
            "scene": scene,
            "view": view,
            "ui": ui,
            "s": view.situation,
            "me": view.seat,
            "say": say,
            "ring": ring.ring_of(view),
            "question": question,
            "asked": question.kind if question else None,
            "menu": menus.menu(view, ui, say),
            "trips": moves.trips(view, ui.at, ui.picks),
            "legs": plan.legs(view),
            "chapters": news.chapters(recent, say),
            "recent": recent,
            "spoken": news.latest(unseen, say),
            "prompt": prompts.prompt(view, ui, say, passing),
            "passing": passing,
            "tabs": tabs,
        }
        overlay = {layer: self.render(f"layers/{layer}.svg", **context) for layer in LAYERS}
        motions = list(_motions(view, unseen))
        return Drawing(overlay, self.render("chrome.html", **context), motions)


def _motions(view: View, unseen: Sequence[Event]) -> Iterator[Motion]:
    """Others' ships glide in. The reader has already seen their own side's plan."""
    points = ring.ring_of(view).points
    jumps = [event for event in unseen if isinstance(event, events.Moved)]
    for ship in view.galaxy.ships.values():
        planned = view.seat in view.table.sides[ship.seat]
        trail = [it.origin for it in jumps if ship.id in it.pieces and not (planned and it.how == "move")]
        if trail:
            x, y = points[ship.at]
            yield Motion(f"ship-{ship.id}", [(points[at][0] - x, points[at][1] - y) for at in (*trail, ship.at)])


SCREEN = StelConScreen()
