"""208 C and D: carrying out a move that has been checked."""

from collections.abc import Sequence

from starhall.engine import EVERYONE, Seat
from starhall.games.starfall.events import Charted, Fell, Moved
from starhall.games.starfall.mapboard import Hex, quadrant_of
from starhall.games.starfall.reckoning.navigation import FALL, dummy_bar
from starhall.games.starfall.rules import fleets, systems, tables
from starhall.games.starfall.ships import Fleet, FleetId, Tally, is_marker
from starhall.games.starfall.state import Chart, Game, change, mark, update
from starhall.games.starfall.view import view_of


def roll_exit(game: Game, point: Hex) -> Hex:
    """SF-15: the focus is rolled at the first fall by anyone, and the hex within it every time."""
    if point not in game.world.foci:
        update(game, foci={**game.world.foci, point: tables.d66(game)})
    mark(game, point, landing=game.world.foci[point])
    return game.world.foci[point] + tables.d66(game)


def travel(game: Game, seat: Seat, name: FleetId, ships: Tally, path: Sequence[str], going_on: bool = False) -> FleetId:
    """Returns the fleet that the ships are in now. Part of a marker leaves under a new one, if one is free."""
    view = view_of(game, seat)
    fleet = view.me.fleets[name]
    rest = fleet.split(ships, ships if going_on else {})[1]
    marker = name if is_marker(name) else None
    if marker and rest.ships:
        marker = next(iter(view.free_markers), None)
        if marker:
            fleets.add(game, seat, marker, Fleet(fleet.hex))
    hexes = (fleet.hex, *(step for step in path if step != FALL))
    end, loose, fallen = hexes[-1], {} if marker else ships, fleet.fallen
    if len(hexes) > 1:
        game.tell(Moved(seat, hexes, marker, loose, contact=end in view.opposed), to=EVERYONE)
    for hex in hexes[1:] if ships else ():
        systems.visit(game, seat, hex)
    if path[-1] == FALL:
        point, end = end, roll_exit(game, end)
        game.tell(Fell(seat, point, end, marker, loose), to=EVERYONE)
        if not ships:
            fallen = (*fallen, point)
        else:
            _emerge(game, seat, point, end)
    group = Fleet(end, ships, moved=ships, fallen=fallen)
    if marker:
        fleets.put(game, seat, {name: rest, marker: group})
    else:
        fleets.put(game, seat, {name: rest}, moving=True)
        present = game.world.empires[seat].fleets.get(end)
        fleets.put(game, seat, {end: present.joined(group) if present else group}, moving=True)
    if end != fleet.hex:
        fleets.tidy(game, fleet.hex)
    return marker or end


def _emerge(game: Game, seat: Seat, point: Hex, exit: Hex) -> None:
    """SF-16: only Explorers can have come through a point that was not charted."""
    charts = game.world.empires[seat].charts
    if point not in charts:
        change(game, seat, charts={**charts, point: Chart(quadrant_of(exit), game.world.turn)})
        game.tell(Charted(seat, point, quadrant_of(exit)), to=(seat,))
    systems.visit(game, seat, exit)


def halt(game: Game, seat: Seat, name: FleetId) -> None:
    fleet = game.world.empires[seat].fleets[name]
    if fleet.ships:
        fleets.arrive(game, seat, fleet.hex)
    elif dummy_bar(view_of(game, seat), fleet.hex):  # SF-18: it comes off first, as only real ships expose a dummy.
        fleets.remove_marker(game, seat, name, "stranded")
    fleets.tidy(game, fleet.hex)
