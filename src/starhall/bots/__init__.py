"""Computer players. A bot gets its seat's view and nothing else."""

from typing import Protocol

from starhall.bots.random_bot import RandomBot
from starhall.engine import Action, View

__all__ = ["Bot", "RandomBot"]


class Bot(Protocol):
    def choose(self, view: View) -> Action:
        """A legal answer to `view.decision`."""
