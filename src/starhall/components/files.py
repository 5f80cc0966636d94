"""One component file: its typed rows, and how an owner's copy differs from the default."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import replace

from starhall.components import cells, grid

Key = tuple[str, ...]


class Row(Struct, frozen=True, kw_only=True):
    """Each field is a column, and its default is what an empty cell means."""

    # The columns that say where values came from. They are exported, but never believed in an owner's file.
    sources: ClassVar[tuple[str, ...]] = ()

    edited: tuple[str, ...] = ()  # No column: the values that are an owner's, and so neither the publisher's nor ours.

    def with_edits(self, values: tuple[str, ...]) -> Self:
        """A row with `sources` also withdraws what they say of these values."""
        return replace(self, edited=values)


class Stated(Row, frozen=True, kw_only=True):
    """`stated` names the values that the rulebook gives. All others are reconstructed, unless they are `edited`."""

    sources: ClassVar = ("stated",)

    stated: tuple[str, ...] = ()

    def with_edits(self, values: tuple[str, ...]) -> Self:
        return replace(self, edited=values, stated=tuple(it for it in self.stated if it not in values))


R = TypeVar("R", bound=Row, covariant=True)


class Fault(Struct, frozen=True):
    file: str
    row: int | None
    cause: str

    def __str__(self) -> str:
        return f"{self.file}{f', row {self.row}' if self.row else ''}: {self.cause}"


class Change(Struct, frozen=True):
    file: str
    row: int | None  # None for a row that was removed.
    key: Key
    what: str

    def __str__(self) -> str:
        return f"{self.file}{f', row {self.row}' if self.row else ''} ({' '.join(self.key)}): {self.what}"


@dataclass(frozen=True, eq=False)
class File(Generic[R]):
    name: str
    row: type[R]
    key: int = 1  # A row is known by this many fields, from the first.
    most_rows: int | None = None  # With none, the rows are the default's: no more, and no fewer.
    fixed: tuple[str, ...] = ()  # Columns that the rules rest on, which keep their defaults.

    @cached_property
    def columns(self) -> Mapping[str, inspect.Field]:
        info = inspect.type_info(self.row)
        assert isinstance(info, inspect.StructType)
        return {it.name: it for it in info.fields if it.name != "edited"}

    @cached_property
    def values(self) -> tuple[str, ...]:
        return tuple(name for name in self.columns if name not in self.row.sources)

    def key_of(self, values: Mapping[str, Any]) -> Key:
        return tuple(cells.spelt(values[name]).casefold() for name in self.values[: self.key])

    def write(self, rows: Iterable[Row], header: Sequence[str]) -> str:
        def cell(row: Row, name: str) -> str:
            return "" if (value := getattr(row, name)) == self.columns[name].default else cells.written(value)

        names = [name for name in header if name in self.columns]
        return grid.write([names, *([cell(row, name) for name in names] for row in rows)])


@dataclass
class Reading:
    """What came of one file. A value that is at fault reads as its default, so that the checks can go on."""

    file: File[Row]
    defaults: Mapping[Key, Row] | None = None  # With none, this is the default file, whose sources are believed.
    rows: dict[Key, Row] = field(default_factory=dict)
    numbers: dict[Key, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    header: Sequence[str] = ()
    whole: bool = True  # Whether every row could be made out.

    def read(self, text: str) -> Self:
        try:
            lines, self.header = grid.read(text, self.file.values)
        except grid.BadGrid as error:
            self._lose(error.row, error.cause)
            return self
        for line in lines:
            if line.fault:
                self._lose(line.row, line.fault)
            else:
                self._take(line)
        if self.defaults is not None:
            self._count_rows(self.defaults)
            # In the default's order, so that sorting a sheet changes no deal.
            self.rows = {key: self.rows[key] for key in (*self.defaults, *self.rows) if key in self.rows}
        return self

    def _fault(self, row: int | None, cause: str) -> None:
        self.faults.append(Fault(self.file.name, row, cause))

    def _lose(self, row: int | None, cause: str) -> None:
        self._fault(row, cause)
        self.whole = False

    def _values(self, line: grid.Line) -> dict[str, Any]:
        """Those that are not at fault."""
        values = {}
        for name in self.file.columns if self.defaults is None else self.file.values:
            column, text = self.file.columns[name], line.cells.get(name)
            try:
                if not text and column.default is NODEFAULT:
                    raise cells.BadCell("is empty.")
                values[name] = cells.read(text, column.type) if text else column.default
            except cells.BadCell as error:
                self._fault(line.row, f"{name} {error}")
        return values

    def _take(self, line: grid.Line) -> None:
        file, values = self.file, self._values(line)
        named_by = file.values[: file.key]
        if any(name not in values for name in named_by):
            self.whole = False
            return
        key = file.key_of(values)
        if self.numbers.setdefault(key, line.row) != line.row:
            self._fault(line.row, f"row {self.numbers[key]} has the same {' and '.join(named_by)}.")
        elif self.defaults is not None and key in self.defaults:
            self.rows[key] = self._corrected(self.defaults[key], values, line.row)
        elif self.defaults is not None and file.most_rows is None:
            name = " and ".join(f"{it} {cells.quoted(cells.spelt(values[it]))}" for it in named_by)
            self._fault(line.row, f"the game has no {name}, and no row can be added to this file.")
        elif any(name not in values for name in file.values):
            self.whole = False
        elif self.defaults is None:
            self.rows[key] = file.row(**values)
        else:
            self.rows[key] = row = file.row(**values).with_edits(file.values)
            self._note(row, line.row, "added")

    def _corrected(self, default: Row, values: Mapping[str, Any], number: int) -> Row:
        edits = {}
        for name, value in values.items():
            if value == (usual := getattr(default, name)):
                continue
            old, new = cells.spelt(usual), cells.spelt(value)
            if old.casefold() == new.casefold():
                continue
            if name in self.file.fixed:
                self._fault(number, f"{name} must stay {cells.quoted(old) if old else 'empty'}: the rules rest on it.")
            else:
                edits[name] = value
                self._note(default, number, f"{name} is {new or 'empty'}, was {old or 'empty'}")
        return replace(default, **edits).with_edits(tuple(edits)) if edits else default

    def _count_rows(self, defaults: Mapping[Key, Row]) -> None:
        missing = [row for key, row in defaults.items() if key not in self.numbers]
        if self.file.most_rows is None:
            if missing and self.whole:
                names = cells.listed(" ".join(self._name(row)) for row in missing)
                self._fault(None, f"it has no row for {names}, and none can be left out of this file.")
            self.rows = {**defaults, **self.rows}
        elif len(self.numbers) > self.file.most_rows:
            self._lose(None, f"it may have at most {self.file.most_rows} rows, not {len(self.numbers)}.")
        elif self.whole:
            for row in missing:
                self._note(row, None, "removed")

    def _name(self, row: Row) -> Key:
        return tuple(cells.spelt(getattr(row, name)) for name in self.file.values[: self.file.key])

    def _note(self, row: Row, number: int | None, what: str) -> None:
        self.changes.append(Change(self.file.name, number, self._name(row), what))
