"""What an operator decides about who is served, and how much."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Policy:
    loopback: bool = True  # The server listens on this machine alone.
    site: str | None = None  # Its public address, with a final slash.
    table_key: str | None = field(default=None, repr=False)  # Needed to make a table.
    requests: int = 6000  # From one address in ten seconds.
    tables: int = 200  # Made from one address in an hour.
    streams: int = 2000  # Open at once. One address may have half.
    proxies: str = "127.0.0.1,::1"  # Those whose X-Forwarded-For is believed.
    mailbox_works: Callable[[], bool] | None = None
