"""What happens in a game. Each docstring begins with who hears of it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from starhall.engine import Echo, Event, Seat
from starhall.games.starfall.mapboard import Hex, Quadrant
from starhall.games.starfall.ships import FleetId, Tally
from starhall.games.starfall.state import Aim, Feature, Side, Sought, Survey

Cause = Literal["battle", "defense", "storm", "enemy", "revolt", "attempt", "blast", "range"]
Removal = Literal["withdrawn", "exposed", "stranded", "blast", "out"]
Find = Literal["system", "point", "cloud", "storm", "enemy"]
Work = Literal["colonize", "develop"]


class Reading(Struct, frozen=True):
    """A roll on a table. A reconstructed result must not be shown as the printed one."""

    table: str
    dice: tuple[int, ...]
    reconstructed: bool


class Shot(Struct, frozen=True):
    """A roll on Table 511 or 513. A firer is a side, or "defense", "natives", "revolt", "system", "storm", "enemy"."""

    firer: str
    target: str
    strength: int
    dice: tuple[int, ...]  # None are thrown at 0 CF.
    hits: int
    reconstructed: bool


# Set-up and sequence.


class ControllerChosen(Event, frozen=True):
    """All."""

    seat: Seat


class HomeChosen(Event, frozen=True):
    """The owner."""

    seat: Seat
    planet: str
    life: str


class FeaturePlaced(Event, frozen=True):
    """All."""

    hex: Hex
    feature: Feature


class GameTurnBegan(Event, frozen=True):
    """All."""

    turn: int
    order: tuple[Seat, ...]
    dice: Mapping[Seat, tuple[int, ...]]  # Each seat's roll, then its re-rolls.


class PlayerTurnBegan(Event, frozen=True):
    """All."""

    turn: int
    seat: Seat


class PlayerOut(Event, frozen=True):
    """All."""

    seat: Seat


# Resources and building.


class IncomeCounted(Event, frozen=True):
    """The owner."""

    seat: Seat
    income: Mapping[Quadrant, int]
    clouds: Mapping[Hex, int]  # Included in the income.


class ShipsPlaced(Echo, frozen=True):
    """The owner."""

    seat: Seat
    hex: Hex
    fleet: FleetId
    ships: Tally
    source: Literal["set_up", "built", "delivered"]


class ShipsOrdered(Echo, frozen=True):
    """The owner."""

    seat: Seat
    quadrant: Quadrant
    ships: Tally
    due: int


class OrdersShown(Echo, frozen=True):
    """All: face-down counters go on the Turn Record Track, as the building ends."""

    seat: Seat
    count: int
    due: int


class DeliveryFailed(Event, frozen=True):
    """The owner."""

    seat: Seat
    quadrant: Quadrant
    ships: Tally
    lost: bool  # If not, they wait a turn.


class DefenseBuilt(Echo, frozen=True):
    """The owner."""

    seat: Seat
    hex: Hex
    factors: int
    source: Literal["set_up", "bought", "scrap", "natives"]


class Scrapped(Echo, frozen=True):
    """The owner."""

    seat: Seat
    hex: Hex
    ships: Tally
    proceeds: int


class ImprovementAttempted(Event, frozen=True):
    """All."""

    seat: Seat
    quadrant: Quadrant
    points: int
    column: int
    readings: tuple[Reading, ...]
    success: bool


# Markers and movement.


class MarkerPlaced(Echo, frozen=True):
    """All."""

    seat: Seat
    marker: FleetId
    hex: Hex


class MarkerRemoved(Echo, frozen=True):
    """All. A stranded marker is an empty one where no dummy may stand."""

    seat: Seat
    marker: FleetId
    hex: Hex
    reason: Removal


class LooseShipsChanged(Echo, frozen=True):
    """All: other than by moving."""

    seat: Seat
    hex: Hex
    before: Tally
    after: Tally


class Regrouped(Echo, frozen=True):
    """The owner."""

    seat: Seat
    hex: Hex
    ships: Tally
    origin: FleetId
    into: FleetId


class PassengersMoved(Echo, frozen=True):
    """The owner."""

    seat: Seat
    hex: Hex
    count: int
    aboard: bool


class Moved(Event, frozen=True):
    """All. It names a marker or loose ships, unless an Enemy Fleet moved."""

    side: Side
    path: tuple[Hex, ...]  # From the hex that was left.
    marker: FleetId | None = None
    loose: Tally = {}
    contact: bool = False  # It ends among opposing pieces, so even an exposure that fails to come tells something.

    @property
    def reveals(self) -> bool:
        return self.contact


class Fell(Event, frozen=True):
    """All."""

    side: Side
    point: Hex
    exit: Hex
    marker: FleetId | None = None
    loose: Tally = {}


class Charted(Event, frozen=True):
    """The owner."""

    seat: Seat
    point: Hex
    focus: Quadrant


# Discovery.


class Searched(Event, frozen=True):
    """All."""

    side: Side
    hex: Hex
    sought: Sought
    probe: bool  # An Automatic System Search.
    value: int  # The highest die that succeeds.
    die: int | None  # None: it was certain, or barred.
    found: Find | None
    barred: str = ""  # Why a probe had no chance.


class Surveyed(Event, frozen=True):
    """The discoverer or visitor."""

    seat: Seat
    hex: Hex
    survey: Survey
    first: bool
    readings: tuple[Reading, ...] = ()


class SearchOrderLapsed(Event, frozen=True):
    """The owner: no hex within reach gives a chance."""

    seat: Seat
    marker: FleetId
    hex: Hex


class PointEliminated(Event, frozen=True):
    """All."""

    hex: Hex
    number: int


class PointTested(Event, frozen=True):
    """All."""

    hex: Hex
    number: int
    die: int
    failed: bool


# Combat.


class BattleBegan(Event, frozen=True):
    """All."""

    hex: Hex
    mover: Side
    opponents: tuple[Side, ...]


class AvoidanceChosen(Event, frozen=True):
    """All."""

    hex: Hex
    avoiding: tuple[Seat, ...]


class AvoidanceRolled(Event, frozen=True):
    """All."""

    hex: Hex
    seat: Seat
    against: Side
    dice: tuple[int, ...]  # His, then the other's.
    bonus: int
    avoided: bool


class ForcesShown(Event, frozen=True):
    """The players involved."""

    hex: Hex
    forces: Mapping[Side, Tally]


class Exchanged(Event, frozen=True):
    """The players involved."""

    hex: Hex
    shots: tuple[Shot, ...]


class ShipsLost(Event, frozen=True):
    """The owner and, in combat, the players involved. A carrier counts with its passenger."""

    side: Side
    hex: Hex
    ships: Tally
    cause: Cause


class BattleEnded(Event, frozen=True):
    """All."""

    hex: Hex


class Struck(Event, frozen=True):
    """All: an Ion Storm or a basic Enemy Fleet."""

    hex: Hex
    reading: Reading
    shot: Shot


class SystemAttacked(Event, frozen=True):
    """All."""

    side: Side
    hex: Hex
    aim: Aim


class DefenseChanged(Event, frozen=True):
    """The players involved: hits on a system's defense, or its rise under 305."""

    hex: Hex
    before: int
    after: int


class SystemTaken(Event, frozen=True):
    """All. It is neutral again."""

    side: Side
    hex: Hex
    loser: Seat


class NativesConquered(Event, frozen=True):
    """The players involved."""

    seat: Seat
    hex: Hex
    killed: bool


class SystemDestroyed(Event, frozen=True):
    """All."""

    hex: Hex
    loser: Seat | None
    by: Side | None  # None: a blast.


# Colonization and development.


class AttemptMade(Event, frozen=True):
    """All."""

    seat: Seat
    hex: Hex
    work: Work


class AttemptRolled(Event, frozen=True):
    """The owner."""

    seat: Seat
    hex: Hex
    work: Work
    shots: tuple[Shot, ...]  # The ships', then the system's.
    remaining: int


class Colonized(Event, frozen=True):
    """All."""

    seat: Seat
    hex: Hex


class Developed(Event, frozen=True):
    """The owner."""

    seat: Seat
    hex: Hex
    output: int


# Revolts.


class RevoltQuadrantRolled(Event, frozen=True):
    """All."""

    quadrant: Quadrant


class RevoltBegan(Event, frozen=True):
    """All."""

    seat: Seat
    hex: Hex
    provoked_by: Seat | None


class RevoltEnded(Event, frozen=True):
    """All."""

    seat: Seat
    hex: Hex
    succeeded: bool


# Enemy Fleets.


class EnemyAppeared(Event, frozen=True):
    """All."""

    fleet: Side
    hex: Hex


class EnemyMustered(Event, frozen=True):
    """The controller."""

    fleet: Side
    ships: int
    reading: Reading


class EnemyDestroyed(Event, frozen=True):
    """All."""

    fleet: Side
    hex: Hex


class EnemyScored(Event, frozen=True):
    """The Enemy player and the loser."""

    hex: Hex
    points: int


class BanLifted(Event, frozen=True):
    """All."""

    seats: tuple[Seat, ...]
