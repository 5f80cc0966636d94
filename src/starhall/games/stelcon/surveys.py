"""What a location may turn out to hold, as far as one seat can tell, and what exploring it may yield."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from starhall.games.stelcon.components import SectorCard
from starhall.games.stelcon.imagination import unseen_sectors
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.odds import FACES
from starhall.games.stelcon.rules import exploration
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.view import View

Cards = Counter[SectorCard]  # Each copy is as likely as any other.


def drawn(view: View, before: int = 0) -> Cards:
    """The card that comes from the deck after so many others. SI-39: once it is empty, that is a discard."""
    if before >= view.deck_sizes["sector"]:
        names = Counter(view.galaxy.discards["sector"])
    elif not before and "sector" in view.foreseen:
        names = Counter([view.foreseen["sector"]])
    else:
        names = unseen_sectors(view)
    return _cards(view, names)


def possible(view: View, s: Situation, at: Location) -> Cards:
    if s.known(at):
        return Counter([s.printed(at)])
    if at in s.galaxy.sectors:
        return _cards(view, Counter([view.scouted[at]]) if at in view.scouted else unseen_sectors(view))
    draws = [place for place in s.turn.entered if place in s.attacks and place not in s.galaxy.sectors]  # SI-16
    return drawn(view, draws.index(at) if at in draws else len(draws))


def _cards(view: View, names: Counter[str]) -> Cards:
    return Counter({view.components.sectors[name]: copies for name, copies in names.items()})


def shares(cards: Cards, figure: str) -> dict[int, float]:
    """The chance of each value of their `fuel` or their `guns`, the least first."""
    values = Counter(getattr(card, figure) for card in cards.elements())
    return {value: values[value] / values.total() for value in sorted(values)}


def mean_fuel(cards: Cards) -> float:
    return fmean(card.fuel for card in cards.elements())


class Yields(NamedTuple):
    """Of an exploration, with no cards played."""

    over: float
    under: float
    fuel: float  # On average, from the card alone.


def yields(card: SectorCard, sensors: int) -> Yields:
    """`sensors` are those that the explorer brings."""
    shifts = [exploration.shift(die + sensors + card.sensors) for die in FACES]
    return Yields(shifts.count(1) / len(FACES), shifts.count(-1) / len(FACES), card.fuel + fmean(shifts))


def exploring(s: Situation, seat: str, at: Location) -> Yields:
    """A sector that the seat holds."""
    return yields(s.printed(at), exploration.sensors_brought(s, seat, at))
