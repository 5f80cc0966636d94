"""Reports and receipts as narrow plain text.

Only a part's title and the template start in the first column, so nothing that a player wrote can pass for either.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from starhall.games.quantum.language.reading import opens_a_sheet
from starhall.games.quantum.language.words import printable
from starhall.games.quantum.language.writing import WIDTH
from starhall.games.quantum.report.blocks import Block, Items, Paragraph, Part, Report, Table, Verbatim

MARGIN = "  "
ROOM = WIDTH - 2 * len(MARGIN)  # It leaves room to quote a line.
_FIGURE = re.compile(r"[-+]?[0-9,]*")


def as_text(report: Report) -> str:
    return parts_as_text(report.parts)


def parts_as_text(parts: Sequence[Part]) -> str:
    lines = []
    for part in parts:
        title = printable(f"{part.number}. {part.title}" if part.number else part.title)
        lines += [title, "=" * len(title)]
        for block in part.blocks or (Paragraph("Nothing to report."),):
            lines += block.text.splitlines() if isinstance(block, Verbatim) else map(_inert, _laid_out(block))
            lines.append("")
    return "\n".join(lines)


def _inert(line: str) -> str:
    """A report may be sent back whole, so a line of it that could be taken for a header is quoted."""
    return (MARGIN + "> " * opens_a_sheet(line) + line).rstrip()


def _wrapped(text: str, width: int = ROOM, first: str = "", later: str = "") -> list[str]:
    return wrap(printable(text), width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def _laid_out(block: Block) -> Iterator[str]:
    match block:
        case Paragraph():
            yield from _wrapped(block.text)
        case Items():
            yield from _wrapped(block.title)
            for line in block.lines:
                yield from _wrapped(line.text, first="- ", later="  ")
        case Table():
            yield from _wrapped(block.title)
            yield from _grid(block)


def _grid(table: Table) -> Iterator[str]:
    rows = [row.cells for row in table.rows]
    widths = [max(1, *map(len, column)) for column in zip(table.columns, *rows, strict=True)]
    figures = [all(map(_FIGURE.fullmatch, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > ROOM:
        widths[widths.index(max(widths))] -= 1
    for cells in (table.columns, ["-" * width for width in widths], *rows):
        for pieces in zip_longest(*map(_wrapped, cells, widths), fillvalue=""):
            laid = zip(pieces, widths, figures, strict=True)
            yield "  ".join(piece.rjust(width) if figure else piece.ljust(width) for piece, width, figure in laid)
