"""The bot that plays any game, by sampling the choices on offer."""

from bisect import bisect
from itertools import accumulate
from random import Random
from typing import Any

from starhall.engine import Action, Offer, View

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
        kinds = [kind for kind in offer.types.values() if kind.weight > 0]
        weights = [kind.weight for kind in kinds]
        while kinds:
            place = self._draw(weights)
            kind = kinds.pop(place)
            del weights[place]
            if offer.offers(kind) and self._tempted(kind, offer):
                values: list[Any] = []
                for _ in kind.__struct_fields__:
                    values.append(offer.domain(kind, values).sample(self.random))
                return kind(*values)
        return None

    def _draw(self, weights: list[float]) -> int:
        totals = list(accumulate(weights))
        return bisect(totals, self.random.random() * totals[-1], 0, len(totals) - 1)

    def _tempted(self, kind: type[Action], offer: Offer) -> bool:
        return not kind.__struct_fields__ or self.random.random() < offer.domain(kind, ()).appeal
