"""A page made only of the shared parts."""

from markupsafe import Markup

from starhall.screen import Automatic, Drawing, Gesture, Reaction, Screen, Ui
from tests.support.parley import LONGEST_REMARK, Habit, Pass, Propose, Say, Vote

LINGER = 1500  # Milliseconds.


class Speak(Gesture, frozen=True):
    value: str

    def react(self, view, ui):
        return Reaction(ui, [Say(self.value)])


class ChooseHabit(Gesture, frozen=True):
    value: str

    def react(self, view, ui):
        return Reaction(ui, [Habit(self.value)])


def habit(view):
    return view.standing.get("habit", Habit("ask")).habit


class ParleyScreen(Screen):
    game = "parley"
    package = __name__
    ui_type = Ui
    gestures = (Speak, ChooseHabit)

    def board(self, view):
        return Markup('<circle r="90" fill="#172138"/>')

    def extent(self, view):
        return {"box": [-100, -100, 200, 200], "home": None}

    def tidy(self, view, ui):
        return ui

    def automatic(self, view, ui, watched):
        answers = {"pass": Automatic(Pass()), "linger": Automatic(Pass(), LINGER), "blunder": Automatic(Propose())}
        return answers.get(habit(view)) if isinstance(view.question, Vote) else None

    def draw(self, scene):
        view = scene.view
        prompt = "Adjourned" if view.result else f"Polls closed: {len(view.votes)}"
        context = {"scene": scene, "view": view, "ui": scene.ui, "prompt": prompt, "tabs": []}
        return Drawing({}, self.render("chrome.html", **context, habit=habit(view), longest=LONGEST_REMARK))


SCREEN = ParleyScreen()
