"""Server-sent events. A viewer gets a message only when something that it may see has changed."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Header, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from sse_starlette import EventSourceResponse

from starhall.engine import BadSave, to_json
from starhall.hall import Entry, Hall, Look, StoreError
from starhall.hall.history import latest_log
from starhall.web.context import TheHall, Viewer
from starhall.web.rations import caller_of

router = APIRouter()

EVENTS_PER_MESSAGE = 500
LAST_NUMBER = 2**53


class Streams:
    """Those that are open, so that they can be counted, and ended when the server stops."""

    def __init__(self, most: int) -> None:
        self.most, self.closed = most, False
        self._alarms: set[asyncio.Event] = set()
        self._open: Counter[str] = Counter()
        self._rung: deque[asyncio.Event] = deque()
        self._ringing = False

    def close(self) -> None:
        self.closed = True
        for alarm in self._alarms:
            alarm.set()

    @contextmanager
    def place(self, caller: str) -> Iterator[None]:
        share = (self.most + 1) // 2
        if self._open.total() >= self.most or self._open[caller] >= share:
            refusal = f"This server keeps at most {self.most:,} streams open, and {share:,} for one address."
            raise HTTPException(429, refusal, {"Retry-After": "10"})
        self._open[caller] += 1
        try:
            yield
        finally:
            self._open -= Counter([caller])

    async def messages(self, hall: Hall, first: Look, sent: int) -> AsyncIterator[bytes]:
        loop, alarm = asyncio.get_running_loop(), asyncio.Event()
        shown: Look | None = None
        self._alarms.add(alarm)
        try:
            with hall.watching(first.table_id, lambda: self._ring(loop, alarm)):
                while not self.closed:
                    alarm.clear()  # Before looking, so that no change falls between the look and the wait.
                    look, log = _at_hand(hall, first, sent) or await run_in_threadpool(_from_store, hall, first, sent)
                    if look.lock != first.lock:
                        return
                    if shown and sent >= look.heard and look.is_same(shown):
                        await alarm.wait()
                        continue
                    shown, sent = look, min(sent + EVENTS_PER_MESSAGE, look.heard)
                    data = {"version": look.version, "decision": look.view.decision_id, "events": to_json(log)}
                    yield b"id: %d\ndata: %b\n\n" % (sent, msgspec.json.encode(data))
                    if sent >= look.heard:
                        await alarm.wait()
        except (StoreError, BadSave):
            return  # The client connects again, and is then told why.
        finally:
            self._alarms.discard(alarm)

    def _ring(self, loop: asyncio.AbstractEventLoop, alarm: asyncio.Event) -> None:
        """From any thread. Waking the loop costs a system call, so alarms that ring together share one."""
        self._rung.append(alarm)
        if not self._ringing:
            self._ringing = True
            loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        self._ringing = False
        while self._rung:
            self._rung.popleft().set()


def _at_hand(hall: Hall, first: Look, sent: int) -> tuple[Look, list[Entry]] | None:
    """Most news needs no database, and so no thread."""
    if (table := hall.room.at_hand(first.table_id)) is None:
        return None
    look = table.look(first.view.seat)
    log = latest_log(table, look.view.seat, sent, min(sent + EVENTS_PER_MESSAGE, look.heard))
    return None if log is None else (look, log)


def _from_store(hall: Hall, first: Look, sent: int) -> tuple[Look, list[Entry]]:
    look = hall.look(first.table_id, first.view.seat)
    return look, hall.log(look, after=sent, until=sent + EVENTS_PER_MESSAGE)


async def _place(request: Request) -> AsyncIterator[None]:
    with request.app.state.streams.place(caller_of(request.scope)):
        yield


@router.get("/api/tables/{table_id}/events", response_class=EventSourceResponse, dependencies=[Depends(_place)])
def events(
    table_id: str,
    viewer: Viewer,
    hall: TheHall,
    request: Request,
    last_event_id: Annotated[int, Header(ge=0, le=LAST_NUMBER)] = 0,
) -> EventSourceResponse:
    messages = request.app.state.streams.messages(hall, hall.look(table_id, viewer), last_event_id)
    return EventSourceResponse(messages, sep="\n", shutdown_grace_period=1)
