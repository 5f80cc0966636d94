"""Standing orders, names, and changes of government."""

from typing import Any, ClassVar

from msgspec.structs import replace

from starhall.engine import Refusal, Text, without
from starhall.engine.errors import FORM
from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk, unique
from starhall.games.quantum.orders.choices import Force, Named, Systems, a_name, a_text, around, forces, refuse, taken
from starhall.games.quantum.orders.line import Line, Stage
from starhall.games.quantum.reckoning import settings
from starhall.games.quantum.state import UNKNOWN, Label

ODDS = tuple(f"{tenths / 10:g}" for tenths in (*range(10, 100), *range(100, 1001, 10)))
PERCENTS = tuple(map(str, range(1, 101)))


def _setting_names() -> Named:
    return Named(settings.VALUES, Refusal("Standing orders", "There is no such standing order."))


def _own_force(force: Force) -> Refusal | None:
    return refuse(force.fleet.borrowed, "QT-26", "An ally's fleet keeps its own standing orders.")


def _opponents(desk: Desk) -> Named:
    return Named((None, UNKNOWN, *desk.race.contacts), Refusal("QT-36", "You have met no such race."))


class Set(Line, frozen=True):
    """`set <name> <value> [for <fleet>] [vs <race>|unknown]`"""

    before_play: ClassVar = "too"
    name: str
    value: str
    fleet: str | None = None
    versus: Label | None = None

    @staticmethod
    def name_choices(desk: Desk) -> Named:
        return _setting_names()

    @staticmethod
    def value_choices(desk: Desk, name: str) -> Named:
        values = settings.VALUES[name]
        more = {"odds": "or a number from 1 to 100", "retreat": "or a percentage", "fallback": "or a system"}
        refusal = Refusal(
            "Standing orders", f"{name} is one of: {', '.join((*values, more.get(name, '')))}".rstrip(", ") + "."
        )
        if name == "fallback":
            return Systems(desk, refusal=refusal, others=values, likely=around(desk, desk.race.home))
        return Named(dict.fromkeys((*values, *{"odds": ODDS, "retreat": PERCENTS}.get(name, ()))), refusal)

    @staticmethod
    def fleet_choices(desk: Desk, name: str, value: str) -> Named:
        return forces(desk, _own_force, optional=True)

    @staticmethod
    def versus_choices(desk: Desk, name: str, value: str, fleet: str | None) -> Named:
        return _opponents(desk)

    def perform(self, desk: Desk) -> None:
        key = settings.key(self.name, self.versus)
        if self.fleet is None:
            desk.race.settings[key] = self.value
        else:
            fleet = Force(desk, self.fleet).apart()
            fleet.settings = {**fleet.settings, key: self.value}


class Unset(Line, frozen=True):
    """`unset <name> [for <fleet>] [vs <race>|unknown]`"""

    before_play: ClassVar = "too"
    weight: ClassVar[float] = 0.05
    name: str
    fleet: str | None = None
    versus: Label | None = None

    @staticmethod
    def name_choices(desk: Desk) -> Named:
        return _setting_names()

    @staticmethod
    def fleet_choices(desk: Desk, name: str) -> Named:
        return forces(desk, _own_force, optional=True)

    @staticmethod
    def versus_choices(desk: Desk, name: str, fleet: str | None) -> Named:
        return _opponents(desk)

    def perform(self, desk: Desk) -> None:
        key = settings.key(self.name, self.versus)
        if self.fleet is None:
            desk.race.settings.pop(key, None)
        else:
            fleet = Force(desk, self.fleet).apart()
            fleet.settings = without(fleet.settings, key)


class Name(Line, frozen=True):
    """`name <thing> <name>`: a fleet, ship, commander or system. A ship and a fleet of one name change together."""

    before_play: ClassVar = "too"
    weight: ClassVar[float] = 0.05
    thing: str
    name: str

    @staticmethod
    def thing_choices(desk: Desk) -> Systems:
        race = desk.race
        fleets = (name for name, fleet in race.fleets.items() if not fleet.borrowed)
        things = dict.fromkeys((*fleets, *(ship.handle for ship in race.ships.values()), *race.ships, *race.commanders))
        refusal = Refusal("3.1", "You know no system, fleet, ship or commander by that name.")
        return Systems(desk, refusal=refusal, others=tuple(things), likely=around(desk, race.home))

    @staticmethod
    def name_choices(desk: Desk, thing: str) -> Text:
        race = desk.race
        if desk.galaxy.read(thing):
            others = without(race.names, thing).values()
        elif thing in race.commanders:
            others = {name: name for name in race.commanders}.values()
        else:
            return a_name(lambda name: taken(desk, name))
        return a_name(lambda name: refuse(unique(name, others) != name, "3.1", f"The name {name} is in use."))

    def perform(self, desk: Desk) -> None:
        race, thing = desk.race, self.thing
        if desk.galaxy.read(thing):
            race.names[thing] = self.name
            if thing in race.populations:
                race.populations[thing].name = self.name
        elif thing in race.commanders:
            race.commanders[self.name] = replace(race.commanders.pop(thing), name=self.name)
        else:
            named = [ship for ship in race.ships.values() if thing in (ship.number, ship.name)]
            for ship in named:
                ship.name = self.name
            if fleet := race.fleets.pop(thing, None):
                fleet.name = self.name
                desk.place(fleet, fleet.at)
                fleet.colonists = fleet.colonists and replace(fleet.colonists, name=self.name)
                desk.repoint(thing, self.name)


class Upheaval(Line, frozen=True):
    """7.1 and 7.2. The fee is the year's first bill."""

    weight: ClassVar[float] = 0.0075
    overthrows: ClassVar[str]
    installs: ClassVar[str]

    @property
    def stage(self) -> Stage:
        return Stage.GOVERNMENT

    @classmethod
    def forbidden(cls, desk: Desk) -> Refusal | None:
        if desk.race.government != cls.overthrows or desk.in_upheaval:
            return Refusal("7", f"That overthrows a standing {cls.overthrows}, which you do not have.")
        short = desk.race.reserve + desk.tally["production"] < desk.charts.prices.upheaval
        return refuse(short, "QT-53", "Your reserve and income, without trade, do not cover the fee.")

    def perform(self, desk: Desk) -> None:
        race = desk.race
        race.government, race.upheaval = self.installs, desk.year
        desk.tell(events.RaceNews(self.installs))
        calm = {square: army.troops.strength for square, army in race.armies.items() if not army.fighting}
        afloat = [fleet for fleet in race.fleets.values() if fleet.troops]
        purge = -(-(sum(calm.values()) + sum(fleet.troops.strength for fleet in afloat if fleet.troops)) // 10)
        for square in sorted(calm, key=calm.__getitem__, reverse=True):
            if losses := min(purge, calm[square]):
                desk.set_troops(square, desk.troops_at(square).less(losses), "purged")
                purge -= losses
        for fleet in afloat:
            purge -= desk.thin_convoy(fleet, purge, "purged")


class Coup(Upheaval, frozen=True):
    """`coup`"""

    overthrows: ClassVar = "democracy"
    installs: ClassVar = "autocracy"


class Revolution(Upheaval, frozen=True):
    """`revolution`"""

    overthrows: ClassVar = "autocracy"
    installs: ClassVar = "democracy"


class Unread(Line, frozen=True):
    """A line of a sheet that was not understood. It is always struck, and is kept only so that the report lists it."""

    text: str
    reason: str

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        return Refusal(FORM, "It was not understood.")

    @staticmethod
    def text_choices(desk: Desk) -> Text:
        return a_text()

    @staticmethod
    def reason_choices(desk: Desk, text: str) -> Text:
        return a_text()


class Abdicate(Line, frozen=True):
    """`resign`, as a line of a sheet: the rest of the sheet is run, and the race is dropped at the year's end."""

    weight: ClassVar[float] = 0.0005
