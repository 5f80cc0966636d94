"""What one seat, or a spectator, may know."""

from collections.abc import Mapping
from functools import cache
from itertools import filterfalse
from string import ascii_uppercase
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from starhall import engine
from starhall.engine import Seat, Step
from starhall.engine.memo import lazy
from starhall.games.starfall.components import Components, Scenario
from starhall.games.starfall.mapboard import Hex, Quadrant, around, quadrant_of
from starhall.games.starfall.options import Options
from starhall.games.starfall.ships import FleetId, Tally, summed, unloaded
from starhall.games.starfall.sky import Sky, sky_of
from starhall.games.starfall.state import (
    PI_MOVES,
    Battle,
    Done,
    Empire,
    EnemyFleet,
    Feature,
    Footprint,
    Game,
    Outfit,
    Side,
    World,
    scenario_of,
)


class Field(Struct, frozen=True):
    """A battle, as those in it see it."""

    battle: Battle
    forces: Mapping[Side, Tally]  # Empty until any attempt to avoid it is over.


class View(engine.View, frozen=True, kw_only=True, dict=True):
    options: Options
    components: Components
    turn: int
    order: tuple[Seat, ...]
    active: Seat | None
    features: Mapping[Hex, Feature]
    footprints: Mapping[Seat, Footprint]
    controller: Seat | None
    enemy_fleets: Mapping[Side, EnemyFleet]
    enemy_strength: Mapping[Side, int]  # Empty but for the controller.
    encounters: tuple[Hex, ...]
    stunned: tuple[Hex, ...]
    revolts_fought: tuple[Hex, ...]
    assaults: tuple[tuple[Hex, Side], ...]  # On this seat's systems.
    banned: tuple[Seat, ...]
    done: Done  # By the active player. Its step is left at the first, since it would tell Pi ships from others.
    battle: Battle | None  # Without its number of exchanges.
    agenda: tuple[Step, ...]  # The pending steps that this seat may know of, next first.
    empire: Empire | None  # None for a spectator.
    field: Field | None
    records: World | None  # Everything, once the game is over.

    @property
    def progress(self) -> str:
        return f"Turn {self.turn} of {self.scenario.turns}" if self.turn else "Set-up"

    @property
    def footing(self) -> Mapping[str, object]:
        """Ships on order are left out: they arrive only after the first decision of their owner's turn."""
        if (me := self.empire) is None:
            return {}
        places = (*self.held, *(fleet.hex for fleet in me.fleets.values()))
        near = {to for hex in places for to in around(hex, 1)}
        others = ((seat, it.stacks) for seat, it in self.footprints.items() if seat != self.seat)
        rivals: dict[str, object] = {
            f"{seat} {hex}": [list(stack.markers), stack.loose]
            for seat, stacks in others
            for hex, stack in stacks.items()
            if hex in near
        }
        rivals |= {name: fleet.hex for name, fleet in self.enemy_fleets.items() if fleet.hex in near}
        return {
            "you have lost ships or a Fleet Marker": {name: [it.hex, it.ships] for name, it in me.fleets.items()},
            "a system of yours has been attacked, been lost or risen in revolt": {
                hex: [me.surveys[hex].defense, self.features[hex].revolt] for hex in self.held
            },
            "a Starfall Point that you had charted is gone": sorted(me.charts),
            "a rival or an Enemy Fleet has come or gone next to your ships or systems": rivals,
        }

    @lazy
    def sky(self) -> Sky:
        return sky_of(self.features)

    @property
    def scenario(self) -> Scenario:
        return self.components.scenarios[str(self.options.scenario)]

    @property
    def enemy_player(self) -> Seat | None:
        return self.controller if self.scenario.enemy_player else None

    @property
    def me(self) -> Empire:
        assert self.empire is not None
        return self.empire

    @property
    def footprint(self) -> Footprint:
        assert self.seat is not None
        return self.footprints[self.seat]

    @property
    def sheet(self) -> Outfit:
        assert self.draft is not None
        sheet: Outfit = self.draft.sheet
        return sheet

    @property
    def counter_sets(self) -> int:
        """204 B5."""
        return 2 if len(self.seats) == 2 else 1

    @lazy
    def held(self) -> tuple[Hex, ...]:
        """This seat's systems."""
        features, seat = self.features, self.seat
        return tuple([hex for hex in self.me.surveys if features[hex].holder == seat])

    @lazy
    def developed(self) -> tuple[Hex, ...]:
        surveys = self.me.surveys
        return tuple([hex for hex in self.held if surveys[hex].status == "developed"])

    @lazy
    def developed_quadrants(self) -> tuple[Quadrant, ...]:
        return tuple(sorted(set(map(quadrant_of, self.developed))))

    @lazy
    def ships_owned(self) -> Tally:
        """On the map or on order, with a carrier counted as its two ships."""
        me = self.me
        return unloaded(summed([fleet.ships for fleet in me.fleets.values()] + [{it.ship: 1} for it in me.orders]))

    @lazy
    def counters_left(self) -> Tally:
        """204 B5: how many more of each ship the counters allow."""
        sets, used = self.counter_sets, self.ships_owned
        return {ship: limit * sets - used.get(ship, 0) for ship, limit in self.components.counters.ships.items()}

    @lazy
    def pi_range(self) -> frozenset[Hex]:
        return self.sky.pi_range(self.seat)

    @lazy
    def opposed(self) -> frozenset[Hex]:
        """The hexes with a rival's piece or an Enemy Fleet."""
        rivals = [footprint.stacks for seat, footprint in self.footprints.items() if seat != self.seat]
        return frozenset([fleet.hex for fleet in self.enemy_fleets.values()]).union(*rivals)

    @lazy
    def free_markers(self) -> tuple[FleetId, ...]:
        """A second set is lettered A2 onward. Rule 302 takes the last of each set."""
        count = self.components.counters.fleet_markers - uses_enemy_fleets(self.options, self.components, self.seats)
        markers = _markers(count, self.counter_sets)
        taken = {*self.me.fleets, *self.me.exposed}
        return tuple(filterfalse(taken.__contains__, markers))


@cache
def _markers(count: int, sets: int) -> tuple[FleetId, ...]:
    return tuple(letter + suffix for suffix in ("", "2")[:sets] for letter in ascii_uppercase[:count])


def uses_enemy_fleets(options: Options, components: Components, seats: tuple[Seat, ...]) -> bool:
    """SF-64 and SF-66: scenario 6 and solitaire need rule 302."""
    return options.enemy_fleets or len(seats) == 1 or components.scenarios[str(options.scenario)].enemy_player


def force_of(world: World, side: Side, hex: Hex) -> Tally:
    if side in world.empires:
        return world.empires[side].force(hex)
    present = side in world.enemy_fleets and world.enemy_fleets[side].hex == hex
    return {"military": world.enemy_strength[side]} if present else {}


def players_among(game: Game, *sides: Side | None) -> tuple[Seat, ...]:
    """Who is involved when these fight. A mere controller of Enemy Fleets is not, but the Enemy player is."""
    enemy = game.world.controller if scenario_of(game).enemy_player else None
    seats = (side if side in game.seats else enemy for side in sides if side)
    return tuple(dict.fromkeys(seat for seat in seats if seat))


def allowed(game: Game, seat: Seat | None) -> Mapping[str, Any]:
    """The fields of a View."""
    world = game.world
    return {
        "turn": world.turn,
        "order": world.order,
        "active": world.active,
        "features": world.features,
        "footprints": world.footprints,
        "controller": world.controller,
        "enemy_fleets": world.enemy_fleets,
        "enemy_strength": world.enemy_strength if seat and seat == world.controller else {},
        "encounters": world.encounters,
        "stunned": world.stunned,
        "revolts_fought": world.revolts_fought,
        "assaults": world.assaults and tuple(it for it in world.assaults if seat and _holds(world, seat, it[0])),
        "banned": tuple([other for other, empire in world.empires.items() if empire.banned]),
        "done": replace(world.empires[world.active].done, step=PI_MOVES) if world.active else Done(),
        "battle": world.battle and replace(world.battle, exchanges=0),
        "empire": world.empires[seat] if seat else None,
        "field": world.battle and _field(game, seat, world.battle),
        "records": world if game.result else None,
    }


def _holds(world: World, seat: Seat, hex: Hex) -> bool:
    return world.features[hex].holder == seat


def _field(game: Game, seat: Seat | None, battle: Battle) -> Field | None:
    if seat not in players_among(game, *battle.sides):
        return None
    return Field(battle, {side: force_of(game.world, side, battle.hex) for side in battle.sides if battle.shown})


def view_of(game: Game, seat: Seat | None) -> View:
    view = game.view(seat)
    assert isinstance(view, View)
    return view
