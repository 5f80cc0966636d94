"""Keeps other sites' pages away from the hall, the hall's links away from other sites, and floods away from both."""

import logging
import re
from time import monotonic
from urllib.parse import urlsplit

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from starhall.hall.site import is_loopback
from starhall.web.bodies import Json
from starhall.web.policy import Policy
from starhall.web.rations import Ration

logger = logging.getLogger("starhall.requests")

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_RAW_HEADERS = [(name.lower().encode(), value.encode()) for name, value in HEADERS.items()]


class Guards:
    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self.app, self.policy = app, policy
        self._site = urlsplit(policy.site.lower()) if policy.site else None
        self._requests = Ration(policy.requests, 10, "One address may send at most {} requests in ten seconds.")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began, caching = monotonic(), b"no-cache" if scope["path"].startswith("/static/") else b"no-store"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                kept = (header for header in message.get("headers", ()) if header[0] != b"cache-control")
                message["headers"] = [*kept, *_RAW_HEADERS, (b"cache-control", caching)]
                if logger.isEnabledFor(logging.DEBUG):  # By its pattern, since the address may hold a token.
                    about = {"method": scope["method"], "route": getattr(scope.get("route"), "path", None)}
                    took = round(1000 * (monotonic() - began))
                    logger.debug("A request.", extra={**about, "status": message["status"], "ms": took})
            await send(message)

        try:
            self._requests.take(scope)
            if refusal := self._refusal(Headers(scope=scope)):
                raise HTTPException(403, refusal)
        except HTTPException as error:
            return await Json({"error": error.detail}, error.status_code, error.headers)(scope, receive, send_guarded)
        return await self.app(scope, receive, send_guarded)

    def _refusal(self, headers: Headers) -> str | None:
        host, site = headers.get("host", "").lower(), self._site
        name = re.sub(r":\d+$", "", host).strip("[]")
        # Another site can point its own name at this server, and its pages would then pass for ours.
        if site and name != site.hostname and not is_loopback(name):
            return f"This server answers only as {site.hostname}."
        if not site and self.policy.loopback and not is_loopback(name):
            return "This server answers only to localhost. To serve other names, start it with --host or --url."
        ours = [f"{site.scheme}://{site.netloc}"] if site else []
        ours += [f"http://{host}", f"https://{host}"] if not site or is_loopback(name) else []
        origin = headers.get("origin")
        return None if origin is None or origin.lower() in ours else "Pages of other sites may not call this server."
