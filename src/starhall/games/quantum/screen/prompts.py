"""The one line that says what to do. It never says who else is waited for."""

from markupsafe import Markup

from starhall.games.quantum.screen.forms import Form
from starhall.games.quantum.screen.ui import Ui, writing
from starhall.games.quantum.view import View
from starhall.screen import Scene
from starhall.screen.asking import prompt_line


def prompt(scene: Scene[View, Ui], form: Form | None) -> Markup:
    return prompt_line(*_words(scene, form))


def _words(scene: Scene[View, Ui], form: Form | None) -> tuple[str, str]:
    view, ui = scene.view, scene.ui
    if view.result:
        return "The game is over.", f"{scene.names(view.result.winners) if view.result.winners else 'Nobody'} won."
    if form:
        pointing = form.pointing(ui) is not None
        return f"{form.title}.", "A click on the map chooses its system." if pointing else "Fill in the form."
    if writing(view):
        if ui.sending:
            return f"Send {ui.fleet}.", "Choose a system. Those inside the gold line are reached this year."
        if view.desk.race.pregame:
            return "Found your race.", "Spend on ships and research, then begin year 1."
        return f"Your orders for year {view.year}.", "Spend, send your fleets, then seal."
    if view.seat in view.resigned:
        return "This race has been given up.", ""
    if view.decision and view.decision.question.on_trial(view):
        return "Every sheet is in.", "Inspect the trial, then confirm the year or discard it."
    if view.decision:
        return f"Before year {view.year}.", "Make any rulings, then let the races write their orders."
    if view.draft:
        return "Your orders are sealed.", "The year is run when every race has sealed its own."
    if view.race and view.race.out:
        return "Your race is out.", "All is shown when the game ends."
    if view.race:
        return "Waiting for the game master.", f"Year {view.year} is in their hands."
    return f"Year {view.year}.", "The races are writing their orders." if view.seat else "You are watching."
