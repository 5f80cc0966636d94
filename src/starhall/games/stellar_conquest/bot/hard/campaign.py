"""Shares out all the warships at once: each detachment in turn goes where it gains most for its price."""

from collections import Counter
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.hard.forecast import NONE, Force, force_of, only, plus
from starhall.games.stellar_conquest.bot.hard.stakes import Stakes
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.state import LAST_TURN, WARSHIPS, Group

SIZES = (1, 2, 3, 5, 8, 12)
REACH = 4  # Turns.


class Squadron(NamedTuple):
    """Warships that are alike but for their orders."""

    hex: Hex
    type: str
    last_star: Hex
    spent: int

    @classmethod
    def of(cls, group: Group) -> "Squadron":
        return cls(group.hex, group.type, group.last_star or "", group.spent)

    def group(self) -> Group:
        return Group(fleets.NEW, 1, self.type, self.hex, spent=self.spent)


Plan = Mapping[Squadron, Counter[Hex]]  # How many go to each star. Those that are left out stay.


class Campaign:
    def __init__(self, stakes: Stakes, free: Mapping[Squadron, int], committed: list[Group]) -> None:
        self.stakes, self.outlook, self.weights = stakes, stakes.outlook, stakes.weights
        self.stacks: dict[Hex, dict[Squadron, int]] = {}
        for squadron, count in sorted(free.items()):
            self.stacks.setdefault(squadron.hex, {})[squadron] = count
        self.plan: dict[Squadron, Counter[Hex]] = {squadron: Counter() for squadron in free}
        self.turns_left = LAST_TURN + 1 - stakes.turn
        self.assigned: dict[Hex, Force] = {}
        self.at_hand: dict[Hex, Force] = {}  # Those of them that will be there when this turn's movement ends.
        self.due: dict[Hex, int] = {}  # The turns until the first of them arrive.
        self.sorties: list[tuple[Squadron, int, Hex]] = []
        for group in committed:
            if (star := group.destination) and star in stakes.board.stars:
                self._assign(star, force_of({group.type: group.count}), self.outlook.turns(group.hex, star))

    def draw_up(self) -> Plan:
        self._share_out()
        for squadron, count, star in self.sorties:
            if star != squadron.hex and self._leaves_now(squadron.hex, star):
                self.plan[squadron][star] += count
        self._muster()
        return self.plan

    def _assign(self, star: Hex, force: Force, turns: int) -> None:
        self.assigned[star] = plus(self.assigned.get(star, NONE), force)
        if turns <= 1:
            self.at_hand[star] = plus(self.at_hand.get(star, NONE), force)
        self.due[star] = min(self.due.get(star, turns), turns)

    def _share_out(self) -> None:
        """A bid is looked at again when it comes to the top, and stands only if nothing has changed it."""
        reach, outlook = min(REACH, self.turns_left), self.outlook
        sources = {
            star: [
                hex
                for hex in self.stacks
                if hex == star or (star in outlook.in_range and outlook.within(hex, star, reach))
            ]
            for star in self.stakes.targets
        }
        bids: list[tuple[float, Hex, Hex, Force]] = []

        def offer(hex: Hex, star: Hex) -> None:
            if bid := self._bid(hex, star):
                heappush(bids, bid)

        for star, hexes in sources.items():
            for hex in hexes:
                offer(hex, star)
        while bids:
            _, hex, star, force = bid = heappop(bids)
            if (latest := self._bid(hex, star)) != bid:
                if latest:
                    heappush(bids, latest)
            elif hex == star or outlook.gets_there(next(iter(self.stacks[hex])).group(), star):
                self._detach(hex, star, force)
                for other in sources[star]:
                    offer(other, star)

    def _able(self, hex: Hex, star: Hex) -> Iterator[tuple[Squadron, int]]:
        return (
            (it, count)
            for it, count in self.stacks[hex].items()
            if count and star in (hex, star != it.last_star and star)
        )

    def _bid(self, hex: Hex, star: Hex) -> tuple[float, Hex, Hex, Force] | None:
        """The best detachment from that stack, with minus its gain for each IP."""
        able = NONE
        for squadron, count in self._able(hex, star):
            able = plus(able, only(WARSHIPS.index(squadron.type), count))
        if able == NONE:
            return None
        stakes, turns, present = self.stakes, self.outlook.turns(hex, star), self.assigned.get(star, NONE)
        stake = stakes.at(star)
        if hex == star and stake.own + stake.guarded:  # A guard is not relieved by ships that are still on their way.
            present = self.at_hand.get(star, NONE)
        if not stakes.ending and stake.hostile and max(1, turns) < self.due.get(star, 0):
            return None  # They would arrive alone.
        soon = max(turns, self.due.get(star, 0)) <= 1
        before = stakes.worth(star, present, soon)
        discount = (0.95 if stakes.ending else self.weights.haste) ** max(0.2 * turns, turns - 1)
        if turns > 1 and not stakes.ending and stake.own + stake.guarded > stake.prize:
            discount *= 0.5  # The raid may come first.
        options = [only(type, size) for type, count in enumerate(able) for size in SIZES if size <= count]
        best, least = None, self.weights.upkeep * stakes.ship_ip * turns * (not stakes.ending) + 1e-5
        for force in options if able in options else (*options, able):
            gain = discount * (stakes.worth(star, plus(present, force), soon) - before) / stakes.attacking.price(force)
            if gain > least:
                best, least = force, gain
        return best and (-least, hex, star, best)

    def _detach(self, hex: Hex, star: Hex, force: Force) -> None:
        wanted = dict(zip(WARSHIPS, force, strict=True))
        for squadron, count in list(self._able(hex, star)):
            if taken := min(count, wanted[squadron.type]):
                wanted[squadron.type] -= taken
                self.stacks[hex][squadron] -= taken
                self.sorties.append((squadron, taken, star))
        self._assign(star, force, self.outlook.turns(hex, star))

    def _leaves_now(self, hex: Hex, star: Hex) -> bool:
        """After the last production ships keep together, and their aim secret, for as long as they can."""
        stakes, turns = self.stakes, self.outlook.turns(hex, star)
        if not stakes.ending or turns + (turns > 1) >= self.turns_left:
            return True
        stake = stakes.at(star)
        fights = ((chance, stakes.attacking.forecast(self.assigned[star], it)) for chance, it in stake.rival_ships)
        return turns == 1 and (
            stake.own + stake.guarded > 0 or sum(chance * (it.killed - it.lost) for chance, it in fights) > 8
        )

    def _muster(self) -> None:
        """Ships with nothing to do gather at the colony best placed for all that may need doing."""
        stakes, outlook = self.stakes, self.outlook
        idle = [hex for hex, stack in self.stacks.items() if any(stack.values())]
        bases = [star for star in outlook.held_stars if star in outlook.in_range and not stakes.at(star).hostile]
        if not idle or self.turns_left <= 1:
            return
        calls = {
            star: stakes.at(star).prize + stakes.at(star).own + stakes.at(star).guarded - stakes.worth(star, NONE, True)
            for star in stakes.targets
        }
        promise = {
            base: sum(call / (2 + outlook.turns(base, star)) ** 2 for star, call in calls.items()) for base in bases
        }
        for hex in idle:
            near = [base for base in bases if outlook.within(hex, base, min(REACH + 2, self.turns_left - 1))]
            for base in sorted(near, key=lambda base: -promise[base] / (6 + outlook.turns(hex, base))):
                if base == hex:
                    break
                for squadron, count in list(self._able(hex, base)):
                    if outlook.gets_there(squadron.group(), base):
                        self.plan[squadron][base] += count
                        self.stacks[hex][squadron] = 0
