"""The gestures that change the year's orders."""

from collections.abc import Hashable, Sequence
from typing import Any

from msgspec.structs import replace

from starhall.engine import Action, Decision, IllegalAction, Order, Refusal, Rewrite, redraft
from starhall.engine.offers import NOT_NOW
from starhall.games.quantum import orders
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.founding import designs_race
from starhall.games.quantum.orders.tasks import Tasking
from starhall.games.quantum.orders.yards import MOST_BUILT
from starhall.games.quantum.screen.forms import Form
from starhall.games.quantum.screen.ui import Ui, closed, writing
from starhall.games.quantum.view import View
from starhall.screen import Gesture, Reaction


def decision_of(view: View) -> Decision:
    if not writing(view) or view.decision is None:
        raise IllegalAction(NOT_NOW)
    return view.decision


def lines_of(view: View) -> list[Order]:
    return list(view.draft.lines) if view.draft else []


def _subject(line: Action) -> Hashable | None:
    """A line takes the place of an earlier one with the same subject."""
    if isinstance(line, orders.Set | orders.Unset):
        return "set", line.name, line.fleet, line.versus
    if isinstance(line, orders.Ground | orders.Approach):
        return line.kind, line.at
    return line.kind if designs_race(line) else None


def written(view: View, line: Action) -> Action:
    """The edit that puts a checked line on the sheet."""
    lines, subject = lines_of(view), _subject(line)
    for place, earlier in enumerate(lines):
        if subject and _subject(earlier) == subject:
            return Rewrite((*lines[:place], line, *lines[place + 1 :]))
    last = lines[-1] if lines else None
    if isinstance(line, orders.Build) and isinstance(last, orders.Build) and last.count + line.count <= MOST_BUILT:
        alike = not line.names and replace(last, count=line.count) == line
        return Rewrite((*lines[:-1], replace(last, count=last.count + line.count))) if alike else line
    return line


class Write(Gesture, frozen=True):
    """A control's `value`, if it has one, goes in the line's `field`."""

    line: dict[str, Any]
    field: str = ""
    value: Any = None

    def react(self, view: View, ui: Ui) -> Reaction:
        line = {**self.line, self.field: self.value} if self.field else self.line
        return Reaction(ui, [written(view, decision_of(view).check(line))])


class SetRank(Gesture, frozen=True):
    level: int
    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        decision_of(view)
        titles = [self.value if level == self.level else title for level, title in enumerate(view.desk.race.ranks)]
        return Write({"kind": "ranks", "titles": titles}).react(view, ui)


class Submit(Gesture, frozen=True):
    def react(self, view: View, ui: Ui) -> Reaction:
        form = Form(view, ui) if ui.form else None
        if form is None or form.action is None:
            raise IllegalAction(form.refusal if form and form.refusal else NOT_NOW)
        action = written(view, form.action) if view.draft else form.action
        return Reaction(closed(ui, square=ui.square, fleet=ui.fleet), [action])


class MoveLine(Gesture, frozen=True):
    """Up by one, so that it is paid for sooner."""

    index: int

    def react(self, view: View, ui: Ui) -> Reaction:
        lines = lines_of(view)
        if 0 < self.index < len(lines):
            lines.insert(self.index - 1, lines.pop(self.index))
        return Reaction(ui, [Rewrite(tuple(lines))])


def tasks_of(view: View, fleet: str) -> list[int]:
    return [place for place, line in enumerate(lines_of(view)) if isinstance(line, Tasking) and line.fleet == fleet]


def retasked(view: View, fleet: str, tasks: Sequence[Order], queueing: bool) -> Rewrite:
    """Its tasks on this sheet give way to these, unless they are `queueing`. A task that would be struck is refused."""
    decision_of(view)
    dropped = () if queueing else tasks_of(view, fleet)
    lines = [line for place, line in enumerate(lines_of(view)) if place not in dropped]
    if fleet not in redraft(view, lines).sheet.race.fleets:  # It was one of those tasks that split it off.
        lines = lines_of(view)
    draft = redraft(view, [*lines, *tasks])
    refusal: Refusal | None = next((why for place, why in draft.struck.items() if place >= len(lines)), None)
    if refusal:
        raise IllegalAction(refusal)
    return Rewrite(draft.lines)


def voyage(view: View, name: str, to: Square, then: bool) -> list[Order]:
    """What sending a fleet there most likely means."""
    race = view.desk.race
    fleet = race.fleets[name]
    if fleet.ships and to not in race.charts:
        return [orders.Explore(name, to, then)]
    peopled = to in race.populations or to in race.foreign
    move = orders.Move(name, to, (), then)
    if fleet.colonists or (fleet.troops and (peopled or to in race.natives)):
        return [move, orders.Land(name)]
    return [move, orders.Orbit(name)] if peopled else [move]


class Assign(Gesture, frozen=True):
    """Give the open fleet a task that needs no more choices."""

    task: dict[str, Any]

    def react(self, view: View, ui: Ui) -> Reaction:
        task = decision_of(view).check({**self.task, "fleet": ui.fleet, "then": ui.queueing})
        assert isinstance(task, Tasking)
        return Reaction(replace(ui, sending=False), [retasked(view, task.fleet, [task], ui.queueing)])


class Dispatch(Gesture, frozen=True):
    """Send a fleet from the panel of its destination, which stays open."""

    fleet: str
    to: Square

    def react(self, view: View, ui: Ui) -> Reaction:
        decision_of(view).check({"kind": "move", "fleet": self.fleet, "to": self.to})
        if self.fleet not in view.desk.race.fleets:
            raise IllegalAction(NOT_NOW)
        return Reaction(ui, [retasked(view, self.fleet, voyage(view, self.fleet, self.to, False), False)])


class ClearTasks(Gesture, frozen=True):
    """Back to the queue with which the fleet began the year."""

    fleet: str

    def react(self, view: View, ui: Ui) -> Reaction:
        dropped = tasks_of(view, self.fleet)
        return Reaction(ui, [Rewrite(tuple(it for place, it in enumerate(lines_of(view)) if place not in dropped))])


class ExploreAll(Gesture, frozen=True):
    fleets: tuple[str, ...]

    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(ui, [Rewrite((*lines_of(view), *map(orders.Explore, self.fleets)))])
