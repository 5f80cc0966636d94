"""Places, pieces and chances in plain English, for one reader."""

from collections.abc import Iterable, Mapping

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.state import Tally
from starhall.games.stellar_conquest.view import View
from starhall.screen.telling import Voice
from starhall.screen.words import counted, listed, percent

PLANET_TYPES = {"terran": "Terran", "sub_terran": "Sub-Terran", "minimal_terran": "Minimal-Terran", "barren": "Barren"}
ORBITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
COMPASS = {
    "north": (0, -1),
    "north-east": (1, -1),
    "south-east": (1, 0),
    "south": (0, 1),
    "south-west": (-1, 1),
    "north-west": (-1, 0),
}


def chance_of(chance: float, samples: int) -> str:
    """A sample never shows a certainty."""
    if not samples:
        return percent(chance)
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"about {percent(chance)}"


class Wording(Voice[View]):
    def star(self, hex: Hex) -> str:
        return self.view.board.stars[hex].name

    def place(self, hex: Hex) -> str:
        board = self.view.board
        if hex in board.stars:
            return self.star(hex)
        if hex in board.entries.values():
            return f"entry {next(number for number, entry in board.entries.items() if entry == hex)}"
        return f"near {self.star(self._nearest_star(hex))}"

    def whereabouts(self, hex: Hex) -> str:
        """Unlike `place`, it tells each hex from every other."""
        if not (place := self.place(hex)).startswith("near "):
            return place
        star = self._nearest_star(hex)
        return f"{self.bearing(star, hex)} of {self.star(star)}"

    def _nearest_star(self, hex: Hex) -> Hex:
        return min(self.view.board.stars, key=self.view.board.distances(hex).__getitem__)

    def places(self, hexes: Iterable[Hex]) -> str:
        return listed(map(self.place, hexes))

    def at(self, hex: Hex) -> str:
        place = self.place(hex)
        return place if place.startswith("near ") else f"at {place}"

    def bearing(self, origin: Hex, hex: Hex) -> str:
        """Such as "2 north and 1 north-east", which fits no other hex."""
        (q, r), (to_q, to_r) = self.view.board.axial[origin], self.view.board.axial[hex]
        ways = list(COMPASS.items())
        for (one, (q1, r1)), (other, (q2, r2)) in zip(ways, [*ways[1:], ways[0]], strict=True):
            first, second = (to_q - q) * r2 - (to_r - r) * q2, (to_r - r) * q1 - (to_q - q) * r1
            if first > 0 and second >= 0:
                return f"{first} {one}" + (f" and {second} {other}" if second else "")
        return "here"

    def direction(self, origin: Hex, neighbour: Hex) -> str:
        return self.bearing(origin, neighbour).removeprefix("1 ")

    def around(self, origin: Hex, neighbours: Iterable[Hex]) -> dict[str, Hex]:
        """By direction, clockwise from north."""
        ways = {self.direction(origin, hex): hex for hex in neighbours}
        return {way: ways[way] for way in COMPASS if way in ways}

    def when(self, turn: int) -> str:
        return f"on turn {turn}" if turn else "at the start"

    def planet(self, planet: Planet) -> str:
        return f"{self.star(planet.star)} {ORBITS[planet.orbit] if planet.orbit < len(ORBITS) else planet.orbit}"

    def world(self, planet: Planet) -> str:
        return f"{PLANET_TYPES[planet.type]} (holds {planet.capacity}{', mineral-rich' * planet.mineral_rich})"

    def item(self, item: str) -> str:
        return self.view.components.prices[item].name.lower()

    def pieces(self, pieces: Tally) -> str:
        return listed(counted(count, self.item(item)) for item, count in pieces.items())

    def losses(self, means: Mapping[str, float]) -> str:
        """Averages, to a tenth."""
        shown = [f"{mean:.1f} {self.item(item)}s" for item, mean in means.items() if mean >= 0.05]
        return listed(shown) if shown else "next to none" if any(means.values()) else "none"
