"""Questions about the open table. Rules, bots and the screen all ask them here, so none can rest on a secret."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from starhall.engine import Seat
from starhall.engine.memo import by_identity
from starhall.games.stelcon.components import Components, Effects, Mode, Race, SectorCard, ShipClass
from starhall.games.stelcon.derived import derived_from
from starhall.games.stelcon.layout import Adjacency, Layout, Link, Location, adjacency, distances, layout
from starhall.games.stelcon.state import Attached, Battle, Craft, Galaxy, Mod, Options, Played, Ship, Side

T = TypeVar("T")

NEUTRAL_SLOTS = 2  # SI-56
WEIGHT = {"squad": 1, "double": 2, "fighter": 1}  # Firepower. A squad's is its fuel too.


def _grouped(items: Iterable[T], key: Callable[[T], str]) -> Mapping[str, Sequence[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


_adjacency = lru_cache(maxsize=256)(adjacency)


@lru_cache(maxsize=256)
def _card_bridges(cards: tuple[tuple[Location, SectorCard], ...]) -> tuple[Link, ...]:
    return tuple(
        Link(a, b, "bridge")
        for (a, one), (b, two) in combinations(cards, 2)
        if two.sector in (one.sector, one.bridged_to) or two.bridged_to == one.sector
    )


@by_identity
def _situations(galaxy: Galaxy) -> list["Situation"]:
    """Kept beside the galaxy. Kept in it, the two could be freed only by the cycle collector."""
    return []


class Situation:
    def __init__(self, galaxy: Galaxy, components: Components, options: Options) -> None:
        self.galaxy, self.components, self.options = galaxy, components, options
        self.turn = galaxy.turn

    @classmethod
    def of(cls, galaxy: Galaxy, components: Components, options: Options) -> "Situation":
        """One for each galaxy, so that every seat's view shares what has been worked out."""
        if not (kept := _situations(galaxy)):
            kept.append(cls(galaxy, components, options))
        return kept[0]

    def given(self, galaxy: Galaxy) -> "Situation":
        return Situation(galaxy, self.components, self.options)

    @property
    def battle(self) -> Battle:
        """For code that runs only in one."""
        assert self.galaxy.battle is not None
        return self.galaxy.battle

    # Seats.

    @derived_from("empires")
    def seats(self) -> tuple[Seat, ...]:
        """Those still in the game, clockwise."""
        return tuple(seat for seat, empire in self.galaxy.empires.items() if not empire.out)

    @derived_from("sides")
    def sides(self) -> Mapping[Seat, Side]:
        return {seat: side for side in self.galaxy.sides for seat in side}

    def led(self, side: Iterable[Seat]) -> Side:
        """SI-54: those still in, with the lead first. It is the lower seat in odd rounds."""
        members = set(side)
        seats = tuple(seat for seat in self.seats if seat in members)
        return seats if self.turn.round % 2 else seats[::-1]

    def clockwise_from(self, seat: Seat) -> tuple[Seat, ...]:
        ring = tuple(self.galaxy.empires)
        start = ring.index(seat)
        return tuple(other for other in ring[start:] + ring[:start] if other in self.seats)

    def opposed(self, seat: Seat, other: Seat | None) -> bool:
        return other is not None and other not in self.sides[seat]

    def race(self, seat: Seat) -> Race:
        race = self.galaxy.empires[seat].race
        assert race is not None
        return self.components.races[race]

    def home(self, seat: Seat) -> Location:
        return self.galaxy.empires[seat].home

    def holds_home(self, seat: Seat) -> bool:
        return self.holder(self.home(seat)) == seat

    @derived_from("empires")
    def homes(self) -> Mapping[Location, Seat]:
        """The players' homeworlds, whoever holds them. A neutral one counts as a sector (SI-56)."""
        return {empire.home: seat for seat, empire in self.galaxy.empires.items()}

    # The map.

    @derived_from("empires")
    def layout(self) -> Layout:
        return layout(len(self.galaxy.empires), self.options.neutral_boards)

    @derived_from("sectors", "lanes", "cards")
    def bridges(self) -> tuple[Link, ...]:
        """SI-18: between face-up cards, and between tokens. A Black Hole closes those that end in it."""
        up = [(at, it) for at, it in sorted(self.galaxy.sectors.items()) if it.card and not it.face_down]
        links = list(_card_bridges(tuple((at, self.printed(at)) for at, _ in up)))
        links += [Link(at, sector.centre, "bridge") for at, sector in up if sector.centre]
        links += [Link(a, b, "token") for a, b in self.galaxy.lanes]
        closed = {card.host for card in self.galaxy.cards.values() if self.effects(card).closes_bridges}
        return tuple(link for link in links if link.a not in closed and link.b not in closed)

    @derived_from("empires", "sectors", "lanes", "cards")
    def adjacent(self) -> Adjacency:
        return _adjacency(self.layout.locations, self.layout.links + self.bridges)

    @derived_from("empires", "sectors", "lanes", "cards")
    def _distances(self) -> dict[Location, Mapping[Location, int]]:
        """Filled as they are asked for."""
        return {}

    def distances(self, start: Location) -> Mapping[Location, int]:
        if start not in self._distances:
            self._distances[start] = distances(self.adjacent, start)
        return self._distances[start]

    def known(self, at: Location) -> bool:
        """Whether it is a homeworld, or has a card that all have seen."""
        sector = self.galaxy.sectors.get(at)
        return sector is not None and bool(sector.card or sector.race)

    def printed(self, at: Location) -> SectorCard:
        """Of a homeworld, or a card that all have seen."""
        sector = self.galaxy.sectors[at]
        if sector.race:
            return self.components.homeworlds[sector.race]
        assert sector.card is not None
        return self.components.sectors[sector.card]

    def holder(self, at: Location) -> Seat | None:
        sector = self.galaxy.sectors.get(at)
        return sector.holder if sector else None

    def friendly(self, seat: Seat, at: Location) -> bool:
        return self.holder(at) in self.sides[seat]

    @derived_from("empires", "sectors")
    def _held(self) -> Mapping[str, Sequence[Location]]:
        return _grouped(self.layout.locations, lambda at: self.holder(at) or "")

    def held(self, seat: Seat) -> Sequence[Location]:
        return self._held.get(seat, ())

    @derived_from("sectors", "empires")
    def colonies(self) -> tuple[Location, ...]:
        """The sectors that cards can be attached to."""
        return tuple(at for at in self.layout.locations if self.holder(at) and at not in self.homes)

    # Pieces.

    @derived_from("ships")
    def _ships(self) -> Mapping[str, Sequence[Ship]]:
        return _grouped(self.galaxy.ships.values(), lambda ship: ship.at)

    @derived_from("craft")
    def _craft(self) -> Mapping[str, Sequence[Craft]]:
        return _grouped(self.galaxy.craft.values(), lambda craft: craft.at)

    @derived_from("mods")
    def _mods(self) -> Mapping[str, Sequence[Mod]]:
        return _grouped(self.galaxy.mods, lambda mod: mod.host)

    @derived_from("cards")
    def _cards(self) -> Mapping[str, Sequence[Attached]]:
        return _grouped(self.galaxy.cards.values(), lambda card: card.host)

    def ships_at(self, at: Location, seats: Side | None = None) -> list[Ship]:
        return [ship for ship in self._ships.get(at, ()) if seats is None or ship.seat in seats]

    def craft_at(self, at: Location, seats: Side | None = None) -> list[Craft]:
        return [craft for craft in self._craft.get(at, ()) if seats is None or craft.seat in seats]

    def squads_at(self, at: Location, seat: Seat) -> list[Craft]:
        return [craft for craft in self._craft.get(at, ()) if craft.seat == seat and craft.type != "fighter"]

    def ships_of(self, seat: Seat) -> list[Ship]:
        return [ship for ship in self.galaxy.ships.values() if ship.seat == seat]

    def craft_of(self, seat: Seat) -> list[Craft]:
        return [craft for craft in self.galaxy.craft.values() if craft.seat == seat]

    def squads_of(self, seat: Seat) -> list[Craft]:
        return [craft for craft in self.craft_of(seat) if craft.type != "fighter"]

    def ship_class(self, seat: Seat, hull: str) -> ShipClass:
        return self.components.classes[self.race(seat).race, hull]

    def base(self, ship: Ship) -> ShipClass:
        return self.ship_class(ship.seat, ship.hull)

    def range(self, ship: Ship) -> int:
        fitted = sum(self.effects(card).range for card in self.cards_on(ship.id))
        return self.race(ship.seat).traits.range + self.working(ship.id, "engine") + fitted

    def mods_on(self, host: str) -> Sequence[Mod]:
        return self._mods.get(host, ())

    def working(self, host: str, mod_type: str) -> int:
        mods = self._mods.get(host)
        return sum(mod.type == mod_type and not mod.disabled for mod in mods) if mods else 0

    # Cards in play.

    def cards_on(self, host: str) -> Sequence[Attached]:
        return self._cards.get(host, ())

    def mode(self, card: Attached | Played) -> Mode:
        return self.components.modes_of[card.design][card.mode]

    def effects(self, card: Attached | Played) -> Effects:
        return self.components.modes_of[card.design][card.mode].effects

    @derived_from("cards", "ships")
    def crews(self) -> Sequence[Attached]:
        """Those aboard ships, infiltrators among them."""
        aboard = (card for card in self.galaxy.cards.values() if card.host in self.galaxy.ships)
        return [card for card in aboard if card.owner or self.mode(card).verb == "crew"]

    @derived_from("cards", "ships", "sectors")
    def speeding(self) -> set[Seat | None]:
        """SI-15: the seats with a card that gives squads or fighters a move."""
        cards = ((card, self.effects(card)) for card in self.galaxy.cards.values())
        return {self.holder_of(card.host) for card, effects in cards if effects.squad_moves or effects.fighter_moves}

    def crew_of(self, ship: str) -> Attached | None:
        return next((card for card in self.cards_on(ship) if self.mode(card).verb == "crew"), None)

    def infiltrator_on(self, ship: str) -> Attached | None:
        return next((card for card in self.cards_on(ship) if card.owner), None)

    def place_of(self, host: str) -> Location:
        """Where a ship, an attached card or a location is."""
        if host in self.galaxy.cards:
            return self.place_of(self.galaxy.cards[host].host)
        return self.galaxy.ships[host].at if host in self.galaxy.ships else host

    def holder_of(self, host: str) -> Seat | None:
        """Whose a ship, an attached card or a location is."""
        if card := self.galaxy.cards.get(host):
            return card.owner or self.holder_of(card.host)
        return self.galaxy.ships[host].seat if host in self.galaxy.ships else self.holder(host)

    @derived_from("cards", "ships", "sectors")
    def _at_work(self) -> Mapping[str, Sequence[Attached]]:
        cards = self.galaxy.cards
        unstored = (card for card in cards.values() if card.host not in cards)
        return _grouped(unstored, lambda card: card.owner or self.holder_of(card.host) or "")

    def cards_of(self, seat: Seat) -> Sequence[Attached]:
        """Those that work for it. Stored crews do not, nor what it took in a battle not yet over (SI-30)."""
        cards, battle = self._at_work.get(seat, ()), self.galaxy.battle
        return [card for card in cards if card.host != battle.at] if battle and battle.holder != seat else cards

    @derived_from("empires", "sectors", "ships", "craft", "mods", "cards")
    def consumptions(self) -> dict[Seat, int]:
        """`fuel.consumption` keeps its answers here, since every purchase asks."""
        return {}

    def hand_limit(self, seat: Seat) -> int:
        return self.race(seat).traits.hand + sum(self.effects(card).hand for card in self.cards_of(seat))

    # Slots.

    @derived_from("sectors", "cards")
    def _sector_hosts(self) -> Mapping[Location, list[str]]:
        hosts = {at: [at] for at, sector in self.galaxy.sectors.items() if sector.race}
        for card in self.galaxy.cards.values():
            if self.effects(card).slots:
                hosts.setdefault(card.host, []).append(card.id)
        return hosts

    def sector_hosts(self, at: Location) -> Sequence[str]:
        """The homeworld itself, and its outposts."""
        return self._sector_hosts.get(at, ())

    def hosts(self, seat: Seat, at: Location) -> list[str]:
        ships = [ship.id for ship in self._ships.get(at, ()) if ship.seat == seat]
        return [*ships, *self.sector_hosts(at)] if self.holder(at) == seat else ships

    def slots(self, host: str) -> int:
        if ship := self.galaxy.ships.get(host):
            return self.base(ship).slots
        if card := self.galaxy.cards.get(host):
            return self.effects(card).slots
        if host in self.homes:
            return self.race(self.homes[host]).slots
        return NEUTRAL_SLOTS if host in self.sector_hosts(host) else 0

    def open_slots(self, host: str) -> int:
        """Those that no fixed MOD fills. Squads may be in them."""
        return max(0, self.slots(host) - len(self._mods.get(host, ())))

    def squad_slots(self, seat: Seat, at: Location) -> int:
        return sum(map(self.open_slots, self.hosts(seat, at)))

    def free_slots(self, seat: Seat, at: Location) -> int:
        """Below 0 if squads there lack slots."""
        return self.squad_slots(seat, at) - len(self.squads_at(at, seat))

    # What the active side has yet to resolve.

    @derived_from("ships", "sectors", "sides")
    def attacks(self) -> Mapping[Location, Side]:
        ships = self.galaxy.ships.values()
        return {ship.at: self.sides[ship.seat] for ship in ships if not self.friendly(ship.seat, ship.at)}

    @derived_from("ships", "craft", "sectors", "sides", "turn")
    def scoutings(self) -> Mapping[Location, Craft]:
        return {
            craft.at: craft
            for craft in self.galaxy.craft.values()
            if craft.seat in self.turn.seats and craft.type != "fighter" and self.can_be_scouted(craft.at)
            if craft.at not in self.attacks and craft.at not in self.turn.scouted
        }

    def can_be_scouted(self, at: Location) -> bool:
        sector = self.galaxy.sectors.get(at)
        return sector is None or sector.face_down
