"""Lodestar: prospect a ring of stars, and claim the rich ones before your rivals do."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from starhall.engine import Rules, Seat, Step
from starhall_lodestar import rules
from starhall_lodestar.state import Components, Game, Options, View, World


class Lodestar(Rules[World]):
    id = "lodestar"
    name = "Lodestar"
    summary = "Prospect a ring of stars, and claim the rich ones before your rivals do."
    players: ClassVar[tuple[int, ...]] = (2, 3, 4)
    package = __name__

    options_type = Options
    components_type = Components
    world_type = World

    def load_components(self) -> Components:
        return Components()

    def set_up(self, game: Game) -> Sequence[Step]:
        game.world = World(dict.fromkeys(game.seats, ()))
        return [rules.Round(1)]

    def view(self, game: Game, seat: Seat | None, shared: Mapping[str, Any]) -> View:
        """By allow-list: the ore of the stars that this seat has prospected, and of all once the game is over."""
        world = game.world
        known = world.ore if game.result else world.prospected[seat] if seat else ()
        return View(**shared, round=world.round, claims=world.claims, ore={star: world.ore[star] for star in known})


RULES = Lodestar()
