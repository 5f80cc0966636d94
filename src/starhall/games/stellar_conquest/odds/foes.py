"""What a seat supposes that it would meet at a star: its last sightings, or its own guesses in their place."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from starhall.engine import Event, Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.events import Barrage
from starhall.games.stellar_conquest.state import BASES, SHIP_TYPES, FleetSighting, Tally, summed
from starhall.games.stellar_conquest.view import View

UNSEEN_STACK = {"corvette": 1}
UNSEEN_COLONY = {"missile_base": 1}
MOST_BASES = 99  # Of a type, in a guess. The rules set no limit.


class Foe(NamedTuple):
    """A stack, or a colony's bases."""

    seat: Seat
    forces: Tally
    colony: bool = False
    planet: Planet | None = None  # Of a colony, if it is known.
    key: str = ""  # Under which it is guessed at. None is needed for what is in plain sight.
    seen: int | None = None  # The turn.
    edited: bool = False

    @property
    def items(self) -> tuple[str, ...]:
        return BASES if self.colony else SHIP_TYPES


def seen_firing_twice(events: Iterable[Event]) -> set[Seat]:
    shots = (shot for event in events if isinstance(event, Barrage) for shot in event.shots)
    return {shot.seat for shot in shots if len(shot.throws) > 1}


class Foes:
    def __init__(self, view: View, guesses: Mapping[str, int] = {}, fired_twice: Collection[Seat] = ()) -> None:
        self.view, self.guesses, self.fired_twice = view, guesses, fired_twice

    def improved(self, seat: Seat) -> bool:
        """Whether it has, or is supposed to have, Improved Ship Weaponry."""
        if seat == self.view.seat:
            return "improved_weaponry" in self.view.me.technologies
        return bool(self.guesses.get(f"guess {seat} weaponry", seat in self.fired_twice))

    def most(self, item: str) -> int:
        return MOST_BASES if item in BASES else self.view.components.counters[item].limit

    def met_by(self, ships: Tally, star: Hex) -> list[Foe]:
        """In the order that they would be fought. Only warships attack colonies (4.2.1)."""
        armed = not ships.keys() <= {"scout", "transport"}
        return [*self.stacks(star), *(self.colonies(star) if armed else ())]

    def stacks(self, star: Hex) -> Iterator[Foe]:
        for seat, footprint in self.view.footprints.items():
            if seat != self.view.seat and star in footprint.stacks and star in self.view.board.stars:
                seen = self._last_seen(seat, star)
                foe = Foe(seat, seen.ships, seen=seen.turn) if seen else Foe(seat, UNSEEN_STACK)
                yield self._guessed(foe, star)

    def _last_seen(self, seat: Seat, star: Hex) -> FleetSighting | None:
        """There, or where its latest move began."""
        places = {star, *(path[0] for path in self.view.footprints[seat].paths if path[-1] == star)}
        sightings = [it for it in self.view.notes.fleets if it.seat == seat and it.hex in places and it.ships]
        return max(sightings, key=lambda it: (it.turn, it.hex == star), default=None)

    def colonies(self, star: Hex) -> Iterator[Foe]:
        """Those that could be attacked. A conquered one has no bases (4.4.4)."""
        me = self.view.me
        survey = me.surveys.get(star)
        reports = {it.seat: it for it in self.view.notes.colonies if it.hex == star and it.conqueror != me.seat}
        found = [(it, survey.colonies[it.id]) for it in survey.planets if it.id in survey.colonies] if survey else []
        peoples = [seen.people for _, seen in found]
        for planet, seen in found:
            if seen.shield or planet.id in me.colonies:
                continue
            if seen.controller != seen.people:
                yield Foe(seen.controller, {}, True, planet)
            elif seen.bases is not None and seen.bases_seen == self.view.turn:
                yield Foe(seen.people, seen.bases, True, planet)
            else:  # A report names no planet, so it tells of this one only if its owner has no other here.
                report = reports.get(seen.people) if peoples.count(seen.people) == 1 else None
                counted = [(it.bases_seen, it.bases) for it in (seen, report) if it and it.bases is not None]
                turn, bases = max(counted, key=lambda it: it[0]) if counted else (None, UNSEEN_COLONY)
                yield self._guessed(Foe(seen.people, bases, True, planet, seen=turn), planet.id)
        for seat, report in reports.items():
            if seat in peoples:
                continue
            if report.conqueror:
                yield Foe(report.conqueror, {}, True)
            elif report.bases is None:
                yield self._guessed(Foe(seat, UNSEEN_COLONY, True), f"{star} colony")
            else:
                yield self._guessed(Foe(seat, report.bases, True, seen=report.bases_seen), f"{star} colony")

    def _guessed(self, foe: Foe, place: str) -> Foe:
        key = f"guess {foe.seat} {place}"
        given = {item: self.guesses[f"{key} {item}"] for item in foe.items if f"{key} {item}" in self.guesses}
        guessed = {**foe.forces, **{item: max(0, min(count, self.most(item))) for item, count in given.items()}}
        forces = summed((item, guessed.get(item, 0)) for item in foe.items)
        return foe._replace(forces=forces, key=key, edited=forces != foe.forces)
