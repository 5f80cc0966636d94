"""The state of a game. The galaxy is what lies open on the table, and the rest of the world is secret."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from starhall import engine
from starhall.engine import Seat
from starhall.games.stelcon.components import Window
from starhall.games.stelcon.layout import Location

MILITIA: Final = "militia"  # In place of a seat, as the one that a card is played for.
ADRIFT: Final = ""  # The host of a crew that has lost its ship, until its owner says where it goes.

Side = tuple[Seat, ...]
Deck = Literal["conquest", "sector"]
Berth = Literal["dry_dock", "shipyard", "salvage_yard"]
CraftType = Literal["squad", "double", "fighter"]
ModType = Literal["gun", "engine", "production", "squad", "double"]
Role = Literal["attacker", "defender"]
TurnStep = Literal["star_dock", "movement", "operations", "draw"]

DECKS: tuple[Deck, ...] = ("conquest", "sector")
ROLES: tuple[Role, ...] = ("attacker", "defender")


class Options(Struct, frozen=True):
    victory_points: Annotated[
        bool,
        Meta(title="Victory Point variant", description="The first side to 8 points wins. A homeworld is worth 5."),
    ] = False
    neutral_boards: Annotated[
        bool,
        Meta(
            title="Neutral boards",
            description="With two players: the two boards between you are whole, and anyone's to colonise.",
            extra_json_schema={"players": [2]},
        ),
    ] = False
    round_limit: Annotated[
        Annotated[int, Meta(ge=1, le=80)] | None,
        Meta(
            title="Round limit",
            description="The side with most points then wins. With no limit, play goes on while anyone wishes.",
            extra_json_schema={"labels": {"null": "No limit"}},
        ),
    ] = 40
    pace: Annotated[
        Literal["live", "correspondence"],
        Meta(
            title="Pace of card play",
            description="Live, all are asked whenever a card could be played. By correspondence, only those involved.",
            extra_json_schema={"by_pace": {"correspondence": "correspondence"}},
        ),
    ] = "live"
    poll_seconds: Annotated[
        int,
        Meta(
            ge=5,
            le=120,
            title="Seconds to play a card",
            description="At the live pace, when people play each other. Those in a battle have three times as long.",
        ),
    ] = 15
    open_hands: Annotated[
        bool,
        Meta(title="Open hands", description="Teammates see each other's cards.", extra_json_schema={"players": [6]}),
    ] = True
    team_chat: Annotated[
        Literal["always", "others_turns", "off"],
        Meta(
            title="Team chat",
            description="When teammates may confer in private.",
            extra_json_schema={"players": [6], "labels": {"others_turns": "In other teams' turns"}},
        ),
    ] = "always"


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Empire(Part, frozen=True):
    home: Location
    race: str | None = None  # None until it is chosen.
    docked: Mapping[str, Berth] = {}  # Each hull that is not on the map.
    points: int = 0  # Teammates hold the same number.
    homes_taken: tuple[Location, ...] = ()
    out: bool = False


class Sector(Part, frozen=True):
    """What lies on a location: a card, or a homeworld."""

    card: str | None = None  # None for a homeworld, and for a card that only scouts have seen.
    race: str | None = None  # Whose homeworld it is.
    holder: Seat | None = None
    face_down: bool = False
    explored: int = 0  # +1 for an over-producer, -1 for an under-producer.
    scouted_by: tuple[Seat, ...] = ()
    centre: Location | None = None  # Where its text bridges it to.


class Ship(Part, frozen=True):
    id: str
    seat: Seat
    hull: str
    at: Location
    moved: int = 0
    came_from: Location | None = None
    fought: tuple[Location, ...] = ()  # This turn.


class Craft(Part, frozen=True):
    """A working squad, or a Mk VII fighter. Squads change slots freely, so none is tied to one."""

    id: str
    seat: Seat
    type: CraftType
    at: Location
    moved: int = 0
    came_from: Location | None = None
    boosts: tuple[str, ...] = ()  # The cards that have given it a move this turn.
    aboard: str | None = None  # The ship in which its present ride may go on.


class Mod(Part, frozen=True):
    """A MOD that is fixed in its slot. A squad is one only once it is disabled."""

    host: str  # A ship, a homeworld or an outpost card.
    type: ModType
    disabled: bool = False


class Attached(Part, frozen=True):
    id: str
    card: str  # What it is, once discarded.
    design: str  # What it acts as. They differ for Clones.
    mode: str
    host: str  # A ship, a location, or the library that keeps it.
    since: int  # The turn in which it came there.
    owner: Seat | None = None  # Only an infiltrator has an owner apart from its host's.


class Played(Part, frozen=True):
    """A card on its way from a hand to its effect, or one in play that is being used."""

    id: str
    card: str
    design: str
    player: Seat
    beneficiary: str
    window: Window  # That of the first card of its chain.
    mode: str = ""
    target: str | None = None
    second: str | None = None


class Flare(Part, frozen=True):
    card: str
    fuel: int
    owed: tuple[Seat, ...]


class Budget(Part, frozen=True):
    """SI-3: one seat's account for step 1."""

    production: int
    doubles: int  # Double squads on the landing pad.
    paid: int = 0  # Dock fees and production MODs.
    must_move: tuple[str, ...] = ()  # Hulls that began in the Shipyard.
    may_move: tuple[str, ...] = ()  # Others, until the dock moves are over.


class Turn(Part, frozen=True):
    number: int = 0
    round: int = 0
    seats: Side = ()  # The lead is first.
    step: TurnStep = "star_dock"
    budgets: Mapping[Seat, Budget] = {}
    entered: tuple[Location, ...] = ()  # Where ships went to attack, in the order that cards are drawn.
    scouted: tuple[Location, ...] = ()
    forced: tuple[Location, ...] = ()  # Battles that a retreat has forced.
    used: tuple[str, ...] = ()  # Cards whose one use a turn is spent, and sectors explored again.
    scrambled: Mapping[Seat, int] = {}  # The wins-ties that each of a seat's squads gives.


class Term(Part, frozen=True):
    """One line of a side's sum in a battle."""

    what: Literal[
        "ship", "guns", "squads", "fighters", "sector", "card", "superiority", "die", "underdog", "tie_die", "converted"
    ]
    name: str = ""  # The hull, or the card's design.
    firepower: int = 0
    wins_ties: int = 0
    seat: Seat | None = None


class Tally(Part, frozen=True):
    terms: tuple[Term, ...]
    score: int
    wins_ties: int


class Force(Part, frozen=True):
    side: Side  # Empty for militia.
    dice: tuple[int, ...] = ()  # Natural combat dice, as they lie.
    tie_dice: tuple[int, ...] = ()
    bonuses: tuple[Term, ...] = ()  # From cards played or used in this battle.
    debts: tuple[Seat, ...] = ()  # One entry for each Warrior's Fate to be paid for.


class Outcome(Part, frozen=True):
    winner: Role
    attacker: Tally
    defender: Tally
    rout: bool


class Battle(Part, frozen=True):
    at: Location
    attacker: Force
    defender: Force
    holder: Seat | None  # As it began.
    combatants: tuple[Seat, ...] = ()  # Fixed as the dice are rolled.
    no_rolls: bool = False
    outcome: Outcome | None = None

    @property
    def winner(self) -> Role:
        assert self.outcome is not None
        return self.outcome.winner

    def force(self, role: Role) -> Force:
        return self.attacker if role == "attacker" else self.defender

    def role_of(self, actor: str) -> Role | None:
        if actor in self.attacker.side:
            return "attacker"
        return "defender" if actor in (self.defender.side or (MILITIA,)) else None


class Exploration(Part, frozen=True):
    seat: Seat
    at: Location
    die: int
    sensors: int
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.die + self.sensors + self.bonus


class Galaxy(Part, frozen=True):
    """All of it is public."""

    empires: Mapping[Seat, Empire]
    sides: tuple[Side, ...]  # In the order of play.
    turn: Turn = Turn()
    sectors: Mapping[Location, Sector] = {}
    lanes: tuple[tuple[Location, Location], ...] = ()  # Pairs of jump lane tokens.
    ships: Mapping[str, Ship] = {}
    craft: Mapping[str, Craft] = {}
    mods: tuple[Mod, ...] = ()
    cards: Mapping[str, Attached] = {}
    flares: tuple[Flare, ...] = ()
    discards: Mapping[Deck, tuple[str, ...]] = {}
    reshuffled: tuple[Deck, ...] = ()  # The decks that have been made anew from their discards.
    battle: Battle | None = None
    exploration: Exploration | None = None
    offered: Played | None = None  # Played for another, who has yet to aim it.
    pending: tuple[Played, ...] = ()  # The last may be answered.
    copies: tuple[Played, ...] = ()  # Clones that wait for the card they copy.
    resolving: tuple[Played, ...] = ()  # The last takes effect next.
    serial: int = 0  # For the ids of craft and cards, which are given only as they come into view.


class World(Struct, frozen=True):
    galaxy: Galaxy
    decks: Mapping[Deck, tuple[str, ...]]  # The first is on top.
    hands: Mapping[Seat, tuple[str, ...]]
    face_down: Mapping[Location, str] = {}
    foreseen: Mapping[Deck, tuple[Seat, ...]] = {}  # Who has seen the top card.


class Sheet(Struct, frozen=True):
    """Where a plan of moves leaves the pieces."""

    ships: Mapping[str, Ship]
    craft: Mapping[str, Craft]
    entered: tuple[Location, ...]


def other(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"


Game: TypeAlias = engine.Game[World]
