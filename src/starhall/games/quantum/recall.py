"""Slow work is kept by what it rests on, since most clicks make a new view of much the same position."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.msgpack import encode

T = TypeVar("T")


@dataclass(frozen=True)
class _Job:
    grounds: bytes
    work: Callable[[], Any] = field(compare=False)


@lru_cache(maxsize=64)
def _done(job: _Job) -> Any:
    return job.work()


def recalled(grounds: object, work: Callable[[], T]) -> T:
    """`grounds` is plain data: a name for the work, and everything that its result depends on."""
    result: T = _done(_Job(encode(grounds), work))
    return result


forget = _done.cache_clear
