"""Pieces on the map: placing them, taking them off, and keeping each footprint true."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from starhall.engine import EVERYONE, OneOf, Refusal, Seat, without
from starhall.games.starfall.events import (
    Cause,
    EnemyDestroyed,
    LooseShipsChanged,
    MarkerPlaced,
    MarkerRemoved,
    Removal,
    ShipsLost,
    ShipsPlaced,
)
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.rules.standing import KeepSearching
from starhall.games.starfall.ships import Fleet, FleetId, Tally, is_marker, minus, plus
from starhall.games.starfall.state import Game, Side, Stack, World, change, holder_of, show, update
from starhall.games.starfall.view import View, view_of

NEW, LOOSE = "new", "loose"  # Beside a marker's letter, where ships can be put.
NO_FLEET = Refusal("208 A1", "You have no such Fleet Marker, and no loose ships in such a hex.")
NOT_THOSE_SHIPS = Refusal("208 A1", "Choose at least one ship, and no more than the fleet has.")
NO_BERTH = Refusal("204 C5", 'Name a marker of yours in that hex, or "loose", or "new" while a marker is free.')


def put(game: Game, seat: Seat, changed: Mapping[FleetId, Fleet | None], moving: bool = False) -> None:
    """Fleets are kept in the order of their names, which is public."""
    before = game.world.empires[seat].fleets
    fleets = dict(before)
    restacked: set[Hex] = set()
    for name, fleet in changed.items():
        was = before.get(name)
        if fleet is not None and (fleet.ships or is_marker(name)):
            fleets[name] = fleet
            if was is None or was.hex != fleet.hex or name == fleet.hex:
                restacked |= {fleet.hex, was.hex} if was else {fleet.hex}
        elif was:
            del fleets[name]
            restacked.add(was.hex)
    if not changed.keys() <= before.keys():
        fleets = {name: fleets[name] for name in sorted(fleets)}
    change(game, seat, fleets=fleets)
    if restacked:
        _restack(game, seat, fleets, restacked)
    for name in () if moving else [name for name in changed if not is_marker(name)]:
        old, new = (among[name].ships if name in among else {} for among in (before, fleets))
        if old != new:
            game.tell(LooseShipsChanged(seat, name, old, new), to=EVERYONE)


def _restack(game: Game, seat: Seat, fleets: Mapping[FleetId, Fleet], hexes: set[Hex]) -> None:
    """Stacks are kept in the order of their hexes, which is public too."""
    before = game.world.footprints[seat].stacks
    stacks = dict(before)
    for hex in hexes:
        markers = tuple([name for name, fleet in fleets.items() if fleet.hex == hex and name != hex])
        if markers or hex in fleets:
            stacks[hex] = Stack(markers, fleets[hex].ships if hex in fleets else {})
        else:
            del stacks[hex]
    show(game, seat, stacks=stacks if hexes <= before.keys() else {hex: stacks[hex] for hex in sorted(stacks)})


def add(game: Game, seat: Seat, name: FleetId, fleet: Fleet) -> None:
    present = game.world.empires[seat].fleets.get(name)
    put(game, seat, {name: present.joined(fleet) if present else fleet})
    if not present and is_marker(name):
        game.tell(MarkerPlaced(seat, name, fleet.hex), to=EVERYONE)


def berths(view: View, hex: Hex) -> list[str]:
    return [*filter(is_marker, view.me.at(hex)), *([NEW] if view.free_markers else []), LOOSE]


def berth_choices(view: View, hex: Hex) -> OneOf[str | None]:
    """None is the first of them, which shows the least."""
    return OneOf([None, *berths(view, hex)], NO_BERTH)


def berth(view: View, hex: Hex, into: str | None) -> FleetId:
    into = into or berths(view, hex)[0]
    return view.free_markers[0] if into == NEW else hex if into == LOOSE else into


def place(
    game: Game, seat: Seat, hex: Hex, ships: Tally, source: Literal["set_up", "built", "delivered"], into: str | None
) -> None:
    name, ships = berth(view_of(game, seat), hex, into), plus({}, ships)
    add(game, seat, name, Fleet(hex, ships))
    game.tell(ShipsPlaced(seat, hex, name, ships, source), to=(seat,))


def remove_marker(game: Game, seat: Seat, marker: FleetId, reason: Removal) -> None:
    empire = game.world.empires[seat]
    put(game, seat, {marker: None})
    game.drop_standing_order(seat, KeepSearching(marker, None).key)
    if reason == "exposed":
        change(game, seat, exposed=(*empire.exposed, marker))
    game.tell(MarkerRemoved(seat, marker, empire.fleets[marker].hex, reason), to=EVERYONE)


def sides_at(world: World, hex: Hex) -> list[Side]:
    """All with a piece there."""
    sides = [seat for seat, footprint in world.footprints.items() if hex in footprint.stacks]
    for name, fleet in world.enemy_fleets.items():
        if fleet.hex == hex:
            sides.append(name)
    return sides


def remove_dummies(game: Game, hex: Hex, sides: Sequence[Side], reason: Removal) -> None:
    for seat in sides:
        for name, fleet in game.world.empires[seat].at(hex).items() if seat in game.seats else ():
            if not fleet.ships:
                remove_marker(game, seat, name, reason)


def arrive(game: Game, side: Side, hex: Hex) -> None:
    """SF-18: real ships have ended a move there."""
    remove_dummies(game, hex, [other for other in sides_at(game.world, hex) if other != side], "exposed")


def tidy(game: Game, hex: Hex) -> None:
    """207 A3: dummies come off where they are left with opposing pieces or a rival's system."""
    world = game.world
    sides, holder = sides_at(world, hex), holder_of(world.features, hex)
    for side in sides:
        foreign = len(sides) > 1 or holder not in (None, side)
        if foreign and side in game.seats and not world.empires[side].has_ships(hex):
            remove_dummies(game, hex, [side], "stranded")


def deploy(game: Game, side: Side, hex: Hex) -> None:
    """SF-33: after a fleet's first exchange in a hex, its passengers count as ordinary ships."""
    fleets = game.world.empires[side].at(hex) if side in game.seats else {}
    if carrying := {name: fleet for name, fleet in fleets.items() if fleet.ships.get("carrier", 0) > fleet.deployed}:
        put(game, side, {name: replace(fleet, deployed=fleet.ships["carrier"]) for name, fleet in carrying.items()})


def lose(game: Game, side: Side, hex: Hex, ships: Tally, cause: Cause, witnesses: Sequence[Seat] = ()) -> None:
    """Take these off, as they are counted in the side's force there."""
    if not ships:
        return
    world = game.world
    owner = side if side in game.seats else world.controller
    game.tell(ShipsLost(side, hex, ships, cause), to=(*witnesses, owner) if owner else tuple(witnesses))
    if side in game.seats:
        put(game, side, _survivors(world.empires[side].at(hex), ships))
    elif left := world.enemy_strength[side] - ships["military"]:
        update(game, enemy_strength={**world.enemy_strength, side: left})
    else:
        update(game, enemy_fleets=without(world.enemy_fleets, side), enemy_strength=without(world.enemy_strength, side))
        game.tell(EnemyDestroyed(side, hex), to=EVERYONE)


def _survivors(fleets: dict[FleetId, Fleet], losses: Tally) -> dict[FleetId, Fleet]:
    """Markers pay before loose ships. A carrier is broken up last, so no passenger is left beside a free carrier."""
    names = sorted(fleets, reverse=True)
    for ship in sorted(losses, key=lambda ship: ship == "military"):
        due = losses[ship]
        for name in names:
            fleet = fleets[name]
            taken = min(due, fleet.ships.get(ship, 0) - (fleet.deployed if ship == "carrier" else 0))
            fleets[name], due = replace(fleet, ships=minus(fleet.ships, {ship: taken})), due - taken
        for name in names if due else ():
            fleet, other_half = fleets[name], "military" if ship == "pi_military" else "pi_military"
            taken = min(due, fleet.deployed)
            ships = plus(fleet.ships, {"carrier": -taken, other_half: taken})
            fleets[name], due = replace(fleet, ships=ships, deployed=fleet.deployed - taken), due - taken
    return fleets
