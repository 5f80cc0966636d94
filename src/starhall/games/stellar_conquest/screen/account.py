"""The position in words, the most urgent first."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.narration import Narrator
from starhall.games.stellar_conquest.odds.exploring import prospect
from starhall.games.stellar_conquest.rules.navigation import Voyage
from starhall.games.stellar_conquest.rules.scoring import colony_points
from starhall.games.stellar_conquest.screen import chart, news, stacks
from starhall.games.stellar_conquest.screen.chart import PlanetNote, StarNote
from starhall.games.stellar_conquest.state import LAST_TURN, PRODUCTION_EVERY, Empire, Group, GroupId, tally
from starhall.screen.words import counted, listed, opening, percent


class Entry(NamedTuple):
    name: str
    text: str
    hex: Hex | None = None


class Part(NamedTuple):
    title: str
    entries: Sequence[Entry]
    open: bool = True


def parts(say: Narrator, notes: Mapping[Hex, StarNote], voyages: Mapping[GroupId, Voyage]) -> list[Part]:
    view, me = say.view, say.view.empire
    told = [Part("Now", list(_urgent(say, voyages)))]
    if me:
        told.append(Part("Your ships", [_stack(say, stack, voyages) for stack in _stacks_of(say, me.seat)]))
        told.append(Part("Your colonies", list(_colonies(say, me.seat, notes))))
    rivals = [seat for seat in view.seats if seat != view.seat]
    told.append(Part("Rivals" if me else "Players", [_empire(say, seat, notes) for seat in rivals]))
    for seat in rivals:
        ships = [_stack(say, stack, {}) for stack in _stacks_of(say, seat)]
        told.append(Part(f"{say.whose(seat)} colonies and ships", [*_colonies(say, seat, notes), *ships], open=False))
    home = view.board.distances(me.entry) if me else None
    stars = sorted(notes.values(), key=lambda note: home[note.hex] if home else say.star(note.hex))
    for title, explored in (("Explored stars", True), ("Unexplored stars" if me or view.records else "Stars", False)):
        entries = [Entry(say.star(it.hex), star(say, it), it.hex) for it in stars if it.explored == explored]
        told.append(Part(title, entries, open=False))
    return [part for part in told if part.entries]


def star(say: Narrator, note: StarNote) -> str:
    """All that the map shows at it."""
    view = say.view
    kind = f"{view.board.stars[note.hex].colour} star{' in a cloud' * (note.hex in view.board.clouds)}"
    if note.planets:
        found = listed(say.world(world.planet) for world in note.planets)
    elif note.explored:
        found = "no planets"
    else:
        chances = prospect(view, note.hex)
        found = f"{percent(chances.terran)} Terran, {percent(chances.sub_terran)} sub-Terran"
    present = [f"{say.whose(seat)} colony" for seat in note.holders]
    present += [f"{say.whose(seat)} ships" for seat, it in view.footprints.items() if note.hex in it.stacks]
    text = f"{opening(kind)}{', unexplored' * bool(view.empire and not note.explored)}: {found}."
    return f"{text} {opening(listed(present))}." if present else text


def _urgent(say: Narrator, voyages: Mapping[GroupId, Voyage]) -> Iterator[Entry]:
    view, me = say.view, say.view.empire
    if view.result:
        scores = sorted(view.result.scores.items(), key=lambda entry: -entry[1])
        yield Entry("Final scores", listed(f"{say.who(seat)} {score}" for seat, score in scores) + ".")
        return
    if battle := view.battle:
        sides = (f"{say.who(seat)}, with {say.pieces(battle.forces(seat))}" for seat in battle.sides)
        yield Entry(f"Fighting at {say.star(battle.star)}", ", against ".join(sides) + ".", battle.star)
    if me:
        yield from (Entry(say.star(it), "under siege, so it can build no ships.", it) for it in me.besieged)
        yield from (Entry("Warning", line.text, line.hex) for line in news.approaches(say))
        for hex in stacks.stalled(view, voyages):
            yield Entry(opening(say.place(hex)), "ships have stalled, out of range.", hex)
        for hex, groups in stacks.idle_stacks(view).items():
            yield Entry(opening(say.place(hex)), f"no orders for {say.pieces(tally(groups))}.", hex)
    yield Entry(view.progress, _calendar(say))


def _calendar(say: Narrator) -> str:
    view = say.view
    if view.phase != "turn":
        return "all are outfitting their fleets." if view.phase == "bonus" else "all are writing production orders."
    due = view.turn + -view.turn % PRODUCTION_EVERY
    ahead = "The game ends" if due == LAST_TURN else "The next production comes"
    return (f"{say.whose(view.active)} move. " if view.active else "") + f"{ahead} after turn {due}."


def _stacks_of(say: Narrator, seat: Seat) -> list[chart.Stack]:
    return [stack for stack in chart.stacks(say.view) if stack.seat == seat]


def _stack(say: Narrator, stack: chart.Stack, voyages: Mapping[GroupId, Voyage]) -> Entry:
    by_orders: dict[str, list[Group]] = {}
    for group in stack.groups:
        by_orders.setdefault(_orders(say, group, voyages.get(group.id)), []).append(group)
    told = [say.pieces(tally(groups)) + orders for orders, groups in by_orders.items()]
    if not told:
        seen = stack.sighting
        told.append(f"seen {say.when(seen.turn)} with {say.pieces(seen.ships)}" if seen else "a face-down stack")
        paths = (path for path in say.view.footprints[stack.seat].paths if path[-1] == stack.hex)
        told += [f"last moved {say.bearing(path[0], path[-1])}" for path in paths][:1]
    return Entry(opening(say.whereabouts(stack.hex)), "; ".join(told) + ".", stack.hex)


def _orders(say: Narrator, group: Group, trip: Voyage | None) -> str:
    if group.held:
        return ", holding"
    if not group.destination:
        return ""
    due = "" if not trip else ", out of range" if trip.stalls else f" in {counted(len(trip.turns), 'turn')}"
    return f" for {say.whereabouts(group.destination)}{due}"


def _colonies(say: Narrator, seat: Seat, notes: Mapping[Hex, StarNote]) -> Iterator[Entry]:
    for note in notes.values():
        post = " Command post." if seat in note.posts else ""
        worlds = [world for world in note.planets if world.controller == seat]
        yield from (Entry(say.planet(it.planet), f"{_colony(say, it)}.{post}", note.hex) for it in worlds)
        if not worlds and seat in note.holders:
            yield Entry(say.star(note.hex), f"a colony, on a planet that is not known.{post}", note.hex)


def _colony(say: Narrator, world: PlanetNote) -> str:
    facts = [say.world(world.planet)]
    if world.people and world.people != world.controller:
        facts.append(f"conquered from {say.whom(world.people)}")
    if colony := world.colony:
        built = {"factory": colony.factories, **colony.bases, "planet_shield": colony.planet_shield}
        facts += [f"{colony.population} million", *(say.pieces({item: n}) for item, n in built.items() if n)]
    else:
        facts.append(f"{'shielded, ' * bool(world.seen and world.seen.shield)}as of turn {world.as_of}")
    return ", ".join(facts)


def _empire(say: Narrator, seat: Seat, notes: Mapping[Hex, StarNote]) -> Entry:
    view, footprint = say.view, say.view.footprints[seat]
    stacks = counted(len(footprint.stacks), "stack")
    if view.records:
        return Entry(say.who(seat), f"{stacks}, {_unveiled(say, view.records.empires[seat])}.")
    known = counted(sum(seat in note.holders for note in notes.values()), "star")
    return Entry(say.who(seat), f"{stacks}, known colonies at {known}, and {len(footprint.explored)} explored.")


def _unveiled(say: Narrator, empire: Empire) -> str:
    technologies = ", ".join(say.view.components.research[name].name for name in empire.technologies)
    points = counted(colony_points(empire), "point")
    return f"{points} in {counted(len(empire.colonies), 'colony')}. Technology: {technologies or 'none'}"
