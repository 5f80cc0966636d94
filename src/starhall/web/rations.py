"""Limits on how often one address may ask."""

import time
from ipaddress import ip_network
from math import ceil

from fastapi import HTTPException
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.types import Scope


def caller_of(scope: Scope) -> str:
    """Whoever has one IPv6 address has its whole /64."""
    address: str = (scope.get("client") or ("",))[0]
    try:
        return str(ip_network(f"{address}/64", strict=False)) if ":" in address and "." not in address else address
    except ValueError:
        return address


class Ration:
    def __init__(self, most: int, seconds: int, refusal: str) -> None:
        self._limit, self._refusal = RateLimitItemPerSecond(most, seconds), refusal.format(f"{most:,}")
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def take(self, scope: Scope) -> None:
        caller = caller_of(scope)
        if not self._limiter.hit(self._limit, caller):
            wait = max(1, ceil(self._limiter.get_window_stats(self._limit, caller).reset_time - time.time()))
            raise HTTPException(429, f"{self._refusal} Try again in {wait} s.", {"Retry-After": str(wait)})
