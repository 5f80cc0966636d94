"""What the table's page and the replay share: a game's screen, its page, and the frames that redraw it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from fastapi import HTTPException
from fastapi.responses import HTMLResponse

from starhall import catalog
from starhall.engine import Event, Seat
from starhall.hall import Hall, Look
from starhall.screen import Drawing, Reaction, Scene, Screen, Ui
from starhall.sheets import Address
from starhall.web.pages import page


def screen_of(look: Look) -> Screen[Any, Any]:
    part = catalog.part(look.view.game, "screen")
    if part is None:
        raise HTTPException(404, "This game has no screen. It can be played through the HTTP interface.")
    screen: Screen[Any, Any] = part.SCREEN
    return screen


def reaction_to(gesture: object, look: Look, ui: Ui) -> Reaction:
    try:
        return screen_of(look).read_gesture(gesture).react(look.view, ui)
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"That is not a gesture of this page: {error}.") from None


def scene_of(
    hall: Hall, look: Look, ui: Ui, heard: int | None = None, unstored: Sequence[Event] = (), **more: Any
) -> Scene[Any, Any]:
    """`heard` is the number of the last event that the browser has shown."""

    def log(length: int) -> Sequence[Event]:
        length = max(1, min(length, look.heard + len(unstored)))  # The browser may ask for any.
        stored = _log(hall, look.table_id, look.view.seat, look.heard, len(look.desk.former_dice), length)
        return [*stored, *unstored][-length:] if unstored else stored

    def address() -> Address | None:
        return hall.address(look.table_id, look.view.seat) if look.view.seat else None

    more.setdefault("address", address)
    return Scene(
        catalog.rules(look.view.game),
        look.view,
        ui,
        look.occupants,
        log,
        0 if heard is None else max(0, look.heard - heard),
        look.table_id,
        look.dice_commitment,
        look.dice_secret,
        watched=look.watched,
        former_dice=look.desk.former_dice,
        guided=look.desk.guided,
        **more,
    )


@lru_cache(maxsize=32)
def _log(hall: Hall, table_id: str, seat: Seat | None, heard: int, rollbacks: int, length: int) -> Sequence[Event]:
    """Most clicks change only the selection, and so draw the same log again."""
    return [entry.event for entry in hall.log(hall.look(table_id, seat), until=heard, last=length)]


def frame(drawing: Drawing, look: Look, ui: Ui, band: str) -> dict[str, Any]:
    overlay = {layer: str(markup) for layer, markup in drawing.overlay.items()}
    drawn = {"overlay": overlay, "chrome": str(drawing.chrome), "band": band, "motions": drawing.motions}
    return drawn | {"ui": ui, "heard": look.heard}


def page_of(look: Look, drawing: Drawing, script: str, seat: Seat | None, token: str | None = None) -> HTMLResponse:
    screen = screen_of(look)
    return page(
        "table.html",
        rules=catalog.rules(look.view.game),
        seat=seat,
        names=look.names,
        table={"id": look.table_id, "seat": seat, "token": token, "names": look.names, **screen.extent(look.view)},
        board=screen.board(look.view),
        drawing=drawing,
        script=script,
    )
