"""Trek: seats take turns to walk a trail. It has every kind of domain, and each thing that opens or closes undo."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from starhall.engine import (
    EVERYONE,
    YES_OR_NO,
    Action,
    Ask,
    Between,
    Counts,
    Echo,
    Event,
    Game,
    OneOf,
    Path,
    Refusal,
    Result,
    StandingOrder,
    Task,
    Text,
    View,
)
from tests.engine.toys import Toy

TRAIL = {"camp": ("ford", "hill"), "ford": ("peak",), "hill": ("peak",), "peak": ()}
PURSE = 5


class Options(Struct, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=3)] = 2
    weather: Literal["fair", "foul"] = "fair"
    tolls: bool = True


class Components(Struct, frozen=True):
    larder: Mapping[str, int]


class Walker(Struct, frozen=True):
    place: str = "camp"
    coins: int = PURSE
    pack: Mapping[str, int] = {}
    motto: str = ""
    knows_treasure: bool = False
    spotted: int = 0  # How many rivals' walks its lookout has seen.


class World(Struct, frozen=True):
    walkers: Mapping[str, Walker]
    treasure: str
    pot: int = 0


class Lookout(StandingOrder, frozen=True):
    """Secretly notes rivals' walks, until one of them shouts."""

    posted: bool

    @staticmethod
    def posted_choices(view):
        return YES_OR_NO

    @property
    def key(self):
        return "lookout"


class TrekView(View, frozen=True, kw_only=True):
    delegable: ClassVar = {"toll": "Pay nothing."}
    off_turn: ClassVar = (Lookout,)

    places: Mapping[str, str]
    pot: int
    me: Walker | None
    treasure: str | None


class Walked(Echo, frozen=True):
    seat: str
    place: str


class Spotted(Event, frozen=True):
    seat: str


class Peeked(Event, frozen=True):
    treasure: str


class Paid(Echo, frozen=True):
    coins: int


def change(game, seat, **changes):
    walkers = game.world.walkers
    game.world = replace(game.world, walkers={**walkers, seat: replace(walkers[seat], **changes)})


def next_seat(game, seat):
    return game.seats[(game.seats.index(seat) + 1) % len(game.seats)]


class Walk(Action, frozen=True):
    path: tuple[str, ...]

    @staticmethod
    def path_choices(view):
        return Path(view.me.place, lambda place: {step: step for step in TRAIL[place]}, Refusal("1", "No such trail."))

    def apply(self, game, seat):
        change(game, seat, place=self.path[-1])
        for rival, orders in game.state.standing.items():
            if rival != seat and orders.get("lookout") == Lookout(True):
                change(game, rival, spotted=game.world.walkers[rival].spotted + 1)
                game.tell(Spotted(seat), to=(rival,))


class Pack(Action, frozen=True):
    food: Mapping[str, int]

    @staticmethod
    def food_choices(view):
        return Counts(view.components.larder, Refusal("2", "Pack one to three things."), high=3)

    def apply(self, game, seat):
        change(game, seat, pack=self.food)


class Shout(Action, frozen=True):
    motto: str

    @staticmethod
    def motto_choices(view):
        return Text(12, Refusal("3", "Keep it short."))

    def apply(self, game, seat):
        change(game, seat, motto=self.motto)
        game.drop_standing_order(next_seat(game, seat), "lookout")
        game.tell(Walked(seat, game.world.walkers[seat].place), to=EVERYONE)


class Pay(Action, frozen=True):
    purse: str
    coins: int = 1

    @staticmethod
    def purse_choices(view):
        def unless(purse):
            if purse == "rival's":
                return Refusal("4.1", "That is theft.")
            return None if view.me.coins else Refusal("4.2", "Your purse is empty.")

        return OneOf(("own", "rival's"), Refusal("4", "No such purse."), unless)

    @staticmethod
    def coins_choices(view, purse):
        return Between(1, view.me.coins, Refusal("4.3", "Pay what you have."))

    def apply(self, game, seat):
        change(game, seat, coins=game.world.walkers[seat].coins - self.coins)
        game.world = replace(game.world, pot=game.world.pot + self.coins)
        game.tell(Paid(self.coins), to=EVERYONE)


class Peek(Action, frozen=True):
    @classmethod
    def barred(cls, view):
        return Refusal("5", "You know already.") if view.treasure else None

    def apply(self, game, seat):
        change(game, seat, knows_treasure=True)
        game.tell(Peeked(game.world.treasure), to=(seat,))


class Throw(Action, frozen=True):
    def apply(self, game, seat):
        change(game, seat, motto="".join(map(str, game.roll(8))))


class Demand(Action, frozen=True):
    @classmethod
    def barred(cls, view):
        return None if view.options.tolls else Refusal("6", "There are no tolls.")

    def apply(self, game, seat):
        return [Toll(next_seat(game, seat)), game.question]


class Rest(Action, frozen=True):
    def apply(self, game, seat):
        return []


class Turn(Ask, frozen=True):
    actions: ClassVar = (Walk, Pack, Shout, Pay, Peek, Throw, Demand, Rest)

    def default(self, view):
        return Rest()


class Toll(Ask, frozen=True):
    actions: ClassVar = (Pay, Rest)

    def default(self, view):
        return Rest()

    def delegable_as(self, view):
        return "toll"


class Score(Task, frozen=True):
    def run(self, game):
        scores = {seat: game.view(seat).me.coins for seat in game.seats}
        game.finish(Result(tuple(seat for seat in scores if scores[seat] == max(scores.values())), scores))
        return []


class Trek(Toy):
    id = name = "trek"
    players = (2, 3)
    package = __name__
    options_type = Options
    components_type = Components
    world_type = World

    def load_components(self):
        return Components({"bread": 2, "cheese": 3})

    def set_up(self, game):
        game.world = World(dict.fromkeys(game.seats, Walker()), game.shuffled(list(TRAIL))[0])
        return [*(Turn(seat) for _ in range(game.options.rounds) for seat in game.seats), Score()]

    def view(self, game, seat, shared):
        world = game.world
        me = world.walkers.get(seat)
        places = {other: walker.place for other, walker in world.walkers.items()}
        treasure = world.treasure if me and me.knows_treasure else None
        return TrekView(**shared, places=places, pot=world.pot, me=me, treasure=treasure)


RULES = Trek()


def start(players=2, seed=1, **options):
    return Game.start(RULES, players, seed, options)
