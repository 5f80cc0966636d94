"""The pages before a game: the front page, a new table, the host's page and an invitation."""

from ipaddress import ip_address
from typing import Any

import ifaddr
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from starlette.datastructures import URL

from starhall import catalog
from starhall.engine import BadSetup
from starhall.engine.records import SEATS
from starhall.hall import LONGEST_NAME, usual_bot
from starhall.screen.options import options_of
from starhall.web.context import TheHall
from starhall.web.guards import is_loopback
from starhall.web.pages import page, static_folders

router = APIRouter(include_in_schema=False)


@router.get("/")
def front() -> HTMLResponse:
    return page("front.html", games=[_game(game_id) for game_id in catalog.game_ids()], seats=SEATS)


@router.get("/new/{game_id}")
def new_table(game_id: str) -> HTMLResponse:
    try:
        game = _game(game_id)
    except BadSetup as error:
        return page("error.html", status_code=404, status=404, message=str(error))
    return page("new_table.html", game=game, options=options_of(game["rules"]), longest_name=LONGEST_NAME)


@router.get("/host/{token}")
def host(token: str, hall: TheHall, request: Request) -> HTMLResponse:
    invitations = hall.invitations(token)
    look = hall.look(hall.link(token, "host").table_id, None)
    return page(
        "host.html",
        game=_game(look.view.game),
        look=look,
        token=token,
        invitations=invitations,
        site=_site_for_friends(request),
        loopback=request.app.state.loopback,
    )


@router.get("/join/{invitation}")
def invitation(invitation: str, hall: TheHall) -> HTMLResponse:
    """Chat programs fetch the links that are pasted into them, so this claims nothing."""
    table_id, seat = hall.find_seat(invitation, "invitation")
    look = hall.look(table_id, None)
    return page("invitation.html", game=_game(look.view.game), look=look, seat=seat, longest_name=LONGEST_NAME)


def _site_for_friends(request: Request) -> URL:
    """A host usually comes by 127.0.0.1, which on a friend's machine would mean that machine."""
    site = request.base_url
    if request.app.state.loopback or not is_loopback(site.hostname or ""):
        return site
    addresses = (ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    outward = next((address for address in addresses if not (address.is_loopback or address.is_link_local)), None)
    return site.replace(hostname=str(outward)) if outward else site


def _game(game_id: str) -> dict[str, Any]:
    folder = static_folders().get(f"games/{game_id}")
    return {
        "rules": catalog.rules(game_id),
        "bots": list(catalog.bots(game_id)),
        "usual_bot": usual_bot(game_id),
        "cover": f"/static/games/{game_id}/cover.svg" if folder and (folder / "cover.svg").is_file() else None,
    }
