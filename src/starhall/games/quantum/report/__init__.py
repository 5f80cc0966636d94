"""The turn report: the supplement's 17 parts, made from one race's view and what it heard."""

from collections.abc import Callable, Iterable

from starhall.engine import Event
from starhall.games.quantum.report import charts, economy, forces, news, politics, template, war
from starhall.games.quantum.report.blocks import Block, Items, Paragraph, Part, Report, Row, Table, Verbatim
from starhall.games.quantum.report.record import Record, year_reported
from starhall.games.quantum.report.text import as_text
from starhall.games.quantum.view import View
from starhall.sheets import Address

__all__ = [
    "Block", "Items", "Paragraph", "Part", "Report", "Row", "Table", "Verbatim", "as_text", "compose", "year_reported",
]  # fmt: skip

PARTS: dict[str, Callable[[Record], Iterable[Block]]] = {
    "Turn report": news.heading,
    "Headlines": news.headlines,
    "Orders skipped or cut short": news.skipped,
    "Accounts": economy.money,
    "The year, day by day": news.dated,
    "Battles": war.battles,
    "Ground war": war.ground,
    "Surveys": charts.surveys,
    "Populations": economy.populations,
    "Fleets": forces.fleets,
    "Yards, troops and commanders": forces.establishment,
    "Technology": economy.technology,
    "Relations and messages": politics.relations,
    "Espionage": politics.espionage,
    "Map and sightings": charts.star_map,
    "Standing orders": politics.standing_orders,
    "Next year's sheet": template.template,
}
PUBLIC_PARTS = 2


def compose(view: View, events: Iterable[Event], address: Address | None = None) -> Report:
    """The report on the year that has just ended. Events of other years, or told to other races, are passed over.

    A view with no race gets only the heading and the public headlines.
    """
    record = Record(view, events, address)
    parts = list(PARTS.items())[: None if view.race else PUBLIC_PARTS]
    written = (Part(number, title, tuple(write(record))) for number, (title, write) in enumerate(parts, start=1))
    return Report(view.race.name if view.race else None, record.year, tuple(written))
