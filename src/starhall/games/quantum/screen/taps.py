"""The gestures of the map, and of getting about the panel."""

import re
from typing import Any

from msgspec.structs import replace

from starhall.engine import IllegalAction, Refusal
from starhall.games.quantum.desk import galaxy_of
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.choices import alike
from starhall.games.quantum.screen import drafting
from starhall.games.quantum.screen.forms import Form, with_value
from starhall.games.quantum.screen.ui import Ui, closed, grid_of
from starhall.games.quantum.view import View
from starhall.screen import Gesture, Reaction


class Open(Gesture, frozen=True):
    """A page, a system or a fleet. A fleet with no tasks is ready to be sent."""

    page: str = ""
    square: Square | None = None
    fleet: str | None = None

    def react(self, view: View, ui: Ui) -> Reaction:
        fleet = view.desk.race.fleets.get(self.fleet or "") if view.race else None
        mobile = fleet and (fleet.convoy or any(not ship.design.base for ship in view.desk.ships_of(fleet)))
        sending = bool(fleet and mobile and not fleet.tasks and not fleet.escorting)
        opened = closed(ui, page=self.page or ui.page, square=self.square, fleet=self.fleet, sending=sending)
        return Reaction(replace(opened, queueing=False, battle=None, sheet_hidden=True))


class Fill(Gesture, frozen=True):
    """Open the form for a kind of order. What is `given` is settled, and what is `offered` may be changed."""

    form: str
    given: dict[str, Any] = {}
    offered: dict[str, Any] = {}

    def react(self, view: View, ui: Ui) -> Reaction:
        values = {**self.offered, **self.given}
        return Reaction(
            closed(ui, square=ui.square, fleet=ui.fleet, form=self.form, values=values, fixed=(*self.given,))
        )


class ChooseYard(Gesture, frozen=True):
    value: Square

    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(replace(ui, yard=self.value))


class Tap(Gesture, frozen=True):
    """A click on a system fills a form's field, or sends the open fleet there, or else opens it."""

    square: Square

    def react(self, view: View, ui: Ui) -> Reaction:
        square = galaxy_of(view.options).read(self.square)
        if square and ui.form and (field := Form(view, ui).pointing(ui)):
            return Reaction(with_value(ui, field.name, [*field.value, square] if field.control == "list" else square))
        if square and ui.fleet and ui.sending and (ui.queueing or square != view.desk.race.fleets[ui.fleet].at):
            tasks = drafting.voyage(view, ui.fleet, square, ui.queueing)
            return Reaction(replace(ui, sending=ui.queueing), [drafting.retasked(view, ui.fleet, tasks, ui.queueing)])
        return Open(square=square).react(view, ui)


class Locate(Gesture, frozen=True):
    """A tap on the system with this name, or at this column and row."""

    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        race, text = view.desk.race if view.race else None, self.value.strip()
        named = {**race.lost, **{at: it.name for at, it in race.populations.items()}, **race.names} if race else {}
        square = next((at for at, name in named.items() if alike(name) == alike(text)), None)
        if not (square := square or galaxy_of(view.options).read("/".join(re.split(r"[\s/,;.]+", text)))):
            raise IllegalAction(Refusal("Pre", "You know no such system. Give its name, or its column and row: 12/7."))
        return Tap(square).react(view, replace(ui, tab="", refusal=None))


class Point(Gesture, frozen=True):
    x: float
    y: float

    def react(self, view: View, ui: Ui) -> Reaction:
        return Tap(grid_of(view, ui).under(self.x, self.y) or "").react(view, ui)
