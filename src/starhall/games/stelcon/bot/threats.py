"""The firepower that rivals could bring against a location in their next turn, with what they could build."""

from functools import cached_property

from starhall.engine import Seat
from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.forces import Unit, tie_die_bonus, units_of
from starhall.games.stelcon.layout import Location, distances
from starhall.games.stelcon.situation import Situation

Lost = frozenset[Location]
RALLIED = 0.6  # The share of a beaten fleet that can strike back.


class Rival:
    def __init__(self, s: Situation, seat: Seat) -> None:
        self.s, self.seat = s, seat
        self.ground = frozenset(at for at in s.galaxy.sectors if s.friendly(seat, at))

    @cached_property
    def units(self) -> list[Unit]:
        return units_of(self.s, self.seat, fresh=True)

    @cached_property
    def spare(self) -> int:
        return fuel.production(self.s, self.seat) - fuel.consumption(self.s, self.seat)

    def strike(self, target: Location, lost: Lost) -> float:
        """If it has been driven out of the sectors `lost`."""
        jumps = distances(self.s.adjacent, target, through=self.ground - lost)
        if len(jumps) == 1:
            return 0
        spare, slots, ships, craft = max(0, self.spare), 0, 0.0, 0.0
        for unit in self.units:
            if (far := jumps.get(unit.at)) is None:
                continue
            engines = max(0, far - unit.range)
            if unit.type != "ship":
                craft += unit.firepower if 0 < far <= unit.range - (unit.type != "fighter") else 0
            elif not far:
                ships += unit.firepower * RALLIED
            elif engines <= min(spare, unit.slots):
                ships += unit.firepower
                spare, slots = spare - engines, slots + unit.slots - engines
        s, seat = self.s, self.seat
        if s.holds_home(seat) and (far := jumps.get(s.home(seat))):
            engines = max(0, far - s.race(seat).traits.range)
            for hull, berth in s.galaxy.empires[seat].docked.items():
                new = s.ship_class(seat, hull)
                if berth == "dry_dock" and new.fuel + engines <= spare and engines <= new.slots:
                    ships += new.firepower
                    spare, slots = spare - new.fuel - engines, slots + new.slots - engines
        if not ships:
            return 0
        return max(1, ships + craft + min(spare, slots) + min(0, self.spare) / 2 + tie_die_bonus(s, seat))


class Threats:
    def __init__(self, s: Situation, me: Seat) -> None:
        sides = dict.fromkeys(s.sides[seat] for seat in s.seats if s.opposed(me, seat))
        self.sides = [[Rival(s, seat) for seat in s.led(side)] for side in sides]
        self._known: dict[tuple[Location, Lost], list[tuple[Seat, float]]] = {}

    def against(self, at: Location, lost: Lost = frozenset()) -> list[tuple[Seat, float]]:
        """A seat of each side that could attack, and that side's firepower."""
        if (at, lost) not in self._known:
            strikes = ((side[0].seat, sum(rival.strike(at, lost) for rival in side)) for side in self.sides)
            self._known[at, lost] = [(seat, firepower) for seat, firepower in strikes if firepower]
        return self._known[at, lost]
