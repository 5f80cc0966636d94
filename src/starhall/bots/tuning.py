"""What a game's module `bot` gives as `TUNING`, so that the weights of `hard` can be tuned by self-play."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from starhall.bots import Bot


class Weight(NamedTuple):
    """The value that `hard` uses, and the range that is worth trying."""

    value: float
    low: float
    high: float


class Tuning(NamedTuple):
    weights: Mapping[str, Weight]
    bot: Callable[[Mapping[str, float], int | None], Bot]  # `hard`, with these weights and this seed.
