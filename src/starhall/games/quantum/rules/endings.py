"""Section 11, QT-57 and QT-58: races that are dropped, die of plague, or are eliminated."""

from typing import Any

from msgspec.structs import replace

from starhall.engine import OffTurn, Refusal, Seat
from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.rules import control, populations
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Derelict, Game, Troops

MISSES_TO_DROP = 3


class TakeOver(OffTurn, frozen=True):
    """A newcomer, or the player who left, takes up a dropped race."""

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        vacant = view.seat in view.resigned and view.race and not view.race.out
        return None if vacant else Refusal("QT-58", "This seat has no dropped race to take up.")

    def apply(self, game: Game, seat: Seat) -> None:
        game.reinstate(seat)


def note_dropouts(ref: Referee) -> None:
    """Before sheets are read: seats that have resigned, or been taken up again, since the last year."""
    for desk in filter(ref.is_player, ref.living()):
        race, resigned = desk.race, desk.race.id in ref.game.state.resigned
        if resigned != race.dropped:
            race.dropped, race.missed = resigned, 0
            desk.tell(events.RaceNews("dropped" if resigned else "taken over"))


def drop(ref: Referee, leaving: list[Desk]) -> None:
    """At the year's end."""
    for desk in filter(ref.is_player, ref.living()):
        race = desk.race
        if not race.dropped and (desk in leaving or race.missed >= MISSES_TO_DROP):
            race.dropped = True
            desk.tell(events.RaceNews("dropped"))
            ref.game.resign(race.id)
        if race.dropped and ref.options.dropout in ("plague", "salvage"):
            _plague(ref, desk)


def _plague(ref: Referee, desk: Desk) -> None:
    ref.announce(events.Plague(desk.race.name))
    for square, people in list(ref.world.origins.items()):
        if people == desk.race.id and (holder := ref.holder(square)):
            populations.remove(ref, holder, square, "plague")
    for square, population in list(desk.race.populations.items()):
        if not population.taken_from:
            populations.remove(ref, desk, square, "plague")
    for ship in desk.race.ships.values() if ref.options.dropout == "salvage" else ():
        at = desk.where(ship)
        ref.world.derelicts[at] = (*ref.world.derelicts.get(at, ()), Derelict(ship.design, ship.tech))
    wind_up(ref, desk)


def eliminate(ref: Referee) -> None:
    for desk in ref.living():
        race = desk.race
        free = any(population.taken_from is None for population in race.populations.values())
        if not free and not any(fleet.colonists for fleet in race.fleets.values()):
            wind_up(ref, desk)


def wind_up(ref: Referee, desk: Desk) -> None:
    """Its people under occupation stay conquests. Those whom it occupied go free, or if their race is out, are lost."""
    race = desk.race
    for square in list(race.populations):
        people = populations.people_of(ref, desk, square)
        if people.race.out or people is desk:
            populations.remove(ref, desk, square, "abandoned")
        else:
            populations.hand_over(ref, desk, square, people, "freed")
    places = [*race.armies, *(fleet.at for fleet in race.fleets.values())]
    for ship in list(race.ships.values()):
        desk.lose(ship, "scuttled")
    for fleet in [fleet for fleet in race.fleets.values() if fleet.convoy]:
        desk.lose_convoy(fleet, "scuttled")
    for square, army in list(race.armies.items()):
        army.recruits = Troops()
        desk.set_troops(square, Troops(), "disbanded")
    for square in race.natives:
        if (people_there := ref.world.primitives.get(square)) and people_there.conqueror == race.id:
            ref.world.primitives[square] = replace(people_there, conqueror=None)
    for table in (race.natives, race.projects, race.commanders, race.surveys, race.fleets):
        table.clear()
    race.out = True
    desk.tell(events.RaceNews("out"))
    for square in places:
        control.mark(ref, square)
