"""What cards are worth to `hard`, where it differs from `normal`."""

from functools import cached_property

from msgspec.structs import replace

from starhall.games.stelcon.bot.cards import Appraiser, in_hand
from starhall.games.stelcon.bot.hard.weights import Weights
from starhall.games.stelcon.bot.temperament import NORMAL
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.deeds import Discard
from starhall.games.stelcon.state import Played
from starhall.games.stelcon.view import View

SAFE = 3  # Jumps from any rival.


class Connoisseur(Appraiser):
    def __init__(self, view: View, weights: Weights) -> None:
        super().__init__(view, replace(NORMAL, horizon=weights.horizon))
        self.weights = weights

    def price(self, card: str) -> float:
        """Less than it is worth in the hand, since a new card will take its place."""
        return self.weights.reserve * in_hand(self.s, card)

    @cached_property
    def stakes(self) -> float:
        """Whoever holds the gate of a homeworld can storm it next."""
        stakes, s = super().stakes, self.s
        if not stakes or abs(stakes) >= NORMAL.defeat:
            return stakes
        homes = [s.homes[at] for at in s.adjacent[s.battle.at] if at in s.homes]
        return stakes * (1.5 if any(s.battle.role_of(seat) for seat in homes) else 1)

    def _depth(self, at: Location, holder: str) -> int:
        """How far it lies from its holder's rivals."""
        s = self.s
        return min([SAFE, *(far for to, far in s.distances(at).items() if s.opposed(holder, s.holder(to)))])

    def attaching(self, played: Played, host: str) -> float:
        """A card is captured with its sector, so it goes where that is least likely. Guns go to the gates."""
        s, effects, holder = self.s, self.s.effects(played), self.s.holder_of(host)
        if holder is None or host in s.galaxy.ships or effects.closes_bridges:
            return super().attaching(played, host)
        value = self.worth.attached(effects, host) * self.worth.sympathy(holder)
        gate = s.home(holder) in s.adjacent[host]
        safety = self._depth(host, holder) / 10 + s.printed(host).guns / 50 - len(s.cards_on(host)) / 40
        return value * (0.8 + safety + gate * (0.4 if effects.firepower else 0.1))

    def discard(self) -> Discard | None:
        """Each card that is kept costs a new one, every turn."""
        hand = self.view.hand
        if not hand or self.s.attacks:
            return None
        weakest = min(hand, key=self.prospect)
        waiting = self.prospect(weakest) > in_hand(self.s, weakest)  # For a first sector or ship.
        surplus = len(hand) > self.weights.kept + 0.5 and not waiting
        return Discard(weakest) if surplus or self.prospect(weakest) < self.weights.fresh else None
