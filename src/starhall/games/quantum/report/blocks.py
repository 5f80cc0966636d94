"""A report as plain data, which a page and a mail each lay out in their own way. Every string in it is only text."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from starhall.games.quantum.galaxy import Square
from starhall.screen.telling import Line


class Paragraph(Struct, frozen=True, tag="paragraph"):
    text: str
    square: Square | None = None


class Items(Struct, frozen=True, tag="items"):
    title: str  # It may be empty.
    lines: tuple[Line, ...]
    square: Square | None = None


class Row(Struct, frozen=True):
    cells: tuple[str, ...]
    square: Square | None = None


class Table(Struct, frozen=True, tag="table"):
    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


class Verbatim(Struct, frozen=True, tag="verbatim"):
    """Lines that are already laid out, for type of a fixed width: the map, and the template."""

    text: str


Block = Paragraph | Items | Table | Verbatim


class Part(Struct, frozen=True):
    number: int  # 0 in a receipt.
    title: str
    blocks: tuple[Block, ...]  # Empty if there is nothing to tell.


class Report(Struct, frozen=True):
    race: str | None
    year: int  # The one that it covers: 0 before the first.
    parts: tuple[Part, ...]


def items(title: str, lines: Iterable[Line], square: Square | None = None) -> tuple[Block, ...]:
    """The list, or nothing if it would be empty."""
    return (Items(title, listed, square),) if (listed := tuple(lines)) else ()


def table(title: str, columns: Sequence[str], rows: Iterable[Row]) -> tuple[Block, ...]:
    """The table, or nothing if it would be empty."""
    return (Table(title, tuple(columns), filled),) if (filled := tuple(rows)) else ()
