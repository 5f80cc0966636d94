"""Growth, luck and the open galaxy, for looking back on a game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from starhall import engine
from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.odds import exact
from starhall.games.quantum.reckoning import budget, gunnery
from starhall.games.quantum.state import Game
from starhall.games.quantum.view import View
from starhall.screen import Chance, Chronicle

# What is counted, of how many dice, and the totals that count.
THROWS = {
    "research": ("Projects shorter than average", 2, range(2, 7)),
    "settling": ("Colonies quicker to produce than average", 1, range(1, 4)),
    "assault": ("Ground attacks rolled above average", 2, range(8, 13)),
}


def measures(view: View) -> Mapping[str, float]:
    if (race := view.race) is None:
        return {}
    desk = Desk(race, view.components, view.options, view.year)
    return {
        "Production": budget.production(desk),
        "Worlds and domes": len(race.populations),
        "Systems surveyed": len(race.charts),
        "Navy, in RP": sum(ship.design.cost for ship in desk.active()),
        "Levels of technology": sum(race.tech.values()),
    }


def _hits(total: int, needed: int) -> bool:
    return gunnery.dealt(1, total, needed, halving=False) is not None


@cache
def _chance_to_hit(needed: int) -> float:
    return exact.chances(2, lambda total: _hits(total, needed))[True]


def _of_throws(thrown: events.Thrown) -> Iterator[Chance]:
    if thrown.purpose == "shots":
        for total, needed in zip(thrown.totals, thrown.needed, strict=True):
            yield Chance.of_success(thrown.seat, "Shots on target", _hits(total, needed), _chance_to_hit(needed))
    else:
        what, dice, good = THROWS[thrown.purpose]
        for total in thrown.totals:
            yield Chance.of_success(thrown.seat, what, total in good, exact.chances(dice, good.__contains__)[True])


def chances(heard: Sequence[engine.Event], game: Game) -> Iterator[Chance]:
    """Only the first look at a system is luck: a later one may follow a colony there, or find it terraformed."""
    seen = {game.world.races[seat].home for seat in game.seats if seat in game.world.races}
    habitable = exact.habitable(game.components)
    for event in heard:
        if isinstance(event, events.Thrown):
            yield from _of_throws(event)
        elif isinstance(event, events.Surveyed) and event.at not in seen:
            seen.add(event.at)
            if event.source == "survey" and event.reader in game.seats and not event.chart.black_hole:
                yield Chance.of_success(event.reader, "Habitable worlds found", event.chart.habitable, habitable)


def unveiled(game: Game) -> engine.View:
    return replace(game.view(None), world=game.world)


CHRONICLE = Chronicle(measures, chances, unveiled)
