"""The page on which a game is stepped through. Its address holds no token, so a link to a moment is safe to pass on."""

from typing import Annotated, Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from msgspec import Meta, Struct
from msgspec.structs import replace

from starhall import catalog
from starhall.engine import IllegalAction, Refusal
from starhall.engine.errors import TURN
from starhall.hall import Hall, Look, sequels
from starhall.hall.replay import UNVEILED, Replay, viewers_for
from starhall.screen import Drawing, Ui
from starhall.web.bodies import Json, body_of
from starhall.web.context import TheHall, Viewer
from starhall.web.frames import frame, page_of, reaction_to, scene_of, screen_of
from starhall.web.pages import templates

router = APIRouter(include_in_schema=False)

ONLY_A_REPLAY = Refusal(TURN, "This is a replay, in which nothing can be played.")


class Bookmark(Struct, forbid_unknown_fields=True, kw_only=True):
    viewer: str | None = None
    at: int = 0

    def found(self, hall: Hall, table_id: str, holder: str | None) -> tuple[Replay, int]:
        replay = Replay(hall.store, hall.room.table(table_id), holder, self.viewer)
        return replay, replay.place_of(self.at)


class Redraw(Bookmark, kw_only=True):
    place: Annotated[int, Meta(ge=0)] | None = None  # Among the moments, in place of `at`.
    switch: str | None = None  # To this viewer, or with "" a spectator, at the same moment.
    ui: Any = None
    gesture: Any = None
    heard: int | None = None


@router.get("/replay/{table_id}")
def replay_page(table_id: str, hall: TheHall, seat: str = "") -> HTMLResponse:
    """It is drawn for a spectator, and its script then asks with a token. `seat` is only for the curtain."""
    replay, place = Bookmark().found(hall, table_id, None)
    look = replay.look(place)
    drawing = _draw(hall, look, screen_of(look).read_ui(look.view, {}), None)
    return page_of(look, drawing, "replay", seat if seat in look.names and not replay.table.game.result else None)


@router.post("/tables/{table_id}/replay")
def redraw(table_id: str, holder: Viewer, asked: Annotated[Redraw, body_of(Redraw)], hall: TheHall) -> Json:
    replay, place = asked.found(hall, table_id, holder)
    if asked.place is not None:
        place = min(asked.place, len(replay.moments) - 1)
    if asked.switch is not None:
        replay, place = replay.seen_from(asked.switch or None, place)
    look = replay.look(place)
    screen = screen_of(look)
    ui = screen.read_ui(look.view, asked.ui)
    if asked.gesture is not None:
        try:
            after, actions = reaction_to(asked.gesture, look, ui)
        except IllegalAction:
            after, actions = ui, [None]
        ui = replace(ui, refusal=ONLY_A_REPLAY) if actions else screen.settled(look.view, after)
    band = templates.get_template("replay_band.html").render(
        replay=replay,
        place=place,
        look=look,
        viewers=viewers_for(replay.table, holder),
        may_fork=sequels.may_fork(replay.table, holder) and look.view.result is None,
        charts=catalog.part(look.view.game, "chronicle") and (holder or replay.table.game.result),
    )
    shown = frame(_draw(hall, look, ui, asked.heard, replay.viewer == UNVEILED), look, ui, band)
    return Json(shown | {"viewer": replay.viewer, "at": replay.moments[place].at})


def _draw(hall: Hall, look: Look, ui: Ui, heard: int | None, unveiled: bool = False) -> Drawing:
    """With no address for order sheets: anyone may look from any seat once the game is over."""
    scene = scene_of(hall, look, ui, heard, preview="replay", unveiled=unveiled, address=lambda: None)
    return screen_of(look).draw(scene)
