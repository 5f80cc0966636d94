"""What sectors, ships, cards and points are worth to one seat, in units of one fuel for one turn."""

from functools import cached_property
from math import sqrt
from statistics import fmean

from starhall.engine import Seat
from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.temperament import Temperament
from starhall.games.stelcon.components import Effects
from starhall.games.stelcon.layout import Location, board_of
from starhall.games.stelcon.odds import FACES
from starhall.games.stelcon.rules.endings import HOMEWORLD_POINTS, POINTS_TO_WIN
from starhall.games.stelcon.rules.exploration import shift
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Ship

FOOTHOLD = 3  # Any sector: its guns, and the way through it.
CASUALTY = 4  # The dock fees for a lost ship, and the turns without it.
POINT = 7  # When points will decide the game.
ENDGAME = 8  # The rounds before the limit over which points come to matter.
AVERAGE_FUEL = 2


def expected_shift(sensors: int) -> float:
    """What an exploration adds to a sector's yield, on average."""
    return fmean(shift(die + sensors) for die in FACES)


class Worth:
    def __init__(self, s: Situation, me: Seat, temperament: Temperament) -> None:
        self.s, self.me, self.temperament = s, me, temperament
        self.side = s.sides[me]

    @cached_property
    def spite(self) -> float:
        rivals = {self.s.sides[seat] for seat in self.s.seats} - {self.side}
        return self.temperament.spite / sqrt(max(1, len(rivals)))

    def sympathy(self, seat: str | None) -> float:
        """What a gain of that seat's is worth to this one."""
        if seat == self.me:
            return 1
        if seat in self.side:
            return 0.9
        return -max(self.spite, 0.1) if seat in self.s.sides else 0

    @cached_property
    def point(self) -> float:
        limit = self.s.options.round_limit
        if self.s.options.victory_points:
            return POINT
        return POINT * max(0, 1 - (limit - self.s.turn.round) / ENDGAME) if limit else 0

    def wins(self, seat: Seat, points: int) -> bool:
        return self.s.options.victory_points and self.s.galaxy.empires[seat].points + points >= POINTS_TO_WIN

    def conquest_wins(self, seat: Seat, at: Location) -> bool:
        """Whether the game is over if that seat takes the location from its holder."""
        s = self.s
        if not s.holder(at):
            return False
        home = s.opposed(seat, s.homes.get(at)) and at not in s.galaxy.empires[seat].homes_taken
        return self.wins(seat, 1 + HOMEWORLD_POINTS * home) if s.options.victory_points else home

    def occupies(self, seat: Seat, at: Location) -> bool:
        """SI-52: whether holding it earns that seat a point each turn."""
        return self.s.opposed(seat, self.s.homes.get(f"H{board_of(at)}"))

    def sector(self, at: Location, seat: Seat, printed_fuel: float = AVERAGE_FUEL) -> float:
        """To that seat, if it held it. `printed_fuel` stands in for a card that not all have seen."""
        s = self.s
        income = fuel.yield_of(s, at) if s.known(at) else printed_fuel
        cards = sum(self.attached(s.effects(card), at) for card in s.cards_on(at) if not s.effects(card).barren)
        worth = FOOTHOLD + self.temperament.horizon * income + cards / 2
        if self.occupies(seat, at):
            worth += 2 * self.point
        if at in s.homes:
            worth += HOMEWORLD_POINTS * POINT * (2 if s.homes[at] == seat else 1)
        return max(1, worth)

    def ship(self, ship: Ship) -> float:
        s = self.s
        cards = sum(self.attached(s.effects(card), ship.id) for card in s.cards_on(ship.id))
        return 2 + s.base(ship).firepower + sum(not mod.disabled for mod in s.mods_on(ship.id)) + cards

    def attached(self, effects: Effects, host: str) -> float:
        """To the host's holder."""
        s, horizon = self.s, self.temperament.horizon
        worth = 3 * effects.firepower + effects.wins_ties + 3 * effects.range + 2 * effects.hand + effects.draw
        worth += effects.squad_moves + effects.keeps_crew + effects.sensors_elsewhere
        income = effects.fuel + effects.slots - effects.upkeep
        if effects.barren and host in s.galaxy.sectors:
            income -= fuel.yield_of(s, host)
        return worth + effects.sensors_here / 2 + horizon * income
