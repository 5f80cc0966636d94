"""Starfall in the browser."""

from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

from markupsafe import Markup

from starhall.games.starfall import mapboard, naming, ships
from starhall.games.starfall.narration import Narrator
from starhall.games.starfall.odds import rolls
from starhall.games.starfall.reckoning import funds, navigation, scoring, searching, settling
from starhall.games.starfall.rules import avoidance, construction, fleets, stacking, standing
from starhall.games.starfall.screen import (
    account,
    automatic,
    chart,
    dialogs,
    foresight,
    guesses,
    idle,
    lettering,
    news,
    outfit,
    pieces,
    prompts,
    sailing,
    taps,
    tasks,
    voyages,
    yards,
)
from starhall.games.starfall.screen.chart import ATLAS
from starhall.games.starfall.screen.selection import Selection
from starhall.games.starfall.screen.ui import Ui, guesses_of, tidy
from starhall.games.starfall.view import View
from starhall.screen import Automatic, Drawing, Scene, Screen
from starhall.screen.asking import deciding
from starhall.screen.picking import Pick

LAYERS = ("realms", "links", "ground", "purses", "reach", "features", "stacks")  # From the bottom up.
TABS = [("empire", "Log sheet"), ("orders", "Standing orders")]
ROOM = 205  # From a hex's centre to the far side of those that its ships can reach.

# What the templates may call, each under its module's name.
_MODULES = (
    account, avoidance, chart, construction, fleets, foresight, funds, guesses, idle, lettering, mapboard, naming,
    navigation, news, outfit, pieces, rolls, sailing, scoring, searching, settling, ships, stacking, standing, tasks,
    voyages, yards,
)  # fmt: skip


class StarfallScreen(Screen[View, Ui]):
    game = "starfall"
    package = __name__
    ui_type = Ui
    gestures = (
        taps.Select,
        taps.Tap,
        taps.Point,
        taps.TypeHex,
        taps.SearchHere,
        taps.SearchOnAndEnd,
        sailing.Embark,
        sailing.CarryOn,
        sailing.CallOff,
        Pick,
        outfit.SetOutfit,
        outfit.SoundStart,
        outfit.SetFocus,
    )

    def __init__(self) -> None:
        self.offer_to_templates(*_MODULES, atlas=ATLAS, ROOM=ROOM, guesses_of=guesses_of)

    @cached_property
    def _board(self) -> Markup:
        return self.render("board.svg", random=Random(1979))

    def board(self, view: View) -> Markup:
        return self._board

    def extent(self, view: View) -> Mapping[str, Any]:
        home = view.me.home if view.empire and not view.result else None
        return {"box": ATLAS.box, "home": (*ATLAS.at(home), ROOM) if home else None}

    def tidy(self, view: View, ui: Ui) -> Ui:
        return dialogs.tidy(view, tidy(view, sailing.tidy(view, ui)))

    def automatic(self, view: View, ui: Ui, watched: bool) -> Automatic | None:
        return automatic.answer(view, ui, watched)

    def draw(self, scene: Scene[View, Ui]) -> Drawing:
        view, ui = scene.view, scene.ui
        say = Narrator.of(scene)
        selection, recent = Selection(view, ui), scene.log(news.REACH)
        asked = question.kind if (question := deciding(view)) else None
        empire = bool(view.empire and view.me.home)
        context = {
            "scene": scene,
            "view": view,
            "ui": ui,
            "me": view.empire,
            "say": say,
            "asked": asked,
            "selection": selection,
            "idle_fleets": idle.idle_fleets(view, ui.bound),
            "under_way": sailing.under_way(view, ui),
            "playing": view.anytime is not None and view.seat not in view.resigned,
            "todo": list(tasks.tasks(view, ui)) if asked == "operations" else [],
            "counters": list(pieces.counters(view)),
            "purses": chart.purses(view, asked == "building"),
            "recent": recent,
            "book": news.chapters(recent, say),
            "prompt": prompts.prompt(scene, say, selection),
            "tabs": TABS[: 1 if scene.preview == "replay" else None] if empire and not view.result else [],
        }
        overlay = {layer: self.render(f"layers/{layer}.svg", **context) for layer in LAYERS}
        motions = pieces.motions(recent[-scene.unseen :] if scene.unseen else ())
        return Drawing(overlay, self.render("chrome.html", **context), motions)


SCREEN = StarfallScreen()
