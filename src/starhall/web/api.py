"""The API: JSON, and plain text for order sheets and reports."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse
from msgspec import Meta, Struct
from msgspec.structs import replace

from starhall import catalog
from starhall.components import BadComponents
from starhall.engine import to_json
from starhall.hall import Look, Pace, Place, StoreError
from starhall.hall.hall import Command
from starhall.hall.seating import NewTable
from starhall.hall.site import page_for
from starhall.web.bodies import Json, body_of, described, read_body, sheet_text
from starhall.web.clerk import Clerk
from starhall.web.context import BEARER, Player, TableLink, TheHall, Viewer, key_of, may_make_tables, player, site_of

router = APIRouter(default_response_class=Json)


MOST_FAULTS = 200
TAKES_TOKEN: dict[str, Any] = {"security": [{BEARER.scheme_name: []}]}
TEXT_BODY = {"requestBody": {"content": {"text/plain": {"schema": {"type": "string"}}}}}


class TableRequest(Struct, forbid_unknown_fields=True):
    game: str
    seats: list[str]
    options: dict[str, Any] | None = None
    names: list[str | None] | None = None
    shuffle: bool = False
    pace: Pace | None = None
    advisor: bool = True
    components: dict[str, str] | None = None  # The text of component files, by name.


class Answer(Struct, forbid_unknown_fields=True):
    decision: str
    action: Any


class Claim(Struct, forbid_unknown_fields=True):
    name: str | None = None
    key: Annotated[str, Meta(min_length=16, max_length=200)] | None = None


@router.get("/health")
def health(hall: TheHall, request: Request) -> Json:
    """Mail that is late does not stop play, and so gives no failing status."""
    try:
        working, notices = hall.is_working(), not hall.outbox.count_failing()
    except StoreError as error:
        return Json({"status": "failing", "error": str(error)}, 503)
    if not working:
        return Json({"status": "failing", "error": "A thread has stopped. Restart the server."}, 503)
    mailbox_works = request.app.state.policy.mailbox_works
    late = [*["notices"] * (not notices), *["mailbox"] * bool(mailbox_works and not mailbox_works())]
    return Json({"status": "degraded", "late": late} if late else {"status": "ok"})


@router.post("/api/tables", openapi_extra=described(TableRequest), dependencies=[Depends(may_make_tables)])
def create_table(asked: Annotated[TableRequest, body_of(TableRequest)], hall: TheHall, request: Request) -> Json:
    try:
        own = catalog.component_files(asked.game).read(asked.components).components if asked.components else None
    except BadComponents as error:
        return Json({"error": str(error), "faults": error.faults[:MOST_FAULTS]}, 400)
    table = hall.create(
        asked.game, asked.seats, asked.options, asked.names, asked.shuffle, asked.pace, asked.advisor, own
    )
    return made(table, request)


def made(table: NewTable, request: Request) -> Json:
    site = site_of(request)
    return Json(
        {
            "id": table.id,
            "host_token": table.host_token,
            "host_url": page_for(site, "host", table.host_token),
            "watch_url": f"{site}watch/{table.id}",
            "seats": [_place(site, place) for place in table.places],
        }
    )


@router.post("/join/{invitation}", openapi_extra=described(Claim))
def claim_seat(invitation: str, claim: Annotated[Claim, body_of(Claim)], hall: TheHall, request: Request) -> Json:
    token = hall.claim(invitation, claim.name, claim.key)
    table_id, seat = hall.find_seat(token)
    return Json({"id": table_id, **_place(site_of(request), Place(seat, token))})


@router.post("/confirm/{token}")
def confirm(token: str, hall: TheHall) -> Json:
    hall.confirm(token)
    return Json({"status": "confirmed"})


@router.post("/unsubscribe/{token}")
def unsubscribe(token: str, hall: TheHall) -> Json:
    hall.unsubscribe(token)
    return Json({"status": "unsubscribed"})


@router.get("/api/link")
def what_it_opens(link: TableLink, hall: TheHall) -> Json:
    """For a program that was given only a seat's link or an invitation. It claims nothing."""
    return Json({"id": link.table_id, "game": hall.look(link.table_id, None).view.game, "seat": link.seat})


@router.get("/api/tables/{table_id}")
def summary(table_id: str, viewer: Viewer, hall: TheHall) -> Json:
    look = hall.look(table_id, viewer)
    view = look.view
    seats = [
        {"seat": seat, **to_json(occupant), "resigned": seat in view.resigned}
        for seat, occupant in look.occupants.items()
    ]
    game = {"game": view.game, "name": catalog.rules(view.game).name, "progress": view.progress}
    state = {"waiting": view.waiting, "result": view.result, "desk": look.desk}
    return Json({"id": table_id, **game, "seat": viewer, "seats": seats, **state})


@router.get("/api/tables/{table_id}/view")
def view(table_id: str, viewer: Viewer, hall: TheHall) -> Json:
    return shown(hall.look(table_id, viewer))


@router.get("/api/tables/{table_id}/components")
def components(table_id: str, viewer: Viewer, hall: TheHall) -> Json:
    return Json(hall.look(table_id, viewer).view.components)


@router.post("/api/tables/{table_id}/choices")
def choices(table_id: str, seat: Player, partial: Annotated[Any, body_of(dict[str, Any])], hall: TheHall) -> Json:
    return Json(to_json(hall.choices(table_id, seat, partial)) or {"field": None, "domain": None})


@router.post("/api/tables/{table_id}/actions", openapi_extra=described(Answer) | TAKES_TOKEN)
async def act(table_id: str, request: Request) -> Response:
    """Play one action. It is on disk before the answer is sent."""
    # The busiest route calls for what it needs, since resolving dependencies would cost as much as the move.
    seat = await player(await key_of(table_id, request, await BEARER(request)))
    sent = await read_body(request, Answer)
    clerk: Clerk = request.app.state.clerk
    return await clerk.act(table_id, Command(seat, sent.decision, sent.action))


@router.get("/api/tables/{table_id}/sheet", response_class=PlainTextResponse)
def sheet(table_id: str, seat: Player, hall: TheHall) -> str:
    return hall.sheet(table_id, seat)


@router.post("/api/tables/{table_id}/sheet", response_class=PlainTextResponse, openapi_extra=TEXT_BODY)
def send_sheet(table_id: str, seat: Player, text: Annotated[str, Depends(sheet_text)], hall: TheHall) -> str:
    return hall.send_sheet(table_id, seat, text).as_text()


@router.get("/api/tables/{table_id}/report", response_class=PlainTextResponse)
def report(table_id: str, seat: Player, hall: TheHall, year: int | None = None) -> str:
    return hall.report(table_id, seat, year)


def _place(site: str, place: Place) -> dict[str, Any]:
    url = None
    if place.token:
        url = page_for(site, "seat", place.token)
    elif place.invitation:
        url = page_for(site, "invitation", place.invitation)
    return {"seat": place.seat, "token": place.token, "url": url}


def shown(look: Look) -> Json:
    # A copy, so that what is worked out for its offers does not stay in memory with the table.
    view, dice = replace(look.view).to_json(), {"commitment": look.dice_commitment, "secret": look.dice_secret}
    return Json({"view": view, "result": view["result"], "decision": view["decision"], "dice": dice})
