"""The JSON API."""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from msgspec import Meta, Struct

from starhall import catalog
from starhall.engine import to_json
from starhall.hall import Look, Place
from starhall.web.bodies import Json, body_of, described
from starhall.web.context import Player, TheHall, Viewer

router = APIRouter(default_response_class=Json)


class TableRequest(Struct, forbid_unknown_fields=True):
    game: str
    seats: list[str]
    options: dict[str, Any] | None = None
    names: list[str | None] | None = None
    shuffle: bool = False


class Command(Struct, forbid_unknown_fields=True):
    decision: str
    action: Any


class Claim(Struct, forbid_unknown_fields=True):
    name: str | None = None
    key: Annotated[str, Meta(min_length=16, max_length=200)] | None = None


@router.get("/health")
async def health() -> Json:
    return Json({"status": "ok"})


@router.post("/api/tables", openapi_extra=described(TableRequest))
def create_table(asked: Annotated[TableRequest, body_of(TableRequest)], hall: TheHall, request: Request) -> Json:
    table = hall.create(asked.game, asked.seats, asked.options, asked.names, asked.shuffle)
    return Json(
        {
            "id": table.id,
            "host_token": table.host_token,
            "host_url": f"{request.base_url}host/{table.host_token}",
            "watch_url": f"{request.base_url}watch/{table.id}",
            "seats": [_place(request, place) for place in table.places],
        }
    )


@router.post("/join/{invitation}", openapi_extra=described(Claim))
def claim_seat(invitation: str, claim: Annotated[Claim, body_of(Claim)], hall: TheHall, request: Request) -> Json:
    token = hall.claim(invitation, claim.name, claim.key)
    table_id, seat = hall.find_seat(token)
    return Json({"id": table_id, **_place(request, Place(seat, token))})


@router.get("/api/tables/{table_id}")
def summary(table_id: str, viewer: Viewer, hall: TheHall) -> Json:
    look = hall.look(table_id, viewer)
    view = look.view
    seats = [
        {"seat": seat, **to_json(occupant), "resigned": seat in view.resigned}
        for seat, occupant in look.occupants.items()
    ]
    game = {"game": view.game, "name": catalog.rules(view.game).name, "progress": view.progress}
    return Json(
        {"id": table_id, **game, "seat": viewer, "seats": seats, "waiting": view.waiting, "result": view.result}
    )


@router.get("/api/tables/{table_id}/view")
def view(table_id: str, viewer: Viewer, hall: TheHall) -> Json:
    return _shown(hall.look(table_id, viewer))


@router.get("/api/tables/{table_id}/components")
def components(table_id: str, viewer: Viewer, hall: TheHall) -> Json:
    return Json(hall.look(table_id, viewer).view.components)


@router.post("/api/tables/{table_id}/choices")
def choices(table_id: str, seat: Player, partial: Annotated[Any, body_of(dict[str, Any])], hall: TheHall) -> Json:
    return Json(to_json(hall.choices(table_id, seat, partial)) or {"field": None, "domain": None})


@router.post("/api/tables/{table_id}/actions", openapi_extra=described(Command))
def act(table_id: str, seat: Player, command: Annotated[Command, body_of(Command)], hall: TheHall) -> Json:
    return _shown(hall.act(table_id, seat, command.decision, command.action))


def _place(request: Request, place: Place) -> dict[str, Any]:
    url = None
    if place.token:
        url = f"{request.base_url}play/{place.token}"
    elif place.invitation:
        url = f"{request.base_url}join/{place.invitation}"
    return {"seat": place.seat, "token": place.token, "url": url}


def _shown(look: Look) -> Json:
    shown = to_json(look.view)
    dice = {"commitment": look.dice_commitment, "secret": look.dice_secret}
    return Json({"view": shown, "result": shown["result"], "decision": shown["decision"], "dice": dice})
