"""Listening on a port, until Ctrl-C or SIGTERM."""

import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from starhall.hall import Hall
from starhall.web.app import create_app
from starhall.web.policy import Policy


class CannotListen(Exception):
    """The message is one line, fit to show."""


def listen(host: str, port: int) -> socket.socket:
    if not host:  # As from a variable that is not set. To a socket it would mean every address.
        raise CannotListen("--host needs an address, such as 127.0.0.1.")
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is already in use. Choose another with --port.") from None
        raise CannotListen(f"Cannot listen on {host!r}, port {port}: {getattr(error, 'strerror', error)}.") from None


def address_of(listener: socket.socket) -> str:
    """For a browser on this machine."""
    address, port = listener.getsockname()[:2]
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(address, f"[{address}]" if ":" in address else address)
    return f"http://{shown}:{port}/"


def serve(hall: Hall, listener: socket.socket, policy: Policy, on_ready: Callable[[str], None]) -> None:
    """`on_ready` gets the address to open, once requests are being answered."""
    app = create_app(hall, policy)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            on_ready(address_of(listener))

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            app.state.streams.close()
            await super().shutdown(sockets)

    # Connections inherit this. Without it a small response can wait 40 ms for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sys.setswitchinterval(0.001)  # A request changes threads often, and each time waits this long for a thinking bot.
    # Games hold no cycles, and the collector's usual pace spends a fifth of a busy server's time on walking them.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # uvicorn raises it again, once it has stopped.
    # Its access log is off, since the addresses of pages hold tokens.
    config = uvicorn.Config(
        app,
        http="h11",  # The faster parser sets no limit on the size of headers.
        access_log=False,
        log_config=None,
        lifespan="off",
        timeout_graceful_shutdown=3,
        forwarded_allow_ips=policy.proxies,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
