"""The bot that plays any game, by sampling the choices on offer."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Any

from starhall.engine import Action, Offer, View
from starhall.engine.domains import draw

DEFAULT_CHANCE = 0.02  # Defaults repair plans and end turns, so even a stuck draft comes to an end.


class RandomBot:
    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)

    def choose(self, view: View) -> Action:
        decision = view.decision
        if decision is None:
            raise ValueError("This seat has no decision to make.")
        if self.random.random() < DEFAULT_CHANCE:
            return decision.default
        return self.sample(decision) or decision.default

    def sample(self, offer: Offer) -> Action | None:
        """Any action on offer, drawn by the weights that the game gives its kinds and values."""
        random, weighed = self.random, _weighed(*offer.types.values())
        kinds, weights = list(weighed), list(weighed.values())
        while kinds:
            place = draw(weights, random)
            kind = kinds.pop(place)
            del weights[place]
            if offer.offers(kind) and (not kind.__struct_fields__ or offer.domain(kind, ()).tempts(random)):
                values: tuple[Any, ...] = ()
                for _ in kind.__struct_fields__:
                    values += (offer.domain(kind, values).sample(random),)
                return kind(*values)
        return None


@cache
def _weighed(*kinds: type[Action]) -> Mapping[type[Action], float]:
    return {kind: kind.weight for kind in kinds if kind.weight > 0}
