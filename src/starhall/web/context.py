"""What a route can ask for: the hall, and who is calling."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from starhall.engine import Seat
from starhall.hall import Hall, UnknownToken


async def _hall(request: Request) -> Hall:
    hall: Hall = request.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]
_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def _unauthorized(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


def _viewer(table_id: str, request: Request, hall: TheHall, bearer: _Bearer) -> Seat | None:
    """No token, or the host's, is a spectator. A wrong one is refused, so that a typo cannot pass for a quiet game."""
    if "authorization" not in request.headers:
        return None
    if bearer is None:
        raise _unauthorized("Send the token as 'Authorization: Bearer TOKEN'.")
    try:
        link = hall.link(bearer.credentials)
    except UnknownToken:
        raise _unauthorized("This server does not know that token.") from None
    if link.table_id != table_id:
        raise HTTPException(403, "That token is for another table.")
    if link.role == "invitation":
        raise HTTPException(403, "That is an invitation. Claim it to get the seat's token.")
    return link.seat


Viewer = Annotated[Seat | None, Depends(_viewer)]


async def _player(viewer: Viewer, bearer: _Bearer) -> Seat:
    if bearer is None:
        raise _unauthorized("This needs a seat's token, as 'Authorization: Bearer TOKEN'.")
    if viewer is None:
        raise HTTPException(403, "The host's token holds no seat.")
    return viewer


Player = Annotated[Seat, Depends(_player)]
