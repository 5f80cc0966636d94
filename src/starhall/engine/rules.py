"""What a game gives the engine."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct

from starhall.engine.anytime import OffTurn
from starhall.engine.errors import BadSetup
from starhall.engine.records import Record, Seat, family
from starhall.engine.steps import Step
from starhall.engine.upgrades import Upgrade
from starhall.engine.view import View

if TYPE_CHECKING:
    from starhall.engine.game import Game

World = TypeVar("World")


def spelling(value: object) -> str:
    """An option's value as a key in its schema. One that is not text is spelt as in JSON."""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


class Rules(ABC, Generic[World]):
    """One game. Its actions, steps and events are the classes of those kinds defined under `package`."""

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str]
    players: ClassVar[tuple[int, ...]]
    package: ClassVar[str]
    secret_resignation: ClassVar[bool] = False  # Whether only the seat itself knows that it has resigned.
    # In a game that drops absentees by its own rules, and so wants no caretaker: how a dropped seat is taken up again.
    take_over: ClassVar[OffTurn | None] = None

    options_type: ClassVar[type[Struct]]  # Every field has a default, and a title and description in msgspec.Meta.
    components_type: ClassVar[type[Struct]]
    world_type: ClassVar[type[Struct]]  # Frozen, like all that it holds.
    sheet_type: ClassVar[Any] = None  # What its drafts work on, if it has any.
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()  # One for each release that changed what those types store.

    @property
    def usual_players(self) -> int:
        """As near to four as the game can seat."""
        return min(self.players, key=lambda count: abs(count - 4))

    @abstractmethod
    def load_components(self) -> Struct:
        """The set that ships with the game."""

    @abstractmethod
    def set_up(self, game: Game[World]) -> Sequence[Step]:
        """Give `game.world` its first value, and return the first steps."""

    @abstractmethod
    def view(self, game: Game[World], seat: Seat | None, shared: Mapping[str, Any]) -> View:
        """What `seat` may know. `shared` holds the fields of the base class."""

    def teams(self, players: int) -> Sequence[Sequence[int]]:
        """Who plays together, as places in the order of seats. Empty if each plays alone."""
        return ()

    def variants(self) -> Sequence[tuple[int, Mapping[str, Any]]]:
        """The numbers of players and the options for the conformance suite. If empty, it works them out."""
        return ()

    def after_resignation(self, game: Game[World]) -> None:
        """Finish the game, if its rules say that a resignation does."""
        return

    def master(self, game: Game[World]) -> Seat | None:
        """The seat of a game master, who plays no side and may run the table."""
        return None

    def allows_whispers(self, game: Game[World]) -> bool:
        """Whether players may write to each other in private, outside the game."""
        return True

    def reshuffle(self, game: Game[World]) -> None:
        """After a rollback: shuffle whatever has been put in an order that nobody has seen yet."""
        return

    @cached_property
    def components(self) -> Struct:
        return self.load_components()

    def describe_options(self) -> dict[str, Any]:
        """The JSON Schema of each option, by name."""
        _, schemas = msgspec.json.schema_components([self.options_type])
        return dict(schemas[self.options_type.__name__]["properties"])

    def options_at_pace(self, pace: str) -> dict[str, Any]:
        """The values that suit a table's pace, going by each option's `by_pace`."""
        hints = {name: schema.get("by_pace", {}) for name, schema in self.describe_options().items()}
        return {name: by_pace[pace] for name, by_pace in hints.items() if pace in by_pace}

    def read_options(self, given: Mapping[str, Any]) -> Struct:
        """Values may be text, as a command line gives them."""
        known = self.options_type.__struct_fields__
        for name in given:
            if name not in known:
                raise BadSetup(f"{self.name} has no option {name!r}. Its options: {', '.join(known) or 'none'}.")
        try:
            return msgspec.convert(given, self.options_type, strict=False)
        except msgspec.ValidationError as error:
            raise BadSetup(f"Bad option for {self.name}: {error}.") from None

    def misfit(self, players: int, options: Struct) -> str | None:
        """Why that many cannot play with these options, going by each option's `value_players`."""
        for name, schema in self._restricted_options.items():
            spelt = spelling(getattr(options, name))
            if players not in (counts := schema["value_players"].get(spelt, self.players)):
                return f"{schema['title']} {spelt} is for {', '.join(map(str, counts))} players, not {players}."
        return None

    @cached_property
    def _restricted_options(self) -> dict[str, Any]:
        return {name: schema for name, schema in self.describe_options().items() if "value_players" in schema}

    def union_of(self, base: type[Record]) -> Any:
        """The type to decode any of this game's actions, steps or events with."""
        homes = ("starhall.engine.", f"{self.package}.")
        return reduce(or_, [record for record in family(base) if f"{record.__module__}.".startswith(homes)])
