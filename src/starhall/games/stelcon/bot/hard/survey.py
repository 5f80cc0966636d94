"""The table as it lies: what each place yields and who guards it, and each rival's means."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.forces import TIE, units_of
from starhall.games.stelcon.bot.hard.fortunes import Fortunes, Matchup
from starhall.games.stelcon.bot.hard.powers import Jumps, Power
from starhall.games.stelcon.bot.temperament import NORMAL
from starhall.games.stelcon.bot.worth import POINT, Worth, expected_shift
from starhall.games.stelcon.layout import Location, distances
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Side
from starhall.games.stelcon.tally import sector_terms
from starhall.games.stelcon.view import View

SUPERIORITY = 1 + 2 * TIE
BASE = 4  # Added to fuel and firepower before they are compared, since the smallest ships give most for their fuel.
LAST_ROUND = 3  # How much more a point is worth when no rounds are left.
SHIFTS = {sensors: expected_shift(sensors) for sensors in range(-6, 7)}

Ground = frozenset[Location]


class Place(NamedTuple):
    guns: float
    income: float  # To a conqueror, before exploring.
    net: float  # To its holder.
    sensors: int = 0
    slots: int = 0
    draws: int = 0


class Rival(NamedTuple):
    side: Side
    ground: Ground
    powers: Sequence[Power]
    odds: Matchup
    fuel: float
    peak: float
    busy: bool  # It is at the gate of a homeworld, or another rival is at its own.
    spite: float = 1  # What its losses count for. The rivals' add up to 1, and the richest counts most.

    def strike(self, jumps: Jumps, ruthless: bool = False) -> float:
        return sum(power.strike(jumps, ruthless) for power in self.powers)


class Survey:
    def __init__(self, view: View, s: Situation, fortunes: Fortunes) -> None:
        self.view, self.s, self.me, self.fortunes = view, s, view.me, fortunes
        self.worth = Worth(s, view.me, NORMAL)
        limit = s.options.round_limit
        last = LAST_ROUND / (1 + limit - s.turn.round) if limit else 0
        self.pressure = self.worth.point / POINT * (1 + last)  # How far points will decide the game.
        self.ground = self._ground(s.sides[view.me])
        self.unseen_guns, self.unseen = self._unseen()
        self.places = {at: self._place(at) for at in s.layout.locations}
        self.garrisons: dict[Location, float] = dict.fromkeys(s.layout.locations, 0)  # The rivals'.
        self.allied = dict(self.garrisons)  # A teammate's, with the attacks that it has planned.
        for seat in s.seats:
            for unit in units_of(s, seat) if seat != view.me else ():
                (self.garrisons if s.opposed(view.me, seat) else self.allied)[unit.at] += unit.firepower
        sides = dict.fromkeys(s.led(s.sides[seat]) for seat in s.seats if s.opposed(view.me, seat))
        self.rivals = [self._rival(side, self._ground(side), self._powers(side)) for side in sides]
        self.holders = {at: rival for rival in self.rivals for at in rival.ground}
        self.allies = self._powers(tuple(seat for seat in s.led(s.sides[view.me]) if seat != view.me))
        self._jumps: dict[tuple[Location, Ground], Jumps] = {}

    def _ground(self, side: Side) -> Ground:
        return frozenset(at for seat in side for at in self.s.held(seat))

    def _powers(self, side: Side) -> list[Power]:
        return [Power.of(self.s, seat) for seat in side]

    def _rival(self, side: Side, ground: Ground, powers: Sequence[Power]) -> Rival:
        income, peak = sum(max(0, it.fuel) for it in powers), sum(it.peak() for it in powers)
        s, home = self.s, self.s.home(side[0])
        busy = any(self._borders(at, ground) for at, seat in s.homes.items() if s.opposed(side[0], seat)) or any(
            s.opposed(side[0], holder) and s.opposed(self.me, holder) for holder in map(s.holder, s.adjacent[home])
        )
        return Rival(side, ground, powers, self.fortunes.against(side), BASE + income, peak, busy)

    def _unseen(self) -> tuple[Mapping[int, float], Place]:
        """The sector deck: the share of cards with each number of guns, and its mean card."""
        cards = [card for card in self.s.components.sectors.values() for _ in range(card.copies)]
        guns, income = Counter(card.guns for card in cards), fmean(card.fuel for card in cards)
        shares = {count: copies / len(cards) for count, copies in guns.items()}
        return shares, Place(fmean(guns.elements()), income, income)

    def _place(self, at: Location) -> Place:
        s = self.s
        if not s.known(at):
            if at not in self.view.scouted:
                return self.unseen
            card = s.components.sectors[self.view.scouted[at]]
            return Place(card.guns, card.fuel, card.fuel, card.sensors)
        guns = sum(term.firepower for term in sector_terms(s, at))
        effects = [s.effects(card) for card in s.cards_on(at)]
        for attached in s.cards_on(at):
            stands = (it for it in s.components.modes_of[attached.design].values() if it.verb == "last_stand")
            guns += sum(mode.effects.firepower - s.effects(attached).firepower for mode in stands)
        hosts, upkeep = s.sector_hosts(at), sum(it.upkeep for it in effects)
        upkeep += sum(fuel.mod_upkeep(mod) for host in hosts for mod in s.mods_on(host))
        income = s.printed(at).fuel + sum(it.fuel for it in effects) + sum(s.working(it, "production") for it in hosts)
        slots, draws = sum(map(s.open_slots, hosts)), sum(it.hand + it.draw for it in effects)
        return Place(guns, income - upkeep, fuel.yield_of(s, at) - upkeep, s.printed(at).sensors, slots, draws)

    def explored(self, at: Location, sensors: int) -> float:
        """What the exploration is likely to add."""
        return 0 if at in self.s.homes else SHIFTS[max(-6, min(6, sensors + self.places[at].sensors))]

    def refuge(self, at: Location, ground: Ground, home: Location) -> Location | None:
        """The winner drives a beaten fleet away from its home."""
        jumps = self.s.distances(home)
        return max((to for to in self.s.adjacent[at] if to in ground), key=lambda to: jumps.get(to, 0), default=None)

    def jumps(self, at: Location, ground: Ground) -> Jumps:
        if (at, ground) not in self._jumps:
            self._jumps[at, ground] = distances(self.s.adjacent, at, ground)
        return self._jumps[at, ground]

    def _reach(self, rival: Rival, at: Location, ruthless: bool = False) -> float:
        return rival.strike(self.jumps(at, rival.ground), ruthless)

    def _borders(self, at: Location, ground: Ground) -> bool:
        return not ground.isdisjoint(self.s.adjacent[at])

    def _homes(self, rival: Rival) -> list[Location]:
        return [at for at in map(self.s.home, rival.side) if at in rival.ground]
