"""A whole game from one view: who the other races are, the galaxy, their empires, and what only the referee knows."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from starhall import engine
from starhall.engine import Step
from starhall.games.quantum.imagination import dossiers, rivals, sky
from starhall.games.quantum.imagination.empires import Empires
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.rules.sequence import Orders, next_year
from starhall.games.quantum.rules.trial import Trial
from starhall.games.quantum.state import Game, Rulings, World
from starhall.games.quantum.view import View


class Imagination(engine.Imagination):
    def position(self, game: Game, view: View, random: Random) -> Sequence[Step]:
        game.world = view.world or _world(game, view, random)
        orders = Orders(view.year, game.world.rulings.seconds)
        if isinstance(view.question, Trial):  # The sheets on trial are in no view, so they are asked for again.
            return view.question, orders
        return next_year(game) if view.master in view.waiting else (orders,)


def _world(game: Game, view: View, random: Random) -> World:
    others = rivals.identify(view, random)
    seconds = view.question.seconds if isinstance(view.question, Orders) else None
    systems = sky.systems(view, [rival.home for rival in others], random)
    game.world = World(view.year, dossiers.last_year(view, random), systems, rulings=Rulings(seconds=seconds))
    ref = Referee(game)
    if view.race:
        ref.admit(view.race)  # It is the view's own, and nothing below changes it.
    Empires(ref, view, others, random).found()
    if view.race:
        dossiers.fill(ref, ref.desks[view.race.id], random)
    ids = sorted(ref.desks, key=lambda id: (*view.seats, id).index(id))  # Players first, in the order of their seats.
    world = ref.world
    return replace(world, races={id: world.races[id] for id in ids}, dossiers={id: world.dossiers[id] for id in ids})


IMAGINATION = Imagination()
