"""StelCon: Infinity."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from starhall.engine import Rules, Seat, Step
from starhall.games.stelcon import components as data
from starhall.games.stelcon import view as views
from starhall.games.stelcon.rules import chat, decks, endings, polls, rests, setup, standing  # noqa: F401 (saves name polls)
from starhall.games.stelcon.state import Game, Options, Sheet, World


class View(views.View, frozen=True, kw_only=True):
    """The rules read views, so a view learns of their off-turn actions only here."""

    off_turn: ClassVar = (
        standing.AskLevel,
        rests.Rest,
        standing.CardOrder,
        standing.Priority,
        standing.Countermand,
        chat.Say,
        endings.OfferDraw,
    )


class StelCon(Rules[World]):
    id = "stelcon"
    name = "StelCon: Infinity"
    summary = "Five ships, a hand of cards and a ring of homeworlds. Take one rival's home, while all may meddle."
    players: ClassVar[tuple[int, ...]] = (2, 3, 4, 5, 6)
    package = __name__

    options_type = Options
    components_type = data.Components
    world_type = World
    sheet_type = Sheet

    def load_components(self) -> data.Components:
        return data.load()

    def set_up(self, game: Game) -> Sequence[Step]:
        return setup.set_up(game)

    def view(self, game: Game, seat: Seat | None, shared: Mapping[str, Any]) -> View:
        secrets = views.secrets_of(game, seat)
        agenda = tuple(pending.step for pending in reversed(game.state.stack))
        return View(**shared, **secrets, galaxy=game.world.galaxy, draw_offers=endings.draw_offers(game), agenda=agenda)

    def teams(self, players: int) -> Sequence[Sequence[int]]:
        return setup.teams(players)

    def allows_whispers(self, game: Game) -> bool:
        return not self.teams(len(game.seats)) or game.options.team_chat == "always"

    def reshuffle(self, game: Game) -> None:
        decks.reshuffle_unseen(game)

    def after_resignation(self, game: Game) -> None:
        endings.check_last_side(game, "resignation")
        endings.check_draw(game)


RULES = StelCon()
