"""The true state, stored by who may know it. An Empire is its owner's alone, and a Footprint is what all see of it."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from starhall import engine
from starhall.engine import Seat
from starhall.engine.memo import by_identity
from starhall.games.starfall.components import Scenario
from starhall.games.starfall.mapboard import Hex, Quadrant
from starhall.games.starfall.ships import Fleet, FleetId, Tally, summed

Side = str  # A seat, or an Enemy Fleet's id.
FeatureKind = Literal["system", "destroyed", "point", "cloud", "storm"]
Sought = Literal["system", "point"]
Status = Literal["neutral", "colonized", "developed"]
Aim = Literal["conquer", "destroy", "exterminate"]

# 202 and SF-1: the steps whose order the player must keep.
PI_MOVES, INFINITY_MOVES, EXPLORING, PROBING, COMBAT, COLONIZATION, DEVELOPING = 6, 7, 8, 9, 10, 11, 12


class Feature(Struct, frozen=True, omit_defaults=True):
    """What all can see in a hex."""

    kind: FeatureKind
    number: int = 0  # Of a system or a Starfall Point.
    holder: Seat | None = None
    founded: bool = False  # Developed by the set-up and held ever since, so its status is no secret.
    revolt: bool = False
    landing: Quadrant | None = None  # Where pieces have been seen to come out. It charts nothing.


class Natives(Struct, frozen=True):
    life: str
    aggression: int
    technology: int
    defense: int


class System(Struct, frozen=True, omit_defaults=True):
    planets: tuple[str, ...]  # Such as "T7". A Multiple System has two.
    resources: int  # The base figure.
    natives: Natives | None = None
    home_output: int = 0
    developed: bool = False
    defense: int = 0  # Its holder's.
    conquered: bool = False
    damage: int = 0  # To the natives.
    roused: bool = False  # 305: its defense has had its one rise.
    rise: int = 0  # That rise, if it went to the natives.
    revolt: int = 0  # The CF of one that is running.


class Survey(Struct, frozen=True, omit_defaults=True):
    """A system as one player last saw it. It is kept up while he holds it or has a ship there."""

    turn: int
    planets: tuple[str, ...]
    resources: int
    status: Status
    output: int
    defense: int  # The holder's System Defense, or the natives' total against this player.
    home: bool = False
    natives: Natives | None = None
    hostility: int = 0  # Toward this player.
    conquered: bool = False
    damage: int = 0
    revolt: int = 0  # Only its holder learns the CF.

    @property
    def temper(self) -> int:
        """Hostility plus Aggression."""
        return self.hostility + self.natives.aggression if self.natives else 0

    @property
    def needs_conquest(self) -> bool:
        return self.temper >= 1 and not self.conquered


class ForceSighting(Struct, frozen=True):
    """What a side had left at the end of a battle."""

    turn: int
    side: Side
    hex: Hex
    markers: tuple[FleetId, ...]
    ships: Tally


class Chart(Struct, frozen=True):
    focus: Quadrant
    turn: int


class ShipOrder(Struct, frozen=True):
    ship: str
    quadrant: Quadrant
    due: int


class Outlay(Struct, frozen=True):
    sources: tuple[Quadrant, ...]  # Those that may pay for it.
    amount: int


class Ledger(Struct, frozen=True, omit_defaults=True):
    """One turn's Resource Points, as read at step 1."""

    income: Mapping[Quadrant, int] = {}
    links: tuple[tuple[Quadrant, Quadrant], ...] = ()
    sources: Mapping[Quadrant, tuple[Quadrant, ...]] = {}  # For each quadrant with a system: all that can pay there.
    under_attack: tuple[Hex, ...] = ()
    outlays: tuple[Outlay, ...] = ()
    scrap: Mapping[Hex, int] = {}  # Proceeds that do not yet make a factor.


class Done(Struct, frozen=True, omit_defaults=True):
    """How far a player has come in his turn, and where he has used what is allowed once."""

    step: int = PI_MOVES
    improving: tuple[Quadrant, ...] = ()
    probed: tuple[Quadrant, ...] = ()
    fought: tuple[Hex, ...] = ()
    attacked: tuple[Hex, ...] = ()
    colonizing: tuple[Hex, ...] = ()
    developing: tuple[Hex, ...] = ()


@by_identity
def _manned(fleets: Mapping[FleetId, Fleet]) -> set[Hex]:
    return {fleet.hex for fleet in fleets.values() if fleet.ships}


class Empire(Struct, frozen=True, omit_defaults=True):
    home: Hex = ""  # The Enemy player has none.
    planet: str = ""
    life: str = ""
    fleets: Mapping[FleetId, Fleet] = {}
    exposed: tuple[FleetId, ...] = ()  # Markers that must wait for the next Game Turn.
    orders: tuple[ShipOrder, ...] = ()
    charts: Mapping[Hex, Chart] = {}
    surveys: Mapping[Hex, Survey] = {}
    forces_seen: tuple[ForceSighting, ...] = ()
    progress: Mapping[Hex, int] = {}  # Points removed: toward colonizing a neutral system, or developing his own.
    sieges: Mapping[Hex, bool] = {}  # Each system that he has attacked, and whether to kill its natives.
    stays: tuple[Hex, ...] = ()  # SF-53: where he has opened combat since he came.
    improved: Mapping[Quadrant, int] = {}  # On which turn.
    ledger: Ledger = Ledger()
    done: Done = Done()
    banned: bool = False  # SF-65: from building System Defense and Military ships.
    spoils: int = 0  # The Enemy player's score.

    def at(self, hex: Hex) -> dict[FleetId, Fleet]:
        return {name: fleet for name, fleet in self.fleets.items() if fleet.hex == hex}

    def has_ships(self, hex: Hex) -> bool:
        return hex in _manned(self.fleets)

    def force(self, hex: Hex) -> Tally:
        return summed(fleet.force for fleet in self.fleets.values() if fleet.hex == hex)


class Stack(Struct, frozen=True, omit_defaults=True):
    markers: tuple[FleetId, ...] = ()
    loose: Tally = {}


class Footprint(Struct, frozen=True, omit_defaults=True):
    stacks: Mapping[Hex, Stack] = {}
    orders_due: tuple[int, ...] = ()  # A turn for each Infinity ship on order when he last ended building.
    out: bool = False


class EnemyFleet(Struct, frozen=True):
    """302: all that is public about one. Its strength is kept apart."""

    hex: Hex
    quadrant: Quadrant  # The Encounter Quadrant.
    used: tuple[Hex, ...] = ()  # Starfall Points.


class Battle(Struct, frozen=True):
    hex: Hex
    mover: Side
    opponents: tuple[Side, ...]
    penalised: tuple[Side, ...] = ()  # 304 C6.
    shown: bool = False
    exchanges: int = 0

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.mover, *self.opponents)


class Outfit(Struct, frozen=True):
    """The sheet of a player's choices before play."""

    points: int
    ships: Mapping[Hex, Tally] = {}
    defense: Mapping[Hex, int] = {}
    foci: Mapping[Hex, Quadrant] = {}


class World(Struct, frozen=True):
    empires: Mapping[Seat, Empire]
    footprints: Mapping[Seat, Footprint]
    turn: int = 0
    order: tuple[Seat, ...] = ()
    active: Seat | None = None  # None in the set-up and the Enemy phase.
    features: Mapping[Hex, Feature] = {}
    systems: Mapping[Hex, System] = {}
    foci: Mapping[Hex, Quadrant] = {}
    controller: Seat | None = None  # Of the Enemy Fleets. In scenario 6 he is the Enemy player.
    enemy_fleets: Mapping[Side, EnemyFleet] = {}  # Oldest first.
    enemy_strength: Mapping[Side, int] = {}  # In Military ships.
    enemies_seen: int = 0
    first_raided: Quadrant | None = None
    encounters: tuple[Hex, ...] = ()  # Basic Enemy Fleets that will strike in step 9.
    battle: Battle | None = None
    # These last for one Game Turn.
    stunned: tuple[Hex, ...] = ()  # 214 B3.
    assaults: tuple[tuple[Hex, Side], ...] = ()  # SF-8: who has fired on which held system.
    revolts_fought: tuple[Hex, ...] = ()


Game = engine.Game[World]


def update(game: Game, **changes: Any) -> None:
    game.world = replace(game.world, **changes)


def change(game: Game, seat: Seat, **changes: Any) -> None:
    world = game.world
    game.world = replace(world, empires={**world.empires, seat: replace(world.empires[seat], **changes)})


def show(game: Game, seat: Seat, **changes: Any) -> None:
    world = game.world
    game.world = replace(world, footprints={**world.footprints, seat: replace(world.footprints[seat], **changes)})


def mark(game: Game, hex: Hex, **changes: Any) -> None:
    features = game.world.features
    update(game, features={**features, hex: replace(features[hex], **changes)})


def note(game: Game, seat: Seat, step: int = 0, **places: str) -> None:
    """Go on to a step of the turn, and add to the lists of Done."""
    done = game.world.empires[seat].done
    if places or step > done.step:
        lists = {name: (*getattr(done, name), place) for name, place in places.items()}
        change(game, seat, done=replace(done, step=max(step, done.step), **lists))


def spend(game: Game, seat: Seat, sources: tuple[Quadrant, ...], amount: int) -> None:
    ledger = game.world.empires[seat].ledger
    change(game, seat, ledger=replace(ledger, outlays=(*ledger.outlays, Outlay(sources, amount))))


def holder_of(features: Mapping[Hex, Feature], hex: Hex) -> Seat | None:
    return features[hex].holder if hex in features else None


def kind_at(features: Mapping[Hex, Feature], hex: Hex) -> FeatureKind | None:
    return features[hex].kind if hex in features else None


def scenario_of(game: Game) -> Scenario:
    scenario: Scenario = game.components.scenarios[str(game.options.scenario)]
    return scenario
