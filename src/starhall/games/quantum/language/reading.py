"""Finding the sheet in a text, and reading its lines. It needs no game, and any text at all may be given."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

import msgspec
from msgspec import Struct

from starhall.engine.drafts import LONGEST_LINE, MOST_LINES
from starhall.games.quantum.language import grammar
from starhall.games.quantum.language.pieces import Cursor, Misread
from starhall.games.quantum.language.words import (
    SHORTEST_START,
    Keywords,
    Token,
    folded,
    printable,
    tokens,
    uncommented,
)
from starhall.games.quantum.orders import Line, Unread
from starhall.sheets import LARGEST_SHEET, TOO_LARGE

TITLE, END = "quantum", "end"
HEADER = f"{TITLE} <game> <race> year <n> key <key>"
LONGEST_ROW, MOST_CONTINUED = 5000, 100  # Characters and lines of one order as typed.
MOST_SHOWN = 300  # Characters of a line that is too long to be an order.

_LINE_END = re.compile(r"\r\r\n|\r\n|[\r\n\u2028\u2029]")
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")
_HINT = re.compile(TITLE[:SHORTEST_START], re.IGNORECASE)  # A quick test, for texts of many lines.
_SIGN_OFF = re.compile(r"--|_{5}|sent from |on .* wrote:$", re.IGNORECASE)
_TITLE, _YEAR, _KEY, _CHECK = (Keywords((it,)) for it in (TITLE, "year", "key", "check"))


class Header(Struct, frozen=True):
    game: str
    race: str
    year: int
    key: str
    check: bool = False
    number: int = 1  # Of its line.


class SheetLine(Struct, frozen=True):
    """An `order`, or an `error` with the `nearest` spelling if there is one."""

    number: int  # In the whole text, from 1.
    text: str  # As typed.
    order: Line | None = None
    error: str | None = None
    nearest: str | None = None

    @property
    def drafted(self) -> Line:
        if self.order is not None:
            return self.order
        hint = f" Nearest spelling: {self.nearest}" if self.nearest else ""
        return Unread(_shortened(self.text), _shortened(self.error or "") + hint)


def _shortened(text: str) -> str:
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}..."


class Sheet(Struct, frozen=True):
    header: Header | None = None
    lines: tuple[SheetLine, ...] = ()
    notes: tuple[tuple[int, str], ...] = ()  # Each with its line's number, or 0.
    fault: str | None = None  # Why none of it can be read.

    @property
    def orders(self) -> tuple[Line, ...]:
        return tuple(line.order for line in self.lines if line.order is not None)


class _Row(NamedTuple):
    """A line with its continuations. `words` is None if that is too long to be an order."""

    number: int
    text: str
    words: list[Token] | None


def parse(text: str, headless: bool = False) -> Sheet:
    """With `headless`, a text that has no header is read as orders from its first line."""
    if len(text) > LARGEST_SHEET or len(text.encode(errors="replace")) > LARGEST_SHEET:
        return Sheet(fault=TOO_LARGE)
    rows = list(_rows(text))
    headers = {index: header for index, row in enumerate(rows) if (header := _header(row))}
    attempt = next((row for row in rows if _opens(row)), None)
    if not headers and (attempt or not headless):
        return Sheet(fault=_no_header(text, attempt))
    start = min(headers, default=-1)
    body, notes = [], []
    for index, row in enumerate(rows[start + 1 :], start + 1):
        if row.words and [folded(word.text) for word in row.words] == [END]:
            break
        if index in headers or _SIGN_OFF.match(row.text):
            notes.append((row.number, f'The sheet has no "{END}" line. It was read as far as this.'))
            break
        body.append(row)
    else:
        notes += [(0, f'The sheet has no "{END}" line. It was read to the bottom.')] * bool(headers)
    if len(body) > MOST_LINES:
        return Sheet(fault=f"A sheet holds at most {MOST_LINES:,} orders.")
    notes += [(it.number, "Another sheet begins here. Only the first was read.") for it in list(headers.values())[1:2]]
    return Sheet(headers.get(start), tuple(map(_line, body)), tuple(notes))


def opens_a_sheet(line: str) -> bool:
    """Whether it begins as a header does."""
    return bool(_HINT.search(_UNSEEN.sub("", line))) and any(map(_opens, _rows(line)))


def recognises(text: str) -> bool:
    return any(opens_a_sheet(line.lstrip("> \t")) for line in _LINE_END.split(text))


def _rows(text: str) -> Iterator[_Row]:
    """Those with something on them."""
    typed: list[str] = []
    words: list[Token] = []
    carried, length = "", 0  # An open quote that the next line goes on from.
    for number, line in enumerate((*_LINE_END.split(normalize("NFC", _UNSEEN.sub("", text))), ""), start=1):
        line = line.strip()
        if not typed and (not line or line.startswith(">")):
            continue
        typed.append(line)
        length += len(line)
        too_long = length > LONGEST_ROW or len(typed) > MOST_CONTINUED
        code = line if too_long else uncommented(f"{carried} {line}").rstrip()
        goes_on = bool(line) and code.endswith("\\")
        if not too_long:
            words += tokens(code, goes_on)
            carried = words.pop().text if goes_on and words and words[-1].unclosed else ""
        if not goes_on:
            if too_long or words:
                yield _Row(number - len(typed) + 1, " ".join(typed).strip(), None if too_long else words)
            typed, words, carried, length = [], [], "", 0


def _opens(row: _Row) -> bool:
    return bool(row.words and _HINT.match(row.words[0].text) and Cursor(row.words[:1]).keyword(_TITLE, bare=True))


def _header(row: _Row) -> Header | None:
    if not row.words or not _opens(row):
        return None
    # `check` may stand after the title or at the end. A key is never that word.
    words = row.words[1:]
    check = next((at for at in (-1, 0) if len(words) > 6 and _CHECK.meanings(words[at].text)), None)
    if check is not None:
        del words[check]
    if len(words) < 6:
        return None
    game, *race = words[:-4]
    cursor = Cursor(words[-4:])
    if cursor.keyword(_YEAR) and (year := cursor.number()) is not None and cursor.keyword(_KEY) and cursor.next:
        name = " ".join(it.text for it in race)
        return Header(game.text, name, year, cursor.next.text, check is not None, row.number)
    return None


def _no_header(text: str, attempt: _Row | None) -> str:
    if attempt:
        return f"Line {attempt.number} is not a whole header. The form is: {HEADER}"
    if recognises(text):
        return 'The only sheet here is quoted: lines that begin with ">" are not read.'
    return f"There is no sheet here. One begins with the line: {HEADER}"


def _line(row: _Row) -> SheetLine:
    text = printable(row.text)
    try:
        if row.words is None:
            text = f"{text[:MOST_SHOWN]}..."
            raise Misread(f"An order is at most {LONGEST_LINE:,} bytes, on {MOST_CONTINUED} lines.")
        if unfit := [it for word in row.words if not word.unclosed for it in word.text if not it.isprintable()]:
            raise Misread(f"It holds the character U+{ord(unfit[0]):04X}, which cannot be printed. Take it out.")
        order = grammar.read(row.words)
        if len(msgspec.json.encode(order)) > LONGEST_LINE:
            raise Misread(f"An order is at most {LONGEST_LINE:,} bytes.")
    except Misread as misread:
        return SheetLine(row.number, text, error=misread.reason, nearest=misread.suggestion)
    return SheetLine(row.number, text, order)
