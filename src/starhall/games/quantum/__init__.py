"""Quantum, a play-by-mail game of unknown authorship. Starhall is its game master."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from starhall.engine import Rules, Seat, Step
from starhall.games.quantum import components as data
from starhall.games.quantum import view as views
from starhall.games.quantum.options import Options
from starhall.games.quantum.rules import endings, sequence, setup, trial
from starhall.games.quantum.state import Game, Sheet, World


class View(views.View, frozen=True, kw_only=True, dict=True):
    """The rules read views, so a view learns of their off-turn actions only here."""

    off_turn: ClassVar = (endings.TakeOver, trial.HoldTrials)


class Quantum(Rules[World]):
    id = "quantum"
    name = "Quantum"
    summary = "Run a starfaring race by yearly orders: survey, settle, design ships, bargain, spy and go to war."
    players: ClassVar[tuple[int, ...]] = (2, 3, 4, 5, 6, 7, 8)
    package = __name__
    secret_resignation = True
    take_over = endings.TakeOver()

    options_type = Options
    components_type = data.Charts
    world_type = World
    sheet_type = Sheet

    def load_components(self) -> data.Charts:
        return data.load()

    def misfit(self, players: int, options: Any) -> str | None:
        return super().misfit(players, options) or setup.misfit(players, options)

    def set_up(self, game: Game) -> Sequence[Step]:
        setup.set_up(game)
        return sequence.next_year(game)

    def view(self, game: Game, seat: Seat | None, shared: Mapping[str, Any]) -> View:
        return View(**shared, **views.allowed(game, seat))

    def master(self, game: Game) -> Seat | None:
        return views.master_of(game.seats, game.options)

    def allows_whispers(self, game: Game) -> bool:
        """Races write only to those that they have met, by orders, and spies may read it."""
        return False

    def variants(self) -> Sequence[tuple[int, Mapping[str, Any]]]:
        """Every number of players and every option. Most are on a small map, where random races meet, and short."""
        small = {"galaxy": 12, "home_gap": 2, "black_holes": 4, "end_year": 6}
        return [
            (2, {}),
            (3, small | {"quick_start": True, "campaign": "I", "victory": "territory", "dropout": "plague"}),
            (4, small | {"game_master": True, "messages": "stock", "victory": "military", "start_tech": 3}),
            (5, small | {"campaign": "II", "blockade": "speed", "yard_ships": True, "dropout": "salvage"}),
            (6, small | {"xenophobes": True, "choose_weapon": True, "size_modifier": False, "dropout": "computer"}),
            (7, small | {"galaxy_height": 14, "pregame_hull": "LV", "start_rp": 20_000, "victory": "scientific"}),
            (8, small | {"max_nonplayers": 0, "messages": "none", "spy_telemetry": False, "victory": "economic"}),
        ]


RULES = Quantum()
