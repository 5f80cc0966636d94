"""A whole game from one view: the star cards first, then rivals' colonies, their fleets, and the steps."""

from collections.abc import Sequence
from random import Random

from starhall import engine
from starhall.engine import Order, Step
from starhall.games.stellar_conquest.imagination import cards, colonies, economy, rivals, steps
from starhall.games.stellar_conquest.state import Game, World
from starhall.games.stellar_conquest.view import View


class Imagination(engine.Imagination):
    def position(self, game: Game, view: View, random: Random) -> Sequence[Step]:
        if view.records:
            game.world = World(view.records.empires, view.turn, "over", cards=view.records.cards, notes=view.notes)
            return ()
        seats = [seat for seat in view.seats if seat != view.seat]
        economies = {seat: economy.Economy.drawn(view, random) for seat in seats}
        drawn = cards.deal(view, colonies.certain(view), random)
        settled = colonies.Settlement(view, drawn, economies, random)
        game.world = rivals.world(view, settled, economies, random)
        return steps.pending(view, game.world)

    def sealed_orders(self, view: View, random: Random) -> Sequence[Order]:
        return economy.production_orders(view, random)


IMAGINATION = Imagination()
