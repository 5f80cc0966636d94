"""A game's options as a page shows them, read from their JSON Schema."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from starhall.engine import Rules
from starhall.engine.rules import spelling
from starhall.screen.words import opening

Control = Literal["switch", "choice", "number", "text"]
_CONTROLS: Mapping[object, Control] = {"boolean": "switch", "integer": "number"}


class Option(Struct, frozen=True):
    name: str
    title: str
    description: str
    default: Any
    control: Control
    values: tuple[Any, ...]  # Of a choice.
    low: int | None
    high: int | None
    nullable: bool
    common: bool  # If any of a game's options is, the form folds the others away.
    players: tuple[int, ...]  # The numbers of seats at which it has any effect.
    labels: Mapping[str, str]  # By the spelling of each value, as are the next two.
    notes: Mapping[str, str]
    value_players: Mapping[str, Sequence[int]]
    by_pace: Mapping[str, Any]

    def note(self, value: object) -> str:
        return self.notes.get(spelling(value), "")

    def players_for(self, value: object) -> Sequence[int]:
        return self.value_players.get(spelling(value), self.players)

    def label(self, value: object) -> str:
        key = spelling(value)
        plain = "Off" if value is None or value is False else "On" if value is True else key.replace("_", " ")
        return self.labels.get(key, opening(plain))


def options_of(rules: Rules[Any]) -> list[Option]:
    return [_option(name, schema, rules.players) for name, schema in rules.describe_options().items()]


def _option(name: str, schema: Mapping[str, Any], players: tuple[int, ...]) -> Option:
    arms = schema.get("anyOf", ())
    nullable = any(arm.get("type") == "null" for arm in arms)
    merged = next((arm for arm in arms if arm.get("type") != "null"), {}) | dict(schema)
    values = tuple(merged.get("enum", (True, False) if nullable and merged.get("type") == "boolean" else ()))
    return Option(
        name=name,
        title=merged["title"],
        description=merged["description"],
        default=merged["default"],
        control="choice" if values else _CONTROLS.get(merged.get("type"), "text"),
        values=(*values, None) if values and nullable else values,
        low=merged.get("minimum"),
        high=merged.get("maximum"),
        nullable=nullable,
        common=merged.get("common", False),
        players=tuple(merged.get("players", players)),
        labels=merged.get("labels", {}),
        notes=merged.get("notes", {}),
        by_pace=merged.get("by_pace", {}),
        value_players=merged.get("value_players", {}),
    )
