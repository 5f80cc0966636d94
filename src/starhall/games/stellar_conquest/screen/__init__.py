"""Stellar Conquest in the browser."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Any

from markupsafe import Markup

from starhall.games.stellar_conquest import narration, state, wording
from starhall.games.stellar_conquest.board import Board
from starhall.games.stellar_conquest.odds import exploring
from starhall.games.stellar_conquest.odds.foes import seen_firing_twice
from starhall.games.stellar_conquest.odds.outlook import Outlook
from starhall.games.stellar_conquest.rules import (
    accounts,
    combat,
    exploration,
    fleets,
    movement,
    navigation,
    posts,
    production,
    scoring,
    withdrawal,
)
from starhall.games.stellar_conquest.screen import (
    account,
    chart,
    fights,
    labels,
    news,
    ordering,
    orders,
    planetfall,
    prompts,
    sending,
    stacks,
)
from starhall.games.stellar_conquest.screen.selection import Selection, quick_picks
from starhall.games.stellar_conquest.screen.ui import Ui, battle_key, moving, tidy
from starhall.games.stellar_conquest.view import View, examines
from starhall.screen import Automatic, Drawing, Scene, Screen
from starhall.screen.asking import deciding
from starhall.screen.atlas import Atlas
from starhall.screen.picking import Pick

LAYERS = ("ground", "routes", "systems", "stacks", "targets")  # From the bottom up.
NEWS_EVENTS = 400  # Enough to reach back a round and a half in the busiest game.

# What the templates may call, each under its module's name.
_MODULES = (
    account, accounts, chart, combat, exploration, exploring, fights, fleets, labels, movement, navigation, news,
    orders, planetfall, posts, production, scoring, stacks, state, withdrawal, wording,
)  # fmt: skip


class StellarConquestScreen(Screen[View, Ui]):
    game = "stellar-conquest"
    package = __name__
    ui_type = Ui
    gestures = (
        sending.Select, sending.Tap, sending.Point, Pick, sending.HoldIdleAndEnd,
        ordering.SetOrder, ordering.PoolResearch, ordering.SetPost, ordering.RepeatOrders, ordering.MendOrders,
        ordering.InvestTheRest,
    )  # fmt: skip

    def __init__(self) -> None:
        self.offer_to_templates(*_MODULES, examines=examines, quick_picks=quick_picks)
        self._static_map = lru_cache(maxsize=8)(self._draw_board)

    def board(self, view: View) -> Markup:
        return self._static_map(view.board)

    def _draw_board(self, board: Board) -> Markup:
        return self.render("board.svg", board=board, atlas=Atlas(board.axial), random=Random(1975))

    def extent(self, view: View) -> Mapping[str, Any]:
        atlas, me = Atlas(view.board.axial), view.empire
        home = None
        if me and not view.result:
            largest = max(me.colonies.values(), key=lambda colony: colony.population, default=None)
            home = atlas.at(largest.planet.star if largest else me.entry)
        return {"box": atlas.box, "home": home}

    def tidy(self, view: View, ui: Ui) -> Ui:
        return tidy(view, ui)

    def automatic(self, view: View, ui: Ui, watched: bool) -> Automatic | None:
        return prompts.automatic(view, ui, watched)

    def draw(self, scene: Scene[View, Ui]) -> Drawing:
        view, ui = scene.view, scene.ui
        say = narration.Narrator.of(scene)
        selection = Selection(view, ui)
        voyages = stacks.voyages(view)
        recent = scene.log(NEWS_EVENTS)
        question = deciding(view)
        atlas = Atlas(view.board.axial)
        context = {
            "scene": scene,
            "view": view,
            "ui": ui,
            "me": view.empire,
            "say": say,
            "at": atlas.at,
            "trace": atlas.trace,
            "region": atlas.region,
            "asked": question.kind if question else None,
            "moving": moving(view),
            "selection": selection,
            "voyages": voyages,
            "stalled": stacks.stalled(view, voyages),
            "idle": stacks.idle_stacks(view),
            "counters": list(chart.stacks(view)),
            "notes": chart.star_notes(view),
            "recent": recent,
            "outlook": Outlook(view, ui.amounts, seen_firing_twice(recent)),
            "battle_key": battle_key(view) if view.battle else "",
            "prompt": prompts.prompt(scene, say, selection),
            "tabs": [("empire", "Your empire" if view.empire else "Empires")] if chart.open_empires(view) else [],
        }
        overlay = {layer: self.render(f"layers/{layer}.svg", **context) for layer in LAYERS}
        motions = chart.motions(view, recent[-scene.unseen :] if scene.unseen else ())
        return Drawing(overlay, self.render("chrome.html", **context), motions)


SCREEN = StellarConquestScreen()
