"""The legal values of one field of an action.

The same object validates a value, samples one for the random bot and describes itself to a browser or program.
"""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import accumulate
from random import Random
from string import ascii_lowercase
from typing import Any, Generic, TypeVar
from unicodedata import normalize

from starhall.engine.errors import IllegalAction, Refusal

T = TypeVar("T")
Scalar = TypeVar("Scalar", bound=str | int | None)
Node = TypeVar("Node", bound=Hashable)

_SCALARS = (str, int, type(None))

ALL_IN = 0.5  # How often a sample is the most allowed. Faults live at the edges, and dribbles finish nothing.
ONE_MORE = 0.3  # How often a sampled list grows by another value.


def _no_objection(value: object) -> None:
    return None


class Domain(ABC, Generic[T]):
    """False when it holds no value."""

    refusal: Refusal

    @abstractmethod
    def admit(self, value: object) -> T:
        """The value in its canonical form, or IllegalAction. Anything at all may be passed."""

    @abstractmethod
    def sample(self, random: Random) -> T: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    def __bool__(self) -> bool:
        return True

    def tempts(self, random: Random) -> bool:
        """Whether the random bot goes on with an action whose first field has these values."""
        return True


class OneOf(Domain[Scalar]):
    """One of the candidates to which there is no objection. A refusal gives the objection.

    `weight` is how often the random bot picks a candidate: above 0 and up to 1. It is no part of the rules.
    """

    # Worked out when first wanted.
    _values: tuple[Scalar, ...] | None = None
    _first: int | None = None  # Where the first legal candidate is, or the end.
    _legal: object = object()  # The candidate last found legal, which is most often the next to be asked about.

    def __init__(
        self,
        candidates: Iterable[Scalar],
        refusal: Refusal,
        unless: Callable[[Scalar], Refusal | None] = _no_objection,
        weight: Callable[[Scalar], float] | None = None,
    ) -> None:
        self.candidates = tuple(candidates)
        self.refusal = refusal
        self.objection = unless
        self.weight = weight

    @property
    def values(self) -> tuple[Scalar, ...]:
        if self._values is None:
            candidates, objection = self.candidates, self.objection
            if objection is _no_objection:
                self._values = candidates
            else:
                first = self._find_first()
                later = [value for value in candidates[first + 1 :] if objection(value) is None]
                self._values = (*candidates[first : first + 1], *later)
        return self._values

    def _find_first(self) -> int:
        if self._first is None:
            first = 0
            for value in self.candidates:
                if self.objection(value) is None:
                    self._legal = value
                    break
                first += 1
            self._first = first
        return self._first

    def __bool__(self) -> bool:
        return self._find_first() < len(self.candidates)

    def admit(self, value: object) -> Scalar:
        if value is self._legal:
            return value  # type: ignore[return-value]
        if not isinstance(value, _SCALARS):
            raise IllegalAction(self.refusal)
        if self._values is not None and (legal := _matching(self._values, value)):
            return legal[0]
        for candidate in _matching(self.candidates, value):
            if objection := self.objection(candidate):
                raise IllegalAction(objection)
            return candidate
        raise IllegalAction(self.refusal)

    def sample(self, random: Random) -> Scalar:
        """Objections cost most, so it draws among the candidates, and again only if there is one."""
        untried = list(self.candidates)
        weights = list(map(self.weight, untried)) if self.weight else None
        while True:
            place = draw(weights, random) if weights else int(random.random() * len(untried))
            if self._is_legal(value := untried.pop(place)):
                return value
            if weights:
                del weights[place]

    def tempts(self, random: Random) -> bool:
        """As often as the weight of its likeliest value."""
        if (weight := self.weight) is None:
            return True
        least = random.random()
        return any(weight(value) > least and self._is_legal(value) for value in self.candidates)

    def _is_legal(self, candidate: Scalar) -> bool:
        if candidate is not self._legal:
            if self.objection(candidate) is not None:
                return False
            self._legal = candidate
        return True

    def to_json(self) -> dict[str, Any]:
        return {"type": "one_of", "values": self.values}


class Between(Domain[int]):
    """A whole number from `low` to `high`, both included."""

    def __init__(self, low: int, high: int, refusal: Refusal) -> None:
        self.low, self.high, self.refusal = low, high, refusal

    def __bool__(self) -> bool:
        return self.low <= self.high

    def admit(self, value: object) -> int:
        if type(value) is not int or not self.low <= value <= self.high:
            raise IllegalAction(self.refusal)
        return value

    def sample(self, random: Random) -> int:
        return _amount(self.low, self.high, random)

    def to_json(self) -> dict[str, Any]:
        return {"type": "between", "low": self.low, "high": self.high}


class Counts(Domain[Mapping[str, int]]):
    """How many of each thing, within its limit, with a total from `low` to `high`. Zeros may be left out."""

    def __init__(
        self,
        limits: Mapping[str, int],
        refusal: Refusal,
        low: int = 1,
        high: int | None = None,
        barred: Mapping[str, Refusal] | None = None,
    ) -> None:
        self.limits, self.refusal, self.low = limits, refusal, low
        self.high = sum(limits.values()) if high is None else min(high, sum(limits.values()))
        self.barred = barred or {}  # Things that a player may think of, and why each is not on offer.

    def __bool__(self) -> bool:
        return self.low <= self.high

    def admit(self, value: object) -> Mapping[str, int]:
        if type(value) is not dict and not isinstance(value, Mapping):
            raise IllegalAction(self.refusal)
        for key, count in value.items():
            if type(count) is not int or not 0 <= count <= self.limits.get(key, 0):
                raise IllegalAction(self.barred.get(key, self.refusal))
        if not self.low <= sum(value.values()) <= self.high:
            raise IllegalAction(self.refusal)
        return {key: value[key] for key in self.limits if value.get(key)}

    def sample(self, random: Random) -> Mapping[str, int]:
        total = _amount(self.low, self.high, random)
        counts, unseen = {}, sum(self.limits.values())
        for key, limit in self.limits.items():  # Each thing is taken with the share that is still wanted of the rest.
            count = limit if total == unseen else total if limit == unseen else _hits(limit, total, unseen, random)
            if count:
                counts[key] = count
            total, unseen = total - count, unseen - limit
        return counts

    def to_json(self) -> dict[str, Any]:
        return {"type": "counts", "limits": self.limits, "low": self.low, "high": self.high}


class Path(Domain[tuple[str, ...]], Generic[Node]):
    """One or more steps through a graph without cycles. It may stop after any step.

    A node is whatever decides the next steps, so paths that differ only in their past are never listed apart.
    """

    def __init__(
        self,
        start: Node,
        steps: Callable[[Node], Mapping[str, Node]],
        refusal: Refusal,
        why_not: Callable[[Node, str], Refusal | None] = lambda node, step: None,
    ) -> None:
        self.start, self._steps, self.refusal, self._why_not = start, steps, refusal, why_not

    def steps(self, node: Node) -> Mapping[str, Node]:
        return self._steps(node)

    def why_not(self, node: Node, step: str) -> Refusal | None:
        return self._why_not(node, step)

    def __bool__(self) -> bool:
        return bool(self.steps(self.start))

    def admit(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or not value:
            raise IllegalAction(self.refusal)
        node = self.start
        for step in value:
            if not isinstance(step, str):
                raise IllegalAction(self.refusal)
            onward = self.steps(node)
            if step not in onward:
                raise IllegalAction(self.why_not(node, step) or self.refusal)
            node = onward[step]
        return tuple(value)

    def sample(self, random: Random) -> tuple[str, ...]:
        path: list[str] = []
        node = self.start
        while (onward := self.steps(node)) and (not path or random.random() < 0.8):
            path.append(random.choice(list(onward)))
            node = onward[path[-1]]
        return tuple(path)

    def to_json(self) -> dict[str, Any]:
        """Each node maps its steps to the numbers of the nodes that they reach. Paths begin at node 0."""
        numbers = {self.start: 0}
        queue = [self.start]
        nodes = []
        for node in queue:
            onward = self.steps(node)
            for reached in onward.values():
                if reached not in numbers:
                    numbers[reached] = len(queue)
                    queue.append(reached)
            nodes.append({step: numbers[reached] for step, reached in onward.items()})
        return {"type": "path", "nodes": nodes}


class Text(Domain[str]):
    """One line of printable text. A name may be `required`, and `unless` may object to one that is taken."""

    def __init__(
        self,
        longest: int,
        refusal: Refusal,
        required: bool = False,
        unless: Callable[[str], Refusal | None] = _no_objection,
    ) -> None:
        self.longest, self.refusal, self.required, self.objection = longest, refusal, required, unless

    def admit(self, value: object) -> str:
        if type(value) is not str or len(value) > self.longest:
            raise IllegalAction(self.refusal)
        text = normalize("NFC", " ".join(value.split()))  # An accented letter is one letter, however it was typed.
        if len(text) > self.longest or not text.isprintable() or (self.required and not text):
            raise IllegalAction(self.refusal)
        if text and (objection := self.objection(text)):
            raise IllegalAction(objection)
        return text

    def sample(self, random: Random) -> str:
        text = random.choice(("", "Alpha", "Beta")[self.required :])[: self.longest]
        while text and self.objection(text):
            text = "".join(random.choices(ascii_lowercase, k=min(6, self.longest)))
        return text

    def to_json(self) -> dict[str, Any]:
        return {"type": "text", "longest": self.longest} | ({"required": True} if self.required else {})


class Several(Domain[tuple[T, ...]]):
    """A list of `low` to `high` values of another domain. Its order is kept, and a value may recur."""

    def __init__(self, each: Domain[T], low: int, high: int, refusal: Refusal) -> None:
        self.each, self.low, self.high, self.refusal = each, low, high if each else 0, refusal

    def __bool__(self) -> bool:
        return self.low <= self.high

    def admit(self, value: object) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            raise IllegalAction(self.refusal)
        if not self.low <= len(value) <= self.high:
            raise IllegalAction(self.refusal if self.each else self.each.refusal)
        return tuple(map(self.each.admit, value))

    def sample(self, random: Random) -> tuple[T, ...]:
        length = self.low
        while length < self.high and random.random() < ONE_MORE:
            length += 1
        return tuple(self.each.sample(random) for _ in range(length))

    def to_json(self) -> dict[str, Any]:
        return {"type": "several", "each": self.each.to_json(), "low": self.low, "high": self.high}


def _matching(candidates: tuple[Scalar, ...], value: object) -> tuple[Scalar, ...]:
    """The first candidate that equals the value, if any. True is not 1, but an enum's member is its JSON form."""
    place = 0
    try:
        while True:
            place = candidates.index(value, place)
            if isinstance(candidates[place], bool) == isinstance(value, bool):
                return (candidates[place],)
            place += 1
    except ValueError:
        return ()


def draw(weights: Iterable[float], random: Random) -> int:
    """The place of one of them."""
    totals = list(accumulate(weights))
    return bisect(totals, random.random() * totals[-1], 0, len(totals) - 1)


def _hits(tried: int, wanted: int, among: int, random: Random) -> int:
    hits = 0
    for left in range(among, among - tried, -1):
        hits += random.random() * left < wanted - hits
    return hits


def _amount(low: int, high: int, random: Random) -> int:
    return high if random.random() < ALL_IN else low + int(random.random() * (high - low + 1))
