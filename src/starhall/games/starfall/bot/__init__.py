"""Computer opponents for Starfall. docs/starfall-bots.md says how they play."""

from collections.abc import Callable, Mapping

from starhall.bots import Bot
from starhall.games.starfall.bot import temperament
from starhall.games.starfall.bot.player import Player

BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "easy": lambda seed: Player(temperament.easy(seed)),
    "normal": lambda seed: Player(temperament.normal(seed)),
}
