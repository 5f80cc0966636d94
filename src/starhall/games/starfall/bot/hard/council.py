"""The staff of `normal`, with what `hard` knows besides."""

from functools import cached_property
from math import exp, log1p

from msgspec.structs import replace

from starhall.games.starfall.bot.hard.crews import crews_of
from starhall.games.starfall.bot.hard.watch import Watch
from starhall.games.starfall.bot.hard.weights import Weights
from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.bot.temperament import Temperament
from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.reckoning.funds import system_income
from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.view import View

SYSTEMS_A_TURN = 1.3  # More than this is beyond hope.
SYSTEMS_IN_VIEW = 8  # Those that it looks forward to when there is no race.
EXPLORER_INCOME = 20  # Then it keeps one more Explorer for so much income.


class Council(Staff):
    def __init__(self, view: View, temperament: Temperament, weights: Weights) -> None:
        super().__init__(view, temperament)
        self.weights, self.crews, self.watch = weights, crews_of(view.components), Watch(view)
        # The jobs of `normal` go by the temperament. They are to buy none of the ships that `hard` chooses itself.
        if self.to_go:
            self.intelligence, reach = self.watch, round(weights.reach if len(view.seats) == 2 else weights.crowd_reach)
            self.temperament = replace(
                temperament, pi_settlers=0, explorers=0, settlers=0, reach=reach, margin=weights.margin
            )
        else:
            explorers = min(round(weights.long_explorers), 3 + sum(system_income(view).values()) // EXPLORER_INCOME)
            self.temperament = replace(
                temperament, pi_settlers=0, explorers=explorers, settlers=round(weights.long_settlers)
            )

    @cached_property
    def to_go(self) -> int | None:
        """SF-60: the systems that it has still to develop. None: there is no race, or no time to finish it."""
        goal = self.view.scenario.developed_to_win
        short = goal - len(self.view.developed) if goal else 0
        return short if 0 < short <= 1 + SYSTEMS_A_TURN * self.turns_left else None

    @cached_property
    def berths(self) -> dict[Quadrant, list[Hex]]:
        """Where ships can be built."""
        berths: dict[Quadrant, list[Hex]] = {}
        for hex in self.view.developed:
            if not self.view.features[hex].revolt and hex not in self.view.opposed:
                berths.setdefault(quadrant_of(hex), []).append(hex)
        return berths

    @cached_property
    def horizon(self) -> float:
        """The turns within which a system must be developed to matter much."""
        weights = self.weights
        return min(self.turns_left, weights.lead + weights.lap * (self.to_go or SYSTEMS_IN_VIEW))

    def timely(self, turns: float) -> float:
        """What a system counts for if it is developed so many turns from now. SF-60: only the last is urgent."""
        return float(self.weights.haste**turns / (1 + exp((turns - self.horizon) / self.weights.blur)))

    def service(self, turns: float) -> float:
        """The useful turns of a ship that is free so many turns from now."""
        return self.weights.blur * log1p(exp((self.horizon - 1 - turns) / self.weights.blur))

    @property
    def building(self) -> bool:
        return isinstance(self.view.question, Building)

    @cached_property
    def bases(self) -> list[Hex]:
        """Where Development ships are, or could appear."""
        return list(dict.fromkeys([*self.yards, *(party.hex for party in self.parties(["development"]))]))
