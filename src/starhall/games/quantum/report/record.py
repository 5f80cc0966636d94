"""What one report is made from: a view, and what its race heard in the year."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from starhall.engine import Event
from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.narration import Narrator
from starhall.games.quantum.reckoning.forecast import Forecast, forecast
from starhall.games.quantum.view import View
from starhall.screen.telling import Line
from starhall.sheets import Address


def year_reported(view: View) -> int:
    return view.year if view.result else view.year - 1


class Record:
    def __init__(self, view: View, heard: Iterable[Event], address: Address | None) -> None:
        self.view = replace(view, draft=None)  # A report is the same whatever has been drafted since.
        self.year, self.address = year_reported(view), address
        readers = ("", view.race.id if view.race else "")
        self.events = [
            it for it in heard if isinstance(it, events.Dated) and it.year == self.year and it.reader in readers
        ]
        self.narrator = Narrator(self.view)
        self.names = self.narrator.names

    @property
    def desk(self) -> Desk:
        return self.view.desk

    @property
    def playing(self) -> bool:
        """Whether the race has a next year."""
        return self.view.race is not None and not self.view.race.out and self.view.result is None

    @cached_property
    def outlook(self) -> Forecast:
        """Next year's day 0, if no orders come."""
        return forecast(self.view)

    def told(self, *kinds: type[events.Dated]) -> list[Line]:
        return [self.line(it) for it in self.events if isinstance(it, kinds)]

    def dated(self, *kinds: type[events.Dated]) -> list[Line]:
        return [self.line(it, f"Day {it.day}: ") for it in self.events if isinstance(it, kinds)]

    def line(self, event: events.Dated, before: str = "") -> Line:
        line = self.narrator.line(event)
        assert line is not None, event
        return line._replace(text=before + line.text)
