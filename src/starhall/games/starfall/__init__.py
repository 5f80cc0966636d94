"""Starfall, published by Yaquinto in 1979."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from starhall.engine import Rules, Seat, Step
from starhall.games.starfall import components as data
from starhall.games.starfall import view as views
from starhall.games.starfall.options import OPTIONAL_RULES, Options
from starhall.games.starfall.rules import agenda, setup, standing
from starhall.games.starfall.state import Game, Outfit, World


class View(views.View, frozen=True, kw_only=True, dict=True):
    """The rules read views, so a view learns of their off-turn actions only here."""

    delegable: ClassVar = standing.DELEGABLE
    off_turn: ClassVar = (standing.KeepSearching, standing.KeepColonizing, standing.LoseFirst)


class Starfall(Rules[World]):
    id = "starfall"
    name = "Starfall"
    summary = "Search a galaxy that is not there until you look, and tie it together with one-way black holes."
    players: ClassVar[tuple[int, ...]] = (1, 2, 3, 4)
    package = __name__

    options_type = Options
    components_type = data.Components
    world_type = World
    sheet_type = Outfit

    def load_components(self) -> data.Components:
        return data.load()

    def set_up(self, game: Game) -> Sequence[Step]:
        return setup.set_up(game)

    def view(self, game: Game, seat: Seat | None, shared: Mapping[str, Any]) -> View:
        return View(**shared, **views.allowed(game, seat), agenda=agenda.known_to(game, seat))

    def variants(self) -> Sequence[tuple[int, Mapping[str, Any]]]:
        """Each scenario bare and with every optional rule, each of those alone, and solitaire."""
        every_rule = dict.fromkeys(OPTIONAL_RULES, True)
        tables = {1: (4, 2), 2: (2, 3), 3: (3, 4), 4: (2, 3), 5: (4, 4), 6: (3, 4), 7: (4, 2)}
        return [
            *((bare, {"scenario": scenario}) for scenario, (bare, _) in tables.items()),
            *((full, {"scenario": scenario, **every_rule}) for scenario, (_, full) in tables.items()),
            *((2 + index % 3, {rule: True}) for index, rule in enumerate(OPTIONAL_RULES)),
            *((1, {"scenario": scenario}) for scenario in (1, 2, 3, 7)),
        ]


RULES = Starfall()
