"""Features on the map, the systems behind them, and what each player knows of those."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec.structs import replace

from starhall.engine import EVERYONE, Seat, without
from starhall.games.starfall.events import DefenseBuilt, FeaturePlaced, Reading, Surveyed, SystemDestroyed
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.rules import tables
from starhall.games.starfall.rules.standing import KeepColonizing
from starhall.games.starfall.state import Feature, Game, Side, Status, Survey, System, change, mark, update

IMPROVEMENT = {False: 1, True: 2}  # 303 C1, by whether the system is developed.


def place_feature(game: Game, hex: Hex, feature: Feature) -> None:
    update(game, features={**game.world.features, hex: feature})
    game.tell(FeaturePlaced(hex, feature), to=EVERYONE)


def place_system(game: Game, hex: Hex, system: System, holder: Seat | None = None) -> None:
    number = 1 + sum(feature.kind in ("system", "destroyed") for feature in game.world.features.values())
    update(game, systems={**game.world.systems, hex: system})
    place_feature(game, hex, Feature("system", number, holder, founded=system.developed))


def output(game: Game, hex: Hex) -> int:
    """Table 514, with SF-57 and SF-50."""
    world = game.world
    system, holder = world.systems[hex], world.features[hex].holder
    points: int = game.components.outputs(system.developed)[system.resources - 1]
    if system.developed and system.home_output:
        points = system.home_output
    improved = holder and quadrant_of(hex) in world.empires[holder].improved
    return points + (IMPROVEMENT[system.developed] if improved else 0)


def survey_of(game: Game, seat: Seat, hex: Hex, hostility: int) -> Survey:
    system, holder = game.world.systems[hex], game.world.features[hex].holder
    natives, defense = system.natives, system.defense
    if natives and not holder and not system.conquered:  # SF-27.
        defense = max(0, max(0, hostility + natives.aggression + natives.defense) + system.rise - system.damage)
    status: Status = "developed" if system.developed else "colonized" if holder else "neutral"
    return Survey(
        turn=game.world.turn,
        planets=system.planets,
        resources=system.resources,
        status=status,
        output=output(game, hex),
        defense=defense,
        home=bool(system.home_output),
        natives=natives,
        hostility=hostility if natives else 0,
        conquered=system.conquered,
        damage=system.damage,
        revolt=system.revolt if seat == holder else 0,
    )


def log(game: Game, seat: Seat, hex: Hex, hostility: int, readings: Iterable[Reading] = ()) -> None:
    """Enter a system on a player's log sheet, and tell him."""
    surveys, survey = game.world.empires[seat].surveys, survey_of(game, seat, hex, hostility)
    change(game, seat, surveys={**surveys, hex: survey})
    game.tell(Surveyed(seat, hex, survey, hex not in surveys, tuple(readings)), to=(seat,))


def visit(game: Game, seat: Seat, hex: Hex) -> None:
    """SF-26: real ships enter a hex, perhaps in passing."""
    world = game.world
    if hex not in world.systems or world.features[hex].holder == seat:
        return
    if known := world.empires[seat].surveys.get(hex):
        log(game, seat, hex, known.hostility)
    elif world.systems[hex].natives:
        hostility, reading = tables.read(game, "507", game.components.hostility)
        log(game, seat, hex, hostility, [reading])
    else:
        log(game, seat, hex, 0)


def refresh(game: Game, seat: Seat, hexes: Iterable[Hex]) -> None:
    surveys = game.world.empires[seat].surveys
    change(
        game, seat, surveys={**surveys, **{hex: survey_of(game, seat, hex, surveys[hex].hostility) for hex in hexes}}
    )


def watches(game: Game, seat: Seat, hex: Hex) -> bool:
    world = game.world
    present = hex in world.footprints[seat].stacks and world.empires[seat].has_ships(hex)
    return present or world.features[hex].holder == seat


def alter(game: Game, hex: Hex, **changes: Any) -> None:
    """Its holder, and all with ships there, see the change."""
    systems = game.world.systems
    update(game, systems={**systems, hex: replace(systems[hex], **changes)})
    for seat in game.seats:
        if watches(game, seat, hex):
            refresh(game, seat, [hex])


def fortify(
    game: Game, seat: Seat, hex: Hex, factors: int, source: Literal["set_up", "bought", "scrap", "natives"]
) -> None:
    if factors:
        alter(game, hex, defense=game.world.systems[hex].defense + factors)
        game.tell(DefenseBuilt(seat, hex, factors, source), to=(seat,))


def clear_progress(game: Game, hex: Hex) -> None:
    for seat, empire in game.world.empires.items():
        if hex in empire.progress:
            change(game, seat, progress=without(empire.progress, hex))


def turn_neutral(game: Game, hex: Hex, loser: Seat, **changes: Any) -> None:
    """SF-35 and SF-54: by conquest or by revolt."""
    mark(game, hex, holder=None, founded=False, revolt=False)
    alter(game, hex, developed=False, defense=0, revolt=0, **changes)
    refresh(game, loser, [hex])
    clear_progress(game, hex)
    game.drop_standing_order(loser, KeepColonizing(hex).key)


def destroy(game: Game, hex: Hex, by: Side | None) -> None:
    """301 B3 and 214 C3: its marker stays, face down."""
    world = game.world
    mark(game, hex, kind="destroyed", holder=None, founded=False, revolt=False)
    update(game, systems=without(world.systems, hex))
    clear_progress(game, hex)
    for seat, empire in world.empires.items():
        change(game, seat, surveys=without(empire.surveys, hex))
        game.drop_standing_order(seat, KeepColonizing(hex).key)
    game.tell(SystemDestroyed(hex, world.features[hex].holder, by), to=EVERYONE)
