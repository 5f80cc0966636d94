"""Whole actions as the picks that the research adapters take."""

from msgspec.structs import asdict

from starhall.engine import Between, Counts, OneOf, Path, Rewrite, Several, Text
from starhall.lab.walk import MORE, STOP, label_of


def spell(action, walk, decision):
    """The labels to pick for an action. `walk()` gives the walk, in which the caller picks each before the next."""
    yield action.kind
    values = []
    for name, value in asdict(action).items():
        yield from _value(f"{action.kind}.{name}", decision.domain(type(action), values), value, walk)
        values.append(value)


def _value(field, domain, value, walk):
    def asked(name=field):
        return walk() is not None and walk().menu.field == name

    match domain:
        case OneOf() if len(domain.values) > 1:
            yield label_of(domain.admit(value))
        case Between():
            yield from _number(value, asked, walk)
        case Counts():
            for thing in domain.limits:
                yield from _number(value.get(thing, 0), lambda thing=thing: asked(f"{field}.{thing}"), walk)
        case Path():
            node = domain.start
            for place, step in enumerate(value):
                if place or len(domain.steps(node)) > 1:
                    yield step
                node = domain.steps(node)[step]
            if domain.steps(node):
                yield STOP
        case Several():
            for place, each in enumerate(value):
                if place >= domain.low:
                    yield MORE
                yield from _value(field, domain.each, each, walk)
            if len(value) < domain.high:
                yield STOP
        case OneOf() | Text():
            pass


def _number(number, asked, walk):
    while asked():
        bounds = ((label, label.split(" to ")) for label in walk().menu.labels)
        yield next(label for label, ends in bounds if int(ends[0]) <= number <= int(ends[-1]))


def line_by_line(action, view):
    """A rewrite, as the actions that the adapters offer in its place."""
    if not isinstance(action, Rewrite):
        return [action]
    removals = [{"kind": "remove_line", "index": index} for index in reversed(range(len(view.draft.lines)))]
    return [*removals, *action.lines]
