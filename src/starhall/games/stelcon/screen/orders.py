"""The form in which a standing order is written, and how one reads."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from starhall.engine import OneOf, Seat
from starhall.games.stelcon.naming import Names
from starhall.games.stelcon.rules import legality, standing
from starhall.games.stelcon.rules.standing import CardOrder
from starhall.games.stelcon.screen.ui import Ui
from starhall.games.stelcon.view import View
from starhall.screen import Gesture, Reaction
from starhall.screen.words import opening

LABELS = {
    "card": "Card",
    "mode": "To",
    "window": "When",
    "beneficiary": "For",
    "target": "At",
    "second": "And",
    "seat": "Only with",
    "location": "Only at",
    "answering": "Answering",
    "unless_ahead": "If ahead",
}
BLANKS = {"beneficiary": "Myself", "seat": "Anyone", "location": "Anywhere", "answering": "Any card"}


class Field(NamedTuple):
    name: str
    label: str
    words: Mapping[str, str]  # By the text that a select sends.
    chosen: str


def _word(say: Names, order: Mapping[str, Any], name: str, value: Any) -> str:
    if name == "unless_ahead":
        return "Keep the card" if value else "Play it anyway"
    if not value:
        return BLANKS.get(name, "The first that is legal")
    match name:
        case "card":
            return say.card(value)
        case "answering":
            return say.card(*value)
        case "mode":
            return say.components.modes_of[order["card"]][value].label
        case "window":
            return opening(legality.WHEN[value])
    return opening(say.who(value) if name in ("beneficiary", "seat") else say.thing(value))


def form(view: View, ui: Ui, say: Names) -> tuple[list[Field], Mapping[str, Any] | None]:
    """The fields that hold a choice, and the order as it stands. What no longer fits falls back to the first value."""
    taken = {order.place for order in standing.card_orders(view.standing)}
    place = next((it for it in range(1, standing.MOST_ORDERS + 1) if it > max(taken, default=0)), None)
    place = place or next((it for it in range(1, standing.MOST_ORDERS + 1) if it not in taken), None)
    if not place or not view.anytime or not view.anytime.offers(CardOrder):
        return [], None
    order: dict[str, Any] = {"kind": "card_order", "place": place}
    fields = []
    while choice := view.anytime.choices(order):
        name, domain = choice.field, choice.domain
        if isinstance(domain, OneOf):
            values = {str(value): value for value in (domain.values[::-1] if name == "unless_ahead" else domain.values)}
        else:
            values = {"": {}} | {card: {card: 1} for card in domain.to_json()["limits"]}
        chosen = wanted if (wanted := str(ui.order.get(name))) in values else next(iter(values))
        if len(values) > 1 or name in ("card", "window"):
            words = {key: _word(say, order, name, value) for key, value in values.items()}
            fields.append(Field(name, LABELS[name], words, chosen))
        order[name] = values[chosen]
    return fields, order


class SetField(Gesture, frozen=True):
    name: str
    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(replace(ui, order={**ui.order, self.name: self.value} if self.name in LABELS else ui.order))


class Speak(Gesture, frozen=True):
    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        return Reaction(ui, [{"kind": "say", "text": self.value}])


def clauses(say: Names, order: CardOrder) -> Iterator[str]:
    yield say.components.modes_of[order.card][order.mode].label
    yield legality.WHEN[order.window]
    if order.beneficiary:
        yield f"for {say.who(order.beneficiary)}"
    yield from (say.thing(it) for it in (order.target, order.second) if it)
    if order.seat:
        yield f"only with {say.who(order.seat)}"
    if order.location:
        yield f"only at {say.place(order.location)}"
    if order.answering:
        yield f"only to {' or '.join(map(say.card, order.answering))}"
    if order.unless_ahead:
        yield "unless ahead"


def priority(view: View) -> list[Seat]:
    """The opponents as the reader has ranked them, or clockwise."""
    order = view.standing.get(standing.PRIORITY)
    named = order.seats if isinstance(order, standing.Priority) else ()
    rivals = (seat for seat in view.table.clockwise_from(view.me) if view.table.opposed(view.me, seat))
    return list(dict.fromkeys((*named, *rivals)))
