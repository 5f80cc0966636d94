"""What happens in a game. Who hears of each is decided where it is told."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from starhall.engine import Echo, Event, Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.state import Ledger, PlanetId, SeenColony, Tally


class TurnBegan(Event, frozen=True):
    turn: int
    seat: Seat


class PassedOver(Event, frozen=True):
    turn: int
    seat: Seat


class Entered(Event, frozen=True):
    seat: Seat
    hex: Hex


class Moved(Event, frozen=True):
    seat: Seat
    path: tuple[Hex, ...]  # From the hex that was left.
    through_star: bool

    @property
    def reveals(self) -> bool:
        return self.through_star  # Even not being examined tells the mover something (SC-18).


class PostPlaced(Event, frozen=True):
    """It gives a colony away, which no undo could take back (SC-14)."""

    seat: Seat
    star: Hex


class PostLifted(Echo, frozen=True):
    seat: Seat
    star: Hex


class Examined(Event, frozen=True):
    """A colony gave itself away by examining ships."""

    seat: Seat
    star: Hex
    mover: Seat


class ShipsSighted(Event, frozen=True):
    seat: Seat
    star: Hex
    ships: Tally


class RiskRolled(Event, frozen=True):
    """The explorer's own copy of the dice, whose number would betray the stack's size."""

    star: Hex
    dice: tuple[int, ...]


class LostExploring(Event, frozen=True):
    seat: Seat
    star: Hex
    ships: Tally


class Explored(Event, frozen=True):
    seat: Seat
    star: Hex


class Discovered(Event, frozen=True):
    star: Hex
    card: int
    planets: tuple[Planet, ...]


class ColonySighted(Event, frozen=True):
    planet: Planet
    colony: SeenColony


class BattleBegan(Event, frozen=True):
    star: Hex
    attacker: Seat
    defender: Seat
    forces: Mapping[Seat, Tally]


class Shot(Struct, frozen=True):
    seat: Seat
    firer: str
    target: str  # A unit's id.
    target_type: str
    throws: tuple[tuple[int, ...], ...]  # Two with a second shot; one without dice if the table needs none.
    outcome: Literal["kill", "miss", "wasted"]


class Barrage(Event, frozen=True):
    star: Hex
    round: int
    against_bases: bool
    forces: Mapping[Seat, Tally]  # Before losses, the attacker's first.
    shots: tuple[Shot, ...]
    losses: Mapping[Seat, Tally]


class Withdrew(Event, frozen=True):
    seat: Seat
    star: Hex
    to: Hex
    ships: Tally
    forced: bool  # Neither side had a warship (SC-23).
    lost: Tally  # Those of them destroyed by going out of range (SC-25).


class BattleEnded(Event, frozen=True):
    star: Hex
    holder: Seat | None


class AttackAnnounced(Event, frozen=True):
    star: Hex
    attacker: Seat
    owner: Seat
    bases: Tally


class Conquered(Event, frozen=True):
    star: Hex
    conqueror: Seat
    owner: Seat


class ColonyTaken(Event, frozen=True):
    """The figures that go with control: to a conqueror (4.4.1), or to the owner of a freed colony."""

    seat: Seat
    planet: Planet
    people: Seat
    population: int
    factories: int


class ColonyFreed(Event, frozen=True):
    planet: Planet
    owner: Seat
    conqueror: Seat


class ColonyHeld(Event, frozen=True):
    """To an owner: who now holds this colony of his people."""

    planet: Planet
    conqueror: Seat


class ColonyEmptied(Echo, frozen=True):
    planet: Planet
    people: Seat


class TransportsReverted(Event, frozen=True):
    hex: Hex
    owner: Seat
    conqueror: Seat
    count: int


class SiegeChanged(Event, frozen=True):
    star: Hex
    besieged: bool


class FactoriesDestroyed(Echo, frozen=True):
    planet: Planet
    factories: int


class PopulationDestroyed(Echo, frozen=True):
    planet: Planet
    people: Seat
    millions: int


class Landed(Echo, frozen=True):
    seat: Seat
    planet: Planet
    people: Seat
    millions: int
    founded: bool


class Overcrowded(Event, frozen=True):
    planet: Planet
    people: Seat
    millions: int


class ProductionBegan(Event, frozen=True):
    turn: int


class Produced(Event, frozen=True):
    """A player's own accounts. Turn 0 is the bonus."""

    seat: Seat
    turn: int
    ledgers: tuple[Ledger, ...]
    peoples: Mapping[PlanetId, Seat]
    acquired: tuple[str, ...]


class StacksAppeared(Event, frozen=True):
    seat: Seat
    hexes: tuple[Hex, ...]
