"""The page on which a game is played or watched."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from starhall.web.context import TheHall

router = APIRouter(include_in_schema=False)


@router.get("/play/{token}")
def play(token: str, hall: TheHall) -> PlainTextResponse:
    table_id, seat = hall.find_seat(token)  # UnknownToken and NoSuchTable become error pages by themselves.
    look = hall.look(table_id, seat)
    return PlainTextResponse("\n".join([look.names[seat], *(entry.event.kind for entry in hall.log(look, last=20))]))


@router.get("/watch/{table_id}")
def watch(table_id: str, hall: TheHall) -> PlainTextResponse:
    return PlainTextResponse(", ".join(hall.look(table_id, None).names.values()))
