"""One component file as typed rows. Owners edit these files, so each fault names its file and line."""

import csv
from importlib.resources.abc import Traversable
from io import StringIO
from typing import TypeVar

import msgspec
from msgspec import Struct

from starhall.engine import BadSetup

R = TypeVar("R", bound=Struct)

_LISTS = ("stated", "categories", "windows", "names")
_AMOUNTS = ("traits", "effects")


def _cell(column: str, text: str) -> object:
    """Some cells are lists of words. Amounts are written `name=3`, or `name` alone for yes."""
    if column in _AMOUNTS:
        return {name: amount or True for name, _, amount in (word.partition("=") for word in text.split())}
    return text.split() if column in _LISTS else " ".join(text.split())


def _table(file: Traversable, fields: tuple[str, ...]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header, which may have a title above it, and the numbered lines below it."""
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadSetup(f"{file.name} must be saved as UTF-8.") from None
    for separator in ",;\t":
        reader = csv.reader(StringIO(text), delimiter=separator)
        for header in reader:
            columns = [name.strip().lower() for name in header]
            if sorted(filter(None, columns)) == sorted(fields):
                return columns, [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    raise BadSetup(f"{file.name} needs a header with these columns and no others: {', '.join(fields)}.")


def rows(file: Traversable, row: type[R], key: int = 1) -> tuple[R, ...]:
    """No two rows may agree in their first `key` fields."""
    fields = row.__struct_fields__
    columns, lines = _table(file, fields)
    found: dict[tuple[object, ...], R] = {}
    for number, cells in lines:
        where = f"{file.name}, line {number}"
        if len(cells) != len(columns):
            raise BadSetup(f"{where}: it has {len(cells)} cells, not {len(columns)}. Text with a comma needs quotes.")
        filled = {column: _cell(column, text) for column, text in zip(columns, cells, strict=True) if text.strip()}
        try:
            record = msgspec.convert(filled, row, strict=False)
        except msgspec.ValidationError as error:
            raise BadSetup(f"{where}: {error}.") from None
        if found.setdefault(msgspec.structs.astuple(record)[:key], record) is not record:
            raise BadSetup(f"{where}: an earlier row has the same {' and '.join(fields[:key])}.")
    if not found:
        raise BadSetup(f"{file.name} has no rows below its header.")
    return tuple(found.values())
