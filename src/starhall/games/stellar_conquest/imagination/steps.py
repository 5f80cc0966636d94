"""The pending steps. Outside a battle, nobody sees how far a rival has come in his turn, so the map must suggest it."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from starhall.engine import Seat, Step
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.rules.colonization import Planetfall, Planets
from starhall.games.stellar_conquest.rules.combat import Combat, NextBattle
from starhall.games.stellar_conquest.rules.conquest import Scuttling
from starhall.games.stellar_conquest.rules.production import Production
from starhall.games.stellar_conquest.rules.sequence import GameTurn, activities, rest_of_turn
from starhall.games.stellar_conquest.rules.withdrawal import Retreat
from starhall.games.stellar_conquest.state import World
from starhall.games.stellar_conquest.view import View


def pending(view: View, world: World) -> tuple[Step, ...]:
    if (seat := view.active) is None:
        return (Production(), GameTurn(view.turn + 1))
    later = rest_of_turn(view.turn, view.seats[view.seats.index(seat) + 1 :])
    if view.battle:
        return (*_battle(view, world), *later)
    match view.question:
        case NextBattle():
            return (view.question, Combat(seat), Planetfall(seat), *later)
        case Planets():
            return (view.question, *later)
        case None if _has_moved(view, seat):
            return (Planets(seat), *later)
    return (*activities(seat), *later)


def spent(view: View, seat: Seat, speed: int) -> Mapping[Hex, int]:
    """The movement that a rival's stacks have used, if he is still moving."""
    if seat != view.active or view.battle or _has_moved(view, seat):
        return {}
    footprint = view.footprints[seat]
    return ({footprint.entry: 1} if view.turn == 1 else {}) | {path[-1]: speed for path in footprint.paths}


def _has_moved(view: View, seat: Seat) -> bool:
    """Whether he has flown, and nothing is left on the map that the end of his movement would have settled."""
    footprint = view.footprints[seat]
    stars = {hex for hex in footprint.stacks if hex in view.board.stars}
    contested = any(stars.intersection(it.stacks) for rival, it in view.footprints.items() if rival != seat)
    lost = view.empire.lost_colonies.values() if view.empire else ()
    unguarded = any(it.conqueror == seat and it.planet.star not in stars for it in lost)
    return bool(footprint.paths and stars) and stars.issubset(footprint.explored) and not contested and not unguarded


def _battle(view: View, world: World) -> Iterator[Step]:
    """The agenda, with its blanks filled."""
    star, asked = view.fight.star, set()
    for step in view.agenda:
        match step:
            case Retreat() if step.seat != view.seat:
                stack = world.empires[step.seat].at(star)
                step = replace(step, ships={it.id: step.ships[it.type] for it in stack if it.type in step.ships})
            case Scuttling(planet=""):
                there = (it for it in world.empires[step.seat].colonies.values() if it.planet.star == star)
                planet = next(it.planet.id for it in there if it.people == step.seat and it.planet.id not in asked)
                asked.add(planet)
                step = replace(step, planet=planet)
        yield step
