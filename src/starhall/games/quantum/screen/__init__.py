"""Quantum in the browser."""

from collections.abc import Hashable, Mapping
from functools import lru_cache, partial
from random import Random
from typing import Any

from markupsafe import Markup

from starhall.games.quantum import naming, report, sheets
from starhall.games.quantum.components import NOTICE
from starhall.games.quantum.desk import galaxy_of
from starhall.games.quantum.events import BattleReport
from starhall.games.quantum.galaxy import Galaxy
from starhall.games.quantum.narration import Narrator
from starhall.games.quantum.odds import exact, fights
from starhall.games.quantum.orders import founding
from starhall.games.quantum.reckoning import budget, navigation, science, settings, ships
from starhall.games.quantum.rules import espionage, setup, trial
from starhall.games.quantum.screen import (
    battlefield,
    chart,
    designer,
    drafting,
    expeditions,
    forms,
    labels,
    news,
    pasting,
    prompts,
    prospects,
    taps,
    wording,
)
from starhall.games.quantum.screen.agenda import Agenda
from starhall.games.quantum.screen.grid import CELL, MARGIN, Grid
from starhall.games.quantum.screen.ui import Ui, grid_of, pages, tidy, writing
from starhall.games.quantum.view import View
from starhall.screen import Drawing, Scene, Screen

LAYERS = ("coordinates", "knowledge", "ground", "systems", "routes", "stacks")  # From the bottom up.
ROOM = 4.5 * CELL  # What is shown all round a fleet that is being sent.

# What the templates may call, each under its module's name.
_MODULES = (
    battlefield, budget, chart, designer, drafting, espionage, exact, expeditions, fights, forms, founding, labels,
    naming, navigation, news, prospects, report, science, settings, setup, sheets, ships, trial, wording,
)  # fmt: skip


class QuantumScreen(Screen[View, Ui]):
    game = "quantum"
    package = __name__
    ui_type = Ui
    gestures = (
        taps.Open, taps.Fill, taps.Tap, taps.Point, forms.SetField, forms.ChooseField, forms.CountField,
        forms.AddToField, drafting.Write, drafting.SetRank, drafting.Submit, taps.Locate, drafting.MoveLine,
        drafting.Assign, drafting.ClearTasks, drafting.ExploreAll, drafting.Dispatch, taps.ChooseYard, pasting.Paste,
        pasting.TypeLines,
    )  # fmt: skip

    def __init__(self) -> None:
        self.offer_to_templates(
            *_MODULES, NOTICE=NOTICE, ROOM=ROOM, CELL=CELL, MARGIN=MARGIN, glyph=lru_cache(maxsize=8192)(self._glyph)
        )
        self._firmament = lru_cache(maxsize=8)(self._draw_board)

    def _glyph(self, macro: str, *arguments: Hashable) -> Markup:
        drawn: Markup = getattr(self.templates.get_template("layers/glyphs.svg").module, macro)(*arguments)
        return drawn

    def board(self, view: View) -> Markup:
        return self._firmament(galaxy_of(view.options))

    def _draw_board(self, galaxy: Galaxy) -> Markup:
        return self.render("board.svg", grid=Grid(galaxy, None), random=Random(360))

    def extent(self, view: View) -> Mapping[str, Any]:
        home = (0, 0, ROOM) if view.race and not view.result else None  # The map is unrolled about the Homeworld.
        return {"box": Grid(galaxy_of(view.options), None).frame(MARGIN), "home": home}

    def tidy(self, view: View, ui: Ui) -> Ui:
        return tidy(view, ui)

    def draw(self, scene: Scene[View, Ui]) -> Drawing:
        view, ui = scene.view, scene.ui
        say, race = Narrator(view), view.desk.race if view.race else None
        form = forms.Form(view, ui) if ui.form else None
        happenings, remembered = news.last_year(view, scene.log), partial(scene.log, news.LOOKS_BACK[-1])
        agenda = Agenda.of(view) if race and not view.result else None
        fleet = race.fleets[ui.fleet] if race and ui.fleet else None
        context = {
            "scene": scene,
            "view": view,
            "ui": ui,
            "race": race,
            "say": say,
            "names": naming.Names(view.components, race),
            "grid": grid_of(view, ui),
            "writing": writing(view),
            "pages": pages(view),
            "agenda": agenda,
            "fleet": fleet,
            "destinations": chart.destinations(view.desk, fleet, ui.queueing) if fleet and ui.sending else {},
            "settlements": chart.settlements(view),
            "prospect_at": agenda and partial(prospects.Prospect, agenda, ui, log=remembered),
            "form": form,
            "happenings": happenings,
            "battles": [event for event in happenings if isinstance(event, BattleReport)],
            "prompt": prompts.prompt(scene, form),
            "tabs": [("empire", "Turn report")] if race else [],
        }
        overlay = {layer: self.render(f"layers/{layer}.svg", **context) for layer in LAYERS}
        return Drawing(overlay, self.render("chrome.html", **context))


SCREEN = QuantumScreen()
