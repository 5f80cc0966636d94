"""3.10: who hears of what, and the dated notes that they keep."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from starhall.engine import EVERYONE, Audience, Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.events import ColonySighted, ShipsSighted
from starhall.games.stellar_conquest.state import (
    Battle,
    ColonyReport,
    FleetSighting,
    Game,
    Notes,
    SeenColony,
    Survey,
    Tally,
    change,
    in_type_order,
    summed,
    tally,
)


def witnesses(game: Game, *involved: Seat) -> Audience:
    """3.10.4: all hear of battles, losses and examinations, unless the table plays them in private (SC-51b)."""
    return involved if game.options.private else EVERYONE


def note(game: Game, sighting: FleetSighting | ColonyReport, to: Audience) -> None:
    """Replace the audience's last sighting of that seat in that hex."""
    field = "fleets" if isinstance(sighting, FleetSighting) else "colonies"

    def with_it(notes: Notes) -> Notes:
        by_place: dict[tuple[Hex, Seat], Any] = {(old.hex, old.seat): old for old in getattr(notes, field)}
        latest = _added_up(by_place.pop((sighting.hex, sighting.seat), None), sighting)
        return replace(notes, **{field: (*by_place.values(), latest)})

    for seat in game.seats if to is EVERYONE else to:
        if seat != sighting.seat:
            change(game, seat, notes=with_it(game.world.empires[seat].notes))
    if to is EVERYONE:
        game.world = replace(game.world, notes=with_it(game.world.notes))


def _added_up(old: object, new: FleetSighting | ColonyReport) -> FleetSighting | ColonyReport:
    """A new sighting must not blot out what it does not show: bases, or a fleet that entered just before a scout."""
    if isinstance(old, ColonyReport) and isinstance(new, ColonyReport) and new.bases is None and not new.conqueror:
        return replace(new, bases=old.bases, bases_seen=old.bases_seen)
    if not (isinstance(old, FleetSighting) and isinstance(new, FleetSighting)):
        return new
    if old.entering and new.entering and old.turn == new.turn:
        return replace(new, ships=in_type_order(summed([*old.ships.items(), *new.ships.items()])))
    return new


def note_entering(game: Game, seat: Seat, hex: Hex, ships: Tally, to: Audience) -> None:
    if ships:
        note(game, FleetSighting(hex, seat, game.world.turn, ships, entering=True), to)


def note_ships(game: Game, seat: Seat, hex: Hex, to: Audience) -> None:
    note(game, FleetSighting(hex, seat, game.world.turn, tally(game.world.empires[seat].at(hex))), to)


def note_colony(game: Game, seat: Seat, star: Hex, to: Audience) -> None:
    note(game, ColonyReport(star, seat, game.world.turn), to)


def note_attack(game: Game, battle: Battle) -> None:
    for seat in battle.defenders:
        change(game, seat, times_attacked=game.world.empires[seat].times_attacked + 1)


def note_approaches(game: Game, mover: Seat, ends: Iterable[Hex]) -> None:
    """Flights are public, so this tells a player nothing that he has not seen."""
    neighbours = game.components.board.neighbours
    near = {hex for end in ends for hex in (end, *neighbours[end])}
    for seat, empire in game.world.empires.items():
        if seat != mover and not (near.isdisjoint(empire.stacks) and near.isdisjoint(empire.home_stars)):
            change(game, seat, approaches=empire.approaches + 1)


def look(game: Game, seat: Seat, star: Hex) -> None:
    """3.11.6: a player with ships at an explored star sees the rivals' ships and colonies there."""
    world = game.world
    me = world.empires[seat]
    survey = me.surveys[star]
    rivals = [empire for empire in world.empires.values() if empire is not me]

    colonies = {}
    for planet in survey.planets:
        for rival in rivals:
            if colony := rival.colonies.get(planet.id):
                seen = SeenColony(colony.people, rival.seat, bool(colony.planet_shield))
                before = survey.colonies.get(planet.id)
                if before and replace(before, bases=None, bases_seen=0) == seen:
                    seen = before
                else:
                    game.tell(ColonySighted(planet, seen), to=(seat,))
                colonies[planet.id] = seen

    if survey.visited != world.turn or survey.colonies != colonies:
        change(game, seat, surveys={**me.surveys, star: Survey(survey.card, survey.planets, world.turn, colonies)})

    fleets = [FleetSighting(star, it.seat, world.turn, tally(it.stacks[star])) for it in rivals if star in it.stacks]
    for fleet in fleets:
        if fleet not in me.notes.fleets:
            game.tell(ShipsSighted(fleet.seat, star, fleet.ships), to=(seat,))

    if fleets or star in me.notes.hexes:
        free_peoples = {colony.people for colony in colonies.values() if colony.people == colony.controller}
        notes = Notes(
            fleets=(*[old for old in me.notes.fleets if old.hex != star], *fleets),
            colonies=tuple([old for old in me.notes.colonies if old.hex != star or old.seat in free_peoples]),
        )
        change(game, seat, notes=notes)
