"""Computer opponents for StelCon: Infinity. docs/stelcon-bots.md says how they play."""

from collections.abc import Callable, Mapping

from starhall.bots import Bot
from starhall.bots.tuning import Tuning
from starhall.games.stelcon.bot import sparring
from starhall.games.stelcon.bot.hard.admiral import Admiral
from starhall.games.stelcon.bot.hard.weights import WEIGHTS, Weights
from starhall.games.stelcon.bot.player import Player
from starhall.games.stelcon.bot.temperament import EASY, NORMAL

BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "easy": lambda seed: Player(EASY, seed),
    "normal": lambda seed: Player(NORMAL, seed),
    "hard": lambda seed: Admiral(Weights(), seed),
}
SPARRING: Mapping[str, Callable[[int | None], Bot]] = {
    "rush": lambda seed: Player(sparring.RUSH, seed),
    "turtle": lambda seed: Player(sparring.TURTLE, seed),
    "greed": lambda seed: Player(sparring.GREED, seed),
    "grab": sparring.Grab,
}
TUNING = Tuning(WEIGHTS, lambda weights, seed: Admiral(Weights(**weights), seed))
