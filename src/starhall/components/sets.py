"""A game's component files as a whole: the defaults, and an owner's edition of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import resources
from typing import Any, Generic, TypeVar

from msgspec import Struct

from starhall.components.cells import listed, quoted
from starhall.components.files import Change, Fault, File, R, Reading, Row
from starhall.engine import BadSetup

C = TypeVar("C", bound=Struct)
Objections = Iterator[tuple[Row | File[Row], str]]  # The row or file that is at fault, and the cause.

LARGEST_SET = 250_000  # Characters.
MOST_FILES = 50
FAULTS_TOLD = 20


def first_of(lines: Sequence[object], most: int) -> list[str]:
    untold = len(lines) - most
    return [*map(str, lines[:most]), *[f"And {untold} more."] * (untold > 0)]


class BadComponents(BadSetup):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(first_of(self.faults, FAULTS_TOLD))


class Rows:
    """The rows of every file, for a game to check and to assemble. Those that the defaults have keep that order."""

    def __init__(self, readings: Mapping[str, Reading]) -> None:
        self._readings = readings
        self.changes = [change for it in readings.values() for change in it.changes]
        self.edited = tuple(name for name, it in readings.items() if it.changes)  # The files.

    def __getitem__(self, file: File[R]) -> tuple[R, ...]:
        rows: Iterable[Any] = self._readings[file.name].rows.values()
        return tuple(rows)

    def defaults(self, file: File[R]) -> tuple[R, ...]:
        reading = self._readings[file.name]
        rows: Iterable[Any] = (reading.defaults or reading.rows).values()
        return tuple(rows)

    def faults(self, objections: Objections) -> list[Fault]:
        places: dict[int, tuple[str, int | None]] = {}
        for name, it in self._readings.items():
            places[id(it.file)] = name, None
            places |= {id(row): (name, it.numbers.get(key)) for key, row in it.rows.items()}
        return [Fault(*places[id(culprit)], cause) for culprit, cause in objections]


class Edition(Struct, Generic[C], frozen=True):
    """What came of an owner's files."""

    faults: Sequence[Fault]
    changes: Sequence[Change] = ()
    notes: Sequence[str] = ()
    assembled: C | None = None

    @property
    def verdict(self) -> str:
        if errors := len(self.faults):
            return f"{errors} error{'s' * (errors > 1)}. These files cannot be played yet."
        changes = len(self.changes)
        return f"Ready to play, with {changes or 'no'} change{'s' * (changes != 1)} from the defaults."

    @property
    def components(self) -> C:
        if self.assembled is None:
            raise BadComponents(self.faults)
        return self.assembled


class ComponentFiles(Generic[C]):
    """The defaults are the files of these names in `package`. `check` sees what no single cell shows."""

    def __init__(
        self,
        package: str,
        files: Sequence[File[Row]],
        assemble: Callable[[Rows], C],
        check: Callable[[Rows], Objections] = lambda rows: iter(()),
    ) -> None:
        self.package, self.files = package, {file.name: file for file in files}
        self._assemble, self._check = assemble, check

    @cached_property
    def _defaults(self) -> Mapping[str, Reading]:
        folder = resources.files(self.package)
        readings = {name: Reading(it).read((folder / name).read_text("utf-8")) for name, it in self.files.items()}
        if faults := [fault for it in readings.values() for fault in it.faults]:
            raise BadComponents(faults)
        return readings

    @cached_property
    def default(self) -> C:
        return self.read({}).components

    def export(self) -> dict[str, str]:
        """The text of each default file, by name."""
        return {name: it.file.write(it.rows.values(), it.header) for name, it in self._defaults.items()}

    def read(self, texts: Mapping[str, str]) -> Edition[C]:
        """An owner's files, by name. One that is left out keeps its default."""
        if len(texts) > MOST_FILES or sum(map(len, texts.values())) > LARGEST_SET:
            cause = f"a set may have at most {MOST_FILES} files, and {LARGEST_SET:,} characters in all."
            return Edition([Fault("The files", None, cause)])
        given, faults = self._readings(texts)
        faults += [fault for it in given.values() for fault in it.faults]
        rows = Rows({**self._defaults, **given})
        if all(it.whole for it in given.values()):
            faults += rows.faults(self._check(rows))
        faults.sort(key=lambda it: (it.file, it.row or 0))
        if faults:
            return Edition(faults, rows.changes, self._notes(given))
        # Unchanged files give the default itself, and so share what is cached on it.
        assembled = self.default if given and not rows.changes else self._assemble(rows)
        return Edition((), rows.changes, self._notes(given), assembled)

    def _readings(self, texts: Mapping[str, str]) -> tuple[dict[str, Reading], list[Fault]]:
        given: dict[str, Reading] = {}
        faults = []
        for spelling, text in texts.items():
            if (name := spelling.casefold()) not in self.files:
                faults.append(Fault(quoted(spelling), None, f"no file has that name. They are {listed(self.files)}."))
            elif name in given:
                faults.append(Fault(name, None, "it is given twice, in different letter case."))
            else:
                given[name] = Reading(self.files[name], self._defaults[name].rows).read(text)
        return given, faults

    def _notes(self, given: Mapping[str, Reading]) -> list[str]:
        notes = [
            f"{name}: these columns are not read: {listed(unread)}."
            for name, it in given.items()
            if (unread := [quoted(column) for column in it.header if column not in it.file.columns])
        ]
        if left_out := [name for name in self.files if name not in given]:
            notes.append(f"Left out, and so kept at the defaults: {', '.join(left_out)}.")
        return notes
