"""CSV text as a grid of cells under a header, however a spreadsheet has saved it."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import count, islice
from typing import NamedTuple

from starhall.components.cells import folded, listed, quoted, tidied

LARGEST_FILE = 100_000  # Characters.
MOST_ROWS = 1_000
_TITLE_ROWS = 30

_QUOTES = "a quotation mark is not closed, or text follows it. Within quotes, write each such mark twice."


class BadGrid(ValueError):
    """No row of the file can be read."""

    def __init__(self, row: int | None, cause: str) -> None:
        super().__init__(row, cause)
        self.row, self.cause = row, cause


class Line(NamedTuple):
    row: int  # As a spreadsheet numbers it.
    cells: dict[str, str]  # By column.
    fault: str | None = None


class Grid(NamedTuple):
    lines: list[Line]
    header: list[str]


_Record = tuple[int, list[str] | None]  # With no cells if its quotes are broken.


def read(text: str, needed: Sequence[str]) -> Grid:
    if len(text) > LARGEST_FILE:
        raise BadGrid(None, f"a file may hold at most {LARGEST_FILE:,} characters.")
    if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
        raise BadGrid(None, "it is not text in UTF-8. In the spreadsheet, save it as CSV with the character set UTF-8.")
    text = text.removeprefix("\ufeff")
    separator, row, header = _header(text, needed)
    if missing := [name for name in needed if name not in header]:
        raise BadGrid(row, f"the header lacks {listed(missing)}.")
    if twice := [name for name, times in Counter(header).items() if times > 1 and name in needed]:
        raise BadGrid(row, f"the header has {listed(twice)} twice.")
    records = list(islice((it for it in _records(text, separator) if it[0] > row), MOST_ROWS + 1))
    if len(records) > MOST_ROWS:
        raise BadGrid(None, f"a file may have at most {MOST_ROWS:,} rows.")
    lines = [_line(*it, header) for it in records if _names(it) != header]  # Pasted blocks repeat the header.
    if not lines:
        raise BadGrid(row, "there are no rows below the header.")
    return Grid(lines, [name for name in header if name])


def write(rows: Iterable[Iterable[str]]) -> str:
    """With a byte-order mark, without which Excel does not take it for UTF-8."""
    text = StringIO()
    csv.writer(text).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def _records(text: str, separator: str) -> Iterator[_Record]:
    """Those that are not empty."""
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    for row in count(1):
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield row, None
        else:
            if "".join(cells).strip():
                yield row, cells


def _names(record: _Record) -> list[str]:
    return [cell and folded(cell) for cell in record[1] or ()]


def _header(text: str, needed: Sequence[str]) -> tuple[str, int, list[str]]:
    """The separator and the row that give the most of these names. Rows above it are a title."""
    candidates = [
        (separator, record[0], _names(record))
        for separator in ",;\t"
        for record in islice(_records(text, separator), _TITLE_ROWS + 1)
    ]
    best = max(candidates, key=lambda it: len(set(needed).intersection(it[2])), default=None)
    if best is None or 2 * len(set(needed).intersection(best[2])) < len(needed):
        raise BadGrid(None, f"it has no header. A row must name the columns {listed(needed)}.")
    return best


def _line(row: int, cells: list[str] | None, header: Sequence[str]) -> Line:
    if cells is None:
        return Line(row, {}, _QUOTES)
    filled = {place: text for place, cell in enumerate(cells) if cell and (text := tidied(cell))}
    if stray := [text for place, text in filled.items() if place >= len(header) or not header[place]]:
        return Line(row, {}, f"{quoted(stray[0])} is under no column. Text that holds the separator needs quotes.")
    return Line(row, {header[place]: text for place, text in filled.items()})
