"""Section 8, QT-55 and QT-56: the four categories, and who wins."""

from collections.abc import Sequence

from msgspec.structs import replace

from starhall.engine import Result, Seat
from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import budget
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Standing

CATEGORIES = ("economic", "territory", "military", "scientific")


def is_over(ref: Referee) -> bool:
    return ref.year >= ref.world.last_year or sum(map(ref.is_player, ref.living())) < 2


def _supplied_forces(ref: Referee) -> dict[Square, list[Desk]]:
    forces: dict[Square, list[Desk]] = {}
    for desk in ref.living():
        ships = (desk.where(ship) for ship in desk.active() if ship.unsupplied is None)
        for square in dict.fromkeys((*ships, *(at for at, army in desk.race.armies.items() if army.troops.strength))):
            forces.setdefault(square, []).append(desk)
    return forces


def _bordered(ref: Referee, desk: Desk, distances: dict[Desk, int]) -> bool:
    """Whether its population is strictly the nearest, and it has agreed a border with the next nearest race."""
    own = distances.pop(desk, None)
    if own is None or not distances or own >= (nearest := min(distances.values())):
        return False
    return all(ref.contact(desk, other).border for other, distance in distances.items() if distance == nearest)


def territory(ref: Referee, desk: Desk) -> int:
    forces, borders = _supplied_forces(ref), any(contact.border for contact in desk.race.contacts.values())
    reaches = {it: ref.galaxy.distances(it.race.populations) for it in ref.living() if borders and it.race.populations}

    def controls(square: Square) -> bool:
        if holder := ref.holder(square):
            return holder is desk
        if square in forces:
            return forces[square] == [desk]
        return _bordered(ref, desk, {it: distances[square] for it, distances in reaches.items()})

    return sum(map(controls, desk.race.charts))


def _standing(ref: Referee, desk: Desk) -> Standing:
    race = desk.race
    military = race.kills + len(ref.dossier(desk).conquests)
    levels = sum(commander.level for commander in race.commanders.values())
    return Standing(race.name, budget.production(desk), territory(ref, desk), military, levels, sum(race.tech.values()))


def judge(ref: Referee, winners: Sequence[Seat] = ()) -> Result:
    """An isolationist ranks below the players, and a race that is out below all. A game master may name `winners`."""
    figures = {desk.race.id: _standing(ref, desk) for desk in ref.desks.values() if ref.is_player(desk)}
    tier = {seat: 0 if ref.desks[seat].race.out else 1 if ref.runs(ref.desks[seat]) else 2 for seat in figures}

    def rank(seat: Seat, category: str) -> tuple[int, ...]:
        return tier[seat], getattr(figures[seat], category), figures[seat].commanders * (category == "military")

    counted = CATEGORIES if ref.options.victory == "all" else (ref.options.victory,)
    points = {seat: sum(rank(seat, it) > rank(other, it) for it in counted for other in figures) for seat in figures}
    ref.world.standings.update({seat: replace(figures[seat], points=points[seat]) for seat in figures})
    ref.announce(events.FinalStandings(dict(ref.world.standings), ref.world.rulings.log))
    merit = {seat: (tier[seat], points[seat], figures[seat].economic) for seat in figures}
    best = [seat for seat in figures if merit[seat] == max(merit.values())]
    return Result(tuple(it for it in figures if it in (winners or best)), dict.fromkeys(ref.game.seats, 0) | points)
