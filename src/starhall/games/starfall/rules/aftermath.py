"""What follows by itself whenever ships or systems are lost, and step 13."""

from collections.abc import Mapping

from starhall.engine import EVERYONE, Seat, Step, Task
from starhall.engine.memo import by_identity
from starhall.games.starfall.events import RevoltEnded
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.rules import fleets, systems, victory
from starhall.games.starfall.ships import PI, Fleet, FleetId, only, summed
from starhall.games.starfall.sky import sky_of
from starhall.games.starfall.state import Game, mark


def end_revolt(game: Game, seat: Seat, hex: Hex, succeeded: bool) -> None:
    """SF-54."""
    if succeeded:
        systems.turn_neutral(game, hex, seat, conquered=False, damage=0)
    else:
        mark(game, hex, revolt=False)
        systems.alter(game, hex, revolt=0)
    game.tell(RevoltEnded(seat, hex, succeeded), to=EVERYONE)


def take_stock(game: Game, *hexes: Hex) -> None:
    """Stranded dummies come off, unopposed revolts succeed, and a player with nothing left is out."""
    for hex in hexes:
        fleets.tidy(game, hex)
    world = game.world
    for hex in sky_of(world.features).revolts:
        if holder := world.features[hex].holder:
            garrison = game.components.combat_factor(world.empires[holder].force(hex))
            if not garrison + world.systems[hex].defense:
                end_revolt(game, holder, hex, succeeded=True)
    victory.check_elimination(game)


class Aftermath(Task, frozen=True):
    hex: Hex

    def run(self, game: Game) -> tuple[Step, ...]:
        take_stock(game, self.hex)
        return ()


@by_identity
def _with_pi_ships(fleets: Mapping[FleetId, Fleet]) -> set[Hex]:
    return {fleet.hex for fleet in fleets.values() if not fleet.ships.keys().isdisjoint(PI)}


class RangeCheck(Task, frozen=True):
    """SF-13: uncarried Pi ships out of range are destroyed, whoever owns them."""

    def run(self, game: Game) -> tuple[Step, ...]:
        emptied = []
        for seat, empire in game.world.empires.items():
            for hex in sorted(_with_pi_ships(empire.fleets) - sky_of(game.world.features).pi_range(seat)):
                fleets.lose(game, seat, hex, summed(only(it.ships, PI) for it in empire.at(hex).values()), "range")
                emptied.append(hex)
        if emptied:
            take_stock(game, *emptied)
        return ()
