"""The desk's routes: clocks, talk, notes, notices and the host's powers."""

from functools import reduce
from operator import or_
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from msgspec.structs import asdict

from starhall import catalog
from starhall.engine import to_json
from starhall.hall import REQUESTS, Declined, Hall, Look, archive, requests
from starhall.hall.site import page_for
from starhall.hall.table import word_for
from starhall.web.bodies import Json, body_of, described
from starhall.web.context import AnyKey, Holder, Key, Player, TheHall, Viewer, site_of
from starhall.web.pages import page

router = APIRouter(default_response_class=Json)

AnyRequest: Any = reduce(or_, REQUESTS)
TALK_SHOWN = 200


@router.get("/api/tables/{table_id}/desk")
def desk(table_id: str, key: AnyKey, hall: TheHall, request: Request) -> Json:
    return Json(_desk(hall, table_id, key, site_of(request)))


@router.post("/api/tables/{table_id}/desk", openapi_extra=described(AnyRequest))
def ask(
    table_id: str, key: Holder, asked: Annotated[Any, body_of(AnyRequest)], hall: TheHall, request: Request
) -> Json:
    token, site = hall.ask(key.token, asked), site_of(request)
    made = {"token": token, "url": page_for(site, "seat", token)} if token else {}
    return Json(_desk(hall, table_id, Key(token or key.token, key.link), site) | made)


@router.get("/api/tables/{table_id}/talk")
def talk(
    table_id: str,
    viewer: Viewer,
    hall: TheHall,
    last: Annotated[int, Query(ge=1, le=requests.MOST_REMARKS)] = TALK_SHOWN,
) -> Json:
    return Json([remark._asdict() for remark in hall.talk(hall.look(table_id, viewer), last)])


@router.get("/api/tables/{table_id}/trial")
def trial(table_id: str, seat: Player, hall: TheHall) -> Json:
    view = hall.look(table_id, seat).view
    if not (view.decision and view.decision.question.on_trial(view)):
        raise Declined("No trial awaits this seat.")
    look, events, _ = hall.preview(table_id, seat)
    return Json({"view": to_json(look.view), "events": to_json(events)})


@router.get("/api/tables/{table_id}/export", response_class=Response)
def export(table_id: str, _: Viewer, hall: TheHall, request: Request) -> Response:
    request.app.state.exports.take(request.scope)
    with TemporaryDirectory() as folder:
        file = Path(folder, "game")
        archive.write(hall.store.database, file, table_id, public=True)
        saved_as = {"Content-Disposition": f'attachment; filename="{word_for(table_id)}.starhall"'}
        return Response(file.read_bytes(), media_type="application/vnd.sqlite3", headers=saved_as)


@router.get("/tables/{table_id}/drawer", include_in_schema=False)
def drawer(table_id: str, key: AnyKey, hall: TheHall) -> HTMLResponse:
    look = hall.look(table_id, key.link.seat if key else None)
    notes = hall.notes(table_id, look.view.seat) if look.view.seat else ""
    return page("drawer.html", **surroundings(hall, look), notes=notes, token=key and key.token)


def surroundings(hall: Hall, look: Look) -> dict[str, Any]:
    """What the desk's templates draw from. The failures are a seat's own, unless the page replaces them."""
    return {
        "look": look,
        "desk": look.desk,
        "rules": catalog.rules(look.view.game),
        "talk": hall.talk(look, TALK_SHOWN),
        "channels": hall.outbox.carriers.keys(),
        "failures": [failure for failure in hall.failures(look.table_id) if failure.seat == look.view.seat],
        "limits": requests,
    }


def _desk(hall: Hall, table_id: str, key: Key | None, site: str) -> dict[str, Any]:
    look = hall.look(table_id, key.link.seat if key else None)
    shown = asdict(look.desk) | {"now": hall.clock(), "channels": list(hall.outbox.carriers), "host": None}
    if look.view.seat and look.desk.own:
        shown["own"] = asdict(look.desk.own) | {"notes": hall.notes(table_id, look.view.seat)}
    if key and hall.hosts(key.link):
        shown["host"] = {
            "invitations": {seat: page_for(site, "invitation", it) for seat, it in hall.invitations(key.token).items()},
            "milestones": hall.milestones(table_id),
            "failures": [failure._asdict() for failure in hall.failures(table_id)],
        }
    return shown
