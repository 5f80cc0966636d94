"""The addresses at which the hall's pages are found."""

from functools import lru_cache
from ipaddress import ip_address

from starhall.hall.seating import Role

PAGES: dict[Role, str] = {
    "seat": "play", "host": "host", "invitation": "join", "confirm": "confirm", "unsubscribe": "unsubscribe",
}  # fmt: skip


def page_for(site: object, role: Role, token: str) -> str:
    """`site` ends in a slash."""
    return f"{site}{PAGES[role]}/{token}"


@lru_cache(maxsize=64)
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
