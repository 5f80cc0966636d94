"""Battle odds with the cards in hand: its own as they are, and its rivals' as they are likely to be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, product
from random import Random
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon.components import Components
from starhall.games.stelcon.imagination import unseen_starters_and_others
from starhall.games.stelcon.odds import FACES
from starhall.games.stelcon.state import Side
from starhall.games.stelcon.view import View

REACH = 24  # No hand overcomes a greater lead.
DEALS = 24  # The hands that it imagines for each rival.
HOARDED = 2  # A battle card is this much likelier than another to have been kept.
STRONGEST_FIRST = ("extra_die", "rally", "swap", "boost", "no_rolls", "cancel")


class Trick(NamedTuple):
    """What one card can do in a battle."""

    verb: str
    amount: int


Kit = tuple[Trick, ...]  # The strongest is first.


class Odds:
    """The attacker's chance, by its lead in firepower."""

    def __init__(self, tables: Sequence[Sequence[float]]) -> None:
        self.chances = [sum(column) / len(tables) for column in zip(*tables, strict=True)]

    def __call__(self, lead: float) -> float:
        if not -REACH < lead < REACH:
            return float(lead > 0)
        whole = int(lead + REACH)
        below = self.chances[whole]
        return below + (self.chances[whole + 1] - below) * (lead + REACH - whole)


def trick_of(components: Components, card: str) -> Trick | None:
    """A copy of the enemy's card does as much as cancelling it."""
    modes = {"cancel" if mode.verb == "copy" else mode.verb: mode for mode in components.modes_of[card].values()}
    verb = next((verb for verb in STRONGEST_FIRST if verb in modes), None)
    return Trick(verb, modes[verb].effects.roll + modes[verb].effects.firepower) if verb else None


def _kit(tricks: Iterable[Trick | None], *without: str) -> Kit:
    useful = (trick for trick in tricks if trick and trick.verb not in without)
    return tuple(sorted(useful, key=lambda trick: (STRONGEST_FIRST.index(trick.verb), -trick.amount)))


def _uncancelled(kit: Kit, enemy: Kit) -> Kit:
    stopped = sum(it.verb == "cancel" for it in enemy) - sum(it.verb == "cancel" for it in kit)
    return tuple(it for it in kit if it.verb != "cancel")[max(0, stopped) :]


@lru_cache(maxsize=2048)
def _table(attacker: Kit, defender: Kit) -> Sequence[float]:
    """Either side forbids the dice if it can, and if that suits it."""
    rolled = _chances(attacker, defender, dice=True)
    if not any(it.verb == "no_rolls" for it in attacker + defender):
        return rolled
    choose = max if any(it.verb == "no_rolls" for it in attacker) else min
    return tuple(map(choose, rolled, _chances(attacker, defender, dice=False)))


def _swapped(gap: int, swaps: int) -> int:
    """The side with more such cards takes the better die, or adds 1 if it has that already."""
    return max(-gap, gap + 1) if swaps > 0 else min(-gap, gap - 1) if swaps else gap


def _chances(attacker: Kit, defender: Kit, dice: bool) -> Sequence[float]:
    def net(verb: str) -> list[int]:
        return [it.amount for it in attacker if it.verb == verb] + [-it.amount for it in defender if it.verb == verb]

    def more(verb: str) -> int:
        return sum(it.verb == verb for it in attacker) - sum(it.verb == verb for it in defender)

    swings = Counter({sum(net("rally")): 1})
    if dice:
        bonus, swaps = sum(net("rally") + net("boost")), more("swap")
        gaps = (mine - theirs for mine, theirs in product(FACES, FACES))
        swings = Counter(bonus + _swapped(gap, swaps) for gap in gaps)
    for sign in [1] * more("extra_die") + [-1] * -more("extra_die"):
        before, swings = swings, Counter()
        for (swing, ways), face in product(before.items(), FACES):
            swings[swing + sign * face] += ways
    tie = 0.5 + (len(attacker) > len(defender)) / 2 - (len(attacker) < len(defender)) / 2 if dice else 0
    total, level = swings.total(), [swings[-lead] for lead in range(-REACH, REACH + 1)]
    ahead = accumulate(level, initial=sum(ways for swing, ways in swings.items() if swing > REACH))
    return tuple((won + tie * tied) / total for won, tied in zip(ahead, level, strict=False))


def _odds(battles: Iterable[tuple[Kit, Kit]]) -> Odds:
    return Odds([_table(_uncancelled(one, other), _uncancelled(other, one)) for one, other in battles])


class Matchup(NamedTuple):
    """Against one rival side. All others play for a defender whose fall would end the game."""

    attack: Odds
    storm: Odds
    raided: Odds
    stormed: Odds


Deal = Mapping[Seat, Sequence[str]]


class Fortunes:
    def __init__(self, view: View) -> None:
        self.view, self.side = view, view.table.sides[view.me]
        self.tricks = {card: trick_of(view.components, card) for card in view.components.cards}
        self.deals = list(self._deals(Random(view.galaxy.turn.number)))
        self.colonise = _odds([(_kit(self._held(self.deals[0], self.side), "rally", "extra_die", "cancel"), ())])

    def _deals(self, random: Random) -> Iterator[Deal]:
        """Starters that have left the deck unseen must be in hands. Of the rest, battle cards are the likelier."""
        view = self.view
        hidden = {seat: size for seat, size in view.hand_sizes.items() if seat not in view.hands}
        starters, others = (list(cards.elements()) for cards in unseen_starters_and_others(view))
        likelihoods = list(accumulate(HOARDED if self.tricks[card] else 1 for card in others))
        held = sum(hidden.values())
        for _ in range(DEALS):
            cards = random.sample(starters, min(held, len(starters)))
            if held > len(cards):
                cards += random.choices(others, cum_weights=likelihoods, k=held - len(cards))
            random.shuffle(cards)
            yield {**view.hands, **{seat: [cards.pop() for _ in range(size)] for seat, size in hidden.items()}}

    def _held(self, deal: Deal, seats: Iterable[str]) -> list[Trick | None]:
        return [self.tricks[card] for seat in seats for card in deal[seat]]

    def against(self, rival: Side) -> Matchup:
        onlookers = [seat for seat in self.view.seats if seat not in rival and seat not in self.side]

        def battles(attacker: Sequence[str], defender: Sequence[str]) -> Odds:
            return _odds(
                (_kit(self._held(deal, attacker), "rally"), _kit(self._held(deal, defender))) for deal in self.deals
            )

        attack, raided = battles(self.side, rival), battles(rival, self.side)
        if not onlookers:
            return Matchup(attack, attack, raided, raided)
        return Matchup(
            attack, battles(self.side, (*rival, *onlookers)), raided, battles(rival, (*self.side, *onlookers))
        )


@lru_cache(maxsize=4096)
def rout(winner: int, loser: int) -> float:
    """SI-25: the chance that the winner doubles the loser's score, given that it wins."""
    scores = [(winner + mine, loser + theirs) for mine, theirs in product(FACES, FACES)]
    return sum(one >= 2 * other for one, other in scores) / max(1, sum(one >= other for one, other in scores))
