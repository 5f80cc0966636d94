"""Listening on a port, until Ctrl-C."""

import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from starhall.hall import Hall
from starhall.web.app import create_app
from starhall.web.guards import is_loopback


class CannotListen(Exception):
    """The message is one line, fit to show."""


def listen(host: str, port: int) -> socket.socket:
    if not host:  # As from a variable that is not set. To a socket it would mean every address.
        raise CannotListen("--host needs an address, such as 127.0.0.1.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is already in use. Choose another with --port.") from None
        raise CannotListen(f"Cannot listen on {host!r}, port {port}: {getattr(error, 'strerror', error)}.") from None


def serve(hall: Hall, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """`on_ready` gets the address to open, once requests are being answered."""
    address, port = listener.getsockname()[:2]
    app = create_app(hall, is_loopback(address))
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(address, f"[{address}]" if ":" in address else address)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            on_ready(f"http://{shown}:{port}/")

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.streams.close()
            await super().shutdown(sockets)

    # Connections inherit this. Without it a small response can wait 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sys.setswitchinterval(0.001)  # A request changes threads often, and each time waits this long for a thinking bot.
    # There is no access log, since the addresses of pages hold tokens.
    config = uvicorn.Config(app, access_log=False, log_config=None, lifespan="off", timeout_graceful_shutdown=3)
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
