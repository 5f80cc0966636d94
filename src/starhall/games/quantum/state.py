"""The state, stored by who may know it. A `Race` holds only what that race knows; the `World` holds the rest.

A race names others by its own labels for them, so it holds no trace of who plays them. A stored race or world is
never changed: a draft's line and a year each work on a `copy`. Whatever `copy` does not reach is immutable.
Dates count days from the start of play, so day 0 of year 2 is date 360.
"""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from starhall import engine
from starhall.games.quantum.galaxy import Square

RaceId = str  # A seat, or a non-player's own id.
Label = str  # One race's name for another.

YEAR, MONTH = 360, 30
DIVISION = 4
UNKNOWN: Label = "unknown"
RELATIONS = ("war", "none", "nonaggression", "trade", "alliance")  # From worst to best.
TREATIES = RELATIONS[2:]
NEVER = -10_000  # The date of something that has not happened.
UNROLLED = 10_000  # The year of production of a pre-game colony, until its die is thrown.


class Design(Struct, frozen=True, omit_defaults=True):
    name: str
    hull: str
    slots: tuple[str, ...]  # Each but the axial mount's. A prize's may be "void".
    cost: int
    upkeep: int
    years: int
    armor: int
    reflective: int = 0
    axial: str | None = None
    base: bool = False
    shield: bool = False
    tractor: bool = False


class Ship(Struct, omit_defaults=True):
    """A ship or base. It is "active" in a fleet, or "building", "mothballed" or "renovating" at a square."""

    number: str
    design: Design
    tech: Mapping[str, int]  # The levels fitted.
    armor: int
    reflective: int = 0
    name: str = ""
    status: str = "active"
    fleet: str | None = None  # While building, the one that it is to join.
    berth: Square | None = None  # Where it lies, unless active.
    owed: int = 0  # Building starts when this is paid.
    years: int = 0  # Of work left.
    faults: tuple[str, ...] = ()  # C8: "generator", "drive", "electronics", "em", "slowed" or "shield".
    wrecked: tuple[int, ...] = ()  # Weapons, by slot. The axial mount comes after the last slot.
    repairs_paid: int = 0
    refits: bool = True
    prize: Label | None = None  # The race that it was taken from, until it is refitted.
    tows: str | None = None
    jumped: int = NEVER
    jumps: int = 0  # This year.
    unsupplied: int | None = None  # Since this date.

    @property
    def handle(self) -> str:
        return self.name or self.number


class Troops(Struct, frozen=True, omit_defaults=True):
    regiment: int = 0
    commando: int = 0
    militia: int = 0

    @property
    def strength(self) -> int:
        return self.regiment + self.commando + self.militia

    @property
    def divisions(self) -> int:
        return self.regiment // DIVISION

    def plus(self, other: "Troops", times: int = 1) -> "Troops":
        return Troops(
            self.regiment + times * other.regiment,
            self.commando + times * other.commando,
            self.militia + times * other.militia,
        )

    def less(self, losses: int) -> "Troops":
        """C12: militia go first, then Regiments, then Commandoes."""
        militia = min(losses, self.militia)
        regiment = min(losses - militia, self.regiment)
        return self.plus(Troops(regiment, min(losses - militia - regiment, self.commando), militia), -1)


class Army(Struct, omit_defaults=True):
    """One race's troops on one planet."""

    troops: Troops = Troops()
    recruits: Troops = Troops()  # Ready at the year's end.
    since: int = NEVER  # When the first of them landed.
    order: str | None = None  # "attack", "defend" or "eradicate", over the standing order.
    eradicating: int = 0  # Years so far.
    fighting: bool = False  # Whether hostile troops or a hostile population share the planet.
    fired: int = NEVER  # 6.6: when its Divisions last shot at ships.


class FleetTask(Struct, frozen=True, omit_defaults=True):
    """`verb` is a task of the order language, or "resupply" (QT-12) or "leave" (QT-25)."""

    verb: str
    to: Square | None = None
    via: tuple[Square, ...] = ()
    fleet: str | None = None
    until: int | None = None  # A date.
    aim: str | None = None
    months: int | None = None


class Colonists(Struct, frozen=True):
    type: str  # "colony" or "dome".
    name: str
    origin: Square
    blind: bool = False
    refused: tuple[Square, ...] = ()  # Sites that it has been turned away from.


class Fleet(Struct, omit_defaults=True):
    owner: RaceId
    name: str
    at: Square
    ships: tuple[str, ...] = ()
    colonists: Colonists | None = None
    troops: Troops | None = None
    rung: int = 0  # A convoy's.
    tasks: tuple[FleetTask, ...] = ()
    ordered: int = 0  # The last year in which a sheet gave it a task.
    settings: Mapping[str, str] = {}
    orbit: bool = False
    doing: str | None = None  # "jump", "orbit", "hold", or the verb of a task that goes month by month.
    due: int | None = None  # When that next comes to something.
    hop: Square | None = None  # The end of its next jump; none for a new transit.
    months: int = 0  # Of the present mission.
    shelled: tuple[int, int] = (0, 0)  # Of those, how many running were spent on production, and on troops.
    held: int = NEVER  # By a battle, until this date.
    came_from: Square | None = None
    jumped: int = NEVER  # A convoy's; ships keep their own.
    jumps: int = 0
    escorting: str | None = None
    waiting: str | None = None  # Why its task cannot go on.
    withdrew: bool = False  # From a battle here this year.
    repelled: bool = False  # It gave up the orbit.
    ecocide: bool = False  # The fee is paid, and control unbroken.
    borrowed: bool = False  # On day 0, it stands in for an ally's fleet and collects its tasks.
    lent: bool = False

    @property
    def convoy(self) -> bool:
        return self.colonists is not None or self.troops is not None

    @property
    def size(self) -> int:
        """How many ships others see."""
        return len(self.ships) + self.convoy


class Population(Struct, omit_defaults=True):
    """A starfaring population, kept by the race that holds it."""

    name: str
    type: str  # "homeworld", "colony" or "dome".
    produces_from: int = 0  # A year.
    founded: int = 0
    habitable: bool = True
    was_homeworld: bool = False  # 6.2.3
    taken_from: Label | None = None  # The race that it belongs to, if occupied.
    resistance: bool = False
    blockaded: bool = False  # An enemy controls the system.
    contested: bool = False  # Enemy troops have landed.
    terraforming: int | None = None  # Years paid.
    terraformed_in: int | None = None  # 1.3.1: years needed in all, once the dome produces.
    evacuated_in: int | None = None  # A year.


class Chart(Struct, frozen=True, omit_defaults=True):
    """What a survey shows. `planets` is "barren", "terraformable", "habitable", "twins" or "black hole"."""

    planets: str = "barren"
    natives: str = "none"  # Or "primitive"; in the world, also "starfaring" until they come to life.

    @property
    def habitable(self) -> bool:
        return self.planets in ("habitable", "twins")

    @property
    def black_hole(self) -> bool:
        return self.planets == "black hole"


class Survey(Struct, frozen=True):
    days: int = 0
    since: int | None = None  # The date from which more have been running.


class Natives(Struct, omit_defaults=True):
    """A race's standing with a Primitive Culture: "unmet", "war", "indifferent", "alliance" or "conquered"."""

    stance: str = "unmet"
    rolled: bool = False
    talking: bool = False
    pays: bool = False
    pays_from: int = 0  # A year, if they are knocked out of production and would otherwise pay this race.
    militia: int = 0  # How many of the race's militia there are theirs.
    resistance: bool = False


class Project(Struct, omit_defaults=True):
    level: int
    paid: int = 0  # Years.
    fresh: bool = True  # Its time has yet to be rolled.
    pregame: bool = False


class Commander(Struct, omit_defaults=True):
    name: str
    level: int = 0
    battles: int = 0  # Toward the next level.
    ship: str | None = None
    second: bool = False
    posted_to: str | None = None  # A ship in another system, reached at the year's end.
    ashore: Square | None = None  # Where they left a ship this year.
    wounded_through: int = 0  # A year.


class Prisoner(Struct, frozen=True):
    race: Label
    name: str
    level: int


class Offer(Struct, frozen=True):
    treaty: str
    year: int


class Contact(Struct, omit_defaults=True):
    """A race that has been met, and how things stand with it."""

    description: str = ""
    met: int = 0
    relation: str = "none"
    trade: bool = False
    border: bool = False
    bound: bool = False  # 7.1: a Trade Pact or Alliance stood as the year began, and they have not struck first.
    port: Square | None = None  # Ours.
    their_port: Square | None = None
    their_port_open: bool = False
    offers: tuple[Offer, ...] = ()  # Ours that are open.
    their_offers: tuple[Offer, ...] = ()
    grants: tuple[str, ...] = ()  # What this ally allows us: "passage", "settle", "supply" and "lend".
    depots: tuple[Square, ...] = ()  # Its sources of supply, if we may draw on them.
    wars: tuple[str, ...] = ()  # An ally's.
    attacked_us: bool = False  # In this war, as are the next three.
    restraint_shown: bool = False
    spared: int = 0
    unrestrained: bool = False
    exterminated: bool = False
    executed: bool = False  # 2.5.1
    weapons_seen: tuple[str, ...] = ()
    commanders_known: tuple[str, ...] = ()


class AlliedShip(Struct, frozen=True):
    """2.1: what allies in one system know of each other's ships."""

    hull: str
    base: bool
    weapons: tuple[str, ...]
    commander: str | None
    rank: str | None


class AlliedFleet(Struct, frozen=True):
    race: Label
    at: Square
    ships: tuple[AlliedShip, ...]
    speed: int | None  # Days to near-C.


class Sighting(Struct, frozen=True):
    """The foreign ships last seen in a system, by label."""

    date: int
    ships: Mapping[Label, int]


class Foreign(Struct, frozen=True):
    """A foreign population, as last seen."""

    race: Label
    type: str
    date: int
    troops: bool | None = None  # Whether it has any, if seen from orbit.


class Intelligence(Struct, frozen=True):
    """2.7.2: the latest estimate on one topic."""

    race: Label
    topic: str
    year: int
    facts: tuple[tuple[str, str], ...]


class Race(Struct, omit_defaults=True):
    id: RaceId
    name: str
    home: Square
    weapon: str
    species: str = "alien"
    government: str = "democracy"
    upheaval: int | None = None  # The year in which the government last changed.
    description: str = ""
    ranks: tuple[str, ...] = ("Commander", "Captain", "Commodore", "Rear Admiral", "Admiral", "Fleet Admiral")
    pregame: bool = False
    out: bool = False
    missed: int = 0  # Sheets running.
    dropped: bool = False

    reserve: int = 0
    receipts: int = 0  # Due on day 0.
    refusals: int = 0  # Of peace, to be paid for on day 0.
    guest_upkeep: int = 0  # 2.6.3.1: the basic MLS of allies' ships that it supplies.
    counterintel: bool = False
    refits: bool = True  # For new ships.
    serial: int = 0  # The last ship's number.
    convoys: int = 0  # Colony ships ordered so far.
    officers: int = 0  # Commanders named so far.
    kills: int = 0

    tech: dict[str, int] = {}
    aid: dict[str, int] = {}  # The highest level given, stolen or captured.
    projects: dict[str, Project] = {}
    designs: dict[str, Design] = {}
    ships: dict[str, Ship] = {}
    fleets: dict[str, Fleet] = {}
    commanders: dict[str, Commander] = {}
    prisoners: dict[str, Prisoner] = {}
    populations: dict[Square, Population] = {}
    lost: dict[Square, str] = {}  # The names of its populations that others took.
    armies: dict[Square, Army] = {}
    natives: dict[Square, Natives] = {}
    settings: dict[str, str] = {}

    names: dict[Square, str] = {}
    charts: dict[Square, Chart] = {}
    holes: tuple[Square, ...] = ()  # Black holes known only by a loss.
    links: dict[Square, tuple[Square, ...]] = {}
    surveys: dict[Square, Survey] = {}
    contacts: dict[Label, Contact] = {}
    sightings: dict[Square, Sighting] = {}
    foreign: dict[Square, Foreign] = {}
    allied_fleets: dict[str, AlliedFleet] = {}
    intelligence: tuple[Intelligence, ...] = ()

    def copy(self, tables: Iterable[str] | None = None) -> Self:
        """If `tables` are named, the others are shared, and must not be changed."""
        twin = copy(self)
        for name in (*_RECORDS, *_TABLES) if tables is None else tables:
            table = getattr(self, name)
            setattr(twin, name, _copies(table) if name in _RECORDS else table.copy())
        return twin


_RECORDS = ("projects", "ships", "fleets", "commanders", "populations", "armies", "natives", "contacts")  # Mutable.
_TABLES = (
    "tech", "aid", "designs", "prisoners", "lost", "settings", "names", "charts", "links", "surveys", "sightings",
    "foreign", "allied_fleets",
)  # fmt: skip


def _copies(things: Mapping[str, Any]) -> dict[str, Any]:
    return {key: thing.__copy__() for key, thing in things.items()}  # A third of the time that `copy` takes.


class Term(Struct, frozen=True):
    """How long a project takes."""

    years: int
    democratic: bool = False  # A year was taken off, which a coup puts back.
    aided: bool = False


class Dossier(Struct):
    """What the game master knows of a race, and the race does not."""

    labels: dict[RaceId, Label] = {}
    seen: dict[RaceId, int] = {}  # QT-39: the year in which it first saw each.
    research: dict[str, Term] = {}
    terraforming: dict[Square, int] = {}
    allied_fleets: dict[str, tuple[RaceId, str]] = {}
    conquests: dict[str, int] = {}  # QT-55: the year in which each population first counted.

    def copy(self) -> "Dossier":
        return Dossier(*(getattr(self, name).copy() for name in self.__struct_fields__))


class Primitives(Struct, frozen=True):
    allies: tuple[RaceId, ...] = ()  # Earliest first.
    conqueror: RaceId | None = None
    produces_from: int = 0  # A year.


class Truce(Struct, frozen=True):
    """After a draw."""

    at: Square
    races: tuple[RaceId, ...]
    until: int
    ships: tuple[str, ...]  # Any other is a reinforcement.


class Derelict(Struct, frozen=True):
    design: Design
    tech: Mapping[str, int]


class Standing(Struct, frozen=True):
    """QT-55: one player's figures at the end."""

    race: str
    economic: int
    territory: int
    military: int
    commanders: int
    scientific: int
    points: int = 0


class Intervention(Struct, frozen=True):
    """One use of the game master's powers, before this year."""

    year: int
    power: str
    summary: str


class Rulings(Struct, frozen=True):
    """What the game master has decided. All but the log and the deadline last for the coming year."""

    log: tuple[Intervention, ...] = ()
    seconds: int | None = None  # Allowed for a sheet.
    sheets: Mapping[RaceId, str] = {}  # QT-30: a non-player's orders, as JSON.
    vetoes: tuple[tuple[RaceId, RaceId], ...] = ()  # QT-32: the first may not demand surrender of the second.
    urgency: tuple[tuple[RaceId, str, bool], ...] = ()  # QT-26: whether that fleet's orders are urgent.


class World(Struct, frozen=True):
    year: int
    last_year: int
    systems: dict[Square, Chart]  # Any other is barren.
    races: dict[RaceId, Race] = {}
    dossiers: dict[RaceId, Dossier] = {}
    entered: dict[Square, int] = {}  # The year in which each was first.
    origins: dict[Square, RaceId] = {}  # Whose people each occupied population are.
    primitives: dict[Square, Primitives] = {}
    derelicts: dict[Square, tuple[Derelict, ...]] = {}
    truces: list[Truce] = []
    standings: dict[engine.Seat, Standing] = {}
    rulings: Rulings = Rulings()

    def copy(self) -> Self:
        return replace(
            self,
            systems=self.systems.copy(),
            races={id: race.copy() for id, race in self.races.items()},
            dossiers={id: dossier.copy() for id, dossier in self.dossiers.items()},
            entered=self.entered.copy(),
            origins=self.origins.copy(),
            primitives=self.primitives.copy(),
            derelicts=self.derelicts.copy(),
            truces=self.truces.copy(),
            standings=self.standings.copy(),
        )


class Sheet(Struct, frozen=True):
    """A draft's race as it would stand if every line so far were paid for."""

    race: Race
    tally: Mapping[str, int] = {}  # What has been done that is limited to so much a year.
    missed: bool = False  # No sheet came.


Game = engine.Game[World]
