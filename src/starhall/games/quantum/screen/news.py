"""What the viewer heard, year by year."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from starhall.engine import Event
from starhall.games.quantum import events as e
from starhall.games.quantum.narration import Narrator
from starhall.games.quantum.report import year_reported
from starhall.games.quantum.report.news import is_headline
from starhall.games.quantum.view import View
from starhall.screen.telling import Line

LOOKS_BACK = (400, 1200, 3600)  # Events. The last reaches back a year in the busiest game.


def years(heard: Iterable[Event]) -> dict[int, list[e.Dated]]:
    book: dict[int, list[e.Dated]] = {}
    for event in heard:
        if isinstance(event, e.Dated):
            book.setdefault(event.year, []).append(event)
    return book


class Annal(NamedTuple):
    year: int
    headlines: list[Line]
    days: list[Line]


def annals(heard: Sequence[Event], say: Narrator) -> list[Annal]:
    """The latest first. What has no date goes with the year in which it was heard."""
    undated: dict[int, list[Event]] = {}
    year = next((it.year for it in heard if isinstance(it, e.Dated)), say.view.year)
    for event in heard:
        if isinstance(event, e.Dated):
            year = min(event.year + isinstance(event, e.YearEnded), say.view.year)
        else:
            undated.setdefault(year, []).append(event)
    book, found = years(heard), []
    for year in sorted({*book, *undated}, reverse=True):
        events = book.get(year, [])
        told = [*filter(None, map(say.line, undated.get(year, ()))), *headlines(events, say, battles=True)]
        told = told or [line for it in events if isinstance(it, e.YearEnded) and (line := say.line(it))]
        found.append(Annal(year, told, lines(events, say)))
    return [it for it in found if it.headlines or it.days]


def last_year(view: View, log: Callable[[int], Sequence[Event]]) -> list[e.Dated]:
    """It reads no more of the log than it must."""
    year = year_reported(view)
    for length in LOOKS_BACK:
        book = years(heard := log(length))
        if len(heard) < length or min(book, default=year) < year:
            break
    return book.get(year, [])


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
