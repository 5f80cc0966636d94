"""The routes that start a guided game, a fork or a rematch. The bearer token is the server's key, as for any table."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from msgspec import Struct

from starhall.engine import Seat
from starhall.hall import Hall, NotAllowed, sequels
from starhall.web.api import made
from starhall.web.bodies import Json, body_of
from starhall.web.context import TheHall, may_make_tables
from starhall.web.replay_page import Bookmark

router = APIRouter(include_in_schema=False, dependencies=[Depends(may_make_tables)])


class Fork(Bookmark, kw_only=True):
    seat: Seat
    friends: bool = False
    token: str | None = None


class Rematch(Struct, forbid_unknown_fields=True):
    token: str | None = None


@router.post("/learn/{game_id}")
def learn(game_id: str, hall: TheHall, request: Request) -> Json:
    return made(hall.found(sequels.guided(game_id)), request)


@router.post("/tables/{table_id}/fork")
def fork(table_id: str, asked: Annotated[Fork, body_of(Fork)], hall: TheHall, request: Request) -> Json:
    replay, place = asked.found(hall, table_id, _holder(hall, table_id, asked.token))
    return made(hall.found(sequels.fork(replay, place, asked.seat, asked.friends)), request)


@router.post("/tables/{table_id}/rematch")
def rematch(table_id: str, asked: Annotated[Rematch, body_of(Rematch)], hall: TheHall, request: Request) -> Json:
    return made(hall.found(sequels.rematch(hall.room.table(table_id), _holder(hall, table_id, asked.token))), request)


def _holder(hall: Hall, table_id: str, token: str | None) -> Seat | None:
    if token is None:
        return None
    at, seat = hall.find_seat(token)
    if at != table_id:
        raise NotAllowed("That token is for another table.")
    return seat
