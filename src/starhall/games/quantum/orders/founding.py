"""Race design. The first sheet has two parts: the pre-game purchase, and after `FirstYear` the year's orders."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Refusal, Several, Text
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders.choices import LONGEST_NAME, Named, a_name, a_text, refuse, words
from starhall.games.quantum.orders.line import Line
from starhall.games.quantum.reckoning import budget

RANKS = 6


def first_weapons(desk: Desk) -> list[str]:
    """QT-3: those that need no other."""
    return [name for name in desk.charts.weapons if not desk.charts.systems[name].needs]


class Founding(Line, frozen=True):
    before_play: ClassVar = "only"
    weight: ClassVar[float] = 0.075


class Pregame(Founding, frozen=True):
    """`pregame`: a heading, which does nothing."""


class FirstYear(Founding, frozen=True):
    """`firstyear`: the purchase is over. A first sheet without this line is all pre-game."""

    weight: ClassVar[float] = 0.25

    def perform(self, desk: Desk) -> None:
        desk.race.pregame = False
        desk.race.reserve = max(0, min(budget.MOST_SAVED, desk.race.reserve - desk.tally.get("spent", 0)))
        desk.tally = {}
        budget.open_books(desk)


class NameRace(Founding, frozen=True):
    """`race <name>`"""

    name: str

    @staticmethod
    def name_choices(desk: Desk) -> Text:
        return a_name()

    def perform(self, desk: Desk) -> None:
        desk.race.name = self.name


class Species(Founding, frozen=True):
    """`species human|alien`"""

    species: str

    @staticmethod
    def species_choices(desk: Desk) -> Named:
        def objection(species: str) -> Refusal | None:
            if species == "alien":
                return refuse(desk.options.campaign == "II", "QT-6", "In Campaign II every race is human.")
            return refuse(desk.race.government == "hive", "7.3", "Humans cannot be a Hive Culture.")

        return Named(("human", "alien"), Refusal("9", "A race is human or alien."), objection)

    def perform(self, desk: Desk) -> None:
        desk.race.species = self.species


class Government(Founding, frozen=True):
    """`government democracy|autocracy|hive|xenophobic`"""

    government: str

    @staticmethod
    def government_choices(desk: Desk) -> Named:
        def objection(government: str) -> Refusal | None:
            if government == "xenophobic":
                return refuse(not desk.options.xenophobes, "QT-54", "Players may not be Xenophobic in this game.")
            return refuse(government == "hive" and desk.race.species == "human", "7.3", "Humans cannot be a Hive.")

        governments = ("democracy", "autocracy", "hive", "xenophobic")
        return Named(governments, Refusal("7", "There is no such government."), objection)

    def perform(self, desk: Desk) -> None:
        desk.race.government = self.government


class Describe(Founding, frozen=True):
    """`describe "<text>"`"""

    text: str

    @staticmethod
    def text_choices(desk: Desk) -> Text:
        return a_text()

    def perform(self, desk: Desk) -> None:
        desk.race.description = self.text


class Ranks(Founding, frozen=True):
    """`ranks <six titles>`, for commanders of levels 0 to 5."""

    titles: tuple[str, ...]

    @staticmethod
    def titles_choices(desk: Desk) -> Several[str]:
        refusal = Refusal("Pre", f"Give six titles, each of up to {LONGEST_NAME} characters.")
        return Several(Text(LONGEST_NAME, refusal, required=True), RANKS, RANKS, refusal)

    def perform(self, desk: Desk) -> None:
        desk.race.ranks = self.titles


class ChooseWeapon(Founding, frozen=True):
    """`weapon <weapon>`, with the option `choose_weapon`."""

    weapon: str

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        if not desk.options.choose_weapon:
            return Refusal("QT-3", "In this game weapons are dealt by lot.")
        return refuse(desk.race.designs or desk.race.projects, "QT-3", "Choose a weapon before any design or research.")

    @staticmethod
    def weapon_choices(desk: Desk) -> Named:
        return words(first_weapons(desk), "QT-3")

    def perform(self, desk: Desk) -> None:
        race = desk.race
        race.tech[self.weapon] = race.tech.pop(race.weapon)
        race.weapon = self.weapon


def designs_race(line: object) -> bool:
    return isinstance(line, Founding) and not isinstance(line, FirstYear)


def bought_before_play(lines: Sequence[object]) -> int:
    """How many lines at the top belong to a pre-game purchase that is over."""
    return next((place + 1 for place, line in enumerate(lines) if isinstance(line, FirstYear)), 0)
