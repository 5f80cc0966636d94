"""What a route can ask for: the hall, and who is calling."""

from hmac import compare_digest
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from starhall.engine import Seat
from starhall.hall import Hall, Link, UnknownToken
from starhall.web.policy import Policy


async def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]
BEARER = HTTPBearer(auto_error=False)
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(BEARER)]


class Key(NamedTuple):
    token: str
    link: Link


def _unauthorized(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


async def _key(request: Request, bearer: _Bearer) -> Key | None:
    """A wrong token is refused, so that a typo cannot pass for a quiet game."""
    if bearer is None:
        if "authorization" in request.headers:
            raise _unauthorized("Send the token as 'Authorization: Bearer TOKEN'.")
        return None
    hall: Hall = request.app.state.hall
    try:
        link = hall.room.links.get(bearer.credentials) or await run_in_threadpool(hall.link, bearer.credentials)
    except UnknownToken:
        raise _unauthorized("This server does not know that token. It may have been replaced by a newer one.") from None
    return Key(bearer.credentials, link)


async def key_of(table_id: str, request: Request, bearer: _Bearer) -> Key | None:
    if (key := await _key(request, bearer)) is None:
        return None
    link = key.link
    if link.table_id != table_id:
        raise HTTPException(403, "That token is for another table.")
    if link.role not in ("seat", "host"):
        raise HTTPException(403, "That token opens no seat. If it is an invitation, claim it to get the seat's.")
    return key


AnyKey = Annotated[Key | None, Depends(key_of)]


async def _viewer(key: AnyKey) -> Seat | None:
    """No token, or the host's, is a spectator."""
    return key.link.seat if key else None


async def _holder(key: AnyKey) -> Key:
    if key is None:
        raise _unauthorized("This needs a token, as 'Authorization: Bearer TOKEN'.")
    return key


async def _link(key: Annotated[Key | None, Depends(_key)]) -> Link:
    link = (await _holder(key)).link
    if link.role not in ("seat", "host", "invitation"):
        raise HTTPException(403, "That token opens no table.")
    return link


async def player(key: AnyKey) -> Seat:
    if (seat := (await _holder(key)).link.seat) is None:
        raise HTTPException(403, "The host's token holds no seat.")
    return seat


async def may_make_tables(request: Request, bearer: _Bearer) -> None:
    policy: Policy = request.app.state.policy
    request.app.state.new_tables.take(request.scope)  # First, so that the key cannot be guessed at speed.
    if policy.table_key and not (bearer and compare_digest(bearer.credentials.encode(), policy.table_key.encode())):
        raise _unauthorized("To make a table on this server, you need its key. Ask whoever runs it.")


def site_of(request: Request) -> str:
    """With a final slash."""
    policy: Policy = request.app.state.policy
    return policy.site or str(request.base_url)


Viewer = Annotated[Seat | None, Depends(_viewer)]
Holder = Annotated[Key, Depends(_holder)]
Player = Annotated[Seat, Depends(player)]
TableLink = Annotated[Link, Depends(_link)]
