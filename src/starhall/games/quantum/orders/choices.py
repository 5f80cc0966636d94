"""The things that orders name. A name is taken in any letter case, and a system or ship by its name or number."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from starhall.engine import IllegalAction, OneOf, Refusal, Several, Text
from starhall.engine.errors import FORM
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import COORDINATES, Square
from starhall.games.quantum.state import Contact, Fleet, Label, Ship

LONGEST_NAME, LONGEST_TEXT = 30, 900
MOST_WAYPOINTS = 20
RESERVED = ("all", "auto", "best", "random", "unknown")
PROTECTED = Refusal("QT-24", "A treaty protects that people.")
SHIP_NUMBER = re.compile(r"[Ss][0-9]+")

Objection = Callable[[Any], Refusal | None]


def allowed(_: object) -> None:
    return None


def alike(name: str) -> str:
    """Neither letter case nor a phone's curly apostrophe makes another name."""
    return name.casefold().replace("’", "'")


class Named(OneOf[Any]):
    def __init__(
        self,
        candidates: Iterable[Any],
        refusal: Refusal,
        unless: Objection = allowed,
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(candidates, refusal, lambda value: None if value is None else unless(value))
        self._aliases = aliases or {}

    @property
    def aliases(self) -> Mapping[str, str]:
        return self._aliases

    def admit(self, value: object) -> Any:
        if isinstance(value, str) and value not in self.candidates:
            spellings = {**self.aliases, **{it: it for it in self.candidates if isinstance(it, str)}}
            value = next((meant for it, meant in spellings.items() if alike(it) == alike(value)), value)
        return super().admit(value)


class Systems(Named):
    """Any square, or one of the `others`. The random bot keeps to the `likely` ones, or it would go nowhere."""

    def __init__(
        self,
        desk: Desk,
        among: Iterable[Square] | None = None,
        refusal: Refusal | None = None,
        unless: Objection = allowed,
        others: Sequence[str | None] = (),
        likely: Callable[[], Sequence[Square]] = tuple,
    ) -> None:
        self.galaxy, self.others, self.likely = desk.galaxy, others, likely
        self.anywhere = among is None
        squares = desk.galaxy.squares if among is None else tuple(among)
        refusal = refusal or Refusal("Pre", "There is no such system.")
        super().__init__((*others, *squares) if others else squares, refusal, unless)
        self.names = desk.race.names

    @property
    def aliases(self) -> Mapping[str, str]:
        return {name: square for square, name in self.names.items()}

    def admit(self, value: object) -> Any:
        square = self.galaxy.read(value) if isinstance(value, str) else None
        if square and self.anywhere:
            if objection := self.objection(square):
                raise IllegalAction(objection)
            return square
        return super().admit(square or value)

    def sample(self, random: Random) -> Any:
        if (others := [it for it in self.others if not self.objection(it)]) and random.random() < 0.5:
            return random.choice(others)
        likely = [square for square in self.likely() if not self.objection(square)]
        return random.choice(likely) if likely and random.random() < 0.95 else super().sample(random)


def around(desk: Desk, square: Square) -> Callable[[], Sequence[Square]]:
    race = desk.race
    return lambda: (*desk.galaxy.within(square, 2), *race.populations, *4 * tuple(race.foreign), *race.sightings)


def waypoints(desk: Desk, origin: Square, unless: Objection = allowed) -> Several[Square]:
    each = Systems(desk, unless=unless, likely=around(desk, origin))
    return Several(each, 0, MOST_WAYPOINTS, Refusal("3.1", f"A route has at most {MOST_WAYPOINTS} waypoints."))


def own_populations(desk: Desk, unless: Objection = allowed) -> Systems:
    return Systems(desk, desk.race.populations, Refusal("1.4", "You hold no population there."), unless)


def words(values: Iterable[str | None], rule: str) -> Named:
    values = tuple(values)
    return Named(values, Refusal(rule, f"Choose from: {', '.join(filter(None, values))}."))


def a_name(unless: Objection = allowed, required: bool = True) -> Text:
    def objection(name: str) -> Refusal | None:
        if name.casefold() in RESERVED or COORDINATES.fullmatch(name) or SHIP_NUMBER.fullmatch(name):
            return Refusal(FORM, f"“{name}” cannot be a name, since it means something else in an order.")
        return unless(name)

    return Text(
        LONGEST_NAME, Refusal(FORM, f"A name is 1 to {LONGEST_NAME} printable characters."), required, objection
    )


def a_text() -> Text:
    return Text(LONGEST_TEXT, Refusal(FORM, f"Write 1 to {LONGEST_TEXT} printable characters."), required=True)


def taken(desk: Desk, name: str) -> Refusal | None:
    return None if desk.free_name(name) == name else Refusal("3.1", f"You already have a ship or fleet called {name}.")


def fleet_called(desk: Desk, name: str) -> Fleet | None:
    return next((fleet for fleet in desk.race.fleets.values() if alike(fleet.name) == alike(name)), None)


def a_fleet_name(desk: Desk, required: bool = True) -> Text:
    """That of a fleet that can take in ships, or a new one."""

    def objection(name: str) -> Refusal | None:
        fleet = fleet_called(desk, name)
        if fleet and (fleet.convoy or fleet.borrowed):
            return Refusal("3.1", f"{fleet.name} cannot take in ships.")
        return None if fleet else taken(desk, name)

    text = a_name(objection, required)
    general = text.objection
    text.objection = lambda name: objection(name) if fleet_called(desk, name) else general(name)
    return text


def own_ships(
    desk: Desk, unless: Callable[[Ship], Refusal | None], by_number: bool = False, others: Sequence[str] = ()
) -> Named:
    """By name if it has one, so that a line keeps its meaning when earlier builds are changed."""
    key = {(ship.number if by_number else ship.handle): ship for ship in desk.race.ships.values()}
    aliases = {alias: name for name, ship in key.items() for alias in (ship.number, ship.handle)}
    refusal = Refusal("3.1", "You have no such ship.")
    return Named((*others, *key), refusal, lambda name: None if name in others else unless(key[name]), aliases)


class Force:
    """What an order that expects a fleet has named: the fleet, or one ship of it."""

    def __init__(self, desk: Desk, name: str) -> None:
        whole = desk.race.fleets.get(name)
        self.desk, self.whole = desk, whole is not None
        self.ships = desk.ships_of(whole) if whole else [desk.ship(name)]
        self.fleet = whole or desk.fleet_of(self.ships[0])

    def apart(self) -> Fleet:
        """A ship named where a fleet is expected becomes its own fleet."""
        return self.fleet if self.whole else self.desk.detach(self.ships)


class _Forces(Named):
    """The ships are listed only when asked for, since most orders name a fleet."""

    def __init__(self, desk: Desk, unless: Callable[[Force], Refusal | None], optional: bool) -> None:
        self.desk, self.optional, self.weight = desk, optional, None
        self.refusal = Refusal("3.1", "You have no such fleet or ship in commission.")
        self.objection = lambda name: None if name is None else unless(Force(desk, name))

    @cached_property
    def aliases(self) -> Mapping[str, str]:
        fleets, aliases = self.desk.race.fleets, {}
        for ship in self.desk.active():
            fleet = self.desk.fleet_of(ship)
            own = (name for name in (ship.handle, ship.number) if name not in fleets)
            if name := fleet.name if fleet.size == 1 else next(own, ""):
                aliases[ship.number] = aliases[ship.handle] = name
        return aliases

    @cached_property
    def candidates(self) -> tuple[str | None, ...]:  # type: ignore[override]
        return tuple(dict.fromkeys((*[None] * self.optional, *self.desk.race.fleets, *self.aliases.values())))

    def __bool__(self) -> bool:
        return any(not self.objection(name) for name in self.desk.race.fleets) or super().__bool__()

    def admit(self, value: object) -> Any:
        named = (value is None and self.optional) or (isinstance(value, str) and value in self.desk.race.fleets)
        return value if named and not self.objection(value) else super().admit(value)


def forces(desk: Desk, unless: Callable[[Force], Refusal | None] = allowed, optional: bool = False) -> Named:
    return _Forces(desk, unless, optional)


def escorts(desk: Desk, at: Square) -> Named:
    def objection(force: Force) -> Refusal | None:
        if force.fleet.at != at or not force.ships or any(ship.design.base for ship in force.ships):
            return Refusal("1.2.1", "An escort is a fleet of ships, without bases, in the convoy's system.")
        return None

    return forces(desk, objection, optional=True)


def met_races(desk: Desk, unless: Callable[[Label, Contact], Refusal | None] = lambda label, contact: None) -> Named:
    contacts = desk.race.contacts
    return Named(contacts, Refusal("QT-36", "You have met no such race."), lambda it: unless(it, contacts[it]))


def technologies(desk: Desk, unless: Objection = allowed, others: Sequence[str | None] = ()) -> Named:
    names = [name for name, system in desk.charts.systems.items() if system.research]
    refusal = Refusal("C2", "There is no such technology.")
    return Named((*others, *names), refusal, lambda name: None if name in others else unless(name))


def refuse(condition: object, rule: str, reason: str) -> Refusal | None:
    return Refusal(rule, reason) if condition else None
