"""A trial of one way to spend the turn's fuel, and the actions that would carry it out."""

from collections import Counter
from collections.abc import Hashable
from copy import copy
from typing import Self

from starhall.engine import Action, Seat
from starhall.games.stelcon import fuel
from starhall.games.stelcon.bot.forces import Unit, craft_unit, embarked, ship_unit
from starhall.games.stelcon.components import ShipClass
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.berths import MOVES
from starhall.games.stelcon.rules.building import (
    COMBINED,
    BuildMod,
    BuildShip,
    BuildSquad,
    Combine,
    FixedMod,
    SquadType,
)
from starhall.games.stelcon.rules.deeds import Scuttle
from starhall.games.stelcon.situation import WEIGHT, Situation


class Yard:
    def __init__(self, s: Situation, me: Seat) -> None:
        self.s, self.me = s, me
        self.home = s.home(me) if s.holds_home(me) else None
        self.spare, self.doubles = fuel.surplus(s, me), s.turn.budgets[me].doubles
        self.ships = {ship.id: ship_unit(s, ship) for ship in s.ships_of(me)}
        self.upkeep = {ship.id: fuel.ship_upkeep(s, ship) for ship in s.ships_of(me)}
        self.craft = [craft_unit(s, craft) for craft in s.craft_of(me)]
        # A host in one of its sectors, and its place, for each slot that no fixed MOD fills.
        self.sites = [(host, at) for at in s.held(me) for host in s.sector_hosts(at) for _ in range(s.open_slots(host))]
        docked = s.galaxy.empires[me].docked if self.home else {}
        self.dry_dock = [s.ship_class(me, hull) for hull, berth in docked.items() if berth == "dry_dock"]
        self.guns: Counter[Location] = Counter()  # New ones, in sectors.
        self.steps: list[tuple[Hashable, Action]] = []  # Each with the holdings that it follows.

    def trial(self) -> Self:
        twin = copy(self)
        for name in ("ships", "upkeep", "craft", "sites", "dry_dock", "guns", "steps"):
            setattr(twin, name, copy(getattr(self, name)))
        return twin

    @property
    def holdings(self) -> Hashable:
        """Enough to tell how far a plan has been carried out."""
        ships = frozenset((ship.id, ship.slots) for ship in self.ships.values())
        return self.spare, ships, tuple(self.sites), tuple(sorted((it.type, it.at) for it in self.craft))

    @property
    def units(self) -> list[Unit]:
        return embarked(self.ships.values(), self.craft)

    def squads(self, at: Location | None = None) -> list[Unit]:
        return [it for it in self.craft if it.type != "fighter" and at in (None, it.at)]

    def free_slots(self, at: Location) -> int:
        slots = sum(ship.slots for ship in self.ships.values() if ship.at == at)
        return slots + sum(place == at for _, place in self.sites) - len(self.squads(at))

    def _do(self, action: Action, cost: int) -> None:
        self.steps.append((self.holdings, action))
        self.spare -= cost

    def build_ship(self, new: ShipClass) -> str:
        assert self.home is not None
        self._do(BuildShip(new.hull), new.fuel)
        name, jumps = f"{self.me}-{new.hull}", self.s.race(self.me).traits.range
        self.ships[name] = Unit(name, "ship", self.home, new.firepower, jumps, new.slots)
        self.upkeep[name] = new.fuel
        self.dry_dock.remove(new)
        return name

    def fit(self, mod: FixedMod, name: str) -> bool:
        ship = self.ships[name]
        if self.spare < 1 or not ship.slots or self.free_slots(ship.at) < 1:
            return False
        self._do(BuildMod(mod, name), 1)
        firepower, jumps = ship.firepower + (mod == "gun"), ship.range + (mod == "engine")
        self.ships[name] = ship._replace(firepower=firepower, range=jumps, slots=ship.slots - 1)
        self.upkeep[name] += 1
        return True

    def install(self, mod: FixedMod, host: str, at: Location) -> bool:
        if self.spare < 1 or self.free_slots(at) < 1:
            return False
        self._do(BuildMod(mod, host), 1)
        self.sites.remove((host, at))
        self.guns[at] += mod == "gun"
        return True

    def _place(self, squad: SquadType, at: Location) -> None:
        self.craft.append(Unit(f"new-{len(self.steps)}", squad, at, WEIGHT[squad], MOVES))
        self.doubles -= squad == "double"

    def build_squad(self) -> bool:
        if not self.home or self.spare < 1 or self.free_slots(self.home) < 1:
            return False
        squad: SquadType = "double" if self.doubles > 0 and self.spare >= WEIGHT["double"] else "squad"
        self._do(BuildSquad(squad), WEIGHT[squad])
        self._place(squad, self.home)
        return True

    def combine(self, at: Location) -> None:
        singles = [it for it in self.squads(at) if it.type == "squad"][:COMBINED]
        if len(singles) == COMBINED and self.doubles > 0:
            self._do(Combine(at), WEIGHT["double"] - COMBINED)
            self.craft = [it for it in self.craft if it not in singles]
            self._place("double", at)

    def disband(self, squad: Unit) -> None:
        self._do(Scuttle(squad.id), -WEIGHT[squad.type])
        self.craft.remove(squad)

    def scuttle(self, name: str) -> None:
        """Squads that would lose their slots go first."""
        ship = self.ships[name]
        while self.free_slots(ship.at) < ship.slots and (squads := self.squads(ship.at)):
            self.disband(min(squads, key=lambda it: it.firepower))
        self._do(Scuttle(name), -self.upkeep.pop(name))
        del self.ships[name]
