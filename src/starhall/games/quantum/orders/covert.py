"""2.7: espionage. Missions are paid for on day 0 and rolled at the year's end."""

from typing import ClassVar

from starhall.engine import YES_OR_NO, Between, OneOf, Refusal
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.choices import Named, Systems, around, met_races, refuse, technologies, words
from starhall.games.quantum.orders.line import Line, Stage
from starhall.games.quantum.reckoning import budget
from starhall.games.quantum.state import Label

HIGHEST_LEVEL = 99  # That a thief may ask for, where a technology has no top.
MISSIONS = ("info", "rebellion", "steal", "navigation", "industry", "comms", "assassinate", "sabotage")
NO_ASSASSINS = Refusal("7.1", "A Democracy does not assassinate.")


class Counterintel(Line, frozen=True):
    """`counterintel on|off`. Later years are paid as bills."""

    weight: ClassVar[float] = 0.025
    on: bool

    @property
    def stage(self) -> Stage:
        return Stage.SPENDING if self.on else Stage.ECONOMIES

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return refuse("counterintel" in desk.tally, "2.7.1", "This sheet already settles counter-intelligence.")

    @staticmethod
    def on_choices(desk: Desk) -> OneOf[bool]:
        return YES_OR_NO

    def price(self, desk: Desk) -> int:
        return budget.counterintel_price(desk) if self.on and not desk.race.counterintel else 0

    def perform(self, desk: Desk) -> None:
        desk.race.counterintel = self.on
        desk.note("counterintel")


class Spy(Line, frozen=True):
    weight: ClassVar[float] = 0.025
    mission: ClassVar[str]
    race: Label

    @classmethod
    def race_choices(cls, desk: Desk) -> Named:
        reason = "Each kind of mission may be tried once a year against each race."
        return met_races(desk, lambda label, _: refuse(f"spy {cls.mission} {label}" in desk.tally, "2.7", reason))

    def price(self, desk: Desk) -> int:
        return desk.charts.prices.spy

    def changes(self, desk: Desk) -> tuple[str, ...]:
        return ()

    def perform(self, desk: Desk) -> None:
        desk.note(f"spy {self.mission} {self.race}")


class SpyInfo(Spy, frozen=True):
    """`spy <race> info population|diplomacy|military`"""

    mission: ClassVar = "info"
    topic: str

    @staticmethod
    def topic_choices(desk: Desk, race: Label) -> Named:
        return words(("population", "diplomacy", "military"), "2.7.2")


class SpyRebellion(Spy, frozen=True):
    """`spy <race> rebellion <sys>`: the race is the occupier."""

    mission: ClassVar = "rebellion"
    at: Square

    @staticmethod
    def at_choices(desk: Desk, race: Label) -> Systems:
        return Systems(desk, likely=lambda: (*desk.race.lost, *desk.race.foreign))


class SpySteal(Spy, frozen=True):
    """`spy <race> steal <tech> [level]`. Level 0 stands for the thief's own next level."""

    mission: ClassVar = "steal"
    tech: str
    level: int = 0

    @staticmethod
    def tech_choices(desk: Desk, race: Label) -> Named:
        return technologies(desk)

    @staticmethod
    def level_choices(desk: Desk, race: Label, tech: str) -> Between:
        return Between(0, desk.charts.systems[tech].top or HIGHEST_LEVEL, Refusal("C2", "It has no such level."))


class SpyNavigation(Spy, frozen=True):
    """`spy <race> navigation <x/y>`"""

    mission: ClassVar = "navigation"
    at: Square

    @staticmethod
    def at_choices(desk: Desk, race: Label) -> Systems:
        return Systems(desk, likely=around(desk, desk.race.home))


class SpyIndustry(Spy, frozen=True):
    """`spy <race> industry <planet>|random [destroy]`: a planet is a system, or a name from a population estimate."""

    mission: ClassVar = "industry"
    planet: str = "random"
    destroy: bool = False

    @staticmethod
    def planet_choices(desk: Desk, race: Label) -> Systems:
        estimates = (it for it in desk.race.intelligence if it.race == race and it.topic == "population")
        names = dict.fromkeys(("random", *(name for estimate in estimates for name, _ in estimate.facts)))
        seen = [at for at, it in desk.race.foreign.items() if it.race == race]
        return Systems(desk, seen, Refusal("2.7.6", "You know of no such planet of theirs."), others=tuple(names))

    @staticmethod
    def destroy_choices(desk: Desk, race: Label, planet: str) -> OneOf[bool]:
        return YES_OR_NO


class SpyComms(Spy, frozen=True):
    """`spy <race> comms`"""

    mission: ClassVar = "comms"


class SpyFrame(Spy, frozen=True):
    """`spy <race> frame <race> <spy type>`"""

    mission: ClassVar = "frame"
    framed: Label
    charge: str

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return refuse(len(desk.race.contacts) < 2, "2.7.8", "You must have met two races.")

    @staticmethod
    def framed_choices(desk: Desk, race: Label) -> Named:
        return met_races(desk, lambda label, _: refuse(label == race, "2.7.8", "Frame a third race."))

    @staticmethod
    def charge_choices(desk: Desk, race: Label, framed: Label) -> Named:
        barred = "assassinate" if desk.race.government == "democracy" else None  # The ruse wounds a commander.
        return Named(MISSIONS, words(MISSIONS, "2.7.8").refusal, lambda it: NO_ASSASSINS if it == barred else None)


class SpyAssassinate(Spy, frozen=True):
    """`spy <race> assassinate <commander>|best`"""

    mission: ClassVar = "assassinate"
    commander: str = "best"

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        return NO_ASSASSINS if desk.race.government == "democracy" else None

    @staticmethod
    def commander_choices(desk: Desk, race: Label) -> Named:
        known = desk.race.contacts[race].commanders_known
        return Named(("best", *known), Refusal("2.7.9", "You know of no such commander of theirs."))


class SpySabotage(Spy, frozen=True):
    """`spy <race> sabotage <tech>|all`"""

    mission: ClassVar = "sabotage"
    tech: str = "all"

    @staticmethod
    def tech_choices(desk: Desk, race: Label) -> Named:
        return technologies(desk, others=("all",))
