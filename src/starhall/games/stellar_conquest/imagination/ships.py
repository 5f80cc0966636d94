"""What a rival's stacks hold: what is in battle, then what was last seen, then the rest of what it could have built."""

from collections import Counter
from collections.abc import Collection, Mapping
from random import Random

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.imagination.colonies import reach
from starhall.games.stellar_conquest.state import OFF_MAP, SHIP_TYPES, WARSHIPS, Colony, PlanetId, Tally
from starhall.games.stellar_conquest.view import View

FRESH = 0.85  # The chance that a sighting still holds after each turn.
SURVIVAL = 0.98  # Of a starting ship, in each turn.
TASTE = {"scout": 1, "corvette": 4, "fighter": 2, "death_star": 2}


def sighted(view: View, seat: Seat) -> list[Tally]:
    return [sighting.ships for sighting in view.notes.fleets if sighting.seat == seat]


def has_entered(view: View, seat: Seat) -> bool:
    """3.4."""
    if view.turn != 1 or view.active is None:
        return view.turn > 0
    return view.seats.index(seat) <= view.seats.index(view.active)


def bought(view: View, technologies: Collection[str], points: int, people: int, random: Random) -> Counter[str]:
    """Surviving starting ships, those that the points buy, and a transport for each million not on a planet."""
    prices, counters = view.components.prices, view.components.counters
    fleet = Counter(
        {ship: round(counters[ship].at_start * SURVIVAL**view.turn) for ship in TASTE} | {"transport": people}
    )
    allowed = [ship for ship in TASTE if prices[ship].allowed_by(technologies)]
    while affordable := [ship for ship in allowed if prices[ship].price <= points]:
        [ship] = random.choices(affordable, [TASTE[ship] for ship in affordable])
        fleet[ship] += 1
        points -= prices[ship].price
    return fleet


class Deployment:
    """Shares a fleet among the hexes in which everyone sees that rival's ships."""

    def __init__(
        self, view: View, seat: Seat, fleet: Counter[str], colonies: Mapping[PlanetId, Colony], random: Random
    ) -> None:
        self.view, self.seat, self.random, self.left = view, seat, random, fleet.copy()
        self.footprint = footprint = view.footprints[seat]
        hexes = footprint.stacks if has_entered(view, seat) else (OFF_MAP,)
        self.stacks: dict[Hex, Counter[str]] = {hex: Counter() for hex in hexes}
        self.counters = Counter({ship: view.components.counters[ship].limit - len(hexes) for ship in SHIP_TYPES})
        me, battle = view.empire, view.battle
        self.unarmed = set(me.home_stars).difference(me.besieged) if me else set()
        self.bases = {colony.planet.star for colony in colonies.values()}
        guarded = [colony.planet.star for colony in colonies.values() if colony.people != seat]
        guarded += me.besieged if me else ()

        fighting = battle.star if battle and not (battle.against_bases and seat != battle.attacker) else None
        if battle and fighting in self.stacks:
            for ship, count in battle.forces(seat).items():
                self._put(battle.star, ship, count)
        unknown = [hex for hex in hexes if not self.stacks[hex]]
        for hex in unknown:
            self._recall(hex)
        unseen = [hex for hex in unknown if not self.stacks[hex]]
        for hex in unknown:
            if hex in guarded and not any(self.stacks[hex][ship] for ship in WARSHIPS):
                self._put(hex, "corvette", 1)
        self._share(unseen)

    def _put(self, hex: Hex, ship: str, count: int) -> None:
        self.stacks[hex][ship] += count
        self.left[ship] -= count
        self.counters[ship] -= count

    def _add(self, hex: Hex, ship: str, count: int) -> None:
        """As far as the counters go, of which one is kept back for each stack."""
        if not (ship in WARSHIPS and hex in self.unarmed) and (count := min(count, self.counters[ship])) > 0:
            self._put(hex, ship, count)

    def _recall(self, hex: Hex) -> None:
        """Ships seen in the hex, or in one that has been emptied by the single flight that came here."""
        view, paths = self.view, self.footprint.paths
        starts = [path[0] for path in paths]
        origins = [it[0] for it in paths if it[-1] == hex and it[0] not in self.stacks and starts.count(it[0]) == 1]
        for seen in view.notes.fleets:
            if seen.seat == self.seat and (seen.hex == hex or seen.hex in origins):
                age = max(0, view.turn - seen.turn - 1)
                for ship, count in seen.ships.items() if self.random.random() < FRESH**age else ():
                    self._add(hex, ship, count)

    def _share(self, hexes: list[Hex]) -> None:
        """Scouts go alone to the farthest hexes. The other ships keep in range, and gather in a few stacks."""
        if not hexes:
            return
        random = self.random
        away = {OFF_MAP: 0, **self.view.board.post_distances(self.footprint.entry, self.footprint.posts)}
        hexes = sorted(hexes, key=lambda hex: -away[hex] * (hex not in self.bases) - random.random())
        near = [hex for hex in hexes if away[hex] <= reach(self.view) or hex in self.bases] or hexes[-1:]
        for hex in (hex for hex in hexes if not self.stacks[hex]):
            lone_scout = hex not in near or hex in self.unarmed or (self.left["scout"] > 0 and hex != near[-1])
            ship = "scout" if lone_scout else "corvette"
            spare = self.counters[ship] + len(self.stacks) > 0
            self._put(hex, ship if spare else "transport", 1)
        pull = [random.random() ** 3 * (1 + (hex in self.bases)) + 1e-3 for hex in near]
        for ship in SHIP_TYPES:
            lots = 1 + (ship == "transport") * 5  # Colonists travel in convoys.
            for hex in random.choices(near, pull, k=-(-max(0, self.left[ship]) // lots)):
                self._add(hex, ship, min(lots, self.left[ship]))
