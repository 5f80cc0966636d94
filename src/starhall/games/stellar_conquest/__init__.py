"""Stellar Conquest, by Howard Thompson, in the Avalon Hill edition."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from starhall.engine import Rules, Seat, Step
from starhall.games.stellar_conquest import components as data
from starhall.games.stellar_conquest import view as views
from starhall.games.stellar_conquest.rules import agenda, sequence
from starhall.games.stellar_conquest.state import Game, Options, Sheet, World


class StellarConquest(Rules[World]):
    id = "stellar-conquest"
    name = "Stellar Conquest"
    summary = (
        "Lead 35 million colonists into an unknown star cluster. Explore, settle, research and fight for 44 turns."
    )
    players: ClassVar[tuple[int, ...]] = (2, 3, 4)
    package = __name__

    options_type = Options
    components_type = data.Components
    world_type = World
    sheet_type = Sheet

    def load_components(self) -> data.Components:
        return data.load()

    def set_up(self, game: Game) -> Sequence[Step]:
        return sequence.set_up(game)

    def view(self, game: Game, seat: Seat | None, shared: Mapping[str, Any]) -> views.View:
        return views.build(game, seat, shared, agenda.known_to(game, seat))


RULES = StellarConquest()
