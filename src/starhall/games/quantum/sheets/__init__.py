"""Order sheets: the language of the supplement's part 4, with one parser for the checker and the run."""

from collections.abc import Sequence

from starhall.engine import Event
from starhall.games.quantum import report
from starhall.games.quantum.language import Header, Sheet, SheetLine, parse, reading, spell, write
from starhall.games.quantum.sheets.receipts import Receipt, ReceiptLine, receipt
from starhall.games.quantum.view import View
from starhall.sheets import Address, BadSheet, Heading, Sheets, Wording

__all__ = ["SHEETS", "Header", "Receipt", "ReceiptLine", "Sheet", "SheetLine", "parse", "receipt", "spell", "write"]


class QuantumSheets:
    def recognises(self, text: str) -> bool:
        return reading.recognises(text)

    def heading(self, text: str) -> Heading | None:
        header = parse(text).header
        return Heading(Address(header.game.lower(), header.key.lower()), header.year) if header else None

    def parse(self, text: str) -> Wording:
        sheet = parse(text)
        errors = [(0, sheet.fault)] if sheet.fault else []
        for line in sheet.lines:
            if line.error:
                nearest = f"\nNearest spelling: {line.nearest}" if line.nearest else ""
                errors.append((line.number, f"{line.text}\n{line.error}{nearest}"))
        return Wording([(it.number, spell(it.order)) for it in sheet.lines if it.order], errors, sheet.notes)

    def write(self, view: View, address: Address | None = None) -> str:
        if view.draft is None:
            raise BadSheet("The game is not waiting for a sheet from this seat.")
        return write(view, view.draft.lines, address)

    def receipt(self, view: View, text: str, address: Address | None = None) -> Receipt:
        return receipt(view, parse(text), address)

    def reported(self, view: View) -> int:
        return report.year_reported(view)

    def report(self, view: View, events: Sequence[Event], address: Address | None = None) -> str:
        return report.as_text(report.compose(view, events, address))


SHEETS: Sheets = QuantumSheets()
