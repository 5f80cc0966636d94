"""What a play is worth to one seat, and what a card is worth in the hand. No card is known by name."""

from collections.abc import Sequence
from functools import cached_property

from starhall.games.stelcon import odds
from starhall.games.stelcon.bot import sway
from starhall.games.stelcon.bot.temperament import Temperament
from starhall.games.stelcon.bot.worth import AVERAGE_FUEL, CASUALTY, FOOTHOLD, Worth
from starhall.games.stelcon.components import Mode
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.exploration import shift
from starhall.games.stelcon.rules.verbs.cosmic import OpenCentre
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Played
from starhall.games.stelcon.view import View

FRESH_CARD = 2.5  # What the next card drawn is likely to be worth.


def in_hand(s: Situation, card: str) -> float:
    """The worth of keeping it for a battle, or for an answer."""
    return max(_reserve(mode) for mode in s.components.modes_of[card].values())


def _reserve(mode: Mode) -> float:
    match mode.verb:
        case "boost":
            return 1.5 + mode.effects.roll
        case "rally":
            return 1 + mode.effects.firepower
        case "extra_die":
            return 5
        case "swap":
            return 4
        case "cancel":
            return 3 if mode.names else 4.5
        case "copy":
            return 3
        case "no_rolls":
            return 2.6
    return 0


class Appraiser:
    def __init__(self, view: View, temperament: Temperament) -> None:
        self.view, self.me, self.temperament = view, view.me, temperament
        self.s = view.table
        self.worth = Worth(self.s, view.me, temperament)

    @cached_property
    def contest(self) -> odds.Contest:
        return odds.contest(self.s, self.s.battle)

    @cached_property
    def stakes(self) -> float:
        """How much better it is for this seat if the attacker wins the undecided battle, if there is one."""
        worth, battle = self.worth, self.s.galaxy.battle
        if battle is None or battle.outcome:
            return 0
        attacker, holder = battle.attacker.side[0], battle.holder
        mine = self.me in battle.attacker.side
        if not battle.role_of(self.me) and not self.temperament.meddles:
            return 0
        if worth.conquest_wins(attacker, battle.at):
            return self.temperament.victory if mine else -self.temperament.defeat
        if holder and worth.wins(holder, 1):
            return -self.temperament.victory if holder in worth.side else self.temperament.defeat
        if not battle.role_of(self.me):
            return 0
        if not holder:
            return worth.sector(battle.at, attacker) / 3  # It can be tried again.
        stake = worth.sector(battle.at, self.me) + CASUALTY + worth.point
        return stake * (1 + worth.spite) * (1 if mine else -1)

    @property
    def assured(self) -> bool:
        """Whether the battle goes as it wishes without another card."""
        return self.contest.chance == (self.stakes > 0)

    def price(self, card: str) -> float:
        """What it costs to play it from the hand."""
        return in_hand(self.s, card)

    def value(self, played: Played) -> float:
        return self.lasting(played) + self.in_battle([played])

    def in_battle(self, plays: Sequence[Played]) -> float:
        return self.swaying(self.contest, plays) if self.stakes else 0

    def swaying(self, contest: odds.Contest, plays: Sequence[Played]) -> float:
        return self.stakes * (sway.chance(self.outcomes(contest, plays)) - contest.chance)

    def outcomes(self, contest: odds.Contest, plays: Sequence[Played]) -> sway.Outcomes:
        outcomes: sway.Outcomes = [contest]
        for played in plays:
            outcomes = [after for before in outcomes for after in sway.swayed(self.s, before, played)]
        return outcomes

    def lasting(self, played: Played) -> float:
        """All but its effect on the battle under way."""
        s, worth, effects, target = self.s, self.worth, self.s.effects(played), played.target or ""
        sympathy = worth.sympathy(played.beneficiary)
        match s.mode(played).verb:
            case "crew" | "infiltrate" | "to_ship" | "to_sector":
                return self.attaching(played, target)
            case "boost" if roll := s.galaxy.exploration:
                return sympathy * self.temperament.horizon * (shift(roll.total + effects.roll) - shift(roll.total))
            case "extra_die":
                return -sympathy * CASUALTY / 2
            case "dismiss" | "raze":
                return -self._in_play(target)
            case "steal":
                return sympathy * worth.attached(s.effects(s.galaxy.cards[target]), target) - self._in_play(target)
            case "sabotage":
                return -3 * worth.sympathy(s.holder_of(target.split()[0]))
            case "flare":
                return sympathy * (effects.draw * FRESH_CARD + effects.fuel * bool(s.turn.budgets))
            case "launch":
                return sympathy * 3 * effects.fighters
            case "supernova":
                return self._supernova(target)
            case "open_centre":
                return self._lane(*OpenCentre().ends(s, played))
            case "chart" if played.second:
                return self._lane(target, played.second)
            case "peek":
                return sympathy
            case "restore":
                return sympathy * self.temperament.horizon - self._in_play(played.id)
            case "spend" | "last_stand":
                return -self._in_play(played.id)
        return 0

    def _in_play(self, name: str) -> float:
        """An attached card, with the MODs on it."""
        s, card = self.s, self.s.galaxy.cards[name]
        mods = sum(not mod.disabled for mod in s.mods_on(name))
        return self.worth.sympathy(s.holder_of(card.host)) * (self.worth.attached(s.effects(card), card.host) + mods)

    def attaching(self, played: Played, host: str) -> float:
        s, effects, holder = self.s, self.s.effects(played), self.s.holder_of(host)
        assert holder is not None
        value = self.worth.attached(effects, host) * self.worth.sympathy(holder)
        if effects.closes_bridges:
            return value + self._closing(host)
        if ship := s.galaxy.ships.get(host):  # The smallest is the first to be lost.
            return value * (1 + s.base(ship).firepower / 50 - effects.range * s.range(ship) / 20)
        hostile = sum(s.opposed(holder, s.holder(at)) for at in s.adjacent[host])
        gate = s.home(holder) in s.adjacent[host]
        if s.opposed(self.me, holder):  # A neighbour's loss counts for more.
            return value * (1 + any(s.friendly(self.me, at) for at in s.adjacent[host]) / 4)
        # Its own go where they are safest, and not all in one place.
        return value * (1 + gate / 5 + (host[0] == "C") / 5 - min(10, hostile + len(s.cards_on(host))) / 20)

    def _closing(self, at: Location) -> float:
        """Bridges that lead rivals to the gates of this side's homeworlds."""
        s = self.s
        gates = {gate for seat in self.worth.side for gate in s.adjacent[s.home(seat)]}
        ends = [pair for link in s.bridges if at in link[:2] for pair in ((link.a, link.b), (link.b, link.a))]
        return FOOTHOLD * sum(near in gates and s.opposed(self.me, s.holder(far)) for near, far in ends)

    def _supernova(self, target: Location) -> float:
        s, total = self.s, 0.0
        for at, sector in s.galaxy.sectors.items():
            if sector.card == s.galaxy.sectors[target].card and sector.holder:
                cards = sum(self._in_play(card.id) for card in s.cards_on(at))
                change = AVERAGE_FUEL - s.printed(at).fuel - sector.explored
                total += self.worth.sympathy(sector.holder) * self.temperament.horizon * change - cards
        return total

    def _lane(self, near: Location, far: Location) -> float:
        """A way to a location that nobody holds, the more so if it is the only way."""
        s = self.s
        if s.holder(far) or not (holder := s.holder(near)):
            return 0
        return self.worth.sympathy(holder) * self.worth.sector(far, holder) / (2 + 2 * len(s.adjacent[far]))

    def prospect(self, card: str) -> float:
        """The worth of keeping a card that has not been played this turn."""
        s = self.s
        early = not any(s.holder(at) == self.me for at in s.colonies) or not s.ships_of(self.me)
        waiting = [mode for mode in s.components.modes_of[card].values() if mode.verb in ("crew", "to_sector")]
        later = max((self.worth.attached(mode.effects, "") for mode in waiting), default=0) if early else 0
        return max(in_hand(s, card), later)
