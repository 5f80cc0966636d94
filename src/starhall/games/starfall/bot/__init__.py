"""Computer opponents for Starfall. docs/starfall-bots.md says how they play."""

from collections.abc import Callable, Mapping

from starhall.bots import Bot
from starhall.bots.tuning import Tuning
from starhall.games.starfall.bot import sparring, temperament
from starhall.games.starfall.bot.hard.player import Hard
from starhall.games.starfall.bot.hard.weights import WEIGHTS, Weights
from starhall.games.starfall.bot.player import Player

BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "easy": lambda seed: Player(temperament.easy(seed)),
    "normal": lambda seed: Player(temperament.normal(seed)),
    "hard": lambda seed: Hard(Weights(), seed),
}
SPARRING: Mapping[str, Callable[[int | None], Bot]] = {
    "rush": sparring.rush,
    "turtle": sparring.turtle,
    "greed": sparring.greed,
    "grab": sparring.grab,
}
TUNING = Tuning(WEIGHTS, lambda weights, seed: Hard(Weights(**weights), seed))
