"""The pages around a game: the front page, a new table, the host's desk, an invitation and a mail's links."""

from ipaddress import ip_address
from typing import Any

import ifaddr
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from starlette.datastructures import URL

from starhall import catalog
from starhall.components.grid import LARGEST_FILE
from starhall.engine import BadSetup
from starhall.engine.records import SEATS
from starhall.hall import LONGEST_NAME, Hall, UnknownToken, usual_bot
from starhall.hall.seating import Role
from starhall.hall.site import is_loopback
from starhall.screen.options import options_of
from starhall.web.context import TheHall
from starhall.web.desk import surroundings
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
        return page("error.html", status=404, message=str(error))
    limits = {"longest_name": LONGEST_NAME, "largest_file": LARGEST_FILE}
    editable = catalog.has_component_files(game_id)
    return page("new_table.html", game=game, options=options_of(game["rules"]), editable=editable, **limits)


@router.get("/host/{token}")
def host(token: str, hall: TheHall, request: Request) -> HTMLResponse:
    """A game master opens it with their seat's token."""
    link, policy = hall.link(token), request.app.state.policy
    if not hall.hosts(link):
        raise UnknownToken
    look = hall.look(link.table_id, link.seat)
    return page(
        "host.html",
        **surroundings(hall, look) | {"failures": hall.failures(link.table_id)},
        game=_game(look.view.game),
        token=token,
        invitations=hall.invitations(token),
        milestones=hall.milestones(link.table_id),
        site=policy.site or _site_for_friends(request),
        loopback=policy.loopback and not policy.site,
    )


@router.get("/join/{invitation}")
def invitation(invitation: str, hall: TheHall) -> HTMLResponse:
    """Chat programs fetch the links that are pasted into them, so this claims nothing."""
    table_id, seat = hall.find_seat(invitation, "invitation")
    look = hall.look(table_id, None)
    about = {"game": _game(look.view.game), "look": look, "seat": seat, "open": hall.is_open(invitation)}
    return page("invitation.html", **about, longest_name=LONGEST_NAME)


@router.get("/confirm/{token}")
def confirm(token: str, hall: TheHall) -> HTMLResponse:
    return _subscription(hall, token, "confirm")


@router.get("/unsubscribe/{token}")
def unsubscribe(token: str, hall: TheHall) -> HTMLResponse:
    return _subscription(hall, token, "unsubscribe")


def _subscription(hall: Hall, token: str, role: Role) -> HTMLResponse:
    """Mail filters fetch links too, so it takes a button."""
    table_id, seat = hall.find_seat(token, role)
    look = hall.look(table_id, None)
    return page("subscription.html", game=_game(look.view.game), look=look, seat=seat, confirming=role == "confirm")


def _site_for_friends(request: Request) -> URL:
    """A host usually comes by 127.0.0.1, which on a friend's machine would mean that machine."""
    site = request.base_url
    if request.app.state.policy.loopback or not is_loopback(site.hostname or ""):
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
