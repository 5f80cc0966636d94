"""What the viewer heard, year by year."""

from collections.abc import Iterable, Sequence

from starhall.engine import Event
from starhall.games.quantum import events as e
from starhall.games.quantum.narration import Narrator
from starhall.games.quantum.report import year_reported
from starhall.games.quantum.report.news import is_headline
from starhall.games.quantum.view import View
from starhall.screen.telling import Line

YEAR_OF_EVENTS = 3000  # Enough to reach back a year in the busiest game.


def years(heard: Iterable[Event]) -> dict[int, list[e.Dated]]:
    book: dict[int, list[e.Dated]] = {}
    for event in heard:
        if isinstance(event, e.Dated):
            book.setdefault(event.year, []).append(event)
    return book


def last_year(view: View, heard: Iterable[Event]) -> list[e.Dated]:
    return years(heard).get(year_reported(view), [])


def lines(events: Sequence[e.Dated], say: Narrator) -> list[Line]:
    told = ((event.day, say.line(event)) for event in events if not isinstance(event, e.YearEnded))
    return [line._replace(text=f"Day {day}: {line.text}") for day, line in told if line]


def is_routine(event: e.Dated) -> bool:
    """It can wait until the year's orders have been seen to."""
    growth = isinstance(event, e.PopulationNews) and event.how in ("founded", "producing", "terraformed")
    return growth or isinstance(event, e.Surveyed | e.Accounts)


def digest(events: Sequence[e.Dated], say: Narrator, routine: bool) -> list[Line]:
    return headlines([it for it in events if is_routine(it) == routine], say)


def headlines(events: Sequence[e.Dated], say: Narrator, battles: bool = False) -> list[Line]:
    """The report's, with the messages and skipped orders in full. Battles may have buttons of their own."""
    chosen = (it for it in events if is_headline(it) or isinstance(it, e.MessageHeard | e.Skipped | e.Lapsed))
    told = (say.line(it) for it in chosen if battles or not isinstance(it, e.BattleReport))
    return list(dict.fromkeys(filter(None, told)))
