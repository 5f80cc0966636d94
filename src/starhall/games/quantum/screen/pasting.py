"""Orders that come as text."""

from msgspec.structs import replace

from starhall.engine import IllegalAction, Refusal, Rewrite, to_json
from starhall.engine.errors import FORM
from starhall.games.quantum import sheets
from starhall.games.quantum.screen.drafting import decision_of
from starhall.games.quantum.screen.forms import with_value
from starhall.games.quantum.screen.ui import Ui
from starhall.games.quantum.view import View
from starhall.screen import Gesture, Reaction


class Paste(Gesture, frozen=True):
    """The sheet replaces the draft, unsealed. The seat's link stands in for the header's key."""

    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        decision_of(view)
        receipt = sheets.receipt(view, sheets.parse(self.value, headless=True))
        if receipt.rejected:
            raise IllegalAction(Refusal(FORM, receipt.rejected))
        edits = [] if receipt.check else [Rewrite(tuple(receipt.draft))]
        return Reaction(replace(ui, receipt=receipt.as_text()), edits)


class TypeLines(Gesture, frozen=True):
    """A game master's sheet for a non-player."""

    value: str

    def react(self, view: View, ui: Ui) -> Reaction:
        sheet = sheets.parse(self.value, headless=True)
        errors = [f"Line {line.number}: {line.error}" for line in sheet.lines if line.error]
        refusal = Refusal(FORM, sheet.fault or " ".join(errors)) if sheet.fault or errors else None
        return Reaction(replace(with_value(ui, "lines", to_json(sheet.orders)), typed=self.value, refusal=refusal))
