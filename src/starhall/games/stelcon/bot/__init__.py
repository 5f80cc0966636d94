"""Computer opponents for StelCon: Infinity. docs/stelcon-bots.md says how they play."""

from collections.abc import Callable, Mapping

from starhall.bots import Bot
from starhall.games.stelcon.bot.player import Player
from starhall.games.stelcon.bot.temperament import EASY, NORMAL

BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "easy": lambda seed: Player(EASY, seed),
    "normal": lambda seed: Player(NORMAL, seed),
}
