"""The shape of all that is stored, as lines of text. A release that changes one has a new format."""

import msgspec
from msgspec import inspect

from starhall import catalog
from starhall.engine import Action, Event, Step
from starhall.engine.dice import Roll
from starhall.engine.state import State
from starhall.hall.affairs import Affairs
from starhall.hall.notices import Notice


def lines_of(info, path, seen):
    """A record goes by its tag. Another struct goes by the first path to it, as its class's name is not stored."""
    if isinstance(info, inspect.Metadata):
        yield from lines_of(info.type, path, seen)
    elif isinstance(info, inspect.StructType | inspect.NamedTupleType):
        tag = getattr(info, "tag", None)
        name = seen.get(info.cls) or (f"{path.split()[0]} <{tag}>" if tag else path)
        if name != path:
            yield f"{path}: {name}"
        if info.cls not in seen:
            seen[info.cls] = name
            for place, field in enumerate(info.fields):
                at = f"{name}.{field.name}" + f"@{place}" * getattr(info, "array_like", True)
                if not field.required:
                    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
                    yield f"{at} = {msgspec.json.encode(default).decode()}"
                yield from lines_of(field.type, at, seen)
    elif isinstance(info, inspect.UnionType):
        for each in sorted(info.types, key=lambda it: str(getattr(it, "tag", ""))):
            yield from lines_of(each, path, seen)
    elif isinstance(info, inspect.CollectionType):
        yield from lines_of(info.item_type, f"{path}[]", seen)
    elif isinstance(info, inspect.TupleType):
        for place, each in enumerate(info.item_types):
            yield from lines_of(each, f"{path}[{place}]", seen)
    elif isinstance(info, inspect.DictType):
        yield from lines_of(info.value_type, f"{path}{{}}", seen)
    else:
        yield f"{path}: {sorted(map(str, info.values)) if hasattr(info, 'values') else type(info).__name__}"


def shapes():
    lines = set()
    hall = {"affairs": Affairs, "notice": Notice, "roll": Roll, "state": State}
    owners = {"hall": hall}
    for game in catalog.game_ids():
        rules = catalog.rules(game)
        records = {base.__name__.lower(): rules.union_of(base) for base in (Action, Step, Event)}
        owners[game] = {"world": rules.world_type, "sheet": rules.sheet_type, **records}
        owners[game] |= {"options": rules.options_type, "components": rules.components_type}
    for owner, types in owners.items():
        seen = {}
        for name, info in zip(types, inspect.multi_type_info(types.values()), strict=True):
            lines.update(lines_of(info, f"{owner} {name}", seen))
    return "".join(f"{line}\n" for line in sorted(lines))
