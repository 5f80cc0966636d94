"""A view rebuilt from its JSON form, for a bot that sits at a table on another machine."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from starhall.engine.actions import Action
from starhall.engine.drafts import Draft
from starhall.engine.records import family
from starhall.engine.rules import Rules
from starhall.engine.steps import Step
from starhall.engine.view import View


def view_from_json(rules: Rules[Any], shown: Mapping[str, Any], components: object) -> View:
    """The JSON gives the question only to a seat that has a decision, so only such a view comes back whole."""
    decision, anytime = shown["decision"] or {}, shown["anytime"] or {}
    unlisted = {
        "question": decision.get("question"),
        "decision_id": decision.get("id"),
        "anytime_id": anytime.get("id"),
        "can_undo": "undo" in anytime.get("kinds", ()),
    }
    view, types = _types(rules)
    given = {**shown, **unlisted}
    # By way of text, as only then are a mapping's keys read as numbers where they should be.
    fields = {name: msgspec.json.decode(msgspec.json.encode(given[name]), type=it) for name, it in types.items()}
    return view(components=components, **fields)


@cache
def _types(rules: Rules[Any]) -> tuple[type[View], Mapping[str, Any]]:
    """The game's kind of view, and the type of each field, with the game's own steps and actions."""
    *_, view = (it for it in family(View) if f"{it.__module__}.".startswith(f"{rules.package}."))  # The most derived.
    step, action = rules.union_of(Step), rules.union_of(Action)
    generic: Any = {"steps": tuple, "mapping": Mapping, "draft": Draft}
    types = {field.name: field.type for field in msgspec.structs.fields(view) if field.name != "components"}
    types |= {name: generic["steps"][step, ...] for name, it in types.items() if it == tuple[Step, ...]}
    return view, types | {
        "options": rules.options_type,
        "standing": generic["mapping"][str, action],
        "draft": generic["draft"][action, rules.sheet_type] | None,
        "question": step | None,
    }
