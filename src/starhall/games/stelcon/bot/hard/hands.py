"""What rivals are likely to hold. Other cards are played or thrown away, so those kept are mostly for battles."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon.components import Components
from starhall.games.stelcon.imagination import unseen_starters_and_others
from starhall.games.stelcon.view import View

DEALS = 32  # The hands that it imagines for each rival.
HOARDED = 1.8  # A battle card is this much likelier than another, in a hand that it has not watched.
KEPT = 0.8  # The chance that a card kept through a turn is a battle card.
SETTLED = 2  # The round from which that holds. Before it, cards wait for a first sector.
STRONGEST_FIRST = ("extra_die", "rally", "swap", "boost", "no_rolls", "cancel")


class Trick(NamedTuple):
    """What one card can do in a battle."""

    rank: int
    verb: str
    amount: int


class Draw(NamedTuple):
    """A hand as its holder's turn ended."""

    turn: int
    kept: int
    size: int  # 0 until it has been seen after the draw.


Deal = Mapping[Seat, Sequence[Trick]]


def trick_of(components: Components, card: str) -> Trick | None:
    """A copy of the enemy's card does as much as cancelling it."""
    modes = {"cancel" if mode.verb == "copy" else mode.verb: mode for mode in components.modes_of[card].values()}
    for rank, verb in enumerate(STRONGEST_FIRST):
        if verb in modes:
            return Trick(rank, verb, modes[verb].effects.roll + modes[verb].effects.firepower)
    return None


class Watch:
    """It counts the cards in each hand whenever it is shown the table."""

    def __init__(self) -> None:
        self.draws: dict[Seat, Draw] = {}

    def note(self, view: View) -> None:
        turn = view.galaxy.turn
        for seat, size in view.hand_sizes.items():
            draw = self.draws.get(seat)
            if seat in turn.seats:
                self.draws[seat] = Draw(turn.number, size if turn.round >= SETTLED else 0, 0)
            elif draw and not draw.size:
                self.draws[seat] = Draw(draw.turn, min(draw.kept, size), size)

    def latest(self, view: View) -> dict[Seat, Draw]:
        """Of the last round only."""
        now, sides = view.galaxy.turn.number, len(view.galaxy.sides)
        return {seat: draw for seat, draw in self.draws.items() if draw.size and 0 < now - draw.turn < sides}


def deals(view: View, draws: Mapping[Seat, Draw]) -> Iterator[Deal]:
    """Starters that have left the deck unseen must be in hands. What has been played since a draw was for a battle."""
    random = Random(view.galaxy.turn.number)
    tricks = {card: trick_of(view.components, card) for card in view.components.cards}
    seen = {seat: [trick for card in hand if (trick := tricks[card])] for seat, hand in view.hands.items()}
    hidden = {seat: size for seat, size in view.hand_sizes.items() if seat not in view.hands}
    starters, others = ([tricks[card] for card in it.elements()] for it in unseen_starters_and_others(view))
    others = others or [None]
    battle: list[Trick | None] = [it for it in starters + others if it] or [None]
    likelihoods = list(accumulate(HOARDED if it else 1 for it in others))
    early = len(starters) / max(1, sum(hidden.values()))

    def unseen(watched: bool) -> Trick | None:
        if random.random() < early:
            return random.choice(starters)
        return random.choice(others) if watched else random.choices(others, cum_weights=likelihoods)[0]

    def hand(seat: Seat, size: int) -> list[Trick]:
        _, kept, drawn_to = draws.get(seat, Draw(0, 0, size))
        cards = [random.choice(battle) for _ in range(kept) if random.random() < KEPT]
        cards += [unseen(seat in draws) for _ in range(max(size, drawn_to) - kept)]
        return [it for it in cards if it][max(0, drawn_to - size) :][:size]

    for _ in range(DEALS):
        yield {**seen, **{seat: hand(seat, size) for seat, size in hidden.items()}}
