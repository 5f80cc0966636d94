"""Pages for reading: a game's rules, and a table's charts. A table's page shows either in a dialog."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, floor, log10
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from starhall import catalog
from starhall.engine import BadSetup, Seat
from starhall.hall import Hall, NotKept
from starhall.hall.retrospect import Retrospect, retrospect
from starhall.screen.rulebook import rulebook_of
from starhall.web.context import TheHall, Viewer
from starhall.web.pages import page

router = APIRouter(include_in_schema=False)

Words = Annotated[str, Query(max_length=200)]


@router.get("/rules/{game_id}")
def rules(game_id: str, rule: Words = "", q: Words = "") -> HTMLResponse:
    """A `rule` that the book does not set out is searched for."""
    try:
        game = catalog.rules(game_id)
    except BadSetup as error:
        raise NotKept(str(error)) from None
    book = rulebook_of(game.package)
    found = book.cited(rule)
    query = "" if found else (q or rule).strip()
    return page("rules.html", rules=game, book=book, found=found, query=query, results=book.search(query))


@router.get("/charts/{table_id}")
def charts(table_id: str, holder: Viewer, hall: TheHall) -> HTMLResponse:
    table = hall.room.table(table_id)
    past = _retrospect(hall, table_id, None if table.game.result else holder, table.step)
    return page("charts.html", rules=table.game.rules, look=table.look(None), past=past, ticks=ticks)


@lru_cache(maxsize=16)
def _retrospect(hall: Hall, table_id: str, holder: Seat | None, step: int) -> Retrospect:
    return retrospect(hall.store, hall.room.table(table_id), holder)


def ticks(series: Mapping[Seat, Mapping[int, float]]) -> list[int]:
    """Round numbers that span the values and zero, four steps apart or so."""
    values = [0, *(value for line in series.values() for value in line.values())]
    rough = max(1, (max(values) - min(values)) / 4)
    power = 10 ** floor(log10(rough))
    step: int = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    return list(range(floor(min(values) / step) * step, max(1, ceil(max(values) / step)) * step + 1, step))
