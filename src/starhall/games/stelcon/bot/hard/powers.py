"""A seat's might: the firepower that it could bring to a location in its next turn, with all that it could build."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.forces import TIE, tie_die_bonus
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.berths import MOVES
from starhall.games.stelcon.rules.star_dock import FEE
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Ship

FAR = 99
Jumps = Mapping[Location, int]  # To one location, through a side's own sectors.


class Vessel(NamedTuple):
    """A ship without its squads, which are as good as the fuel that they use."""

    at: Location
    firepower: float
    range: int
    slots: int  # Open ones.
    upkeep: int  # For a ship yet to be built, any fee as well.
    doubles: int  # Double squads that it has, or could take on. Each saves a slot.
    cards: int = 0
    guns: int = 0


def vessel_of(s: Situation, ship: Ship, doubles: int = 0) -> Vessel:
    cards = s.cards_on(ship.id)
    bonus = sum(s.effects(card).firepower + TIE * s.effects(card).wins_ties for card in cards)
    guns, own, upkeep = s.working(ship.id, "gun"), sum(not card.owner for card in cards), fuel.ship_upkeep(s, ship)
    firepower = s.base(ship).firepower + guns + bonus
    return Vessel(ship.at, firepower, s.range(ship), s.open_slots(ship.id), upkeep, doubles, own, guns)


def new_vessel(s: Situation, seat: Seat, hull: str, fee: int = 0) -> Vessel:
    new, traits = s.ship_class(seat, hull), s.race(seat).traits
    return Vessel(s.home(seat), new.firepower, traits.range, new.slots, new.fuel + fee, traits.doubles // 2)


def income(s: Situation, seat: Seat) -> int:
    """The fuel for ships and squads."""
    return fuel.production(s, seat) - fuel.consumption(s, seat) + fuel.fleet_upkeep(s, seat)


class Power(NamedTuple):
    fuel: float
    afloat: Sequence[Vessel]
    docked: Sequence[Vessel]  # The cheapest first.
    fighters: Sequence[Location]
    bonus: float

    @classmethod
    def of(cls, s: Situation, seat: Seat) -> "Power":
        doubles = [it.at for it in s.craft_of(seat) if it.type == "double"]
        afloat = []
        for ship in s.ships_of(seat):
            aboard = min(doubles.count(ship.at), s.open_slots(ship.id))
            for _ in range(aboard):
                doubles.remove(ship.at)
            afloat.append(vessel_of(s, ship, aboard))
        berths = s.galaxy.empires[seat].docked if s.holds_home(seat) else {}
        docked = [
            new_vessel(s, seat, it, FEE * (at == "shipyard")) for it, at in berths.items() if at != "salvage_yard"
        ]
        fighters = [it.at for it in s.craft_of(seat) if it.type == "fighter"]
        flares = sum(flare.fuel for flare in s.galaxy.flares if seat in flare.owed)
        docked.sort(key=lambda it: it.upkeep)
        return cls(income(s, seat) + flares, afloat, docked, fighters, tie_die_bonus(s, seat))

    def strike(self, jumps: Jumps, ruthless: bool = False, far: int = FAR) -> float:
        """If `ruthless`, ships that cannot get there are scuttled to pay for it."""
        spare, firepower, room, idle = self.fuel, 0.0, 0, 0
        for at, guns, reach, slots, upkeep, doubles, _, _ in self.afloat:
            engines = jumps.get(at, far) - reach
            if engines > slots:
                idle += upkeep
                continue
            if engines > 0:
                slots, upkeep = slots - engines, upkeep + engines
            if upkeep <= spare:
                spare, firepower = spare - upkeep, firepower + guns
                room += slots + (doubles if doubles < slots else slots)
        if not ruthless:
            spare = spare - idle if spare > idle else 0
        best = firepower + (spare if spare < room else room)
        for at, guns, reach, slots, upkeep, doubles, _, _ in self.docked:
            engines = jumps.get(at, far) - reach
            if engines > 0:
                slots, upkeep = slots - engines, upkeep + engines
            if slots >= 0 and upkeep <= spare:
                spare, firepower = spare - upkeep, firepower + guns
                room += slots + (doubles if doubles < slots else slots)
                if (total := firepower + (spare if spare < room else room)) > best:
                    best = total
        if not firepower:
            return 0
        for at in self.fighters:
            best += jumps.get(at, far) <= MOVES
        return best + self.bonus

    def peak(self) -> float:
        """If distance were no object."""
        return self.strike({}, far=0)


def beaten(fleet: Sequence[Vessel], at: Location, refuge: Location | None, routed: float) -> list[Vessel]:
    """A fleet after its ships at one location have lost there. `routed` is the chance that none is left."""
    others = [it for it in fleet if it.at != at]
    if refuge is None or routed >= 1:
        return others
    survivors = sorted((it for it in fleet if it.at == at), key=lambda it: it.firepower)[1:]
    return others + [it._replace(at=refuge, firepower=it.firepower * (1 - routed)) for it in survivors]
