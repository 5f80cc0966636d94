"""Starfall in the browser."""

from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

from markupsafe import Markup

from starhall.games.starfall import mapboard, naming, ships
from starhall.games.starfall.narration import Narrator
from starhall.games.starfall.reckoning import funds, navigation, scoring, searching, settling
from starhall.games.starfall.rules import avoidance, construction, fleets, stacking, standing
from starhall.games.starfall.screen import chart, idle, lettering, news, prompts, taps, tasks, voyages, yards
from starhall.games.starfall.screen.chart import ATLAS
from starhall.games.starfall.screen.selection import Selection
from starhall.games.starfall.screen.ui import Ui, tidy
from starhall.games.starfall.view import View
from starhall.screen import Automatic, Drawing, Scene, Screen
from starhall.screen.picking import Pick

LAYERS = ("realms", "links", "ground", "purses", "reach", "features", "stacks")  # From the bottom up.
NEWS_EVENTS = 600  # Enough to reach back a round and a half in the busiest game.
ROOM = 205  # From a hex's centre to the far side of those that its ships can reach.

# What the templates may call, each under its module's name.
_MODULES = (
    avoidance, chart, construction, fleets, funds, idle, lettering, mapboard, naming, navigation, news, scoring,
    searching, settling, ships, stacking, standing, tasks, voyages, yards,
)  # fmt: skip


class StarfallScreen(Screen[View, Ui]):
    game = "starfall"
    package = __name__
    ui_type = Ui
    gestures = (
        taps.Select,
        taps.Tap,
        taps.Point,
        taps.SearchHere,
        taps.SearchOnAndEnd,
        Pick,
        yards.SetOutfit,
        yards.SoundStart,
        yards.SetFocus,
    )

    def __init__(self) -> None:
        self.offer_to_templates(*_MODULES, atlas=ATLAS, ROOM=ROOM)

    @cached_property
    def _board(self) -> Markup:
        return self.render("board.svg", random=Random(1979))

    def board(self, view: View) -> Markup:
        return self._board

    def extent(self, view: View) -> Mapping[str, Any]:
        home = view.me.home if view.empire and not view.result else None
        return {"box": ATLAS.box, "home": (*ATLAS.at(home), ROOM) if home else None}

    def tidy(self, view: View, ui: Ui) -> Ui:
        return tidy(view, ui)

    def automatic(self, view: View, ui: Ui, watched: bool) -> Automatic | None:
        return prompts.automatic(view, ui, watched)

    def draw(self, scene: Scene[View, Ui]) -> Drawing:
        view, ui = scene.view, scene.ui
        say = Narrator(view, {seat: scene.name(seat) for seat in view.seats})
        selection, recent = Selection(view, ui), scene.log(NEWS_EVENTS)
        asked = view.question.kind if view.question and view.decision and view.seat not in view.resigned else None
        empire = bool(view.empire and view.me.home)
        context = {
            "scene": scene,
            "view": view,
            "ui": ui,
            "me": view.empire,
            "say": say,
            "asked": asked,
            "selection": selection,
            "idle_fleets": idle.idle_fleets(view),
            "todo": list(tasks.tasks(view)) if asked == "operations" else [],
            "counters": list(chart.counters(view)),
            "purses": chart.purses(view, asked == "building"),
            "recent": recent,
            "book": news.chapters(recent, say),
            "prompt": prompts.prompt(scene, say, selection),
            "tabs": [("empire", "Log sheet"), ("orders", "Standing orders")] if empire and not view.result else [],
        }
        overlay = {layer: self.render(f"layers/{layer}.svg", **context) for layer in LAYERS}
        motions = chart.motions(recent[-scene.unseen :] if scene.unseen else ())
        return Drawing(overlay, self.render("chrome.html", **context), motions)


SCREEN = StarfallScreen()
