"""A side's ships, as they dwindle under fire."""

from collections.abc import Sequence
from typing import NamedTuple

from starhall.games.starfall.components import Components
from starhall.games.starfall.rules.losses import in_order
from starhall.games.starfall.rules.standing import CHEAPEST_FIRST
from starhall.games.starfall.ships import Tally, minus, unloaded


class Party(NamedTuple):
    ships: Tally
    order: Sequence[str] = CHEAPEST_FIRST  # Of its losses.
    penalty: int = 0  # 304 C6.


class Force:
    """What is left of a party. Each remnant is made once, so a fight's states are compared by identity."""

    def __init__(self, components: Components, party: Party, remnants: "dict[object, Force] | None" = None) -> None:
        self.components, self.party = components, party
        self.size = sum(unloaded(party.ships).values())
        self.cf = max(0, components.combat_factor(party.ships) - party.penalty)
        self.hits = components.combat.chances(self.cf)
        self._remnants = {} if remnants is None else remnants
        self._after: dict[int, Force] = {}
        self._remnants[tuple(party.ships.items())] = self

    def after(self, hits: int) -> "Force":
        """SF-33: a carrier is lost with its passenger, and those who outlive an exchange fight in the next."""
        if hits not in self._after:
            party = self.party
            left = unloaded(minus(party.ships, in_order(party.ships, hits, party.order)))
            known = self._remnants.get(tuple(left.items()))
            self._after[hits] = known or Force(self.components, party._replace(ships=left), self._remnants)
        return self._after[hits]
