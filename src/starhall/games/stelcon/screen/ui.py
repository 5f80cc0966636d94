"""What a StelCon page remembers for its reader."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from starhall import screen
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.view import View
from starhall.screen.asking import deciding


class Ui(screen.Ui, frozen=True):
    at: Location | None = None
    picks: tuple[str, ...] = ()  # The pieces there that a tap on the map will move.
    card: str | None = None  # A design, or the id of a card in play.
    aim: Mapping[str, str | None] = {}  # The fields chosen so far of an action that plays, uses or aims it.
    order: Mapping[str, Any] = {}  # A standing order that is being written.
    moment: str = ""  # The selection lasts only as long as this stays the same.
    finished: int | None = None  # The table's serial when the reader ended a step.
    meddle: bool = False  # Whether a lone player stops even in the polls that seldom matter.
    saved: tuple[str, ...] = ()  # Designs for which a lone player does not stop as a bystander.
    read: str = ""  # The teammate's message that the reader has opened.
    sheet_hidden: bool = False
    patient: bool | None = None  # As the reader has set `waits`.

    @property
    def waits(self) -> bool:
        """Whether a lone player is left to look at dice and cards for as long as they like, as a learner is."""
        return self.lesson is not None if self.patient is None else self.patient

    def cleared(self) -> "Ui":
        return replace(self, at=None, picks=(), card=None, aim={})


def guess_key(view: View, at: Location, what: str) -> str:
    """For `Ui.amounts`. A guess lasts for one turn."""
    return f"{view.galaxy.turn.number} {at} {what}"


def _moment(view: View) -> str:
    """A new question for the reader takes the panel. One who only watches may browse in peace."""
    question = deciding(view)
    if question is None:
        return ""
    return f"{question.kind} {view.galaxy.turn.number if question.kind != 'card_poll' else view.decision_id}"


def tidy(view: View, ui: Ui) -> Ui:
    moment, s = _moment(view), view.situation
    if moment != ui.moment:
        ui = replace(ui.cleared() if moment else replace(ui, picks=(), aim={}), moment=moment)
    if ui.at not in s.layout.locations:
        ui = replace(ui, at=None)
    if ui.card not in view.components.cards and ui.card not in s.galaxy.cards:
        ui = replace(ui, card=None)
    ui = replace(ui, saved=tuple(card for card in dict.fromkeys(ui.saved) if card in view.components.cards))
    current = f"{view.galaxy.turn.number} "
    ui = replace(ui, amounts={key: value for key, value in ui.amounts.items() if key.startswith(current)})
    here = {it.id for group in (s.galaxy.ships, s.galaxy.craft) for it in group.values() if it.at == ui.at}
    return replace(ui, picks=tuple(piece for piece in dict.fromkeys(ui.picks) if piece in here))
