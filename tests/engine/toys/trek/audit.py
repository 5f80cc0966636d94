from msgspec import Struct

from tests.engine.toys.trek import PURSE, Paid


class Coins(Struct, frozen=True):
    """What the events say was paid has left the purses."""

    left: int

    @classmethod
    def of(cls, game):
        return cls(PURSE * len(game.seats))

    def after(self, events):
        return Coins(self.left - sum(event.coins for event in events if isinstance(event, Paid)))

    def faults(self, game):
        if (held := sum(walker.coins for walker in game.world.walkers.values())) != self.left:
            yield f"The purses hold {held} coins, not {self.left}."


AUDIT = Coins.of
