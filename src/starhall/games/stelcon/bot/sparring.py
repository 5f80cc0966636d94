"""Opponents with one idea each, as people try them. All else they play as `normal` does."""

from starhall import engine
from starhall.engine import Action
from starhall.games.stelcon.bot.player import Player
from starhall.games.stelcon.bot.temperament import Temperament
from starhall.games.stelcon.view import View

RUSH = Temperament(victory=600, defeat=60, horizon=2, wariness=0, drive=0.25, invests=False)
TURTLE = Temperament(defeat=600, wariness=1.2, doubt=0.6, least_odds=0.85, drive=0)
GREED = Temperament(victory=80, defeat=80, horizon=12, wariness=0.1, spite=0, least_odds=0.6, drive=0)
ALL_IN = Temperament(victory=1000, defeat=50, horizon=1, wariness=0, drive=0.25, invests=False)
GRAB_FROM = 7  # The round. Any turn may be the last, since one battle can end the game.


class Grab:
    """It lies low, and then throws all that it has at a homeworld."""

    def __init__(self, seed: int | None) -> None:
        self.quiet, self.loud = Player(TURTLE, seed), Player(ALL_IN, seed)

    def choose(self, view: engine.View) -> Action:
        assert isinstance(view, View)
        return (self.quiet if view.galaxy.turn.round < GRAB_FROM else self.loud).choose(view)
