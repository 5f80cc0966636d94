"""A form for any order or power, drawn from the legal values of its fields."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from starhall.engine import Action, Between, Counts, Domain, IllegalAction, OneOf, Refusal, Several, Text
from starhall.engine.errors import FORM
from starhall.engine.offers import NOT_NOW, defaults_of
from starhall.games.quantum.orders.choices import Systems
from starhall.games.quantum.screen import wording
from starhall.games.quantum.screen.ui import Ui
from starhall.games.quantum.view import View
from starhall.screen import Gesture, Reaction

Control = Literal["choice", "system", "number", "counts", "text", "list", "sheet"]
FEW_SYSTEMS = 12  # More than these are chosen on the map.
CHOOSE = Refusal(FORM, "Choose a system on the map, or name one.")


def control_for(domain: Domain[Any]) -> Control:
    if isinstance(domain, Systems) and len(domain.candidates) - len(domain.others) > FEW_SYSTEMS:
        return "system"
    kinds: Mapping[type, Control] = {
        OneOf: "choice",
        Between: "number",
        Counts: "counts",
        Text: "text",
        Several: "list",
    }
    return next((control for kind, control in kinds.items() if isinstance(domain, kind)), "sheet")


def listed(domain: Domain[Any]) -> list[Any]:
    """The values that are offered by name."""
    if isinstance(domain, Systems) and control_for(domain) == "system":
        return [value for value in domain.others if not domain.objection(value)]
    return list(domain.values) if isinstance(domain, OneOf) else []


class Field(NamedTuple):
    name: str
    domain: Domain[Any]
    value: Any

    @property
    def control(self) -> Control:
        return control_for(self.domain)

    @property
    def settled(self) -> bool:
        """Whether it has nothing to offer but its value, which is no more than a default."""
        if isinstance(self.domain, Between):
            return self.domain.low == self.domain.high and not self.value
        if isinstance(self.domain, Counts | Several):
            return not self.domain.high
        return self.control == "choice" and listed(self.domain) in ([None], [False])

    def room(self, key: str) -> int:
        """The most that one of its counts can be, with the others as they are."""
        assert isinstance(self.domain, Counts)
        held = self.value.get(key, 0)
        return int(max(held, min(self.domain.limits.get(key, 0), held + self.domain.high - sum(self.value.values()))))


class Form:
    """It shows its fields as far as the first that is wrong. With none wrong, it has an `action`."""

    def __init__(self, view: View, ui: Ui) -> None:
        assert view.decision is not None
        self.type = view.decision.types[ui.form]
        self.title, self.note = wording.FORMS.get(ui.form, (ui.form.replace("_", " ").capitalize(), ""))
        self.fields: list[Field] = []
        self.refusal = self.type.obstacle(view)
        self.action: Action | None = None
        values: list[Any] = []
        for name in () if self.refusal else self.type.__struct_fields__:
            domain = self.type.domain(view, values)
            tries = list(self._tries(name, domain, ui))
            value, self.refusal = _first_legal(domain, tries)
            self.fields.append(Field(name, domain, value))
            if self.refusal:
                return
            values.append(value)
        self.action = None if self.refusal else self.type(*values)

    def _tries(self, name: str, domain: Domain[Any], ui: Ui) -> Iterator[Any]:
        """A stale choice or number gives way. What was typed, counted or pointed at stays, with its fault."""
        control = control_for(domain)
        if name in ui.values and _fits(control, ui.values[name]):
            yield ui.values[name]
            if isinstance(domain, Between):
                yield max(domain.low, min(domain.high, ui.values[name]))
            if control != "choice" or name in ui.fixed:
                return
        if name in (defaults := defaults_of(self.type)):
            yield defaults[name]
        yield from (domain.low,) if isinstance(domain, Between) else listed(domain)[:1]
        yield {"counts": {}, "text": "", "list": (), "sheet": ()}.get(control)

    def awaits_text(self, ui: Ui) -> bool:
        """Whether its only fault is a box in which nothing has been typed yet."""
        return any(it.control == "text" and not it.value and it.name not in ui.values for it in self.fields[-1:])

    @property
    def pointable(self) -> list[str]:
        return [it.name for it in self.fields if isinstance(getattr(it.domain, "each", it.domain), Systems)]

    def pointing(self, ui: Ui) -> Field | None:
        """The field that a click on the map fills: the one asked for, or else the first that needs the map."""
        needy = (it for it in self.fields if it.control == "system" and it.name not in ui.fixed)
        return next(
            (it for it in self.fields if it.name == ui.pointing and it.name in self.pointable), next(needy, None)
        )


def _fits(control: Control, value: Any) -> bool:
    """The browser keeps the values, so they may be anything."""
    scalar = str | int | None
    shapes = {"number": int, "counts": dict[str, int], "text": str, "list": list[str], "sheet": list[dict[str, Any]]}
    try:
        msgspec.convert(value, shapes.get(control, scalar))
    except msgspec.ValidationError:
        return isinstance(value, bool) and control == "choice"
    return True


def _first_legal(domain: Domain[Any], tries: list[Any]) -> tuple[Any, Refusal | None]:
    refusals = []
    for value in tries:
        try:
            return domain.admit(value), None
        except IllegalAction as illegal:
            refusals.append(illegal.refusal)
    return tries[0], CHOOSE if tries[0] is None and control_for(domain) == "system" else refusals[0]


def with_value(ui: Ui, field: str, value: Any) -> Ui:
    return replace(ui, values={**ui.values, field: value})


def shown(view: View, ui: Ui, name: str) -> Field:
    for field in Form(view, ui).fields if ui.form else ():
        if field.name == name:
            return field
    raise IllegalAction(NOT_NOW)


class SetField(Gesture, frozen=True):
    field: str
    value: Any

    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(with_value(ui, self.field, self.value))


class ChooseField(Gesture, frozen=True):
    """From a select, whose values are places in the list."""

    field: str
    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        values = listed(shown(view, ui, self.field).domain)
        with suppress(ValueError, IndexError):
            ui = with_value(ui, self.field, values[int(self.value)])
        return Reaction(ui)


class CountField(Gesture, frozen=True):
    field: str
    key: str
    value: int

    def react(self, view: View, ui: Ui) -> Reaction:
        field = shown(view, ui, self.field)
        counts = {**field.value, self.key: self.value} if field.control == "counts" else {}
        return Reaction(with_value(ui, self.field, {key: count for key, count in counts.items() if count}))


class AddToField(Gesture, frozen=True):
    field: str
    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        field = shown(view, ui, self.field)
        return Reaction(with_value(ui, self.field, [*field.value, self.value]) if field.control == "list" else ui)
