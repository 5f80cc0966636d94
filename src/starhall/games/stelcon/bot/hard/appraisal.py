"""What cards are worth to `hard`, where it differs from `normal`. Polls use this alone, so it must be quick."""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from msgspec.structs import replace

from starhall.engine import Action
from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.cards import FRESH_CARD, Appraiser, in_hand
from starhall.games.stelcon.bot.hard.hands import trick_of
from starhall.games.stelcon.bot.hard.survey import BASE
from starhall.games.stelcon.bot.hard.weights import Weights
from starhall.games.stelcon.bot.temperament import NORMAL
from starhall.games.stelcon.bot.worth import AVERAGE_FUEL
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.odds import Contest
from starhall.games.stelcon.rules.deeds import Discard
from starhall.games.stelcon.rules.verbs.skills import DiscardTops, KeepTops
from starhall.games.stelcon.state import Played, Role, other
from starhall.games.stelcon.view import View

SAFE = 3  # Jumps from any rival.
USUAL_FUEL = 10  # At which a fuel is credited with the weights' `horizon`. The poorer value it more.
LAST_DITCH = 0.1  # What is left of a card's price in a battle that would lose the game.
RESCUE = 0.75  # The chance of a rescue falls so with each point of the gap.
TRICK, UNSEEN = 2, 0.8  # The firepower of a battle card, and of any card in another's hand.


class Connoisseur(Appraiser):
    def __init__(self, view: View, weights: Weights) -> None:
        self.weights = weights
        scarcity = (BASE + USUAL_FUEL) / (BASE + max(USUAL_FUEL, fuel.production(view.table, view.me)))
        super().__init__(view, replace(NORMAL, horizon=weights.horizon * scarcity))

    def price(self, card: str) -> float:
        """Nothing is worth keeping for after the end of the game."""
        return self.weights.reserve * in_hand(self.s, card) * (LAST_DITCH if self.doomed else 1)

    @cached_property
    def doomed(self) -> bool:
        """Whether the dice have fallen, and the game is lost unless the battle is turned."""
        if abs(self.stakes) < NORMAL.defeat or not self.contest.rolled or self.assured:
            return False
        battle = self.s.battle
        return self.stakes < 0 and self.worth.conquest_wins(battle.attacker.side[0], battle.at)

    @cached_property
    def stakes(self) -> float:
        """A colony that comes a turn late slows all that follows. Whoever holds a gate can storm the homeworld next."""
        stakes, s = super().stakes, self.s
        if not stakes or abs(stakes) >= NORMAL.defeat:
            return stakes
        if not s.battle.holder:
            return stakes * self.weights.haste
        homes = [s.homes[at] for at in s.adjacent[s.battle.at] if at in s.homes]
        return stakes * (1.5 if any(s.battle.role_of(seat) for seat in homes) else 1)

    @cached_property
    def likely(self) -> Contest:
        """Before the dice: the battle, if all play the cards that they may be expected to hold."""
        s, battle, view = self.s, self.s.battle, self.view
        role: Role = "attacker" if self.stakes > 0 else "defender"
        decisive = self.worth.conquest_wins(battle.attacker.side[0], battle.at)
        lead = 0.0
        for seat in s.seats:
            if helps := battle.role_of(seat) or ("defender" if decisive else None):
                tricks = sum(bool(trick_of(s.components, card)) for card in view.hands.get(seat, ()))
                might = TRICK * tricks if seat in view.hands else UNSEEN * view.hand_sizes[seat]
                lead += might if helps == role else -might
        return self.contest.plus(role if lead > 0 else other(role), round(abs(lead) / 2))

    @property
    def assured(self) -> bool:
        return super().assured and (self.contest.rolled or self.likely.chance == (self.stakes > 0))

    def in_battle(self, plays: Sequence[Played]) -> float:
        """A lead that the dice cannot overturn may yet fall to cards."""
        plain = super().in_battle(plays)
        if self.doomed and not plain:
            return -self.stakes * (self._rescue(plays) - self._rescue(()))
        if not self.stakes or self.contest.rolled or self.contest.no_rolls:
            return plain
        return (plain + self.swaying(self.likely, plays)) / 2

    def _rescue(self, plays: Sequence[Played]) -> float:
        """The chance that another seat can close the gap that these plays would leave."""
        s, attacker = self.s, self.s.battle.attacker.side
        if not any(self.view.hand_sizes[seat] for seat in s.seats if seat != self.me and seat not in attacker):
            return 0
        return fmean(RESCUE ** (1 + it.attacker.score - it.defender.score) for it in self.outcomes(self.contest, plays))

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

    def peeked(self) -> Action:
        """The conquest card is likely to be its own. So is the sector, if it has yet to move and has room to grow."""
        s, tops, merit = self.s, self.view.foreseen, 0.0
        if card := tops.get("conquest"):
            modes = s.components.modes_of[card].values()
            merit += max(in_hand(s, card), *(abs(self.worth.attached(it.effects, "")) for it in modes)) - FRESH_CARD
        if "sector" in tops and s.turn.step == "star_dock":
            sector = s.components.sectors[tops["sector"]]
            if any(at not in s.galaxy.sectors for held in s.held(self.me) for at in s.adjacent[held]):
                merit += self.temperament.horizon * (sector.fuel - AVERAGE_FUEL + sector.sensors / 3)
        return KeepTops() if merit >= 0 else DiscardTops()

    def discard(self) -> Discard | None:
        """Each card that is kept costs a new one, every turn."""
        hand = self.view.hand
        if not hand or self.s.attacks:
            return None
        weakest = min(hand, key=self.prospect)
        waiting = self.prospect(weakest) > in_hand(self.s, weakest)  # For a first sector or ship.
        surplus = len(hand) > self.weights.kept + 0.5 and not waiting
        return Discard(weakest) if surplus or self.prospect(weakest) < self.weights.fresh else None
