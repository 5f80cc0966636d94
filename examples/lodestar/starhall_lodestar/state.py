"""The components, the true state, and what one seat may know of it."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from starhall import engine
from starhall.engine import Seat

Star = str


class Options(Struct, frozen=True):
    rounds: Annotated[int, Meta(title="Rounds", description="The most that are played.", ge=1, le=20)] = 6


class Components(Struct, frozen=True):
    stars: tuple[Star, ...] = ("Alcor", "Deneb", "Electra", "Izar", "Mira", "Rigel", "Sabik", "Vega")
    lodes: tuple[int, ...] = (0, 0, 1, 1, 2, 3, 5, 8)


class World(Struct, frozen=True):
    prospected: Mapping[Seat, tuple[Star, ...]]
    round: int = 0
    ore: Mapping[Star, int] = {}  # A lode is drawn only when it is first wanted, so a fork has nothing to shuffle.
    claims: Mapping[Star, Seat] = {}


class View(engine.View, frozen=True, kw_only=True):
    options: Options
    components: Components
    round: int
    claims: Mapping[Star, Seat]
    ore: Mapping[Star, int]

    @property
    def progress(self) -> str:
        return f"Round {self.round} of {self.options.rounds}"


Game: TypeAlias = engine.Game[World]
