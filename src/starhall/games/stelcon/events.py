"""What happens in a game. All is public but `CardsReceived`, `SectorSeen`, `TopsSeen` and `Said`."""

from collections.abc import Mapping
from typing import Literal

from starhall.engine import Echo, Event, Seat
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.state import Berth, Deck, ModType, Outcome, Played, Side

Loss = Literal["scuttled", "destroyed", "stranded", "combined", "disabled"]
Ending = Literal["homeworld", "points", "last_side", "round_limit", "agreed", "resignation"]

# The sequence of play.


class RolledForRaces(Event, frozen=True):
    rolls: Mapping[Seat, tuple[int, ...]]  # In the order of choosing. A tie is rolled again.


class RaceChosen(Event, frozen=True):
    seat: Seat
    race: str


class NeutralPlaced(Event, frozen=True):
    at: Location
    race: str


class TurnBegan(Event, frozen=True):
    round: int
    seats: Side


class Scored(Event, frozen=True):
    side: Side
    points: int
    why: Literal["battle", "homeworld", "occupation"]


class Eliminated(Event, frozen=True):
    seat: Seat


class DrawOffered(Event, frozen=True):
    seat: Seat
    standing: bool


class Ended(Event, frozen=True):
    why: Ending


class Said(Event, frozen=True):
    seat: Seat
    text: str


# Pieces.


class DockMoved(Echo, frozen=True):
    seat: Seat
    hull: str
    to: Berth
    fee: int


class ShipBuilt(Echo, frozen=True):
    seat: Seat
    ship: str


class ModBuilt(Echo, frozen=True):
    seat: Seat
    type: ModType
    host: str
    at: Location
    free: bool = False


class CraftPlaced(Echo, frozen=True):
    seat: Seat
    craft: str
    at: Location


class PieceLost(Echo, frozen=True):
    seat: Seat
    piece: str
    at: Location
    how: Loss


class ModDisabled(Event, frozen=True):
    seat: Seat
    type: ModType
    host: str


class Moved(Echo, frozen=True):
    seat: Seat
    pieces: tuple[str, ...]  # A ship comes before its riders.
    origin: Location
    to: Location
    how: Literal["move", "scramble", "retreat", "forced"] = "move"


# Sectors.


class SectorTurnedUp(Event, frozen=True):
    at: Location
    card: str
    drawn: bool  # Otherwise it lay there face down.


class Scouted(Event, frozen=True):
    seat: Seat
    at: Location
    drawn: bool


class SectorSeen(Event, frozen=True):
    at: Location
    card: str


class SectorLeft(Event, frozen=True):
    seat: Seat
    at: Location


class SectorDiscarded(Event, frozen=True):
    at: Location
    card: str


class SectorTaken(Event, frozen=True):
    seat: Seat
    at: Location
    loser: Seat | None


class SectorAbandoned(Event, frozen=True):
    at: Location


class LaneLaid(Event, frozen=True):
    a: Location
    b: Location


class ExplorationRolled(Event, frozen=True):
    seat: Seat
    at: Location
    die: int
    sensors: int


class Explored(Event, frozen=True):
    seat: Seat
    at: Location
    total: int
    shift: int
    fuel: int


# Battles.


class BattleBegan(Event, frozen=True):
    at: Location
    attacker: Side
    defender: Side


class DiceRolled(Event, frozen=True):
    attacker: Side
    defender: Side
    dice: tuple[int, ...]  # The attacker's, then the defender's.
    tie_dice: tuple[int | None, ...]
    tie_break: bool


class DieAdded(Event, frozen=True):
    seat: Seat
    die: int


class CannonFired(Event, frozen=True):
    seat: Seat
    die: int
    needed: int


class BattleDecided(Event, frozen=True):
    at: Location
    attacker: Side
    defender: Side
    outcome: Outcome


# Cards.


class CardsDrawn(Event, frozen=True):
    seat: Seat
    count: int


class CardsReceived(Event, frozen=True):
    seat: Seat
    cards: tuple[str, ...]


class Reshuffled(Event, frozen=True):
    deck: Deck


class CardDiscarded(Echo, frozen=True):
    """Every conquest card that goes to the discard pile."""

    card: str
    source: Literal["hand", "table", "play", "deck"]
    seat: Seat | None = None


class CardOffered(Event, frozen=True):
    played: Played


class CardPlayed(Event, frozen=True):
    played: Played


class CardUsed(Event, frozen=True):
    played: Played


class CardCancelled(Event, frozen=True):
    played: Played
    by: Played


class CardWasted(Event, frozen=True):
    """What it was aimed at had gone by the time it resolved."""

    played: Played


class CardResolved(Event, frozen=True):
    played: Played


class CrewMoved(Echo, frozen=True):
    seat: Seat
    crew: str
    to: str
    loser: Seat | None = None  # Whose it was, if not this seat's.


class TopsSeen(Event, frozen=True):
    cards: Mapping[Deck, str]


class TopsKept(Event, frozen=True):
    seat: Seat


class TopsDiscarded(Event, frozen=True):
    seat: Seat
    cards: Mapping[Deck, str]
