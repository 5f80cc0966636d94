"""Stellar Conquest in the browser."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from random import Random
from typing import Any

from markupsafe import Markup

from starhall.games.stellar_conquest import narration, state
from starhall.games.stellar_conquest.board import Board, Hex
from starhall.games.stellar_conquest.rules import (
    accounts,
    combat,
    fleets,
    movement,
    posts,
    production,
    scoring,
    withdrawal,
)
from starhall.games.stellar_conquest.screen import chart, fights, news, ordering, orders, prompts, stacks
from starhall.games.stellar_conquest.screen.ui import Ui, battle_key, moving, tidy
from starhall.games.stellar_conquest.view import View, examines
from starhall.screen import Automatic, Drawing, Scene, Screen, hexmap

LAYERS = ("ground", "routes", "systems", "stacks", "targets")  # From the bottom up.
NEWS_EVENTS = 400  # Enough to reach back a round and a half in the busiest game.

# What the templates may call, each under its module's name.
_MODULES = (
    accounts, chart, combat, fights, fleets, hexmap, movement, narration, news, orders, posts, production, scoring,
    stacks, state, withdrawal,
)  # fmt: skip


class StellarConquestScreen(Screen[View, Ui]):
    package = __name__
    ui_type = Ui
    gestures = (
        stacks.Select, stacks.Tap, stacks.Point, stacks.Pick, stacks.HoldIdleAndEnd,
        ordering.SetOrder, ordering.PoolResearch, ordering.SetPost, ordering.RepeatOrders, ordering.MendOrders,
        ordering.InvestTheRest,
    )  # fmt: skip

    def __init__(self) -> None:
        self.templates.globals.update({module.__name__.rpartition(".")[2]: module for module in _MODULES})
        self.templates.globals.update(examines=examines)
        self._static_map = lru_cache(maxsize=8)(self._draw_board)

    def board(self, view: View) -> Markup:
        return self._static_map(view.board)

    def _draw_board(self, board: Board) -> Markup:
        left, top, width, height = hexmap.box(board.axial.values())
        sky = Random(1975)  # The same backdrop every time.
        dust = [
            "".join(
                f"M{sky.uniform(left - 500, left + width + 500):.0f} {sky.uniform(top - 400, top + height + 400):.0f}h0"
                for _ in range(count)
            )
            for count in (900, 260, 50)
        ]
        return self.render(
            "board.svg",
            board=board,
            dust=dust,
            sky=sky,
            places=set(board.axial.values()),
            clouds={board.axial[hex] for hex in board.clouds},
        )

    def extent(self, view: View) -> Mapping[str, Any]:
        board, me = view.board, view.empire
        home = None
        if me and not view.result:
            largest = max(me.colonies.values(), key=lambda colony: colony.population, default=None)
            home = hexmap.centre(board.axial[largest.planet.star if largest else me.entry])
        return {"box": hexmap.box(board.axial.values()), "home": home}

    def tidy(self, view: View, ui: Ui) -> Ui:
        return tidy(view, ui)

    def automatic(self, view: View, ui: Ui, watched: bool) -> Automatic | None:
        return prompts.automatic(view, ui, watched)

    def draw(self, scene: Scene[View, Ui]) -> Drawing:
        view, ui = scene.view, scene.ui
        say = narration.Narrator(view, {seat: scene.name(seat) for seat in view.seats})
        selection = stacks.Selection(view, ui)
        voyages = stacks.voyages(view)
        recent = scene.log(NEWS_EVENTS)
        deciding = view.question if view.decision and view.seat not in view.resigned else None

        def at(hex: Hex) -> hexmap.Point:
            return hexmap.centre(view.board.axial[hex])

        def trace(hexes: Iterable[Hex]) -> str:
            return hexmap.line(map(at, hexes))

        def region(hexes: Iterable[Hex]) -> str:
            return hexmap.outline({view.board.axial[hex] for hex in hexes})

        context = {
            "scene": scene,
            "view": view,
            "ui": ui,
            "me": view.empire,
            "say": say,
            "at": at,
            "trace": trace,
            "region": region,
            "asked": deciding.kind if deciding else None,
            "moving": moving(view),
            "selection": selection,
            "voyages": voyages,
            "stalled": stacks.stalled(view, voyages),
            "idle": stacks.idle_stacks(view),
            "counters": list(chart.stacks(view)),
            "notes": chart.star_notes(view),
            "recent": recent,
            "battle_key": battle_key(view) if view.battle else "",
            "prompt": prompts.prompt(scene, say, selection),
            "tabs": [("empire", "Your empire")] if view.empire else [],
        }
        overlay = {layer: self.render(f"layers/{layer}.svg", **context) for layer in LAYERS}
        motions = chart.motions(view, recent[-scene.unseen :] if scene.unseen else ())
        return Drawing(overlay, self.render("chrome.html", **context), motions)


SCREEN = StellarConquestScreen()
