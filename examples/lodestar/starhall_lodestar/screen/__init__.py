"""Lodestar in the browser."""

from collections.abc import Mapping
from math import cos, sin, tau
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from starhall import screen
from starhall.engine import Event
from starhall.screen import Drawing, Scene, Screen
from starhall.screen.telling import Line, Voice
from starhall_lodestar import rules
from starhall_lodestar.state import Star, View

RADIUS = 220


class Ui(screen.Ui, frozen=True, omit_defaults=True):
    star: Star | None = None


class Point(screen.Gesture, frozen=True):
    """The browser sends it for a click on the bare map."""

    x: float
    y: float

    def react(self, view: View, ui: Ui) -> screen.Reaction:
        return screen.Reaction(replace(ui, star=None))


class Narrator(Voice[View]):
    def line(self, event: Event) -> Line | None:
        match event:
            case rules.Prospected(seat, star):
                return Line(f"{self.who(seat)} prospected {star}.", rule="2.1")
            case rules.OreSeen(star, ore):
                return Line(f"{star} holds {ore} ore.", rule="1.1")
            case rules.ClaimRolled(seat, star, die):
                outcome = "claimed" if rules.holds(die) else "failed to claim"
                return Line(f"{self.who(seat)} rolled {die}, and {outcome} {star}.", rule="3.1")
        return self._of_any_game(event)


def places(view: View) -> dict[Star, str]:
    turns = {star: tau * place / len(view.components.stars) for place, star in enumerate(view.components.stars)}
    return {star: f"{RADIUS * sin(turn):.0f} {-RADIUS * cos(turn):.0f}" for star, turn in turns.items()}


class LodestarScreen(Screen[View, Ui]):
    game = "lodestar"
    package = __name__
    ui_type = Ui
    gestures = (Point,)

    def board(self, view: View) -> Markup:
        return Markup('<circle class="ring" r="{}"/>').format(RADIUS)

    def extent(self, view: View) -> Mapping[str, Any]:
        return {"box": [-1.5 * RADIUS, -1.5 * RADIUS, 3 * RADIUS, 3 * RADIUS], "home": None}

    def tidy(self, view: View, ui: Ui) -> Ui:
        return ui if ui.star in view.components.stars else replace(ui, star=None)

    def draw(self, scene: Scene[View, Ui]) -> Drawing:
        view = scene.view
        say = Narrator.of(scene)
        context = {"scene": scene, "view": view, "ui": scene.ui, "rules": rules, "places": places(view), "tabs": []}
        lines = [line for event in scene.log(scene.ui.log_length) if (line := say.line(event))]
        prompt = "Your move. Choose a star." if view.decision else " ".join(scene.waiting_line(""))
        chrome = self.render("chrome.html", **context, lines=lines, prompt=lines[-1].text if view.result else prompt)
        return Drawing({"stars": self.render("stars.svg", **context)}, chrome)


SCREEN = LodestarScreen()
