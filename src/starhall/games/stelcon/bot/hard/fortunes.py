"""Battle odds with the cards in hand: its own as they are, and its rivals' as they are likely to be."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, product
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon.bot.hard.hands import Deal, Draw, Trick, deals
from starhall.games.stelcon.odds import FACES
from starhall.games.stelcon.state import Side
from starhall.games.stelcon.view import View

REACH = 24  # No hand overcomes a greater lead.

Kit = tuple[Trick, ...]  # The strongest is first.


class Edge(NamedTuple):
    """The attacker's cards less the defender's, of those that are not cancelled."""

    rally: int
    boost: int
    swap: int
    extra_die: int
    no_rolls: int
    cards: int


class Odds:
    """The attacker's chance, by its lead in firepower."""

    def __init__(self, battles: Iterable[tuple[Kit, Kit]]) -> None:
        tables = [_table(_edge(*battle)) for battle in battles]
        self.chances = [sum(column) / len(tables) for column in zip(*tables, strict=True)]

    def __call__(self, lead: float) -> float:
        place = lead + REACH
        if not 0 < place < 2 * REACH:
            return float(lead > 0)
        whole = int(place)
        below = self.chances[whole]
        return below + (self.chances[whole + 1] - below) * (place - whole)


def _kit(deal: Deal, seats: Iterable[Seat], *without: str) -> Kit:
    return tuple(sorted([trick for seat in seats for trick in deal[seat] if trick.verb not in without]))


def _sign(count: int) -> int:
    return (count > 0) - (count < 0)


def _edge(attacker: Kit, defender: Kit) -> Edge:
    """The side with more cancelling cards stops the other's strongest."""
    ours, theirs = ([it for it in kit if it.verb != "cancel"] for kit in (attacker, defender))
    stopped = len(attacker) - len(ours) - len(defender) + len(theirs)
    ours, theirs = ours[max(0, -stopped) :], theirs[max(0, stopped) :]
    net = dict.fromkeys(Edge._fields, 0)
    for sign, kit in ((1, ours), (-1, theirs)):
        for _, verb, amount in kit:
            net[verb] += sign * (amount or 1)
    rally, boost, swap, extra_die, no_rolls, _ = net.values()
    return Edge(rally, boost, swap, extra_die, _sign(no_rolls), _sign(len(ours) - len(theirs)))


@lru_cache(maxsize=4096)
def _table(edge: Edge) -> Sequence[float]:
    """Either side forbids the dice if it can, and if that suits it."""
    rolled = _chances(_swings(edge.swap, edge.extra_die), edge.rally + edge.boost, (1 + edge.cards) / 2)
    if not edge.no_rolls:
        return rolled
    unrolled = _chances(_swings(0, edge.extra_die, dice=False), edge.rally, 0)
    return tuple(map(max if edge.no_rolls > 0 else min, rolled, unrolled))


def _swapped(gap: int, swaps: int) -> int:
    """The side with more such cards takes the better die, and adds 1 for each that it does not need for that."""
    return max(-gap - 1, gap) + swaps if swaps > 0 else min(1 - gap, gap) + swaps if swaps else gap


@lru_cache(maxsize=256)
def _swings(swaps: int, extra_dice: int, dice: bool = True) -> Counter[int]:
    swings = Counter(_swapped(mine - theirs, swaps) for mine, theirs in product(FACES, FACES)) if dice else Counter([0])
    for _ in range(abs(extra_dice)):
        before, swings = swings, Counter()
        for (swing, ways), face in product(before.items(), FACES):
            swings[swing + _sign(extra_dice) * face] += ways
    return swings


def _chances(swings: Counter[int], bonus: int, tie: float) -> Sequence[float]:
    total, level = swings.total(), [swings.get(-lead - bonus, 0) for lead in range(-REACH, REACH + 1)]
    ahead = accumulate(level, initial=sum(ways for swing, ways in swings.items() if swing + bonus > REACH))
    return tuple((won + tie * tied) / total for won, tied in zip(ahead, level, strict=False))


class Matchup(NamedTuple):
    """Against one rival side. All others play for a defender whose fall would end the game."""

    attack: Odds
    storm: Odds
    raided: Odds
    stormed: Odds


class Fortunes:
    def __init__(self, view: View, draws: Mapping[Seat, Draw]) -> None:
        self.side = view.table.sides[view.me]
        self.polled = view.seats if view.options.pace == "live" else ()  # 3.3: otherwise onlookers are not asked.
        self.deals = list(deals(view, draws))
        self.colonise = Odds([(_kit(self.deals[0], [view.me], "rally", "extra_die", "cancel"), ())])
        self._matchups: dict[Side, Matchup] = {}

    def against(self, rival: Side) -> Matchup:
        if rival not in self._matchups:
            self._matchups[rival] = self._matchup(rival)
        return self._matchups[rival]

    def _battles(self, attacker: Side, defender: Side, onlookers: Sequence[Seat] = ()) -> Odds:
        """Onlookers do not know each other's hands, so only half of their cards are played."""
        return Odds(
            (_kit(deal, attacker, "rally"), tuple(sorted(_kit(deal, defender) + _kit(deal, onlookers)[::2])))
            for deal in self.deals
        )

    def _matchup(self, rival: Side) -> Matchup:
        onlookers = [seat for seat in self.polled if seat not in rival and seat not in self.side]
        attack, raided = self._battles(self.side, rival), self._battles(rival, self.side)
        if not onlookers:
            return Matchup(attack, attack, raided, raided)
        storm, stormed = self._battles(self.side, rival, onlookers), self._battles(rival, self.side, onlookers)
        return Matchup(attack, storm, raided, stormed)


@lru_cache(maxsize=4096)
def rout(winner: int, loser: int) -> float:
    """SI-25: the chance that the winner doubles the loser's score, given that it wins."""
    scores = [(winner + mine, loser + theirs) for mine, theirs in product(FACES, FACES)]
    return sum(one >= 2 * other for one, other in scores) / max(1, sum(one >= other for one, other in scores))
