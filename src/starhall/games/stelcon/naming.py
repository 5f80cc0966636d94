"""Seats, places and pieces in plain English, for one reader."""

from collections import Counter
from collections.abc import Iterable, Mapping

from starhall.engine import Seat
from starhall.games.stelcon.layout import Location, board_of
from starhall.games.stelcon.state import MILITIA, Side
from starhall.games.stelcon.view import View
from starhall.screen.telling import Voice
from starhall.screen.words import counted, listed

PLACES = {"H": "homeworld", "L": "left", "R": "right", "T": "top", "C": "centre"}
UNSEATED = {1: "Spinward", 3: "Trailing"}  # The two boards between two players.
TYPES = {
    "squad": "squad",
    "double": "double squad",
    "fighter": "fighter",
    "gun": "gun",
    "engine": "engine",
    "production": "production MOD",
}
BERTHS = {"dry_dock": "Dry Dock", "shipyard": "Shipyard", "salvage_yard": "Salvage Yard"}


class Names(Voice[View]):
    def __init__(self, view: View, names: Mapping[Seat, str]) -> None:
        super().__init__(view, names)
        self.components = view.components
        self.cards = {at: it.card for at, it in view.galaxy.sectors.items() if it.card}  # What places are called by.
        self.holders = {at: it.holder for at, it in view.galaxy.sectors.items()}

    def who(self, seat: str) -> str:
        """In lower case, since a side may be named anywhere in a sentence."""
        return "the militia" if seat == MILITIA else self.whom(seat)

    def side(self, side: Side) -> str:
        return listed(map(self.who, side or (MILITIA,)))

    def position(self, at: Location) -> str:
        owner = self.view.table.homes.get(f"H{board_of(at)}")
        return f"{self.whose(owner) if owner else 'the ' + UNSEATED[board_of(at)]} {PLACES[at[0]]}"

    def place(self, at: Location) -> str:
        if not (card := self.cards.get(at)):
            return self.position(at)
        twin = list(self.cards.values()).count(card) > 1
        return f"{self.sector(card)} ({self.position(at)})" if twin else self.sector(card)

    def sector(self, card: str) -> str:
        return self.components.sectors[card].name

    def card(self, card: str) -> str:
        return self.components.cards[card].name

    def designs(self, cards: Iterable[str]) -> str:
        return listed(map(self.card, cards))

    def hull(self, hull: str) -> str:
        return self.components.hulls[hull].name

    def piece(self, name: str) -> str:
        """A ship or a craft, which may since have been lost."""
        kind = name.split("-")[1]
        return self.hull(kind) if kind in self.components.hulls else TYPES[kind]

    def pieces(self, names: Iterable[str]) -> str:
        counts = Counter(map(self.piece, names))
        return listed(name if name not in TYPES.values() else counted(n, name) for name, n in counts.items())

    def thing(self, name: str) -> str:
        """Whatever a card can be aimed at."""
        first, _, second = name.partition(" ")
        if second in TYPES:
            return f"{'an' if second == 'engine' else 'a'} {TYPES[second]} on {self.thing(first)}"
        if second:
            return f"a {self.piece(first)} to {self.place(second)}"
        stem = name.partition("-")[0]
        if stem in self.view.seats:
            return f"{self.whose(stem)} {self.piece(name)}"
        if stem in self.components.cards:
            return self.card(stem)
        return f"the {self.hull(name)}" if name in self.components.hulls else self.place(name)
