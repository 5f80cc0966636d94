"""Where each unit should end its move: a climb from a few promising starts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starhall.games.stelcon.bot.forces import Unit
from starhall.games.stelcon.bot.outlook import Outlook
from starhall.games.stelcon.layout import Location

Places = tuple[Location, ...]
STARTS = 3  # Besides standing still.
WORTH_A_MOVE = 0.01


class Deployment(NamedTuple):
    value: float
    places: Places  # One for each unit.


class Search:
    def __init__(self, outlook: Outlook, units: Sequence[Unit], guns: Mapping[Location, float]) -> None:
        self.outlook, self.units = outlook, units
        self.options = [outlook.destinations(unit) for unit in units]
        self.fixed = dict(guns)
        self.escorted = [ally.at for ally in outlook.allies if ally.type == "ship"]
        for ally in outlook.allies:
            if ally.at in outlook.ground or ally.at in self.escorted:
                self.fixed[ally.at] = self.fixed.get(ally.at, 0) + ally.firepower
        self.values: dict[Places, float] = {}

    def value(self, places: Places) -> float:
        if places not in self.values:
            force, escorted, pull = self.fixed.copy(), self.escorted.copy(), self.outlook.pull
            total = 0.0
            for unit, at in zip(self.units, places, strict=True):
                if unit.type == "ship":
                    escorted.append(at)
                elif at == unit.at and at not in self.outlook.ground and at not in escorted:
                    continue  # A scout that is already on its way.
                force[at] = force.get(at, 0) + unit.firepower
                total += pull[at] * unit.firepower
            self.values[places] = total + self.outlook.value(force, escorted)
        return self.values[places]

    def climb(self, places: Places) -> Deployment:
        best, improved = self.value(places), True
        while improved:
            improved = False
            for index in reversed(range(len(places))):
                for to in self.options[index]:
                    trial = (*places[:index], to, *places[index + 1 :])
                    if (value := self.value(trial)) > best + WORTH_A_MOVE:
                        best, places, improved = value, trial, True
        return Deployment(best, places)

    def massed(self, at: Location) -> Places:
        return tuple(at if at in reach else unit.at for unit, reach in zip(self.units, self.options, strict=True))

    def promise(self, at: Location) -> float:
        """Of sending all that can go. What that leaves bare is for the climb to mend."""
        firepower = sum(unit.firepower for unit, reach in zip(self.units, self.options, strict=True) if at in reach)
        if at in self.outlook.ground:
            return self.outlook.risk(at, 0, frozenset()) - self.outlook.risk(at, firepower, frozenset())
        return self.outlook.attack(at, firepower + self.fixed.get(at, 0))[1]

    def best(self) -> Deployment:
        ships = (reach for unit, reach in zip(self.units, self.options, strict=True) if unit.type == "ship")
        promises = {at: self.promise(at) for reach in ships for at in reach}
        goals = sorted((at for at in promises if promises[at] > 0), key=promises.__getitem__, reverse=True)
        starts = dict.fromkeys([tuple(unit.at for unit in self.units), *map(self.massed, goals[:STARTS])])
        return max(map(self.climb, starts), key=lambda deployment: deployment.value)


def deploy(outlook: Outlook, units: Sequence[Unit], guns: Mapping[Location, float] = {}) -> Deployment:
    """`guns` are those about to be built in sectors."""
    return Search(outlook, units, guns).best()
