"""1.6: beginning and halting research."""

from typing import ClassVar

from starhall.engine import Refusal
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders.choices import Named, refuse, technologies
from starhall.games.quantum.orders.line import Line, Stage
from starhall.games.quantum.reckoning import budget, science
from starhall.games.quantum.state import Project


class Research(Line, frozen=True):
    """`research <tech>`: its next level. Later years are paid as bills."""

    before_play: ClassVar = "too"
    tech: str

    @staticmethod
    def tech_choices(desk: Desk) -> Named:
        return technologies(desk, lambda tech: science.objection(desk, tech))

    def price(self, desk: Desk) -> int:
        if desk.race.pregame:
            return desk.charts.systems[self.tech].research * (3 if desk.options.quick_start else 2)
        return budget.research_price(desk, self.tech)

    def perform(self, desk: Desk) -> None:
        pregame = desk.race.pregame
        desk.race.projects[self.tech] = Project(science.next_level(desk, self.tech), int(not pregame), pregame=pregame)
        desk.note(f"research {self.tech}")


class Halt(Line, frozen=True):
    """`halt <tech>`: the years paid are lost."""

    weight: ClassVar[float] = 0.0125
    tech: str

    @property
    def stage(self) -> Stage:
        return Stage.ECONOMIES

    @staticmethod
    def tech_choices(desk: Desk) -> Named:
        def objection(tech: str) -> Refusal | None:
            idle = tech not in desk.race.projects or f"research {tech}" in desk.tally
            return refuse(idle, "1.6", "That was not being researched as the year began.")

        return technologies(desk, objection)

    def perform(self, desk: Desk) -> None:
        del desk.race.projects[self.tech]
