"""Beacons: a tiny game for the hall's tests. Each round, every seat scans in secret, then all draft bids at once."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from starhall.engine import (
    EDITS,
    EVERYONE,
    Action,
    Ask,
    Between,
    Drafting,
    Event,
    Order,
    Refusal,
    Result,
    Rules,
    Task,
    View,
)


class Options(Struct, frozen=True):
    rounds: Annotated[int, Meta(title="Rounds", description="How long the game lasts.", ge=1, le=5000)] = 3
    fog: Annotated[bool, Meta(title="Fog", description="Nobody hears that a rival has scanned.")] = False
    sky: Annotated[Literal["near", "deep_space"], Meta(title="Sky", description="Where it is played.")] = "near"


class Components(Struct, frozen=True):
    most_dice: int = 3


class World(Struct, frozen=True):
    round: int
    found: Mapping[str, tuple[int, ...]]
    points: Mapping[str, int]


class BeaconsView(View, frozen=True, kw_only=True):
    delegable: ClassVar = {"scanning": "One die is thrown."}
    round: int
    found: tuple[int, ...]
    points: Mapping[str, int]

    @property
    def progress(self):
        return f"Round {self.round}"


class Scanned(Event, frozen=True):
    seat: str


class Found(Event, frozen=True):
    seat: str
    faces: tuple[int, ...]


class Scan(Action, frozen=True):
    dice: int = 1

    @staticmethod
    def dice_choices(view):
        return Between(1, view.components.most_dice, Refusal("2.1", "Throw one to three dice."))

    def apply(self, game, seat):
        faces = game.roll(self.dice)
        game.world = replace(game.world, found={**game.world.found, seat: game.world.found[seat] + faces})
        game.tell(Scanned(seat), to=(seat,) if game.options.fog else EVERYONE)
        game.tell(Found(seat, faces), to=(seat,))
        return []


class Scanning(Ask, frozen=True):
    actions: ClassVar = (Scan,)

    def default(self, view):
        return Scan()


class Bid(Order, frozen=True):
    amount: int

    @staticmethod
    def amount_choices(view):
        return Between(1, 9, Refusal("3.1", "A bid is from 1 to 9."))

    def write(self, view):
        return view.draft.sheet + self.amount


class Bidding(Drafting, frozen=True):
    actions: ClassVar = (Bid, *EDITS)

    def blank(self, view):
        return 0

    def resolve(self, game, drafts):
        points = {draft.seats[0]: game.world.points[draft.seats[0]] + draft.sheet for draft in drafts}
        game.world = replace(game.world, points=points)
        return []


class Round(Task, frozen=True):
    def run(self, game):
        world = game.world
        if world.round == game.options.rounds:
            best = max(world.points.values())
            game.finish(Result(tuple(seat for seat in game.seats if world.points[seat] == best), world.points))
            return []
        game.world = replace(world, round=world.round + 1)
        return [*map(Scanning, game.seats), Bidding(), Round()]


class Beacons(Rules):
    id = "beacons"
    name = "Beacons"
    summary = "Scan the dark, then bid on what you found."
    players = (2, 3)
    package = __name__
    options_type = Options
    components_type = Components
    world_type = World
    sheet_type = int | None

    def load_components(self):
        return Components()

    def set_up(self, game):
        game.world = World(0, dict.fromkeys(game.seats, ()), dict.fromkeys(game.seats, 0))
        return [Round()]

    def view(self, game, seat, shared):
        world = game.world
        return BeaconsView(**shared, round=world.round, found=world.found.get(seat, ()), points=world.points)


RULES = Beacons()
