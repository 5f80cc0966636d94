"""What a seat may do now, worked out from its view alone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from starhall.engine.actions import Action
from starhall.engine.anytime import ANYTIME
from starhall.engine.domains import Domain, OneOf
from starhall.engine.errors import FORM, TURN, IllegalAction, Refusal
from starhall.engine.records import kind_of

if TYPE_CHECKING:
    from starhall.engine.steps import Question, Terms
    from starhall.engine.view import View

NOT_AN_ACTION = Refusal(FORM, 'An action is an object with a "kind".')
NOT_NOW = Refusal(TURN, "That cannot be done now.")
_UNKNOWN = Refusal(FORM, "Not yet worked out.")


class Choice(Struct, frozen=True):
    """The next field of a half-built action, and its legal values."""

    field: str
    domain: Domain[Any]

    def to_json(self) -> dict[str, Any]:
        return {"field": self.field, "domain": self.domain.to_json()}


def kind_in(action: object) -> str:
    """The kind of an action, given as a record or in its JSON form."""
    return kind_of(type(action)) if isinstance(action, Action) else fields_of(action)[0]


@cache
def anytime_kinds(view: type[View]) -> Mapping[str, type[Action]]:
    return _by_kind(ANYTIME + view.off_turn)


def fields_of(action: object) -> tuple[str, dict[str, Any]]:
    """The kind and the fields of an action, given as a record or in its JSON form."""
    if isinstance(action, Action):
        return action.kind, msgspec.structs.asdict(action)
    if not isinstance(action, Mapping) or not isinstance(action.get("kind"), str):
        raise IllegalAction(NOT_AN_ACTION)
    return action["kind"], {name: value for name, value in action.items() if name != "kind"}


@cache
def _by_kind(types: tuple[type[Action], ...]) -> dict[str, type[Action]]:
    return {kind_of(action): action for action in types}


@cache
def defaults_of(action: type[Action]) -> dict[str, Any]:
    """The fields that may be left out, and their values."""
    return {
        field.name: field.default_factory() if field.default is msgspec.NODEFAULT else field.default
        for field in msgspec.structs.fields(action)
        if not field.required
    }


class Offer:
    """Some kinds of action. Listing, building and checking an action all walk the same choices."""

    __slots__ = ("_found", "id", "types", "view")

    def __init__(self, id: str, view: View, types: tuple[type[Action], ...]) -> None:
        self.id = id
        self.view = view
        self.types = _by_kind(types)
        self._found = view.findings

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(kind for kind, action in self.types.items() if self.offers(action))

    def offers(self, action: type[Action]) -> bool:
        if self.types.get(kind_of(action)) is not action or self._obstacle(action):
            return False
        return not action.__struct_fields__ or bool(self.domain(action, ()))

    def domain(self, action: type[Action], earlier: Sequence[Any]) -> Domain[Any]:
        """The legal values of the field that follows the values `earlier`."""
        key, earlier = (action, len(earlier)), tuple(earlier)
        found: tuple[tuple[Any, ...], Domain[Any]] | None = self._found.get(key)
        if found is None or found[0] != earlier:
            found = self._found[key] = earlier, action.domain(self.view, earlier)
        return found[1]

    def _obstacle(self, action: type[Action]) -> Refusal | None:
        refusal: Refusal | None = self._found.get(action, _UNKNOWN)
        if refusal is _UNKNOWN:
            refusal = self._found[action] = action.obstacle(self.view)
        return refusal

    def choices(self, partial: Mapping[str, Any] | Action | None = None) -> Choice | None:
        """The first field that `partial` lacks, starting with "kind"; None when it is complete."""
        if partial is None or partial == {}:
            return Choice("kind", OneOf(self.kinds, NOT_NOW))
        action, given = self._read(partial)
        values = self._admit(action, given)
        if len(values) == len(action.__struct_fields__):
            return None
        domain = self.domain(action, values)
        if not domain:
            raise IllegalAction(domain.refusal)
        return Choice(action.__struct_fields__[len(values)], domain)

    def check(self, candidate: object) -> Action:
        """The action in its canonical form, or IllegalAction."""
        if isinstance(candidate, Action) and self.types.get(kind_of(type(candidate))) is type(candidate):
            return self._check_record(candidate)
        action, given = self._read(candidate)
        values = self._admit(action, defaults_of(action) | given)
        if missing := action.__struct_fields__[len(values) :]:
            raise IllegalAction(Refusal(FORM, f'"{kind_of(action)}" needs the field "{missing[0]}".'))
        return action(*values)

    def _check_record(self, record: Action) -> Action:
        """It has every field and no other, so only their values are in doubt."""
        action = type(record)
        if refusal := self._obstacle(action):
            raise IllegalAction(refusal)
        values: tuple[Any, ...] = ()
        for value in msgspec.structs.astuple(record):
            values += (self.domain(action, values).admit(value),)
        return action(*values)

    def _read(self, candidate: object) -> tuple[type[Action], dict[str, Any]]:
        kind, given = fields_of(candidate)
        action = self.types.get(kind)
        if action is None:
            raise IllegalAction(NOT_NOW)
        if not given.keys() <= set(action.__struct_fields__):
            known = ", ".join(action.__struct_fields__) or "none"
            raise IllegalAction(Refusal(FORM, f'"{kind}" has a field that is not one of its own: {known}.'))
        if refusal := self._obstacle(action):
            raise IllegalAction(refusal)
        return action, given

    def _admit(self, action: type[Action], given: Mapping[str, Any]) -> list[Any]:
        values: list[Any] = []
        for name in action.__struct_fields__:
            if name not in given:
                break
            values.append(self.domain(action, values).admit(given[name]))
        return values

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "kinds": self.kinds}


class Decision(Offer):
    """The offer that the game is waiting on."""

    __slots__ = ("question",)

    def __init__(self, id: str, view: View, question: Question) -> None:
        Offer.__init__(self, id, view, question.actions)
        self.question = question

    @property
    def default(self) -> Action:
        return self.question.default(self.view)

    @property
    def terms(self) -> Terms:
        return self.question.terms(self.view)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"question": self.question, "default": self.default, "terms": self.terms}
