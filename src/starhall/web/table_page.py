"""The page on which a game is played or watched. The server draws it, and the browser sends back gestures."""

import dataclasses
import logging
from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from msgspec import Struct
from msgspec.structs import replace

from starhall.engine import IllegalAction, Refusal, Seat
from starhall.engine.errors import TURN
from starhall.engine.offers import fields_of
from starhall.hall import Declined, Hall, StaleDecision, TooMany
from starhall.screen import Automatic, Scene, Ui
from starhall.web.band import band, coaching_for, may_be_advised
from starhall.web.bodies import Json, body_of
from starhall.web.context import TheHall, Viewer
from starhall.web.frames import frame, page_of, reaction_to, scene_of, screen_of
from starhall.web.pages import templates
from starhall.web.stage import Stage, stage_for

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
    preview: bool = False  # The page shows a trial, or a rehearsal of queued moves.


@router.get("/play/{token}")
def play(token: str, hall: TheHall) -> HTMLResponse:
    return _page(hall, *hall.find_seat(token), token)


@router.get("/watch/{table_id}")
def watch(table_id: str, hall: TheHall) -> HTMLResponse:
    return _page(hall, table_id, None, None)


@router.post("/tables/{table_id}/screen")
def redraw(table_id: str, viewer: Viewer, asked: Annotated[Redraw, body_of(Redraw)], hall: TheHall) -> Json:
    stage = stage_for(hall, table_id, viewer, asked.preview)
    screen = screen_of(stage.look)
    ui = screen.read_ui(stage.look.view, asked.ui)
    refused = False
    try:
        if asked.gesture is not None:
            if asked.preview and not stage.preview:  # A click meant for a rehearsal must not count in the game.
                raise StaleDecision
            after, actions = reaction_to(asked.gesture, stage.look, ui)
            stage = _play(stage, actions, asked.decision, asked.anytime)
            ui = screen.settled(stage.look.view, replace(after, refusal=None) if actions else after)
    except (IllegalAction, StaleDecision, Declined, TooMany) as error:
        stage, refused = stage.afresh(), True
        ui = screen.settled(stage.look.view, replace(ui, refusal=_refusal(error)))

    stage, ui, automatic = _answer_automatically(stage, ui, asked.paused)
    look, scene = stage.look, _scene(stage, ui, asked.heard)
    if coaching := coaching_for(scene):
        scene = dataclasses.replace(scene, ui=replace(ui, lesson=max(coaching.passed, ui.lesson or 0)))
    return Json(
        frame(screen.draw(scene), look, scene.ui, band(scene, look, coaching))
        | {
            "strip": templates.get_template("strip.html").render(stage=stage, look=stage.real, desk=look.desk),
            "pause": automatic and automatic.pause,
            "refused": refused,
            "decision": look.view.decision_id,
            "anytime": look.view.anytime_id,
            "version": stage.real.version,
            "preview": stage.preview is not None,
        }
    )


def _refusal(error: Exception) -> Refusal:
    if isinstance(error, IllegalAction):
        return error.refusal
    return OVERTAKEN if isinstance(error, StaleDecision) else Refusal(TURN, str(error))


def _answer_automatically(stage: Stage, ui: Ui, paused: str | None) -> tuple[Stage, Ui, Automatic | None]:
    """Play the answers that need no more pause. Also returns the next, for which the browser is to come back."""
    for _ in range(ANSWERS_PER_DRAWING):
        view, automatic = stage.look.view, _automatic(stage, ui)
        if automatic is None or (automatic.pause and view.decision_id != paused):
            return stage, ui, automatic
        try:
            stage = _play(stage, [automatic.action], view.decision_id, view.anytime_id)
        except (IllegalAction, StaleDecision):  # It was overtaken: by the clock, a teammate or another tab.
            stage = stage.afresh()
        ui = screen_of(stage.look).settled(stage.look.view, ui)
    return stage, ui, _automatic(stage, ui)


def _automatic(stage: Stage, ui: Ui) -> Automatic | None:
    """An open page is no sign of life: it must not take a seat back from the caretaker."""
    look, view = stage.look, stage.look.view
    if (
        view.decision is None
        or view.seat in view.resigned
        or stage.preview
        or (look.desk.own and look.desk.own.in_care)
    ):
        return None
    automatic = screen_of(look).automatic(view, ui, look.watched)
    if automatic is None:
        return None
    try:
        view.decision.check(automatic.action)
    except IllegalAction:  # The page would come back for it for ever.
        logger.exception("A screen's automatic answer is illegal, so the player is asked.")
        return None
    return automatic


def _play(stage: Stage, actions: Sequence[Any], decision: str | None, anytime: str | None) -> Stage:
    """The first action answers the offer that was on the screen, and each of the others follows on from it."""
    for action in actions:
        view = stage.look.view
        off_turn = view.anytime is not None and fields_of(action)[0] in view.anytime.types
        stage = stage.after(anytime if off_turn else decision, action)
        decision, anytime = stage.look.view.decision_id, stage.look.view.anytime_id
    return stage


def _scene(stage: Stage, ui: Ui, heard: int | None) -> Scene[Any, Any]:
    hall, look, preview = stage.hall, stage.look, stage.preview
    return scene_of(
        hall,
        look,
        ui,
        heard,
        preview.events if preview else (),
        seconds_left=hall.seconds_left(look),
        preview=preview and ("trial" if stage.has_trial else "full plan" if preview.closed else "plan"),
        advisor=not preview and may_be_advised(look),
    )


def _page(hall: Hall, table_id: str, seat: Seat | None, token: str | None) -> HTMLResponse:
    look = hall.look(table_id, seat)
    screen = screen_of(look)
    drawing = screen.draw(_scene(Stage(hall, look), screen.read_ui(look.view, {}), None))
    return page_of(look, drawing, "table", seat, token)
