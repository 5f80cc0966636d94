"""The answer to a sheet: each line as understood, and what will come of it. It reads only the race's view."""

from collections.abc import Iterator, Mapping, Sequence
from hmac import compare_digest
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from starhall.engine import IllegalAction, Refusal, Several, redraft
from starhall.games.quantum import events
from starhall.games.quantum.components import NOTICE
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.language.grammar import spell
from starhall.games.quantum.language.pieces import spell_name
from starhall.games.quantum.language.reading import Sheet, SheetLine
from starhall.games.quantum.language.words import folded, nearest, quoted
from starhall.games.quantum.narration import Narrator
from starhall.games.quantum.orders import Abdicate, FirstYear, Line, NameRace
from starhall.games.quantum.orders.choices import Named, alike
from starhall.games.quantum.reckoning.arrivals import Stop
from starhall.games.quantum.reckoning.forecast import Forecast, forecast
from starhall.games.quantum.report import blocks, economy, forces
from starhall.games.quantum.report.blocks import Block, Paragraph, Part
from starhall.games.quantum.report.text import parts_as_text
from starhall.games.quantum.view import View
from starhall.screen import telling
from starhall.sheets import Address

Fate = Literal["stands", "cut down", "skipped", "not understood"]


class ReceiptLine(Struct, frozen=True):
    number: int
    text: str  # As typed.
    fate: Fate
    understood: str | None = None
    price: int = 0
    reason: str | None = None
    nearest: str | None = None


class Receipt(Struct, frozen=True):
    rejected: str | None = None  # Why the whole sheet is. There is then nothing else.
    check: bool = False
    lines: tuple[ReceiptLine, ...] = ()
    draft: tuple[Line, ...] = ()  # For `Rewrite`: every line, so that one that is struck can be mended or reported.
    orders: tuple[Line, ...] = ()  # Those of them that the rules allow.
    accounts: tuple[events.Accounts, ...] = ()  # In year 1, the pre-game purchase comes first.
    arrivals: Mapping[str, Sequence[Stop]] = {}
    warnings: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()  # All of the above, to be read.

    @property
    def faults(self) -> tuple[ReceiptLine, ...]:
        return tuple(line for line in self.lines if line.fate != "stands")

    def as_text(self) -> str:
        return parts_as_text(self.parts)


def receipt(view: View, sheet: Sheet, address: Address | None = None) -> Receipt:
    """Without an `address`, the header's game and key are not looked at."""
    if reason := sheet.fault or _misaddressed(view, sheet, address):
        return Receipt(reason, parts=(Part(0, "Sheet rejected", (Paragraph(f"{reason} Nothing was changed."),)),))
    draft = redraft(view, [line.drafted for line in sheet.lines])
    outlook = forecast(replace(view, draft=draft))
    lines = tuple(_judged(view, sheet.lines, draft.lines, draft.struck, outlook))
    answer = Receipt(
        check=bool(sheet.header and sheet.header.check),
        lines=lines,
        draft=draft.lines,
        orders=draft.standing_lines,
        accounts=tuple(it for it in outlook.desk.news if isinstance(it, events.Accounts)),
        arrivals=outlook.arrivals,
        warnings=tuple(_warnings(view, sheet, draft.standing_lines, outlook)),
    )
    return replace(answer, parts=tuple(_parts(view, answer, outlook.desk)))


def _misaddressed(view: View, sheet: Sheet, address: Address | None) -> str | None:
    """The key comes first, so that a stranger learns nothing from the answer."""
    header = sheet.header
    if header and address:
        if not compare_digest(*(folded(it).encode(errors="replace") for it in (header.key, address.key))):
            return "The header's key is not this seat's. Copy the header from your last report."
        if folded(header.game) != folded(address.game):
            return f"The sheet is for the game {quoted(header.game)}, and this one is {address.game}."
    if view.race is None or view.race.out:
        return "This seat has no race in play."
    if view.draft is None:
        return "The game is over." if view.result else f"Year {view.year} is with the game master, and is not open."
    if header is None:
        return None
    renamed = (it.name for it in (*sheet.orders, *view.draft.lines) if isinstance(it, NameRace) and view.race.pregame)
    if alike(header.race) not in map(alike, (view.race.name, *renamed)):
        return f"The sheet is from {quoted(header.race)}, and this race is {spell_name(view.race.name)}."
    return None if header.year == view.year else f"The sheet is for year {header.year}, and it is year {view.year}."


def _judged(
    view: View, typed: Sequence[SheetLine], orders: Sequence[Line], struck: Mapping[int, Refusal], outlook: Forecast
) -> Iterator[ReceiptLine]:
    desk, skipped = replace(view, draft=None).desk.copy(), outlook.skipped
    for index, (line, order) in enumerate(zip(typed, orders, strict=True)):
        if line.order is None:
            yield ReceiptLine(line.number, line.text, "not understood", reason=line.error, nearest=line.nearest)
            continue
        answer = ReceiptLine(line.number, line.text, "stands", spell(order), outlook.prices.get(index, 0))
        if skip := skipped.get(index):
            answer = replace(answer, fate="cut down" if skip.cut else "skipped", reason=f"{skip.reason} ({skip.rule})")
        if index in struck:
            answer = replace(answer, nearest=_nearest_name(desk, order))
        elif struck:
            desk.memo.clear()
            order.perform(desk)
        yield answer


def _nearest_name(desk: Desk, order: Line) -> str | None:
    """For the first name in it that the race does not know."""
    earlier: list[Any] = []
    for value in () if order.barred(desk) else astuple(order):
        domain = order.domain(desk, earlier)
        each, names = (domain.each, value) if isinstance(domain, Several) else (domain, (value,))
        try:
            earlier.append(domain.admit(value))
        except IllegalAction:
            if not isinstance(each, Named):
                return None
            known = {it: it for it in (*each.aliases, *each.candidates) if isinstance(it, str) and "/" not in it}
            strange = (it for it in names if it and alike(it) not in map(alike, known))
            return next((spell_name(near) for it in strange if (near := nearest(it, known))), None)
    return None


def _warnings(view: View, sheet: Sheet, orders: Sequence[Line], outlook: Forecast) -> Iterator[str]:
    for number, note in sheet.notes:
        yield f"Line {number}: {note}" if number else note
    if view.race and view.race.pregame and FirstYear() not in orders:
        yield 'There is no "firstyear" line, so all of this is the pre-game purchase, and year 1 has no orders.'
    if Abdicate() in orders:
        yield "This sheet resigns. Your race will be dropped at the end of the year."
    narrator = Narrator(view)
    for event in outlook.desk.news:
        if isinstance(event, events.Accounts) and event.lost:
            limit = "saved from the pre-game purchase" if event.pregame else "kept in reserve"
            yield f"{event.lost:,} RP are about to be lost: only {event.kept:,} can be {limit}."
        elif isinstance(event, events.Lapsed | events.Hindered) and (line := narrator.line(event)):
            yield f"As day 0 will go: {line.text}"


def _parts(view: View, answer: Receipt, desk: Desk) -> Iterator[Part]:
    faults = answer.faults
    verdict = "This is a forecast only. Nothing was stored."
    verdict = verdict if answer.check else "The sheet is accepted, and replaces any earlier one for this year."
    count = f"Orders that will run as written: {len(answer.lines) - len(faults)} of {len(answer.lines)}."
    warnings = blocks.items("Take note", (telling.Line(it, tone="bad") for it in answer.warnings))
    yield Part(0, f"Receipt for {desk.race.name}, year {view.year}", (Paragraph(f"{verdict} {count}"), *warnings))
    if faults:
        yield Part(0, "Lines that will not run as written", tuple(map(_fault, faults)))
    rows = (
        blocks.Row((str(it.number), f"{it.price:,}" if it.price else "", it.understood + _mark(it)))
        for it in answer.lines
        if it.understood
    )
    yield Part(0, "Orders as understood", blocks.table("", ("Line", "RP", "Order"), rows) or (Paragraph("None."),))
    yield Part(0, "Budget", (*map(economy.accounts, answer.accounts), Paragraph(NOTICE)))
    if answer.arrivals:
        yield Part(0, "Arrivals, if nothing gets in the way", forces.arrivals(desk, answer.arrivals))


def _mark(line: ReceiptLine) -> str:
    return "" if line.fate == "stands" else f" ; {line.fate}"


def _fault(line: ReceiptLine) -> Block:
    said = [f"Typed: {line.text}", line.reason or ""] + [f"Nearest spelling: {line.nearest}"] * bool(line.nearest)
    return blocks.Items(f"Line {line.number}: {line.fate}", tuple(map(telling.Line, said)))
