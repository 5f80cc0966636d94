"""What a table's page is showing: the game itself, or a preview that is not stored."""

from contextlib import suppress
from dataclasses import dataclass

from starhall.engine import Seat
from starhall.hall import Declined, Hall, Look, StaleDecision
from starhall.hall.ahead import can_queue
from starhall.hall.hall import Preview


@dataclass(frozen=True)
class Stage:
    hall: Hall
    real: Look
    preview: Preview | None = None

    @property
    def look(self) -> Look:
        return self.preview.look if self.preview else self.real

    @property
    def has_trial(self) -> bool:
        view = self.real.view
        return bool(view.decision and view.decision.question.on_trial(view))

    @property
    def can_plan(self) -> bool:
        """Among people only: nobody waits long for a bot."""
        own = self.real.desk.own
        return self.real.watched and bool(own and not own.in_care) and can_queue(self.real.view)

    def afresh(self) -> "Stage":
        return stage_for(self.hall, self.real.table_id, self.real.view.seat, self.preview is not None)

    def after(self, offer: str | None, action: object) -> "Stage":
        table_id, seat = self.real.table_id, self.real.view.seat
        if self.preview and self.has_trial:
            raise Declined("This is only a trial. Go back, and confirm or discard it.")
        if seat is None or offer is None:
            raise StaleDecision
        if self.preview:
            self.hall.queue(table_id, seat, action)
            return self.afresh()
        return Stage(self.hall, self.hall.act(table_id, seat, offer, action))


def stage_for(hall: Hall, table_id: str, seat: Seat | None, previewing: bool) -> Stage:
    """A preview that is no longer to be had gives way to the game."""
    real = hall.look(table_id, seat)
    if previewing and seat:
        with suppress(Declined):
            return Stage(hall, real, hall.preview(table_id, seat))
    return Stage(hall, real)
