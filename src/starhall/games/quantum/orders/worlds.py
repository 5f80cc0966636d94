"""1.2, 1.3 and 2.2: colonies, domes and natives."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Self

from starhall.engine import Refusal, Several, Text
from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk, unique
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders.choices import (
    Force,
    Named,
    Systems,
    a_name,
    escorts,
    own_populations,
    refuse,
    taken,
    waypoints,
    words,
)
from starhall.games.quantum.orders.line import Line, Stage
from starhall.games.quantum.reckoning import budget, navigation, ships
from starhall.games.quantum.state import UNROLLED, Colonists, FleetTask, Population


def colony_rung(desk: Desk) -> int:
    """QT-13."""
    return ships.best_rung(desk.charts, desk.race.tech) - 1


def site_objection(desk: Desk, type: str, to: Square) -> Refusal | None:
    """Why a colony or dome cannot be sent there, as far as the race knows."""
    race = desk.race
    chart = race.charts.get(to)
    if to in race.populations:
        return Refusal("QT-15", "You already have a population there.")
    if navigation.known_hole(desk, to):
        return Refusal("4.1", "A black hole has nowhere to land.")
    if race.pregame:
        fit = (
            chart
            and to not in race.foreign
            and (chart.habitable if type == "colony" else chart.planets == "terraformable")
        )
        return refuse(
            not fit, "QT-5", "Before play, a Colony needs a free habitable planet, a dome a terraformable one."
        )
    if chart:
        return None
    if type == "colony":
        return Refusal("QT-14", "A Colony can be sent only to a surveyed system.")
    if desk.in_upheaval:
        return Refusal("7.1", "No new system may be explored in the year of a change of government.")
    near = desk.galaxy.within(to, desk.charts.drive(colony_rung(desk)).reach)
    return refuse(not any(it in race.charts for it in near), "1.2.1", "It is not within a jump of a surveyed system.")


def _origins(desk: Desk) -> Systems:
    def objection(at: Square) -> Refusal | None:
        it = desk.race.populations[at]
        able = it.type == "homeworld" or (it.type == "colony" and budget.producing(desk, at))
        reason = "Colonists leave only from a free Homeworld or producing Colony of your own people."
        return refuse(not able or it.taken_from or it.contested, "1.2.1", reason)

    return own_populations(desk, objection)


def _sites(desk: Desk, type: str) -> Systems:
    race = desk.race
    among = race.charts if type == "colony" or race.pregame else None
    refusal = Refusal("QT-14", "You have not surveyed that system.") if among else None

    def likely() -> list[Square]:
        return [
            *(at for at, chart in race.charts.items() if chart.planets != "barren"),
            *desk.galaxy.within(race.home, 1),
        ]

    return Systems(desk, among, refusal, lambda to: site_objection(desk, type, to), likely=likely)


class Colonize(Line, frozen=True):
    """`colony|dome from <sys> to <sys> [via <sys> ...] [named <name>] [escort <fleet>]`"""

    before_play: ClassVar = "too"
    weight: ClassVar[float] = 0.125
    type: str
    origin: Square
    to: Square
    via: tuple[Square, ...] = ()
    name: str = ""
    escort: str | None = None

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        if desk.race.pregame and not desk.options.quick_start:
            return Refusal("QT-4", "No colony is bought before play: it comes after `firstyear`.")
        return refuse(not _origins(desk), "1.2.1", "You have no free Homeworld or producing Colony to send one from.")

    @staticmethod
    def type_choices(desk: Desk) -> Named:
        def objection(type: str) -> Refusal | None:
            return refuse(not _sites(desk, type), "QT-14", f"You have surveyed no free site for a {type}.")

        return Named(("colony", "dome"), Refusal("1.2", "Send a colony or a dome."), objection)

    @staticmethod
    def origin_choices(desk: Desk, type: str) -> Systems:
        return _origins(desk)

    @staticmethod
    def to_choices(desk: Desk, type: str, origin: Square) -> Systems:
        return _sites(desk, type)

    @staticmethod
    def via_choices(desk: Desk, type: str, origin: Square, to: Square) -> Several[Square]:
        reason = "A colony ship cannot survey, so it could not leave an unsurveyed waypoint."
        return waypoints(desk, origin, lambda it: refuse(it not in desk.race.charts, "QT-13", reason))

    @staticmethod
    def name_choices(desk: Desk, *earlier: object) -> Text:
        return a_name(lambda name: taken(desk, name), required=False)

    @staticmethod
    def escort_choices(desk: Desk, type: str, origin: Square, *earlier: object) -> Named:
        if desk.race.pregame:
            return Named((None,), Refusal("QT-5", "A colony bought before play has already landed."))
        return escorts(desk, origin)

    def price(self, desk: Desk) -> int:
        return desk.charts.prices.colony

    def forgo(self, desk: Desk, done: Self | None) -> None:
        desk.race.convoys += 1

    def changes(self, desk: Desk) -> tuple[str, ...]:
        return ("fleets", "ships", "populations", "names") if self.escort or desk.race.pregame else ("fleets",)

    def perform(self, desk: Desk) -> None:
        race = desk.race
        race.convoys += 1
        name = self.name or desk.free_name(f"{self.type.title()} {race.convoys}")
        if race.pregame:
            race.populations[self.to] = Population(name, self.type, UNROLLED, habitable=self.type == "colony")
            race.names.setdefault(self.to, unique(name, race.names.values()))
            return
        escort = Force(desk, self.escort).apart() if self.escort else None
        convoy = desk.new_fleet(name, self.origin, orbit=True)
        convoy.colonists = Colonists(self.type, name, self.origin, blind=self.to not in race.charts)
        convoy.rung, convoy.tasks = colony_rung(desk), (FleetTask("move", self.to, self.via), FleetTask("land"))
        if escort:
            escort.escorting = convoy.name


def _domes(desk: Desk, objection: Callable[[Population, Square], Refusal | None]) -> Systems:
    def unless(at: Square) -> Refusal | None:
        dome = desk.race.populations[at]
        return refuse(dome.type != "dome", "1.2", "That is not a dome.") or objection(dome, at)

    return own_populations(desk, unless)


class Upgrade(Line, frozen=True):
    """`upgrade <sys>`: a dome on a habitable planet becomes a Colony."""

    at: Square

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        return _domes(desk, lambda dome, at: refuse(not dome.habitable, "QT-14", "Its planet is not habitable."))

    def price(self, desk: Desk) -> int:
        return desk.charts.prices.conversion

    def perform(self, desk: Desk) -> None:
        population = desk.race.populations[self.at]
        population.type, population.evacuated_in = "colony", None
        desk.tell(events.PopulationNews(self.at, population.name, "upgraded"))


class Terraform(Line, frozen=True):
    """`terraform <sys>`. Later years are paid as bills."""

    at: Square

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        def objection(dome: Population, at: Square) -> Refusal | None:
            if at not in desk.race.charts or desk.race.charts[at].planets != "terraformable":
                return Refusal("1.3.1", "No survey shows a terraformable planet there.")
            return refuse(dome.terraforming is not None, "1.3.1", "It is already being terraformed.")

        return _domes(desk, objection)

    def price(self, desk: Desk) -> int:
        return desk.charts.prices.terraforming

    def perform(self, desk: Desk) -> None:
        desk.race.populations[self.at].terraforming = 1
        desk.note(f"terraform {self.at}")


class HaltTerraforming(Line, frozen=True):
    """`halt terraform <sys>`: the years paid are lost."""

    weight: ClassVar[float] = 0.05
    at: Square

    @property
    def stage(self) -> Stage:
        return Stage.ECONOMIES

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        def objection(dome: Population, at: Square) -> Refusal | None:
            idle = dome.terraforming is None or f"terraform {at}" in desk.tally
            return refuse(idle, "1.3.1", "It was not being terraformed as the year began.")

        return _domes(desk, objection)

    def perform(self, desk: Desk) -> None:
        dome = desk.race.populations[self.at]
        dome.terraforming = dome.terraformed_in = None


def _evacuation_routes(desk: Desk, at: Square) -> tuple[navigation.Pace, Iterator[tuple[Square, ...]]]:
    going = navigation.pace_at(desk, ships.best_rung(desk.charts, desk.race.tech))
    ports = (square for square, it in desk.race.populations.items() if it.type != "dome")
    return going, filter(None, (navigation.route(desk, going, port, at) for port in ports))


def evacuation_year(desk: Desk, at: Square) -> int | None:
    """QT-17: when a transport from the nearest Homeworld or Colony would arrive."""
    going, routes = _evacuation_routes(desk, at)
    if (jumps := min(map(len, routes), default=None)) is None:
        return None
    return navigation.year_of(desk.date + navigation.travel_days(going, jumps) + navigation.TO_ORBIT)


class Evacuate(Line, frozen=True):
    """`evacuate <sys>`"""

    weight: ClassVar[float] = 0.025
    at: Square

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        def objection(dome: Population, at: Square) -> Refusal | None:
            if dome.evacuated_in or dome.taken_from:
                return Refusal("1.2.4", "It is already being removed, or its people are not yours.")
            return refuse(not any(_evacuation_routes(desk, at)[1]), "1.2.4", "No transport can reach it.")

        return _domes(desk, objection)

    def price(self, desk: Desk) -> int:
        return desk.charts.prices.evacuation

    def perform(self, desk: Desk) -> None:
        desk.race.populations[self.at].evacuated_in = evacuation_year(desk, self.at)


class Approach(Line, frozen=True):
    """`natives <sys> talk|war`. Talk is rolled for at the year's end."""

    at: Square
    how: str

    @staticmethod
    def at_choices(desk: Desk) -> Systems:
        def objection(at: Square) -> Refusal | None:
            stance = desk.race.natives[at].stance
            return refuse(stance in ("war", "conquered"), "2.2", "You are at war with them, or have conquered them.")

        return Systems(desk, desk.race.natives, Refusal("2.2", "You know of no Primitives there."), objection)

    @staticmethod
    def how_choices(desk: Desk, at: Square) -> Named:
        def objection(how: str) -> Refusal | None:
            return refuse(how == "talk" and desk.race.natives[at].rolled, "QT-27", "Each race rolls only once.")

        return Named(("talk", "war"), words(("talk", "war"), "2.2").refusal, objection)

    def perform(self, desk: Desk) -> None:
        natives = desk.race.natives[self.at]
        natives.talking = self.how == "talk"
        if self.how == "war":
            natives.stance, natives.rolled = "war", True
            desk.tell(events.NativesNews(self.at, "war"))
