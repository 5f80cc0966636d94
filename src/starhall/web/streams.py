"""Server-sent events. A viewer gets a message only when something that it may see has changed."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated

import msgspec
from fastapi import APIRouter, Header, Request
from fastapi.concurrency import run_in_threadpool
from sse_starlette import EventSourceResponse, ServerSentEvent

from starhall.engine import Seat, to_json
from starhall.hall import Hall
from starhall.web.context import TheHall, Viewer

router = APIRouter()

EVENTS_PER_MESSAGE = 500


class Streams:
    """Those that are open, so that they can be ended when the server stops."""

    def __init__(self) -> None:
        self.closed = False
        self._alarms: set[asyncio.Event] = set()

    def close(self) -> None:
        self.closed = True
        for alarm in self._alarms:
            alarm.set()

    async def messages(
        self, hall: Hall, table_id: str, viewer: Seat | None, sent: int
    ) -> AsyncIterator[ServerSentEvent]:
        loop, alarm = asyncio.get_running_loop(), asyncio.Event()
        version = None
        self._alarms.add(alarm)
        try:
            with hall.watching(table_id, lambda: loop.call_soon_threadsafe(alarm.set)):
                while not self.closed:
                    alarm.clear()  # Before looking, so that no change falls between the look and the wait.
                    if news := await run_in_threadpool(_news, hall, table_id, viewer, version, sent):
                        message, version, sent = news
                        yield message
                    else:
                        await alarm.wait()
        finally:
            self._alarms.discard(alarm)


def _news(
    hall: Hall, table_id: str, viewer: Seat | None, version: str | None, sent: int
) -> tuple[ServerSentEvent, str, int] | None:
    look = hall.look(table_id, viewer)
    if look.version == version and sent >= look.heard:
        return None
    until = min(sent + EVENTS_PER_MESSAGE, look.heard)
    events = to_json(hall.log(look, after=sent, until=until))
    data = {"version": look.version, "decision": look.view.decision_id, "events": events}
    return ServerSentEvent(msgspec.json.encode(data).decode(), id=str(until), sep="\n"), look.version, until


@router.get("/api/tables/{table_id}/events", response_class=EventSourceResponse)
def events(
    table_id: str, viewer: Viewer, hall: TheHall, request: Request, last_event_id: Annotated[int, Header(ge=0)] = 0
) -> EventSourceResponse:
    hall.look(table_id, viewer)  # A table that is not there is refused before the stream begins.
    messages = request.app.state.streams.messages(hall, table_id, viewer, last_event_id)
    return EventSourceResponse(messages, sep="\n", shutdown_grace_period=1)
