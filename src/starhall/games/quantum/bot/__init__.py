"""Computer opponents for Quantum. docs/quantum-bots.md says how they play."""

from collections.abc import Callable, Mapping

from starhall.bots import Bot
from starhall.engine import Order
from starhall.games.quantum.bot import temperament
from starhall.games.quantum.bot.player import Player, sheet
from starhall.games.quantum.view import View

BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "easy": lambda seed: Player(temperament.easy(seed)),
    "normal": lambda seed: Player(temperament.normal(seed)),
}


def plan(view: View) -> tuple[Order, ...]:
    """A whole year's orders as `normal` would write them, to replace the draft. It keeps the draft's race design."""
    return sheet(view, temperament.ADVISER)
