"""Parley: a tiny game of timed polls. The first seat proposes a motion, and all are polled on it several times."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from starhall.engine import (
    EVERYONE,
    Action,
    Ask,
    Event,
    OffTurn,
    OneOf,
    Poll,
    Refusal,
    Result,
    StandingOrder,
    Task,
    Terms,
    Text,
    View,
)
from tests.engine.toys import Toy

LONGEST_REMARK = 40


def about(title, **extra):
    return Meta(title=title, description=f"What the table has agreed about: {title.lower()}.", extra_json_schema=extra)


class Options(Struct, frozen=True):
    polls: Annotated[int, Meta(ge=1, le=5000), about("Polls on a motion")] = 2
    seconds: Annotated[Annotated[int, Meta(ge=1, le=600)] | None, about("Seconds", labels={"null": "No limit"})] = 15
    silence: Annotated[Literal["default", "bot"], about("Silence", labels={"bot": "A stand-in answers"})] = "default"
    duel: Annotated[bool, about("Duel", players=[2])] = False
    whispers: Annotated[Annotated[int, Meta(ge=0, le=9)] | None, about("Whispers", players=[6])] = None


class World(Struct, frozen=True):
    votes: tuple[tuple[str, ...], ...] = ()  # Who objected, in each poll that has closed.


class Said(Event, frozen=True):
    seat: str
    text: str


class Say(OffTurn, frozen=True):
    text: str

    @staticmethod
    def text_choices(view):
        return Text(LONGEST_REMARK, Refusal("2", "Keep it short and plain."))

    def apply(self, game, seat):
        game.tell(Said(seat, self.text), to=EVERYONE)


class Habit(StandingOrder, frozen=True):
    """How the seat's page answers polls. The rules take no notice of it."""

    habit: str

    @staticmethod
    def habit_choices(view):
        return OneOf(("ask", "pass", "linger", "blunder"), Refusal("3", "There is no such habit."))

    @property
    def key(self):
        return "habit"


class ParleyView(View, frozen=True, kw_only=True):
    off_turn: ClassVar = (Say, Habit)

    votes: tuple[tuple[str, ...], ...]


class Pass(Action, frozen=True):
    pass


class Object(Action, frozen=True):
    pass


class Vote(Poll, frozen=True):
    actions: ClassVar = (Pass, Object)
    left: int

    def default(self, view):
        return Pass()

    def terms(self, view):
        return Terms(view.options.seconds, view.options.silence, secret=True)

    def answered(self, game, answers):
        objectors = tuple(seat for seat, answer in answers.items() if answer == Object())
        game.world = World((*game.world.votes, objectors))
        return [replace(self, left=self.left - 1)] if self.left > 1 else []


class Propose(Action, frozen=True):
    def apply(self, game, seat):
        return [Vote(game.seats, game.options.polls)]


class Floor(Ask, frozen=True):
    actions: ClassVar = (Propose,)

    def default(self, view):
        return Propose()


class Adjourn(Task, frozen=True):
    def run(self, game):
        game.finish(Result((), {seat: sum(seat in vote for vote in game.world.votes) for seat in game.seats}))
        return []


class Parley(Toy):
    id = "parley"
    name = "Parley"
    summary = "Move a motion, and hear the objections."
    players = (2, 3, 4, 5, 6)
    usual_players = 3
    package = __name__
    options_type = Options
    world_type = World

    def teams(self, players):
        return ((0, 3), (1, 4), (2, 5)) if players == 6 else ()

    def set_up(self, game):
        game.world = World()
        return [Floor(game.seats[0]), Adjourn()]

    def view(self, game, seat, shared):
        return ParleyView(**shared, votes=game.world.votes)


RULES = Parley()
