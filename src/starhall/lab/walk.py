"""An action as a run of small picks, each from a menu. The menus are read off the domains that the browser uses."""

from collections.abc import Generator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, TypeVar
from zlib import crc32

from starhall.engine import Action, Between, Counts, Decision, Domain, OneOf, Path, Rewrite, Several, Text
from starhall.engine.offers import defaults_of
from starhall.engine.records import kind_of

T = TypeVar("T")

ACTIONS = 4096  # Picks are numbered from 0, up to this.
LONGEST_MENU = ACTIONS // 2
LONGEST_RANGE = 20  # A longer range of numbers is picked by tens, hundreds and so on.
DEFAULT, STOP, MORE, NONE = "(default)", "(stop)", "(more)", "(none)"


@lru_cache(maxsize=2**15)
def hashed(text: str) -> int:
    return crc32(text.encode())


class Menu:
    def __init__(self, field: str, labels: Sequence[str]) -> None:
        self.field, self.labels = field, labels

    @cached_property
    def numbers(self) -> Mapping[int, int]:
        """Each pick's number, and its place in the menu.

        The number is a hash of the label, so that it means the same wherever it is offered. Where two labels in one
        menu clash, the later takes the next free number.
        """
        numbers: dict[int, int] = {}
        for place, label in enumerate(self.labels):
            number = hashed(label) % ACTIONS
            while number in numbers:
                number = (number + 1) % ACTIONS
            numbers[number] = place
        return numbers


Picking = Generator[Menu, int, T]  # It is sent the place of each pick, and returns what they come to.


class Walk:
    """One action in the making. `action` is set once it is whole."""

    def __init__(self, decision: Decision, picks: Sequence[int] = ()) -> None:
        self.picks: list[int] = []
        self.trail: list[tuple[str, str]] = []  # The field and label of each pick.
        self.action: Action | None = None
        self._picking = _action(decision)
        self.menu = next(self._picking)
        for number in picks:
            self.pick(number)

    def pick(self, number: int) -> None:
        place = self.menu.numbers[number]
        self.picks.append(number)
        self.trail.append((self.menu.field, self.menu.labels[place]))
        try:
            self.menu = self._picking.send(place)
        except StopIteration as whole:
            self.action = whole.value


def _action(decision: Decision) -> Picking[Action]:
    """`rewrite` is left out, as adding and removing lines reaches every draft."""
    kinds = [kind for kind in decision.kinds if kind != kind_of(Rewrite)]
    place = yield Menu("kind", [DEFAULT, *kinds])
    if not place:
        return decision.default
    action, defaults = decision.types[kinds[place - 1]], defaults_of(decision.types[kinds[place - 1]])
    values: list[Any] = []
    for name in action.__struct_fields__:
        field, domain = f"{kind_of(action)}.{name}", decision.domain(action, values)
        values.append(domain.admit((yield from _value(field, domain, defaults.get(name)))))
    return action(*values)


def _value(field: str, domain: Domain[Any], default: object = None) -> Picking[Any]:
    match domain:
        case OneOf():
            values = domain.values
            return values[(yield from _place(field, [label_of(value) for value in values]))]
        case Between():
            return (yield from _number(field, domain.low, domain.high))
        case Counts():
            return (yield from _counts(field, domain))
        case Path():
            return (yield from _path(field, domain))
        case Several():
            return (yield from _several(field, domain))
        case Text():
            return _text(domain, default)
    raise TypeError(f"{field} has a kind of domain that cannot be walked: {type(domain).__name__}.")


def label_of(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return NONE if value is None else str(value)


def _place(field: str, labels: Sequence[str]) -> Picking[int]:
    """A menu of one is not put. One that is too long is put by pages."""
    if len(labels) == 1:
        return 0
    if len(labels) <= LONGEST_MENU:
        return (yield Menu(field, labels))
    pages = [labels[start : start + LONGEST_MENU] for start in range(0, len(labels), LONGEST_MENU)]
    page = yield from _place(field, [f"{it[0]} to {it[-1]}" for it in pages])
    return page * LONGEST_MENU + (yield from _place(field, pages[page]))


def _number(field: str, low: int, high: int) -> Picking[int]:
    while low < high:
        size = next(10**power for power in count() if (high - low) // 10**power < LONGEST_RANGE)
        starts = range(low // size * size, high + 1, size)
        labels = [str(start) if size == 1 else f"{start} to {start + size - 1}" for start in starts]
        start = starts[(yield from _place(field, labels))]
        low, high = max(low, start), min(high, start + size - 1)
    return low


def _counts(field: str, domain: Counts) -> Picking[Mapping[str, int]]:
    counts: dict[str, int] = {}
    taken, later = 0, sum(domain.limits.values())
    for thing, limit in domain.limits.items():
        later -= limit
        least, most = max(0, domain.low - taken - later), min(limit, domain.high - taken)
        counts[thing] = yield from _number(f"{field}.{thing}", least, most)
        taken += counts[thing]
    return counts


def _path(field: str, domain: Path[Any]) -> Picking[list[str]]:
    path: list[str] = []
    node = domain.start
    while onward := domain.steps(node):
        labels = [*onward, *[STOP] * bool(path)]
        if (place := (yield from _place(field, labels))) == len(onward):
            break
        path.append(labels[place])
        node = onward[labels[place]]
    return path


def _several(field: str, domain: Several[Any]) -> Picking[list[Any]]:
    values: list[Any] = []
    while len(values) < domain.high and (len(values) < domain.low or (yield Menu(field, [STOP, MORE]))):
        values.append((yield from _value(field, domain.each)))
    return values


def _text(domain: Text, default: object) -> str:
    """Text is never put. It takes the field's default or, where a name is required, the first that is free."""
    text = default if isinstance(default, str) else ""
    names = (f"N{number}" for number in count(1))
    while domain.objection(text) if text else domain.required:
        text = next(names)
    return text
