"""400: who is out, and who has won."""

from collections.abc import Sequence

from starhall.engine import EVERYONE, Result, Seat, Step, Task
from starhall.games.starfall.events import PlayerOut
from starhall.games.starfall.reckoning.scoring import score
from starhall.games.starfall.rules import fleets
from starhall.games.starfall.sky import sky_of
from starhall.games.starfall.state import Game, change, scenario_of, show
from starhall.games.starfall.view import view_of


def empires_left(game: Game) -> list[Seat]:
    """The Enemy player has no empire."""
    world = game.world
    return [seat for seat in game.seats if world.empires[seat].home and not world.footprints[seat].out]


def check_elimination(game: Game) -> None:
    """SF-59."""
    holders = sky_of(game.world.features).holdings
    for seat in empires_left(game):
        empire = game.world.empires[seat]
        if seat not in holders and not any(fleet.ships for fleet in empire.fleets.values()):
            for marker in empire.fleets:
                fleets.remove_marker(game, seat, marker, "out")
            change(game, seat, orders=())
            show(game, seat, orders_due=(), out=True)
            game.tell(PlayerOut(seat), to=EVERYONE)
    left = empires_left(game)
    if not scenario_of(game).enemy_player and len(left) < min(2, len(game.seats)):
        _finish(game, left)


def check_development(game: Game, seat: Seat) -> None:
    """SF-60."""
    goal = scenario_of(game).developed_to_win
    if goal and len(view_of(game, seat).developed) >= goal:
        _finish(game, [seat])


class VictoryCheck(Task, frozen=True):
    """The end of a Game Turn."""

    def run(self, game: Game) -> tuple[Step, ...]:
        scenario, enemy = scenario_of(game), game.world.controller
        over = game.world.turn >= scenario.turns
        if not over and not scenario.enemy_player:
            return ()
        totals = {seat: score(view_of(game, seat)) for seat in empires_left(game)}
        leaders = [seat for seat in totals if totals[seat] == max(totals.values())]
        if scenario.enemy_player and enemy:  # SF-65.
            if not totals or game.world.empires[enemy].spoils > sum(totals.values()):
                _finish(game, [enemy])
            elif over:
                _finish(game, leaders if len(leaders) == 1 and totals[leaders[0]] >= scenario.least_to_win else [])
        else:
            fell_short = len(game.seats) == 1 and scenario.developed_to_win  # SF-66.
            _finish(game, [] if fell_short else leaders)
        return ()


def _finish(game: Game, winners: Sequence[Seat]) -> None:
    if game.result is None:
        game.finish(Result(tuple(winners), {seat: score(view_of(game, seat)) for seat in game.seats}))
