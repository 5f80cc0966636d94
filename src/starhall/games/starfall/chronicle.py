"""Growth, luck and the open map, for replays."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, pvariance

from msgspec.structs import replace

from starhall.engine import Event, Seat
from starhall.games.starfall import events as e
from starhall.games.starfall.components import ResultsTable
from starhall.games.starfall.odds import rolls
from starhall.games.starfall.reckoning import scoring
from starhall.games.starfall.ships import summed, unloaded
from starhall.games.starfall.state import Game
from starhall.games.starfall.view import View, view_of
from starhall.screen import Chance, Chronicle


def measures(view: View) -> Mapping[str, float]:
    ships = unloaded(summed(fleet.ships for fleet in view.me.fleets.values()))
    return {
        "Score": scoring.score(view),
        "Developed systems": len(view.developed),
        "Systems surveyed": len(view.me.surveys),
        "Fleet strength in CF": view.components.combat_factor(ships),
        "System Defense": sum(view.me.surveys[hex].defense for hex in view.held),
    }


def chances(events: Sequence[Event], game: Game) -> Iterator[Chance]:
    components, seats = game.components, game.seats
    wealth = [base for row in components.resources.cells for base in row]
    enemy = view_of(game, None).enemy_player
    for event in events:
        match event:
            case e.Searched(side, value=value, die=die) if die and side in seats:
                yield Chance.of_success(side, "Searches that found something", event.found is not None, value / 6)
            case e.Surveyed(seat, survey=survey, readings=readings) if any(it.table == "505" for it in readings):
                yield Chance(seat, "Base RP of the systems found", survey.resources, fmean(wealth), pvariance(wealth))
            case e.AttemptRolled(seat, shots=(ships, system)):
                yield _scored(seat, "Points rolled in settling", components.development, ships)
                yield _escaped(seat, "Hits escaped in settling", components.development, system)
            case e.Exchanged(shots=shots):
                yield from _combat(components.combat, shots, seats, enemy)
            case e.Struck(shot=shot) if shot.target in seats:
                yield _escaped(shot.target, "Hits escaped in combat", components.combat, shot)
            case e.ImprovementAttempted(seat, points=points, success=success):
                yield Chance.of_success(seat, "Improvements", success, rolls.improvement(components, points))


def _combat(
    table: ResultsTable, shots: Sequence[e.Shot], seats: Sequence[Seat], enemy: Seat | None
) -> Iterator[Chance]:
    """The Enemy player throws for his fleets."""
    for shot in shots:
        firer, target = (enemy if side.startswith("enemy ") else side for side in (shot.firer, shot.target))
        if firer and firer in seats:
            yield _scored(firer, "Hits scored in combat", table, shot)
        if target and target in seats:
            yield _escaped(target, "Hits escaped in combat", table, shot)


def _scored(seat: Seat, what: str, table: ResultsTable, shot: e.Shot) -> Chance:
    results = table.chances(shot.strength)
    mean = sum(hits * likely for hits, likely in results.items())
    return Chance(seat, what, shot.hits, mean, sum(likely * (hits - mean) ** 2 for hits, likely in results.items()))


def _escaped(seat: Seat, what: str, table: ResultsTable, shot: e.Shot) -> Chance:
    """Counted down from the worst that the throw could have been."""
    taken, worst = _scored(seat, what, table, shot), max(table.chances(shot.strength))
    return taken._replace(actual=worst - taken.actual, expected=worst - taken.expected)


def unveiled(game: Game) -> View:
    return replace(view_of(game, None), records=game.world)


CHRONICLE = Chronicle(measures, chances, unveiled)
