"""Seats a Python bot at a live table, through the routes that any program may use."""

import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx
import msgspec

from starhall import catalog
from starhall.bots import Bot
from starhall.engine import BadSetup, to_json
from starhall.engine.remote import view_from_json

LINK = re.compile(r"(?P<site>https?://[^\s?#]+?)/(?P<page>join|play)/(?P<token>[\w-]+)/?(?:[?#]\S*)?", re.ASCII | re.I)
PATIENCE = 300  # Seconds for which a server that does not answer is tried again.
PAUSE = 1
SILENCE = 60  # Seconds. A stream is kept alive every 15.
NEWEST = str(2**53)  # As Last-Event-ID, it spares the log.
BUSY = (429, 502, 503, 504)
STALE = 409


class Refused(RuntimeError):
    """The server said no, or has gone."""


class Client:
    """Commands may be sent again without harm, so a lost answer or a restart of the server loses nothing."""

    def __init__(self, link: str) -> None:
        if not (parts := LINK.fullmatch(link.strip())):
            raise BadSetup("Give an invitation or a seat's link, such as http://127.0.0.1:8642/join/TOKEN.")
        self.site, self.token, self.invited = parts["site"], parts["token"], parts["page"].lower() == "join"
        try:
            self.http = httpx.Client(base_url=self.site, timeout=SILENCE)
        except httpx.InvalidURL as error:
            raise BadSetup(f"That link is malformed: {error}.") from None
        self.http.headers["Authorization"] = f"Bearer {self.token}"
        self.patience = 0.0  # A link that has never worked is more likely wrong than late.
        seat = self._ask("GET", "/api/link")
        self.patience = PATIENCE
        self.table, self.game, self.seat = f"/api/tables/{seat['id']}", seat["game"], seat["seat"]

    def sit_down(self, name: str | None = None) -> str:
        """Claim the seat, if the link is an invitation. Returns the seat's own link."""
        if self.invited:
            claim = {"name": name, "key": secrets.token_hex(16)}
            self.token, self.invited = self._ask("POST", f"/join/{self.token}", claim)["token"], False
            self.http.headers["Authorization"] = f"Bearer {self.token}"
        return f"{self.site}/play/{self.token}"

    def play(self, bot: Bot) -> dict[str, Any]:
        """Answer each of the seat's decisions, and return the game's result."""
        rules = catalog.rules(self.game)
        components = msgspec.json.encode(self._ask("GET", f"{self.table}/components"))
        decoded = msgspec.json.decode(components, type=rules.components_type)
        shown = self._look()
        while not shown["result"]:
            if decision := shown["decision"]:
                action = to_json(bot.choose(view_from_json(rules, shown["view"], decoded)))
                command = {"decision": decision["id"], "action": action}
                shown = self._ask("POST", f"{self.table}/actions", command, if_stale=self._look)
            else:
                shown = self._wait()
        result: dict[str, Any] = shown["result"]
        return result

    def _look(self) -> Any:
        return self._ask("GET", f"{self.table}/view")

    def _wait(self) -> Any:
        """The view, once it holds a decision or a result, or the stream has broken."""
        stream = self.http.stream("GET", f"{self.table}/events", headers={"Last-Event-ID": NEWEST})
        with suppress(httpx.TransportError), stream as news:
            for line in news.iter_lines():
                if line.startswith("data:") and ((shown := self._look())["decision"] or shown["result"]):
                    return shown
        time.sleep(PAUSE)
        return self._look()

    def _ask(self, method: str, path: str, body: object = None, if_stale: Callable[[], Any] | None = None) -> Any:
        deadline = time.monotonic() + self.patience
        while True:
            try:
                answer = self.http.request(method, path, json=body)
            except httpx.TransportError as error:
                trouble = f"{self.site} does not answer: {error}"
            else:
                if answer.status_code == STALE and if_stale:
                    return if_stale()
                said = _body(answer)
                if answer.is_success and said is not None:
                    return said
                trouble = (said or {}).get(
                    "error"
                ) or f"{self.site} answered {answer.status_code}, and not as Starhall."
                if answer.status_code not in BUSY:
                    raise Refused(trouble)
            if time.monotonic() >= deadline:
                raise Refused(trouble)
            time.sleep(PAUSE)


def _body(answer: httpx.Response) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(answer.content, type=dict[str, Any])
    except msgspec.DecodeError:
        return None
