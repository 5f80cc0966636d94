"""A seat's private settings for polls, and the answers that it leaves for when it is not asked (supplement 3.3)."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from starhall.engine import YES_OR_NO, Action, Between, Counts, OffTurn, OneOf, Path, Refusal, Seat, StandingOrder
from starhall.games.stelcon.components import Window
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import legality, rests
from starhall.games.stelcon.rules.endings import OfferDraw
from starhall.games.stelcon.rules.plays import NOT_HELD, Play, PlayFor
from starhall.games.stelcon.rules.verbs import VERBS
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import MILITIA, Game, Options, Played, other
from starhall.games.stelcon.tally import combatants, tally
from starhall.games.stelcon.view import View

Level = Literal["everything", "involved", "never"]
LEVELS: tuple[Level, ...] = ("everything", "involved", "never")
LEVEL, PRIORITY = "level", "priority"
MOST_ORDERS = 8
POLLED: tuple[Window, ...] = ("free", "pre", "post", "explore", "reply")


class AskLevel(StandingOrder, frozen=True):
    weight: ClassVar[float] = 0.3
    level: Level

    @staticmethod
    def level_choices(view: View) -> OneOf[Level]:
        return OneOf(LEVELS, Refusal("3.3", "The levels are everything, involved and never."))

    @property
    def key(self) -> str:
        return LEVEL


def level_of(orders: Mapping[str, StandingOrder], options: Options) -> Level:
    if isinstance(order := orders.get(LEVEL), AskLevel):
        return order.level
    return "everything" if options.pace == "live" else "involved"


def why_unasked(orders: Mapping[str, StandingOrder], options: Options, involved: bool) -> str | None:
    if isinstance(rest := orders.get(rests.KEY), rests.Rest):
        return f"you passed for the rest of the {rest.span}"
    level = level_of(orders, options)
    if level == "never":
        return "you are never asked"
    return "you are not involved" if level == "involved" and not involved else None


class Priority(StandingOrder, frozen=True):
    """3.2: whose answer happens first in this seat's turns. Any not named follow in the usual order."""

    weight: ClassVar[float] = 0.1
    seats: tuple[Seat, ...]

    @staticmethod
    def seats_choices(view: View) -> Path[frozenset[Seat]]:
        rivals = [seat for seat in view.seats if view.table.opposed(view.me, seat)]
        return Path(
            frozenset(),
            lambda named: {seat: named | {seat} for seat in rivals if seat not in named},
            Refusal("3.2", "List opponents, each at most once."),
        )

    @property
    def key(self) -> str:
        return PRIORITY


def _unaimed(view: View, card: str, mode: str, window: Window, beneficiary: str | None) -> Played:
    return Played("", card, card, view.me, beneficiary or view.me, window, mode)


class CardOrder(StandingOrder, frozen=True):
    """A play to make when the seat is not asked. Orders are tried by place, and a field left empty means any."""

    place: int
    card: str
    mode: str
    window: Window
    beneficiary: str | None = None  # None: the seat itself.
    target: str | None = None
    second: str | None = None
    seat: Seat | None = None  # Only when it acts or fights.
    location: Location | None = None  # Only for a battle or a roll there, or a card aimed at it.
    answering: Mapping[str, int] = {}  # A 1 for each card that it answers.
    unless_ahead: bool = False

    @staticmethod
    def place_choices(view: View) -> Between:
        most = MOST_ORDERS if CardOrder.card_choices(view, 1) else 0
        return Between(1, most, Refusal("3.3", f"It takes a card for other turns, and a place up to {MOST_ORDERS}."))

    @staticmethod
    def card_choices(view: View, place: int) -> OneOf[str]:
        own_time = Refusal("3.1", "That card is never played in a poll.")
        hand = dict.fromkeys(view.hand)
        return OneOf(hand, NOT_HELD, lambda card: None if CardOrder.mode_choices(view, place, card) else own_time)

    @staticmethod
    def mode_choices(view: View, place: int, card: str) -> OneOf[str]:
        modes = (mode.mode for mode in legality.from_hand(view.table, card) if set(mode.windows) & set(POLLED))
        return OneOf(modes, Refusal("3.1", "The card cannot do that in a poll."))

    @staticmethod
    def window_choices(view: View, place: int, card: str, mode: str) -> OneOf[Window]:
        row = view.components.modes_of[card][mode]
        return OneOf((window for window in POLLED if window in row.windows), legality.untimely(row))

    @staticmethod
    def beneficiary_choices(view: View, place: int, card: str, mode: str, window: Window) -> OneOf[str | None]:
        verb = VERBS[view.components.modes_of[card][mode].verb]
        others = [] if verb.selfish or verb.attaches else [seat for seat in view.table.seats if seat != view.me]
        return OneOf([None, *others, *[MILITIA] * verb.for_militia], Refusal("3.5", "It cannot be played for them."))

    @staticmethod
    def target_choices(
        view: View, place: int, card: str, mode: str, window: Window, beneficiary: str | None
    ) -> OneOf[str | None]:
        played = _unaimed(view, card, mode, window, beneficiary)
        verb = legality.verb_of(view.table, played)
        return OneOf(dict.fromkeys([None, *(() if beneficiary else verb.targets(view.table, played))]), verb.wants)

    @staticmethod
    def second_choices(
        view: View, place: int, card: str, mode: str, window: Window, beneficiary: str | None, target: str | None
    ) -> OneOf[str | None]:
        played = _unaimed(view, card, mode, window, beneficiary)
        seconds = legality.second_choices(view.table, played, target).values if target else ()
        return OneOf(dict.fromkeys([None, *seconds]), legality.verb_of(view.table, played).wants)

    @staticmethod
    def seat_choices(view: View, *_: object) -> OneOf[Seat | None]:
        return OneOf([None, *view.seats], Refusal("3.3", "There is no such seat."), weight=_mostly_any)

    @staticmethod
    def location_choices(view: View, *_: object) -> OneOf[Location | None]:
        locations = view.table.layout.locations
        return OneOf([None, *locations], Refusal("3.3", "There is no such location."), weight=_mostly_any)

    @staticmethod
    def answering_choices(view: View, place: int, card: str, mode: str, window: Window, *_: object) -> Counts:
        cards = dict.fromkeys(view.components.cards if window == "reply" else (), 1)
        return Counts(cards, Refusal("3.3", "Only a reply can wait for certain cards."), low=0)

    @staticmethod
    def unless_ahead_choices(view: View, *_: object) -> OneOf[bool]:
        return YES_OR_NO

    @property
    def key(self) -> str:
        return f"order {self.place}"

    def watches(self, s: Situation, owner: Seat, window: Window) -> bool:
        battle, roll, pending = s.galaxy.battle, s.galaxy.exploration, s.galaxy.pending
        actors = [pending[-1].player] if window == "reply" else [roll.seat] if roll else [] if battle else s.turn.seats
        if window != self.window or self.seat not in (None, *actors, *combatants(s)):
            return False
        struck = (s.place_of(host) for played in pending for host in legality.verb_of(s, played).struck(s, played))
        if self.location not in (None, battle and battle.at, roll and roll.at, *struck):
            return False
        if self.answering and pending[-1].card not in self.answering:
            return False
        if self.unless_ahead and battle and not roll and (role := battle.role_of(self.beneficiary or owner)):
            mine, theirs = tally(s, battle, role), tally(s, battle, other(role))
            return (mine.score, mine.wins_ties) <= (theirs.score, theirs.wins_ties)
        return True

    def answer(self, s: Situation, owner: Seat) -> Action | None:
        """Its first legal form. With no target named, it neither gives a card away nor harms its own side."""
        if self.beneficiary:
            _, refusal = legality.gifts(s, owner, self.card, self.beneficiary, self.window)[self.mode]
            gone = self.beneficiary not in (*s.seats, MILITIA)
            return None if refusal or gone else PlayFor(self.card, self.beneficiary)
        proposals = legality.own_plays(s, owner, self.card, self.window)
        for played in legality.every_aim(s, proposals):
            if played.design == played.card and played.mode != self.mode:
                continue
            aimed = played.target == self.target if self.target else _serves(s, owner, played)
            if aimed and self.second in (None, played.second):
                return Play(self.card, played.mode, played.target, played.second)
        return None


def _serves(s: Situation, owner: Seat, played: Played) -> bool:
    verb = legality.verb_of(s, played)
    victims = map(s.holder_of, verb.struck(s, played)) if verb.harms(s, played) else ()
    return played.beneficiary == owner and set(s.sides[owner]).isdisjoint(victims)


def _mostly_any(value: str | None) -> float:
    return 0.02 if value else 1


def card_orders(orders: Mapping[str, StandingOrder]) -> list[CardOrder]:
    return sorted((order for order in orders.values() if isinstance(order, CardOrder)), key=lambda order: order.place)


def matches(
    s: Situation, seat: Seat, orders: Mapping[str, StandingOrder], window: Window
) -> Iterator[tuple[CardOrder, Action]]:
    for order in card_orders(orders):
        if order.watches(s, seat, window) and (answer := order.answer(s, seat)):
            yield order, answer


class Countermand(OffTurn, frozen=True):
    """Take back a standing order. An offer of a draw is public, so it is withdrawn with another."""

    weight: ClassVar[float] = 0.5
    key: str

    @staticmethod
    def key_choices(view: View) -> OneOf[str]:
        private = (key for key, order in view.standing.items() if not isinstance(order, OfferDraw))
        return OneOf(private, Refusal("3.3", "You have no such order."))

    def apply(self, game: Game, seat: Seat) -> None:
        game.drop_standing_order(seat, self.key)
