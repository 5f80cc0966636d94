"""Computer opponents for Quantum. docs/quantum-bots.md says how they play."""

from collections.abc import Callable, Mapping
from functools import partial

from starhall.bots import Bot
from starhall.bots.tuning import Tuning
from starhall.engine import Order
from starhall.games.quantum.bot import hard, temperament
from starhall.games.quantum.bot.hard import strategy
from starhall.games.quantum.bot.player import Player, sheet
from starhall.games.quantum.view import View


def _strategist(idea: strategy.Strategy, seed: int | None) -> Bot:
    return Player(partial(hard.sheet, strategy=strategy.seeded(idea, seed)))


def _tuned(weights: Mapping[str, float], seed: int | None) -> Bot:
    return _strategist(strategy.weighted(weights), seed)


BOTS: Mapping[str, Callable[[int | None], Bot]] = {
    "easy": lambda seed: Player(partial(sheet, temperament=temperament.easy(seed))),
    "normal": lambda seed: Player(partial(sheet, temperament=temperament.normal(seed))),
    "hard": partial(_strategist, strategy.HARD),
}
SPARRING: Mapping[str, Callable[[int | None], Bot]] = {
    name: partial(_strategist, idea) for name, idea in strategy.IDEAS.items()
}
TUNING = Tuning(strategy.WEIGHTS, _tuned)


def plan(view: View) -> tuple[Order, ...]:
    """A whole year's orders as `normal` would write them, to replace the draft. It keeps the draft's race design."""
    return sheet(view, temperament.ADVISER)
