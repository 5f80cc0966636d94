"""What a draft will come to on day 0, if no other race cancels a treaty. It reads only the view."""

from collections.abc import Mapping
from dataclasses import dataclass

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning.arrivals import Stop, itinerary
from starhall.games.quantum.reckoning.day_zero import DayZero
from starhall.games.quantum.view import View


@dataclass(frozen=True)
class Forecast:
    desk: Desk  # The race at the end of day 0. Its `news` is what it will be told.
    prices: Mapping[int, int]  # Of each line that runs, by its index in the draft.

    @property
    def accounts(self) -> events.Accounts:
        return [event for event in self.desk.news if isinstance(event, events.Accounts)][-1]

    @property
    def pregame_accounts(self) -> events.Accounts | None:
        return next((it for it in self.desk.news if isinstance(it, events.Accounts) and it.pregame), None)

    @property
    def skipped(self) -> dict[int, events.Skipped]:
        return {event.line: event for event in self.desk.news if isinstance(event, events.Skipped)}

    @property
    def arrivals(self) -> dict[str, list[Stop]]:
        return {name: stops for name, fleet in self.desk.race.fleets.items() if (stops := itinerary(self.desk, fleet))}


def forecast(view: View) -> Forecast:
    """Of the view's draft, or with none, of a year without orders."""
    assert view.race is not None
    desk = Desk(view.race.copy(), view.components, view.options, view.year)
    day = DayZero(desk, view.draft.lines, view.draft.struck) if view.draft else DayZero(desk, ())
    day.open()
    day.spend()
    return Forecast(desk, day.prices)
