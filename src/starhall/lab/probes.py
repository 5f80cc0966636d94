"""Values inside and just outside a domain, worked out from its JSON form alone, as a browser or program must."""

from collections.abc import Mapping
from random import Random
from typing import Any

STRANGER = "no such thing"


def inside(domain: Mapping[str, Any], random: Random) -> list[Any]:
    """Its edges, and a value between them."""
    match domain:
        case {"type": "one_of", "values": values}:
            return list(values)
        case {"type": "between", "low": low, "high": high}:
            return list(dict.fromkeys([low, high, random.randint(low, high)]))
        case {"type": "counts", "limits": limits, "low": low, "high": high}:
            return [_counts(limits, total, random) for total in dict.fromkeys([low, high, random.randint(low, high)])]
        case {"type": "path", "nodes": nodes}:
            steps, _ = _walk(nodes, random)
            return [steps[:length] for length in range(1, len(steps) + 1)]
        case {"type": "text", "longest": longest}:
            return ["", "x" * longest, "<Ærø & “co”>"[:longest]][domain.get("required", False) :]
        case {"type": "several", "each": each, "low": low, "high": high}:
            return [random.choices(inside(each, random), k=length) for length in dict.fromkeys([low, high])]
        case {"type": "lines"}:
            return [[]]
    raise ValueError(f"There is no domain of type {domain['type']!r}.")


def outside(domain: Mapping[str, Any], random: Random) -> list[Any]:
    match domain:
        case {"type": "one_of", "values": values}:
            beyond = max((value for value in values if isinstance(value, int)), default=0) + 1
            return [value for value in (STRANGER, beyond, None) if value not in values]
        case {"type": "between", "low": low, "high": high}:
            return [low - 1, high + 1, float(low)]
        case {"type": "counts", "limits": limits, "low": low, "high": high}:
            totals = [total for total in (low - 1, high + 1) if 0 <= total <= sum(limits.values())]
            over = [{key: limit + 1} for key, limit in limits.items()]
            return [{STRANGER: 1}, *over, *(_counts(limits, total, random) for total in totals)]
        case {"type": "path", "nodes": nodes}:
            steps, visited = _walk(nodes, random)
            known = [STRANGER, *dict.fromkeys(step for node in nodes for step in node)]
            wrong = [random.choice([step for step in known if step not in node]) for node in visited]
            return [[], *([*steps[:length], step] for length, step in enumerate(wrong))]
        case {"type": "text", "longest": longest}:
            return ["x" * (longest + 1), "\0", *([""] if domain.get("required") else [])]
        case {"type": "several", "each": each, "low": low, "high": high}:
            some = inside(each, random)[:1] or [STRANGER]
            lengths = [length for length in (low - 1, high + 1) if length >= 0]
            return [*(some * length for length in lengths), *([bad] * max(low, 1) for bad in outside(each, random))]
        case {"type": "lines"}:
            return [[{"kind": STRANGER}]]
    raise ValueError(f"There is no domain of type {domain['type']!r}.")


def _counts(limits: Mapping[str, int], total: int, random: Random) -> dict[str, int]:
    things = random.sample([key for key, limit in limits.items() for _ in range(limit)], total)
    return {key: things.count(key) for key in limits}


def _walk(nodes: list[dict[str, int]], random: Random) -> tuple[list[str], list[dict[str, int]]]:
    """The steps of a path that goes as far as it can, and the nodes on it."""
    steps: list[str] = []
    visited = [nodes[0]]
    while visited[-1]:
        if len(steps) > len(nodes):
            raise ValueError("A path's graph has a cycle.")
        steps.append(random.choice(list(visited[-1])))
        visited.append(nodes[visited[-1][steps[-1]]])
    return steps, visited
