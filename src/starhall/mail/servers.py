"""Where a mail server is, and how it is to be spoken to."""

from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote, urlsplit

from starhall.engine import BadSetup
from starhall.hall.site import is_loopback

TIMEOUT = 15  # Seconds, for each step of a conversation.
PORTS = {"smtp": 587, "smtps": 465, "imap": 143, "imaps": 993}


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    security: Literal["tls", "starttls", "none"]
    user: str
    password: str = field(repr=False)
    folder: str


def mail_server(url: str, protocol: Literal["smtp", "imap"]) -> MailServer:
    """TLS is used, with the certificate checked, unless the server is on this machine and it is not asked for."""
    form = f"An {protocol.upper()} server's URL has the form {protocol}s://USER:PASSWORD@HOST:PORT, or {protocol}://…"
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise BadSetup(form) from None
    if parts.scheme not in (protocol, f"{protocol}s", f"{protocol}+starttls") or not parts.hostname:
        raise BadSetup(form)
    plain = parts.scheme == protocol and is_loopback(parts.hostname)
    return MailServer(
        parts.hostname,
        port or PORTS.get(parts.scheme, PORTS[protocol]),
        "tls" if parts.scheme == f"{protocol}s" else "none" if plain else "starttls",
        unquote(parts.username or ""),
        unquote(parts.password or ""),
        unquote(parts.path.strip("/")) or "INBOX",
    )
