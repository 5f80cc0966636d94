"""Council: cards that cancel one another through secret polls, and a plan that each team drafts together."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from starhall.engine import (
    EDITS,
    EVERYONE,
    Action,
    Ask,
    Between,
    Drafting,
    Event,
    Game,
    OneOf,
    Order,
    Poll,
    Refusal,
    RemoveLine,
    Result,
    StandingOrder,
    Task,
    View,
)
from tests.engine.toys import Toy

BUDGET = 6
LARGEST_FLEET = 3


class World(Struct, frozen=True):
    hands: Mapping[str, tuple[str, ...]]
    points: Mapping[str, int]
    budgets: Mapping[str, int]
    pending: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    naps: Mapping[str, int] = {}


class VetoAlways(StandingOrder, frozen=True):
    """Answer the next such card with a veto, unasked."""

    card: str

    @staticmethod
    def card_choices(view):
        return OneOf(("boon", "veto"), Refusal("3.3", "No such card."))

    @property
    def key(self):
        return "veto"


class CouncilView(View, frozen=True, kw_only=True):
    off_turn: ClassVar = (VetoAlways,)

    hand: tuple[str, ...]
    points: Mapping[str, int]
    budget: int
    pending: tuple[str, ...]
    discards: tuple[str, ...]
    naps: int


class Played(Event, frozen=True):
    seat: str
    card: str


def teams(game):
    return [game.seats[::2], game.seats[1::2]]


def play(game, seat, card):
    hand = list(game.world.hands[seat])
    hand.remove(card)
    hands = {**game.world.hands, seat: tuple(hand)}
    game.world = replace(game.world, hands=hands, pending=(*game.world.pending, card))
    game.tell(Played(seat, card), to=EVERYONE)
    at = game.seats.index(seat)
    return Window(game.seats[at + 1 :] + game.seats[:at], seat)


def discard(game, count):
    pending = game.world.pending
    game.world = replace(game.world, pending=pending[:-count], discards=game.world.discards + pending[-count:])


class Pass(Action, frozen=True):
    def apply(self, game, seat):
        return []


class Veto(Action, frozen=True):
    @classmethod
    def barred(cls, view):
        return None if "veto" in view.hand else Refusal("3.1", "You hold no veto.")


class Window(Poll, frozen=True):
    """Replies to the newest pending card. `seats` are in order of priority."""

    actions: ClassVar = (Pass, Veto)
    player: str

    def default(self, view):
        return Pass()

    def automatic(self, view):
        if view.standing.get("veto") == VetoAlways(view.pending[-1]) and "veto" in view.hand:
            return Veto(), "by standing order"
        return None

    def answered(self, game, answers):
        for seat, answer in answers.items():
            if isinstance(answer, Veto):
                game.drop_standing_order(seat, "veto")
                return [play(game, seat, "veto"), Resume(self.seats, self.player, len(game.world.pending) - 1)]
        if game.world.pending[-1] == "veto":
            discard(game, 2)
        else:
            discard(game, 1)
            points = game.world.points
            game.world = replace(game.world, points={**points, self.player: points[self.player] + 10})
        return []


class Resume(Task, frozen=True):
    """A card that has survived a reply is polled on again."""

    seats: tuple[str, ...]
    player: str
    depth: int

    def run(self, game):
        return [Window(self.seats, self.player)] if len(game.world.pending) == self.depth else []


class Boon(Action, frozen=True):
    @classmethod
    def barred(cls, view):
        return None if "boon" in view.hand else Refusal("3.1", "You hold no boon.")

    def apply(self, game, seat):
        return [play(game, seat, "boon"), game.question]


class Opening(Ask, frozen=True):
    actions: ClassVar = (Boon, Pass)

    def default(self, view):
        return Pass()


class Sheet(Struct, frozen=True):
    unspent: int
    ships: int = 0
    crews: int = 0


class Launch(Order, frozen=True):
    ships: int

    @staticmethod
    def ships_choices(view):
        return Between(1, min(view.draft.sheet.unspent, LARGEST_FLEET), Refusal("7.1", "You cannot pay for them."))

    def write(self, view):
        sheet = view.draft.sheet
        return replace(sheet, unspent=sheet.unspent - self.ships, ships=sheet.ships + self.ships)


class Hire(Order, frozen=True):
    @classmethod
    def barred(cls, view):
        return None if view.draft.sheet.unspent else Refusal("7.2", "You cannot pay a crew.")

    def write(self, view):
        sheet = view.draft.sheet
        return replace(sheet, unspent=sheet.unspent - 1, crews=sheet.crews + 1)


class Raid(Action, frozen=True):
    """Interrupts the planning: the next seat gives up some of its team's budget."""

    weight: ClassVar = 0.2

    def apply(self, game, seat):
        return [Tribute(game.seats[(game.seats.index(seat) + 1) % len(game.seats)]), game.question]


class Nap(Action, frozen=True):
    """Takes effect at once, in private, in the middle of the planning."""

    weight: ClassVar = 0.2

    def apply(self, game, seat):
        game.world = replace(game.world, naps={**game.world.naps, seat: game.world.naps.get(seat, 0) + 1})


class Yield(Action, frozen=True):
    amount: int

    @staticmethod
    def amount_choices(view):
        return Between(0, view.budget, Refusal("7.4", "Yield what you have."))

    def apply(self, game, seat):
        [team] = [team for team in teams(game) if seat in team]
        poorer = {member: game.world.budgets[member] - self.amount for member in team}
        game.world = replace(game.world, budgets={**game.world.budgets, **poorer})
        return []


class Tribute(Ask, frozen=True):
    actions: ClassVar = (Yield,)

    def default(self, view):
        return Yield(0)


class Plan(Drafting, frozen=True):
    actions: ClassVar = (Launch, Hire, Raid, Nap, *EDITS)

    def sides(self, game):
        return teams(game)

    def blank(self, view):
        return Sheet(view.budget)

    def fault(self, view):
        sheet = view.draft.sheet
        if sheet.ships > sheet.crews:
            return Refusal("7.3", "Every ship needs a crew.")
        if view.budget < BUDGET and sheet.ships > view.budget // 3:
            return Refusal("7.5", "A team that has paid tribute keeps a small fleet.")
        return super().fault(view)

    def default(self, view):
        if self.fault(view) and not view.draft.struck:
            return RemoveLine(len(view.draft.lines) - 1)
        return super().default(view)

    def resolve(self, game, drafts):
        points = {seat: game.world.points[seat] + draft.sheet.ships for draft in drafts for seat in draft.seats}
        game.finish(Result(tuple(seat for seat in game.seats if points[seat] == max(points.values())), points))
        return []


class Council(Toy):
    id = name = "council"
    players = (4,)
    package = __name__
    world_type = World
    sheet_type = Sheet

    def set_up(self, game):
        hands = dict(zip(game.seats, [("boon", "veto"), ("veto",), ("veto",), ("blank",)], strict=True))
        game.world = World(hands, dict.fromkeys(game.seats, 0), dict.fromkeys(game.seats, BUDGET))
        return [Opening(game.seats[0]), Plan()]

    def view(self, game, seat, shared):
        world = game.world
        return CouncilView(
            **shared,
            hand=world.hands.get(seat, ()),
            points=world.points,
            budget=world.budgets.get(seat, 0),
            pending=world.pending,
            discards=world.discards,
            naps=world.naps.get(seat, 0),
        )


RULES = Council()


def start():
    return Game.start(RULES, 4, seed=1)


def planning():
    game = start()
    game.apply(game.seats[0], Pass())
    return game
