"""The page on which a game is played or watched. The server draws it, and the browser sends back gestures."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, HTTPException
from fastapi.responses import HTMLResponse
from msgspec import Struct
from msgspec.structs import replace

from starhall import catalog
from starhall.engine import Event, IllegalAction, Refusal, Seat
from starhall.engine.errors import TURN
from starhall.engine.offers import fields_of
from starhall.hall import Hall, Look, StaleDecision
from starhall.screen import Automatic, Drawing, Scene, Screen, Ui
from starhall.web.bodies import Json, body_of
from starhall.web.context import TheHall, Viewer
from starhall.web.pages import page

logger = logging.getLogger(__name__)
router = APIRouter(include_in_schema=False)

ANSWERS_PER_DRAWING = 20  # Then the player is shown how far the game has come, and their clicks get a turn.
OVERTAKEN = Refusal(TURN, "The game moved on just before that click, so it did not count.")


class Redraw(Struct, forbid_unknown_fields=True):
    ui: Any = None
    gesture: Any = None
    decision: str | None = None  # The ids of the offers that were on the screen.
    anytime: str | None = None
    heard: int | None = None
    paused: str | None = None  # The id of a decision whose automatic answer has had its pause.


@router.get("/play/{token}")
def play(token: str, hall: TheHall) -> HTMLResponse:
    return _page(hall, *hall.find_seat(token), token)


@router.get("/watch/{table_id}")
def watch(table_id: str, hall: TheHall) -> HTMLResponse:
    return _page(hall, table_id, None, None)


@router.post("/tables/{table_id}/screen")
def redraw(table_id: str, viewer: Viewer, asked: Annotated[Redraw, body_of(Redraw)], hall: TheHall) -> Json:
    look = hall.look(table_id, viewer)
    screen = _screen(look)
    ui = screen.read_ui(look.view, asked.ui)
    refused = False
    try:
        if asked.gesture is not None:
            after, actions = screen.read_gesture(asked.gesture).react(look.view, ui)
            look = _play(hall, look, actions, asked.decision, asked.anytime)
            ui = screen.tidy(look.view, replace(after, refusal=None) if actions else after)
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"That is not a gesture of this page: {error}.") from None
    except (IllegalAction, StaleDecision) as error:
        look, refused = hall.look(table_id, viewer), True
        ui = screen.tidy(
            look.view, replace(ui, refusal=error.refusal if isinstance(error, IllegalAction) else OVERTAKEN)
        )

    look, ui, automatic = _answer_automatically(hall, look, ui, asked.paused)
    drawing = _draw(hall, look, ui, unseen=0 if asked.heard is None else max(0, look.heard - asked.heard))
    return Json(
        {
            "overlay": {layer: str(markup) for layer, markup in drawing.overlay.items()},
            "chrome": str(drawing.chrome),
            "motions": drawing.motions,
            "pause": automatic and automatic.pause,
            "refused": refused,
            "ui": ui,
            "decision": look.view.decision_id,
            "anytime": look.view.anytime_id,
            "heard": look.heard,
            "version": look.version,
        }
    )


def _answer_automatically(hall: Hall, look: Look, ui: Ui, paused: str | None) -> tuple[Look, Ui, Automatic | None]:
    """Play the answers that need no more pause. Also returns the next, for which the browser is to come back."""
    for _ in range(ANSWERS_PER_DRAWING):
        automatic = _automatic(look, ui)
        if automatic is None or (automatic.pause and look.view.decision_id != paused):
            return look, ui, automatic
        try:
            look = _play(hall, look, [automatic.action], look.view.decision_id, look.view.anytime_id)
        except (IllegalAction, StaleDecision):  # It was overtaken: by the clock, a teammate or another tab.
            look = hall.look(look.table_id, look.view.seat)
        ui = _screen(look).tidy(look.view, ui)
    return look, ui, _automatic(look, ui)


def _automatic(look: Look, ui: Ui) -> Automatic | None:
    view = look.view
    if view.decision is None or view.seat in view.resigned:
        return None
    automatic = _screen(look).automatic(view, ui, look.watched)
    if automatic is None:
        return None
    try:
        view.decision.check(automatic.action)
    except IllegalAction:  # The page would come back for it for ever.
        logger.exception("A screen's automatic answer is illegal, so the player is asked.")
        return None
    return automatic


def _play(hall: Hall, look: Look, actions: Sequence[Any], decision: str | None, anytime: str | None) -> Look:
    """The first action answers the offer that was on the screen, and each of the others follows on from it."""
    for action in actions:
        view = look.view
        off_turn = view.anytime is not None and fields_of(action)[0] in view.anytime.types
        offer = anytime if off_turn else decision
        if view.seat is None or offer is None:
            raise StaleDecision
        look = hall.act(look.table_id, view.seat, offer, action)
        decision, anytime = look.view.decision_id, look.view.anytime_id
    return look


def _screen(look: Look) -> Screen[Any, Any]:
    part = catalog.part(look.view.game, "screen")
    if part is None:
        raise HTTPException(404, "This game has no screen. It can be played through the HTTP interface.")
    screen: Screen[Any, Any] = part.SCREEN
    return screen


def _draw(hall: Hall, look: Look, ui: Ui, unseen: int) -> Drawing:
    def log(length: int) -> Sequence[Event]:
        return _log(hall, look.table_id, look.view.seat, look.heard, length)

    rules, dice = catalog.rules(look.view.game), (look.dice_commitment, look.dice_secret)
    pace = hall.seconds_left(look), look.watched
    return _screen(look).draw(Scene(rules, look.view, ui, look.occupants, log, unseen, look.table_id, *dice, *pace))


@lru_cache(maxsize=32)
def _log(hall: Hall, table_id: str, seat: Seat | None, heard: int, length: int) -> Sequence[Event]:
    """Most clicks change only the selection, and so draw the same log again."""
    return [entry.event for entry in hall.log(hall.look(table_id, seat), until=heard, last=length)]


def _page(hall: Hall, table_id: str, seat: Seat | None, token: str | None) -> HTMLResponse:
    look = hall.look(table_id, seat)
    screen = _screen(look)
    return page(
        "table.html",
        rules=catalog.rules(look.view.game),
        seat=seat,
        names=look.names,
        table={"id": table_id, "seat": seat, "token": token, "names": look.names, **screen.extent(look.view)},
        board=screen.board(look.view),
        drawing=_draw(hall, look, screen.read_ui(look.view, {}), unseen=0),
    )
