"""What a race is told. Each event goes to one race and uses its labels, unless it says that it is public."""

from collections.abc import Mapping

from msgspec import Struct

from starhall.engine import Event, Seat
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.state import Chart, Intervention, Label, RaceId, Standing, Troops


class Dated(Event, frozen=True, kw_only=True):
    year: int = 0
    day: int = 0
    reader: RaceId = ""  # The race that is told, since a game master hears what every race does.


class Thrown(Event, frozen=True):
    """Told to nobody. It keeps a player's secret dice, so that their luck can be reckoned once the game is over."""

    seat: Seat
    purpose: str  # "shots", "research", "settling" or "assault".
    totals: tuple[int, ...]
    needed: tuple[int, ...] = ()  # For each shot, the highest total that would hit.


class YearEnded(Dated, frozen=True):
    """Public."""


class Skipped(Dated, frozen=True):
    """A line of the sheet, counted from 0, did not run, or was `cut` down."""

    line: int
    rule: str
    reason: str
    cut: bool = False
    order: str = ""  # As JSON, since the draft is gone by the time of the report.


class Accounts(Dated, frozen=True):
    """Day 0, or the pre-game purchase: reserve + income + trade + receipts - bills - spent - lost = kept."""

    reserve: int
    income: int
    trade: int
    receipts: int
    bills: Mapping[str, int]
    spent: int
    lost: int
    kept: int
    pregame: bool = False


class Lapsed(Dated, frozen=True):
    """A bill could not be paid."""

    bill: str
    subject: str = ""


class Paid(Dated, frozen=True):
    """From the reserve, in mid-year."""

    amount: int
    purpose: str


class Credited(Dated, frozen=True):
    """RP that arrive next year."""

    amount: int
    source: str
    race: Label | None = None


class ShipGained(Dated, frozen=True):
    ship: str
    how: str
    at: Square


class ShipLost(Dated, frozen=True):
    ship: str
    name: str
    how: str
    at: Square


class ShipChanged(Dated, frozen=True):
    ship: str
    how: str
    at: Square


class ConvoyLost(Dated, frozen=True):
    fleet: str
    how: str
    at: Square


class ConvoyTaken(Dated, frozen=True):
    race: Label
    cargo: str
    at: Square


class YardRaided(Dated, frozen=True):
    race: Label
    ships: int
    at: Square


class Jumped(Dated, frozen=True):
    fleet: str
    origin: Square
    to: Square


class Orbited(Dated, frozen=True):
    fleet: str
    at: Square


class Hindered(Dated, frozen=True):
    """`outcome`: the task "waits", is "dropped", the queue is "stopped" or "replaced", or ships are "left behind"."""

    fleet: str
    at: Square
    task: str
    outcome: str
    reason: str


class FleetLent(Dated, frozen=True):
    """To that ally or, if `borrowed`, from it."""

    fleet: str
    race: Label
    borrowed: bool = False


class Sighted(Dated, frozen=True):
    """The number of a race's ships in a system has changed. `heading` is where they came from or went."""

    at: Square
    race: Label
    ships: int
    heading: str | None = None


class PopulationSeen(Dated, frozen=True):
    at: Square
    race: Label
    type: str


class Surveyed(Dated, frozen=True):
    at: Square
    chart: Chart
    source: str = "survey"


class NativesNews(Dated, frozen=True):
    at: Square
    how: str


class PopulationNews(Dated, frozen=True):
    at: Square
    name: str
    how: str
    race: Label | None = None
    produces_from: int | None = None  # Told only to its holder.


class TroopNews(Dated, frozen=True):
    """Troops that the race gained (a positive `change` of strength) or lost, or that only moved (none)."""

    at: Square
    how: str
    change: int


class GroundBattle(Dated, frozen=True):
    at: Square
    enemy: Label | None  # None: Primitives.
    attacking: bool
    own: Troops
    enemy_strength: int
    own_losses: int
    enemy_losses: int
    outcome: str  # "fought", "overrun" or "surrender".


class Combatant(Struct, frozen=True):
    """A unit as 5.3 shows it. Enemies are lettered afresh for each battle and observer."""

    name: str
    race: Label | None = None  # None: the observer's own.
    hull: str | None = None
    drive: str | None = None
    uses_electronics: bool | None = None
    electronics: int | None = None


class Deed(Struct, frozen=True, omit_defaults=True):
    """Something seen in a round. Dice and numbers are never shown, nor `damage` unless it was to an own ship.

    `what` is "fires", "fires early", "intercepts", "critical", "wrecks mount", "shield up", "shield down", "rams",
    "destroyed", "demands", "surrenders", "scuttles", "executed", "withdraws" or "captured". A shot's `result` is
    "hit", "miss", "absorbed" or "intercepted", and a critical's is its effect. A dome is the target "dome".
    """

    what: str
    unit: str
    target: str | None = None
    weapon: str | None = None
    result: str | None = None
    damage: int | None = None


class Round(Struct, frozen=True):
    number: int
    range: int  # The closest, from 0 for Point Blank to 4 for Extreme.
    deeds: tuple[Deed, ...]


class BattleReport(Dated, frozen=True):
    at: Square
    own: tuple[Combatant, ...]
    enemy: tuple[Combatant, ...]
    enemy_speed: int | None  # Days to near-C.
    faster: bool
    rounds: tuple[Round, ...]
    outcome: str  # "won", "lost", "withdrew" or "draw".
    source: Label | None = None  # Whose telemetry it is, if not the race's own.


class TelemetryCensored(Dated, frozen=True):
    race: Label


class CommanderNews(Dated, frozen=True):
    name: str
    how: str
    level: int
    race: Label | None = None


class Discovered(Dated, frozen=True):
    """It is available next year."""

    tech: str
    level: int


class Aided(Dated, frozen=True):
    tech: str
    level: int
    source: str


class Met(Dated, frozen=True):
    race: Label
    description: str


class RelationChanged(Dated, frozen=True):
    race: Label
    relation: str
    trade: bool
    border: bool


class Offered(Dated, frozen=True):
    race: Label
    treaty: str


class OfferRefused(Dated, frozen=True):
    race: Label


class MessageHeard(Dated, frozen=True):
    sender: str
    recipient: str | None  # None: a broadcast.
    text: str
    intercepted: bool = False

    def __str__(self) -> str:
        return f'{self.sender} to {self.recipient or "all"}: "{self.text}"'


class SpyReported(Dated, frozen=True):
    race: Label
    mission: str
    outcome: str  # "success", "failure" or "backfire".
    facts: tuple[tuple[str, str], ...] = ()


class SpyDetected(Dated, frozen=True):
    mission: str
    source: str | None = None
    subject: str | None = None


class RaceNews(Dated, frozen=True):
    """Its government or species has changed, it has been dropped or taken over, or it is out."""

    how: str


class Plague(Dated, frozen=True):
    """Public."""

    race: str


class FinalStandings(Dated, frozen=True):
    """Public."""

    standings: Mapping[Seat, Standing]
    interventions: tuple[Intervention, ...] = ()


class Intervened(Dated, frozen=True):
    """Told to the game master alone."""

    power: str
    summary: str

    @property
    def reveals(self) -> bool:
        return False


class GroundFire(Dated, frozen=True):
    """6.6: a Division has hit a ship. Only the ship's owner is told which, and how hard."""

    at: Square
    race: Label
    weapon: str
    ship: str | None
    damage: int | None
    destroyed: bool
