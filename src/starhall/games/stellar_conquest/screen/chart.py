"""What the map shows of stars and stacks: what this viewer has learned, and at the end everything."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starhall.engine import Event, Seat
from starhall.games.stellar_conquest.board import Board, Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.events import Moved, Withdrew
from starhall.games.stellar_conquest.narration import Narrator
from starhall.games.stellar_conquest.odds.exploring import prospect
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import (
    Colony,
    ColonyReport,
    Empire,
    FleetSighting,
    Group,
    SeenColony,
    Survey,
    Tally,
    tally,
)
from starhall.games.stellar_conquest.view import View
from starhall.screen import Motion, hexmap
from starhall.screen.atlas import Atlas
from starhall.screen.words import opening, percent

# Where the counters in one hex lie, from its centre.
BESIDE_STAR = ((23, -15), (51, -20), (23, -43), (51, -45))
IN_SPACE = {1: ((0, 0),), 2: ((-14, 0), (14, 0)), 3: ((-14, 10), (14, 10), (0, -14))}
CROWDED = ((-14, -13), (14, -13), (-14, 13), (14, 13))


class PlanetNote(NamedTuple):
    planet: Planet
    controller: Seat | None = None
    people: Seat | None = None
    colony: Colony | None = None  # With all its figures.
    seen: SeenColony | None = None  # Or as it looked from orbit.
    as_of: int = 0


class StarNote(NamedTuple):
    hex: Hex
    explored: bool
    visited: int | None
    planets: Sequence[PlanetNote]
    reports: Sequence[ColonyReport]
    posts: Sequence[Seat]

    @property
    def holders(self) -> list[Seat]:
        """Those known to have a colony here."""
        seats = [note.controller for note in self.planets if note.controller]
        return list(dict.fromkeys([*seats, *(report.conqueror or report.seat for report in self.reports), *self.posts]))

    def population(self, seat: Seat) -> int:
        return sum(note.colony.population for note in self.planets if note.colony and note.controller == seat)


class Stack(NamedTuple):
    seat: Seat
    hex: Hex
    offset: hexmap.Point
    groups: Sequence[Group]  # None of them, if it lies face down.
    sighting: FleetSighting | None

    @property
    def id(self) -> str:
        return f"stack-{self.seat}-{self.hex}"

    @property
    def ships(self) -> Tally:
        return tally(self.groups)


def open_empires(view: View) -> list[Empire]:
    if view.records:
        return list(view.records.empires.values())
    return [view.empire] if view.empire else []


def star_note(view: View, star: Hex) -> StarNote:
    survey = view.me.surveys.get(star) if view.empire and not view.records else None
    planets = _planet_notes(view, star)
    reports = [report for report in view.notes.colonies if report.hex == star and _tells_more(view, report, planets)]
    posts = [seat for seat, footprint in view.footprints.items() if star in footprint.posts]
    explored = star in view.records.cards if view.records else survey is not None
    return StarNote(star, explored, survey.visited if survey else None, planets, reports, posts)


def star_notes(view: View) -> dict[Hex, StarNote]:
    return {star: star_note(view, star) for star in view.board.stars}


def summary(say: Narrator, note: StarNote) -> str:
    """For the card that follows the mouse."""
    lines = [say.star(note.hex) + (f", as of turn {note.visited}" if note.visited else "")]
    for world in note.planets:
        lines.append(say.world(world.planet) + (f": {say.whose(world.controller)} colony" if world.controller else ""))
    if not note.planets:
        terran = percent(prospect(say.view, note.hex).terran) if not note.explored else ""
        lines.append(f"Unexplored: {terran} for a Terran planet" if terran else "No planets")
    lines += (opening(f"{say.whose(r.conqueror or r.seat)} colony, {say.when(r.turn)}") for r in note.reports)
    return "\n".join(lines)


def about(say: Narrator, stack: Stack) -> str:
    if stack.groups:
        contents = say.pieces(stack.ships)
    elif seen := stack.sighting:
        contents = f"Seen on turn {seen.turn}: {say.pieces(seen.ships)}"
    else:
        contents = "Face down"
    return f"{opening(say.whose(stack.seat))} ships\n{contents}"


def aside(board: Board, star: Hex) -> int:
    """How far a star's name and planets move over, to make room for a star just south-east of it."""
    q, r = board.axial[star]
    return -60 if any(board.axial[near] == (q + 1, r) for near in board.neighbours[star] if near in board.stars) else 0


def _planet_notes(view: View, star: Hex) -> list[PlanetNote]:
    """Each source overrules those before it."""
    notes: list[PlanetNote] = []
    if view.records:
        if star in view.records.cards:
            notes += map(PlanetNote, view.components.planets(star, view.records.cards[star]))
    elif me := view.empire:
        if survey := me.surveys.get(star):
            notes += (_as_surveyed(planet, survey) for planet in survey.planets)
        lost = (lost for lost in me.lost_colonies.values() if lost.planet.star == star)
        notes += (PlanetNote(colony.planet, colony.conqueror, me.seat, as_of=view.turn) for colony in lost)
    for empire in open_empires(view):
        held = (colony for colony in empire.colonies.values() if colony.planet.star == star)
        notes += (PlanetNote(colony.planet, empire.seat, colony.people, colony) for colony in held)
    return sorted({note.planet.id: note for note in notes}.values(), key=lambda note: note.planet.orbit)


def _as_surveyed(planet: Planet, survey: Survey) -> PlanetNote:
    if seen := survey.colonies.get(planet.id):
        return PlanetNote(planet, seen.controller, seen.people, seen=seen, as_of=survey.visited)
    return PlanetNote(planet, as_of=survey.visited)


def _tells_more(view: View, report: ColonyReport, planets: Sequence[PlanetNote]) -> bool:
    if view.records or (view.seat and report.conqueror == view.seat):
        return False
    holder = report.conqueror or report.seat
    same = [note for note in planets if (note.people, note.controller) == (report.seat, holder)]
    bases_known = any(note.seen and note.seen.bases is not None for note in same)
    return not same or (report.bases is not None and not bases_known)


def empty_planets(view: View) -> list[PlanetNote]:
    """Those that had no colony when this player last looked, the best first."""
    empty = [note for star in view.me.surveys for note in _planet_notes(view, star) if not note.controller]
    return sorted(
        empty, key=lambda note: (-POINTS[note.planet.type], not note.planet.mineral_rich, -note.planet.capacity)
    )


def explorers(view: View, star: Hex) -> list[Seat]:
    return [seat for seat, footprint in view.footprints.items() if star in footprint.explored and seat != view.seat]


def stacks(view: View) -> Iterator[Stack]:
    known = {empire.seat: empire for empire in open_empires(view)}
    sightings = {(seen.hex, seen.seat): seen for seen in view.notes.fleets if seen.ships}
    present: dict[Hex, list[Seat]] = {}
    for seat in sorted(view.seats, key=lambda seat: seat != view.seat):
        for hex in view.footprints[seat].stacks:
            present.setdefault(hex, []).append(seat)
    for hex in view.board.in_order(present):
        places = BESIDE_STAR if hex in view.board.stars else IN_SPACE.get(len(present[hex]), CROWDED)
        for seat, offset in zip(present[hex], places, strict=False):
            groups = known[seat].at(hex) if seat in known else ()
            yield Stack(seat, hex, offset, groups, None if groups else sightings.get((hex, seat)))


def motions(view: View, unseen: Sequence[Event]) -> list[Motion]:
    """Counters glide along the paths that the page has yet to show."""
    moves = (event for event in unseen if isinstance(event, Moved | Withdrew))
    paths = ((event.seat, event.path if isinstance(event, Moved) else (event.star, event.to)) for event in moves)
    latest = {f"stack-{seat}-{path[-1]}": path for seat, path in paths}
    return [Atlas(view.board.axial).glide(*entry) for entry in latest.items()]
