"""Ships are counted by type. They have no ids, so a hidden one leaves no trace in any numbering."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from starhall.games.starfall.mapboard import Hex

Tally = Mapping[str, int]

INFINITY = ("explorer", "military", "development")
PI = ("pi_military", "pi_development")
MILITARY = ("military", "pi_military")
DEVELOPMENT = ("development", "pi_development")
TYPES = ("explorer", "military", "carrier", "development", *PI)  # A carrier is a Military ship and its Pi passenger.

FleetId = str  # A Fleet Marker's letter or, for the loose ships in a hex, that hex.


def is_marker(fleet: FleetId) -> bool:
    return fleet[0].isalpha()


def summed(tallies: Iterable[Tally]) -> Tally:
    """In the order of TYPES and without zeros, so that a tally says nothing of how it came about."""
    counts = dict.fromkeys(TYPES, 0)
    for tally in tallies:
        for ship, count in tally.items():
            counts[ship] += count
    return {ship: count for ship, count in counts.items() if count}


def plus(one: Tally, other: Tally) -> Tally:
    return {ship: count for ship in TYPES if (count := one.get(ship, 0) + other.get(ship, 0))}


def minus(one: Tally, other: Tally) -> Tally:
    return {ship: left for ship, count in one.items() if (left := count - other.get(ship, 0)) > 0}


def common(one: Tally, other: Tally) -> Tally:
    return {ship: both for ship, count in one.items() if (both := min(count, other.get(ship, 0)))}


def only(ships: Tally, types: Iterable[str]) -> Tally:
    return {ship: count for ship, count in ships.items() if ship in types}


def unloaded(ships: Tally, carriers: int | None = None) -> Tally:
    """With that many carriers, or all of them, counted as two ships each."""
    count = ships.get("carrier", 0) if carriers is None else carriers
    return plus(ships, {"carrier": -count, "military": count, "pi_military": count}) if count else ships


class Fleet(Struct, frozen=True, omit_defaults=True):
    """A Fleet Marker's ships, or the loose ships in a hex. A marker with none is a dummy."""

    hex: Hex
    ships: Tally = {}
    moved: Tally = {}  # Those that have had their move this turn.
    searched: int = 0  # Of the Explorers that have moved.
    deployed: int = 0  # SF-33: carriers that have been through an exchange in this hex.
    fallen: tuple[Hex, ...] = ()  # SF-17: the Starfall Points that it has used as a dummy this turn.

    @property
    def unmoved(self) -> Tally:
        return minus(self.ships, self.moved)

    @property
    def searchers(self) -> int:
        return self.ships.get("explorer", 0) - self.searched

    @property
    def force(self) -> Tally:
        """What fires and can be hit."""
        return unloaded(self.ships, self.deployed)

    def split(self, ships: Tally, moved: Tally) -> tuple["Fleet", "Fleet"]:
        """Those ships, of which `moved` have moved, and the rest. Explorers that can still search go first."""
        if ships == self.ships and moved == self.moved:
            return Fleet(self.hex, ships, moved, self.searched, self.deployed), Fleet(self.hex, fallen=self.fallen)
        left, left_moved = minus(self.ships, ships), minus(self.moved, moved)
        searched = min(self.searched, left_moved.get("explorer", 0))
        deployed = min(self.deployed, left.get("carrier", 0))
        taken = Fleet(self.hex, ships, moved, self.searched - searched, self.deployed - deployed)
        return taken, Fleet(self.hex, left, left_moved, searched, deployed, self.fallen)

    def joined(self, other: "Fleet") -> "Fleet":
        ships, moved = plus(self.ships, other.ships), plus(self.moved, other.moved)
        return Fleet(
            self.hex, ships, moved, self.searched + other.searched, self.deployed + other.deployed, self.fallen
        )
