"""The state of a game. Each empire holds what its player alone may know, so a view can share it whole."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from starhall import engine
from starhall.engine import Seat
from starhall.engine.memo import lazy
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet

PlanetId = str
GroupId = str
Phase = Literal["bonus", "turn", "production", "over"]
Tally = Mapping[str, int]  # How many of each type, or of each group.

SHIP_TYPES = ("scout", "transport", "corvette", "fighter", "death_star")
WARSHIPS = ("corvette", "fighter", "death_star")
BASES = ("missile_base", "advanced_base")
OFF_MAP: Hex = ""
LAST_TURN = 44
PRODUCTION_EVERY = 4


class Options(Struct, frozen=True):
    """SC-51."""

    bases_use_weaponry: Annotated[
        bool, Meta(title="Improved bases", description="Improved Ship Weaponry gives missile bases a second shot too.")
    ] = False
    private_battles: Annotated[
        bool,
        Meta(
            title="Private battles",
            description="Only those involved hear of battles, exploration losses and examinations.",
        ),
    ] = False
    no_command_posts: Annotated[
        bool, Meta(title="No command posts", description="Range runs from every colony, so no post gives one away.")
    ] = False
    tournament: Annotated[
        bool, Meta(title="Tournament", description="Private battles and no command posts, together.")
    ] = False

    @property
    def private(self) -> bool:
        return self.private_battles or self.tournament

    @property
    def posts(self) -> bool:
        return not (self.no_command_posts or self.tournament)


class Group(Struct, frozen=True, omit_defaults=True):
    """Ships that are alike in every way (SC-5). Its id is known to its controller alone."""

    id: GroupId
    count: int
    type: str
    hex: Hex
    destination: Hex | None = None
    under_way: bool = False  # Between stars, and so bound to its destination (3.7.1).
    last_star: Hex | None = None
    spent: int = 0  # Movement used this turn.
    leg: tuple[Hex, ...] = ()  # Where it stood, then the hexes covered this turn toward its destination (SC-7).
    held: bool = False  # Told to stay where it is.
    task_force: str = ""
    people: Seat | None = None  # This and the rest are for transports.
    origin: PlanetId | None = None
    cet: bool = False

    @property
    def armed(self) -> bool:
        return self.type in WARSHIPS


class Colony(Struct, frozen=True, omit_defaults=True):
    """Kept by the empire that controls it: a conquered colony is one whose people are another's."""

    planet: Planet
    people: Seat
    population: int
    factories: int = 0
    missile_base: int = 0
    advanced_base: int = 0
    planet_shield: int = 0
    idle: bool = False  # Newly conquered: its next production yields nothing (SC-31).
    owner_factory_limit: int = 0  # Per million (SC-32), as far as its output has shown the conqueror.

    @property
    def bases(self) -> Tally:
        return {base: getattr(self, base) for base in BASES if getattr(self, base)}


class SeenColony(Struct, frozen=True):
    """What exploring shows of a rival's colony (3.11.6), and its bases if this player has attacked it."""

    people: Seat
    controller: Seat
    shield: bool = False
    bases: Tally | None = None
    bases_seen: int = 0  # The turn.


class Survey(Struct, frozen=True):
    """An explored star, as it was at the last visit."""

    card: int
    planets: tuple[Planet, ...]
    visited: int
    colonies: Mapping[PlanetId, SeenColony] = {}


class LostColony(Struct, frozen=True):
    planet: Planet
    conqueror: Seat
    turn: int


class FleetSighting(Struct, frozen=True):
    hex: Hex
    seat: Seat
    turn: int
    ships: Tally
    entering: bool = False  # Those seen to enter the hex that turn, and not its whole stack.


class ColonyReport(Struct, frozen=True):
    """A colony given away by a post, an examination or an attack. These name no planet."""

    hex: Hex
    seat: Seat
    turn: int
    conqueror: Seat | None = None
    bases: Tally | None = None
    bases_seen: int = 0  # The turn.


class Notes(Struct, frozen=True, dict=True):
    """The latest dated sighting for each hex and seat."""

    fleets: tuple[FleetSighting, ...] = ()
    colonies: tuple[ColonyReport, ...] = ()

    @lazy
    def hexes(self) -> frozenset[Hex]:
        return frozenset([it.hex for it in self.fleets] + [it.hex for it in self.colonies])


class Ledger(Struct, frozen=True):
    """One colony's production."""

    colony: PlanetId
    population: int  # After growth.
    growth: int
    output: int
    unspent: int
    emigrants: int = 0
    bonus: int = 0
    built: Tally = {}
    invested: Tally = {}


class Sheet(Struct, frozen=True):
    """A production draft so far. Only the last ledger is still open (6.1.2)."""

    technologies: tuple[str, ...]
    research: Tally
    posts: tuple[Hex, ...]
    ledgers: tuple[Ledger, ...] = ()


class Footprint(Struct, frozen=True):
    """What everyone sees of an empire. Hexes are sorted, so that their order tells nothing."""

    entry: Hex
    stacks: tuple[Hex, ...]
    paths: tuple[tuple[Hex, ...], ...]
    posts: tuple[Hex, ...]
    explored: tuple[Hex, ...]


class Empire(Struct, frozen=True, dict=True):
    seat: Seat
    entry: Hex
    groups: tuple[Group, ...] = ()
    groups_made: int = 0
    paths: tuple[tuple[Hex, ...], ...] = ()  # Flown in its latest turn, each from the hex where it began.
    colonies: Mapping[PlanetId, Colony] = {}
    lost_colonies: Mapping[PlanetId, LostColony] = {}
    posts: tuple[Hex, ...] = ()
    besieged: tuple[Hex, ...] = ()
    technologies: tuple[str, ...] = ()
    speed: int = 2
    research: Tally = {}  # Paid so far toward technologies not yet acquired.
    last_production: tuple[Ledger, ...] = ()
    surveys: Mapping[Hex, Survey] = {}
    notes: Notes = Notes()
    times_attacked: int = 0  # Battles that rivals have begun against its ships or bases.
    approaches: int = 0  # Rivals' flights that have ended at or next to its ships or colonies.

    @lazy
    def stacks(self) -> Mapping[Hex, tuple[Group, ...]]:
        stacks: dict[Hex, tuple[Group, ...]] = {}
        for group in self.groups:
            stacks[group.hex] = (*stacks.get(group.hex, ()), group)
        return stacks

    @lazy
    def fleet(self) -> Tally:
        return tally(self.groups)

    @lazy
    def armed_hexes(self) -> frozenset[Hex]:
        return frozenset([group.hex for group in self.groups if group.type in WARSHIPS])

    @lazy
    def footprint(self) -> Footprint:
        stacks = tuple(sorted(self.stacks.keys() - {OFF_MAP}))
        return Footprint(self.entry, stacks, self.paths, self.posts, tuple(self.surveys))

    @lazy
    def home_stars(self) -> tuple[Hex, ...]:
        """The stars with an unconquered colony of its own people."""
        return tuple(sorted({colony.planet.star for colony in self.colonies.values() if colony.people == self.seat}))

    @lazy
    def captives(self) -> tuple[Group, ...]:
        return tuple([group for group in self.groups if group.people and group.people != self.seat])

    def at(self, hex: Hex) -> tuple[Group, ...]:
        return self.stacks.get(hex, ())

    def armed_at(self, hex: Hex) -> bool:
        return hex in self.armed_hexes

    def is_captive(self, group: Group) -> bool:
        """Whether it is a conquered people's transport (4.4.3)."""
        return group.people not in (None, self.seat)

    def conquered(self) -> list[Colony]:
        return [colony for colony in self.colonies.values() if colony.people != self.seat]


# The fields that each cached property of an empire reads. A change to others need not work it out again.
_DERIVED_FROM = {
    "stacks": {"groups"},
    "fleet": {"groups"},
    "armed_hexes": {"groups"},
    "captives": {"seat", "groups"},
    "footprint": {"entry", "groups", "paths", "posts", "surveys"},
    "home_stars": {"seat", "colonies"},
}


class Unit(Struct, frozen=True, omit_defaults=True):
    """One ship or base in a barrage round. A ship's number says nothing of which ship it is (SC-21)."""

    id: str
    seat: Seat
    type: str
    colony: int = 0  # For a base: its colony's place in `Battle.planets`.


class Battle(Struct, frozen=True):
    """A battle for a star hex, or one round against missile bases."""

    star: Hex
    attacker: Seat
    defenders: tuple[Seat, ...]
    against_bases: bool = False
    planets: tuple[PlanetId, ...] = ()  # Under attack. A view blanks all but the attacker's and an owner's own.
    round: int = 0
    units: tuple[Unit, ...] = ()
    aims: Mapping[Seat, Mapping[str, Tally]] = {}  # For each type of firer, how many fire at each unit.
    retreats: Mapping[Seat, Hex] = {}  # SC-24.

    @property
    def sides(self) -> tuple[Seat, ...]:
        return (self.attacker, *self.defenders)

    def opponent(self, seat: Seat) -> Seat:
        return self.defenders[0] if seat == self.attacker else self.attacker

    def forces(self, seat: Seat) -> Tally:
        return summed((unit.type, 1) for unit in self.units if unit.seat == seat)

    def targets_for(self, seat: Seat) -> list[Unit]:
        return [unit for unit in self.units if (unit.seat == self.attacker) != (seat == self.attacker)]


class World(Struct, frozen=True):
    empires: Mapping[Seat, Empire]
    turn: int = 0
    phase: Phase = "bonus"
    active: Seat | None = None
    cards: Mapping[Hex, int] = {}  # Drawn so far. The decks have no order until then (SC-16).
    battle: Battle | None = None
    notes: Notes = Notes()  # A spectator's.
    owner_factory_limits: Mapping[PlanetId, int] = {}  # When each conquered colony fell. They betray technology.


Game: TypeAlias = engine.Game[World]


def change(game: Game, seat: Seat, **changes: Any) -> None:
    world = game.world
    before = world.empires[seat]
    after = replace(before, **changes)
    known, kept = before.__dict__, after.__dict__
    for name in _untouched_by(*changes):
        if name in known:
            kept[name] = known[name]
    game.world = replace(world, empires={**world.empires, seat: after})


@cache
def _untouched_by(*fields: str) -> tuple[str, ...]:
    return tuple(name for name, sources in _DERIVED_FROM.items() if sources.isdisjoint(fields))


def summed(amounts: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for key, amount in amounts:
        if amount:
            totals[key] = totals.get(key, 0) + amount
    return totals


def tally(groups: Iterable[Group]) -> Tally:
    """Types and numbers, in a fixed order that tells nothing more."""
    return in_type_order(summed([(group.type, group.count) for group in groups]))


def in_type_order(ships: Tally) -> Tally:
    return {ship: ships[ship] for ship in SHIP_TYPES if ship in ships}
