"""6.5, 6.7 and C11: raising, moving and directing troops."""

from collections.abc import Callable
from typing import ClassVar, Self

from msgspec.structs import replace

from starhall.engine import Between, Refusal, Text
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.choices import (
    PROTECTED,
    Force,
    Named,
    Systems,
    a_name,
    escorts,
    refuse,
    taken,
    words,
)
from starhall.games.quantum.orders.line import Line, Stage
from starhall.games.quantum.reckoning import budget, settings, ships
from starhall.games.quantum.state import DIVISION, UNKNOWN, Army, Troops

TYPES = ("regiment", "division", "commando", "militia")
MOST_RAISED = 40  # Strength on one line before play, when there is no yearly limit.
COMMANDO_GFT = 2


def troops_of(type: str, count: int) -> Troops:
    return Troops(regiment=count * DIVISION) if type == "division" else Troops(**{type: count})


def _count(troops: Troops, type: str) -> int:
    return troops.divisions if type == "division" else int(getattr(troops, type))


def _own_militia(desk: Desk, at: Square) -> int:
    population = desk.race.populations.get(at)
    return budget.capacity(desk, at).militia if population and not population.taken_from else 0


def recruitable(desk: Desk, at: Square) -> Troops:
    """What can still be raised there this year."""
    race = desk.race
    population, natives, army = race.populations.get(at), race.natives.get(at), race.armies.get(at) or Army()
    if army.fighting or (population and population.contested):
        return Troops()
    friendly = natives and natives.stance in ("alliance", "conquered")
    militia = _own_militia(desk, at) + (desk.charts.populations["primitive"].militia if friendly else 0)
    regiment = commando = 0
    if population and not population.taken_from and (population.type != "dome" or budget.producing(desk, at)):
        row = budget.capacity(desk, at)
        regiment, commando = (MOST_RAISED, MOST_RAISED) if race.pregame else (row.regiment, row.commando)
    commando *= race.tech["gft"] >= COMMANDO_GFT
    left = Troops(regiment, commando, militia - army.troops.militia).plus(army.recruits, -1)
    return Troops(max(0, left.regiment), max(0, left.commando), max(0, left.militia))


def dismissable(desk: Desk, at: Square) -> Troops:
    """2.2: Primitive militia are never disbanded."""
    return desk.troops_at(at).plus(Troops(militia=desk.levies(at)), -1)


def _types(troops: Troops, rule: str, reason: str) -> Named:
    return Named(TYPES, words(TYPES, "C11").refusal, lambda type: refuse(not _count(troops, type), rule, reason))


def _armies(desk: Desk, unless: Callable[[Square], Refusal | None]) -> Systems:
    return Systems(desk, desk.race.armies, Refusal("6.5", "You have no troops there."), unless)


class Raise(Line, frozen=True):
    """`raise <n> <type> at <sys>`"""

    before_play: ClassVar = "too"
    weight: ClassVar[float] = 0.125
    at: Square
    type: str
    count: int = 1

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        def objection(at: Square) -> Refusal | None:
            return refuse(not recruitable(desk, at).strength, "C11", "No more troops can be raised there this year.")

        places = {**desk.race.populations, **desk.race.natives}
        return Systems(desk, places, Refusal("C11", "You have no population there."), objection)

    @staticmethod
    def type_choices(desk: Desk, at: Square) -> Named:
        return _types(recruitable(desk, at), "C11", "No more of those can be raised there. Commandoes need GFT-2.")

    @staticmethod
    def count_choices(desk: Desk, at: Square, type: str) -> Between:
        most = _count(recruitable(desk, at), type)
        return Between(1, most, Refusal("C11", f"From 1 to {most} of those can be raised there."))

    def price(self, desk: Desk) -> int:
        return budget.troop_total(desk.charts, troops_of(self.type, self.count), "cost")

    def cut_down(self, desk: Desk) -> Self | None:
        return replace(self, count=self.count - 1) if self.count > 1 else None

    def changes(self, desk: Desk) -> tuple[str, ...]:
        return "armies", "natives"

    def perform(self, desk: Desk) -> None:
        army, raised = desk.army(self.at), troops_of(self.type, self.count)
        if raised.militia and (natives := desk.race.natives.get(self.at)):
            militia = army.troops.militia + army.recruits.militia + raised.militia
            natives.militia = max(natives.militia, militia - _own_militia(desk, self.at))
        if desk.race.pregame:
            desk.set_troops(self.at, army.troops.plus(raised), "raised")
        else:
            army.recruits = army.recruits.plus(raised)


class Disband(Line, frozen=True):
    """`disband <n> <type> at <sys>`"""

    weight: ClassVar[float] = 0.0125
    at: Square
    type: str
    count: int = 1

    @property
    def stage(self) -> Stage:
        return Stage.ECONOMIES

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        return _armies(
            desk, lambda at: refuse(not dismissable(desk, at).strength, "2.2", "None there can be disbanded.")
        )

    @staticmethod
    def type_choices(desk: Desk, at: Square) -> Named:
        return _types(dismissable(desk, at), "2.2", "You have none of those there that can be disbanded.")

    @staticmethod
    def count_choices(desk: Desk, at: Square, type: str) -> Between:
        return Between(1, _count(dismissable(desk, at), type), Refusal("1.1.1", "You have not that many there."))

    def perform(self, desk: Desk) -> None:
        desk.set_troops(self.at, desk.troops_at(self.at).plus(troops_of(self.type, self.count), -1), "disbanded")


NOT_THERE = Refusal("6.7", "Lift at least one unit, and no more than are ready there. Militia never move.")


class Lift(Line, frozen=True):
    """`lift <n> <type> [, <n> <type>] from <sys> as <name> [escort <fleet>]`"""

    weight: ClassVar[float] = 0.125
    at: Square
    name: str
    divisions: int = 0
    regiments: int = 0
    commandoes: int = 0
    escort: str | None = None

    @property
    def troops(self) -> Troops:
        return Troops(self.divisions * DIVISION + self.regiments, self.commandoes)

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        return _armies(desk, lambda at: None if desk.troops_at(at).strength > desk.troops_at(at).militia else NOT_THERE)

    @staticmethod
    def name_choices(desk: Desk, at: Square) -> Text:
        return a_name(lambda name: taken(desk, name))

    @staticmethod
    def divisions_choices(desk: Desk, at: Square, name: str) -> Between:
        return Between(0, desk.troops_at(at).divisions, NOT_THERE)

    @staticmethod
    def regiments_choices(desk: Desk, at: Square, name: str, divisions: int) -> Between:
        troops = desk.troops_at(at)
        return Between(int(not divisions and not troops.commando), troops.regiment - divisions * DIVISION, NOT_THERE)

    @staticmethod
    def commandoes_choices(desk: Desk, at: Square, name: str, divisions: int, regiments: int) -> Between:
        return Between(int(not divisions and not regiments), desk.troops_at(at).commando, NOT_THERE)

    @staticmethod
    def escort_choices(desk: Desk, at: Square, *earlier: object) -> Named:
        return escorts(desk, at)

    def price(self, desk: Desk) -> int:
        return budget.troop_total(desk.charts, self.troops, "transport")

    def cut_down(self, desk: Desk) -> Self | None:
        counts = {name: getattr(self, name) for name in ("commandoes", "regiments", "divisions") if getattr(self, name)}
        if sum(counts.values()) < 2:
            return None
        name = next(iter(counts))
        return replace(self, **{name: counts[name] - 1})

    def changes(self, desk: Desk) -> tuple[str, ...]:
        return ("armies", "natives", "fleets", *(["ships"] if self.escort else []))

    def perform(self, desk: Desk) -> None:
        escort = Force(desk, self.escort).apart() if self.escort else None
        desk.set_troops(self.at, desk.troops_at(self.at).plus(self.troops, -1), "lifted", moved=True)
        convoy = desk.new_fleet(self.name, self.at, orbit=True)
        convoy.troops, convoy.rung = self.troops, ships.best_rung(desk.charts, desk.race.tech)
        if escort:
            escort.escorting = convoy.name


def eradication_objection(desk: Desk, at: Square) -> Refusal | None:
    race = desk.race
    population, foreign, natives = race.populations.get(at), race.foreign.get(at), race.natives.get(at)
    victim = population.taken_from if population else foreign.race if foreign else None
    if victim is None and natives and natives.stance in ("war", "conquered"):
        victim = UNKNOWN
    if victim is None:
        return refuse(not (population and race.government == "hive"), "6", "There is no enemy population to eradicate.")
    if desk.sworn_to(victim):
        return PROTECTED
    return refuse(settings.restrained(race, victim), "2.4", "Restrained warfare forbids that.")


class Ground(Line, frozen=True):
    """`ground <sys> attack|defend|eradicate`. It stands while the race has troops there."""

    weight: ClassVar[float] = 0.05
    at: Square
    order: str

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        return _armies(desk, lambda at: None)

    @staticmethod
    def order_choices(desk: Desk, at: Square) -> Named:
        orders = words(("attack", "defend", "eradicate"), "6.5.2")
        return Named(
            orders.candidates, orders.refusal, lambda it: eradication_objection(desk, at) if it == "eradicate" else None
        )

    def perform(self, desk: Desk) -> None:
        desk.army(self.at).order = self.order
