"""A table's charts of growth and luck. The table's page shows them in a dialog."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil, floor, log10

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from starhall.engine import Seat
from starhall.hall import Hall
from starhall.hall.retrospect import Retrospect, retrospect
from starhall.web.context import TheHall, Viewer
from starhall.web.pages import page

router = APIRouter(include_in_schema=False)


@router.get("/charts/{table_id}")
def charts(table_id: str, holder: Viewer, hall: TheHall) -> HTMLResponse:
    look = hall.look(table_id, None)
    over = look.view.result is not None
    past = _retrospect(hall, table_id, None if over else holder, (look.view.progress, look.desk.former_dice, over))
    return page("charts.html", rules=hall.room.table(table_id).game.rules, look=look, past=past, ticks=ticks)


@lru_cache(maxsize=16)
def _retrospect(hall: Hall, table_id: str, holder: Seat | None, stage: object) -> Retrospect:
    """Kept by public facts alone, or the time that it takes would betray a secret move."""
    return retrospect(hall.store, hall.room.table(table_id), holder)


def ticks(series: Mapping[Seat, Mapping[int, float]]) -> list[int]:
    """Round numbers that span the values and zero, four steps apart or so."""
    values = [0, *(value for line in series.values() for value in line.values())]
    rough = max(1, (max(values) - min(values)) / 4)
    power = 10 ** floor(log10(rough))
    step: int = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    return list(range(floor(min(values) / step) * step, max(1, ceil(max(values) / step)) * step + 1, step))
