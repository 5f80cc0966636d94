"""209 and 210: searching, and what is found."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import EVERYONE, Action, OneOf, Refusal, Seat
from starhall.games.starfall.components import Cell, Table
from starhall.games.starfall.events import EnemyAppeared, EnemyMustered, Find, Reading, Searched
from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.reckoning import searching
from starhall.games.starfall.reckoning.searching import CERTAIN, NO_EXPLORATION, SOUGHT
from starhall.games.starfall.rules import elimination, fleets, systems, tables
from starhall.games.starfall.ships import FleetId, plus
from starhall.games.starfall.state import (
    EXPLORING,
    PROBING,
    EnemyFleet,
    Feature,
    Game,
    Natives,
    Side,
    Sought,
    System,
    note,
    scenario_of,
    update,
)
from starhall.games.starfall.view import View, uses_enemy_fleets, view_of

FINDS: Mapping[str, Find] = {"S": "system", "MS": "system", "SC": "cloud", "I": "storm", "E": "enemy"}
NO_LIFE = "-"


class Search(Action, frozen=True):
    """209 B: one of the fleet's Explorers searches its hex, which ends its move. One that has moved goes first."""

    weight: ClassVar[float] = 1.5
    fleet: FleetId
    sought: Sought

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        if view.me.done.step > EXPLORING:
            return Refusal("209 C4", "Explorers search before any Automatic System Search.")
        return None if view.scenario.searching else NO_EXPLORATION

    @staticmethod
    def fleet_choices(view: View) -> OneOf[FleetId]:
        def objection(name: FleetId) -> Refusal | None:
            if not (fleet := view.me.fleets[name]).searchers:
                return Refusal("210 A1", "That fleet has no Explorer that has yet to search this turn.")
            bar = searching.search_bar(view, fleet.hex, "system")
            return bar if bar and not searching.search_value(view, fleet.hex, "point") else None

        return OneOf(view.me.fleets, fleets.NO_FLEET, objection)

    @staticmethod
    def sought_choices(view: View, fleet: FleetId) -> OneOf[Sought]:
        hex, unknown = view.me.fleets[fleet].hex, Refusal("209 A2", "Say system or point.")
        return OneOf(SOUGHT, unknown, lambda sought: searching.search_bar(view, hex, sought))

    def apply(self, game: Game, seat: Seat) -> None:
        view = view_of(game, seat)
        fleet = view.me.fleets[self.fleet]
        has_moved = fleet.moved.get("explorer", 0) > fleet.searched
        moved = fleet.moved if has_moved else plus(fleet.moved, {"explorer": 1})
        fleets.put(game, seat, {self.fleet: replace(fleet, moved=moved, searched=fleet.searched + 1)})
        note(game, seat, EXPLORING)
        search(game, view, seat, fleet.hex, self.sought)


class Probe(Action, frozen=True):
    """209 C: an Automatic System Search. No ship moves or searches after one."""

    weight: ClassVar[float] = 0.05
    quadrant: Quadrant

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return None if view.scenario.searching else NO_EXPLORATION

    @staticmethod
    def quadrant_choices(view: View) -> OneOf[Quadrant]:
        once = Refusal("209 C2", "A quadrant allows one Automatic System Search in a turn.")
        return OneOf(
            view.developed_quadrants,
            Refusal("209 C1", "You have no developed system in that quadrant."),
            lambda quadrant: once if quadrant in view.me.done.probed else None,
        )

    def apply(self, game: Game, seat: Seat) -> None:
        hex = self.quadrant + tables.d66(game)
        view = view_of(game, seat)
        if bar := searching.probe_bar(view, hex):
            game.tell(Searched(seat, hex, "system", True, 0, None, None, bar.reason), to=EVERYONE)
        else:
            search(game, view, seat, hex, "system", probe=True)
        note(game, seat, PROBING, probed=self.quadrant)


def search(game: Game, view: View, side: Side, hex: Hex, sought: Sought, probe: bool = False) -> None:
    """210 B and C, in a hex where it is allowed. The odds are public, so any view of these features serves."""
    value = searching.search_value(view, hex, sought)
    die = game.roll(1)[0] if value < CERTAIN else None
    if die and die > value:  # SF-19.
        game.tell(Searched(side, hex, sought, probe, value, die, None), to=EVERYONE)
        return
    if sought == "point":
        game.tell(Searched(side, hex, sought, probe, value, die, "point"), to=EVERYONE)
        elimination.place_point(game, hex)
        return
    code, reading = tables.read(game, "503", game.components.discovery)
    found = FINDS[code]
    game.tell(Searched(side, hex, sought, probe, value, die, found), to=EVERYONE)
    if found == "system":
        _generate(game, side, hex, code == "MS", reading)
    elif found != "enemy":
        systems.place_feature(game, hex, Feature(found))
    elif not muster(game, hex) and not probe:  # SF-24.
        update(game, encounters=(*game.world.encounters, hex))


def _generate(game: Game, seat: Seat, hex: Hex, multiple: bool, discovery: Reading) -> None:
    """SF-25."""
    components, readings = game.components, [discovery]

    def read(name: str, table: Table[Cell]) -> Cell:
        cell, reading = tables.read(game, name, table)
        readings.append(reading)
        return cell

    planets = tuple(read("504", components.system_type) for _ in range(1 + multiple))
    resources = read("505", components.resources)
    life = read("506", components.life["MS" if multiple else planets[0][0]]) if scenario_of(game).natives else NO_LIFE
    natives, hostility = None, 0
    if life != NO_LIFE:
        hostility, aggression = read("507", components.hostility), read("508", components.aggression)
        natives = Natives(life, aggression, *read("509", components.tech_defense))
    systems.place_system(game, hex, System(planets, resources, natives))
    systems.log(game, seat, hex, hostility, readings)
    for other, empire in game.world.empires.items():
        if other != seat and empire.has_ships(hex):
            systems.visit(game, other, hex)


def enemy_abroad(game: Game) -> bool:
    """Whether rule 302 is in force. SF-64: the Enemy player begins on turn 2."""
    too_soon = scenario_of(game).enemy_player and game.world.turn < 2
    return uses_enemy_fleets(game.options, game.components, game.seats) and not too_soon


def muster(game: Game, hex: Hex) -> Side | None:
    """SF-45: a rule 302 fleet appears, if a marker is free for it."""
    world = game.world
    if not enemy_abroad(game) or len(world.enemy_fleets) >= game.components.counters.enemy_fleets:
        return None
    strength, reading = tables.encounter_strength(game, storm=False)
    name, ships = f"enemy {world.enemies_seen + 1}", strength // game.components.ships["military"].combat_cf
    update(
        game,
        enemy_fleets={**world.enemy_fleets, name: EnemyFleet(hex, quadrant_of(hex))},
        enemy_strength={**world.enemy_strength, name: ships},
        enemies_seen=world.enemies_seen + 1,
    )
    game.tell(EnemyAppeared(name, hex), to=EVERYONE)
    game.tell(EnemyMustered(name, ships, reading), to=(world.controller,) if world.controller else ())
    return name
