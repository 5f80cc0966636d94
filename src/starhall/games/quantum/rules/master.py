"""The optional game master, who may edit the galaxy before each year. Every use is logged, and shown at the end."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

import msgspec
from msgspec.structs import replace

from starhall.engine import YES_OR_NO, Action, Ask, Between, Counts, OneOf, Refusal, Seat, Several, Step, Terms
from starhall.engine.drafts import Lines
from starhall.games.quantum import events, orders
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.orders import choices
from starhall.games.quantum.orders.choices import Named, Systems, refuse
from starhall.games.quantum.reckoning import ships
from starhall.games.quantum.rules import control, populations, progress, starfarers, surveys, treaties, victory, year
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import RELATIONS, Commander, Game, Intervention, Population, RaceId, Troops, World
from starhall.games.quantum.view import View

RULE = "Game master"
MOST_RP, MOST_TROOPS, HIGHEST_LEVEL, LATEST_YEAR, LONGEST_DEADLINE = 1_000_000, 200, 20, 200, 24 * 60


def _world(view: View) -> World:
    assert view.world is not None
    return view.world


def _desk(view: View, race: RaceId) -> Desk:
    return Desk(_world(view).races[race], view.components, view.options, view.year)


def _one_of(values: Iterable[Any], reason: str) -> Named:
    return Named(values, Refusal(RULE, reason))


def _between(low: int, high: int) -> Between:
    return Between(low, high, Refusal(RULE, f"Give a whole number from {low} to {high:,}."))


def _living(view: View) -> list[RaceId]:
    return [id for id, race in _world(view).races.items() if not race.out]


def _planets(view: View, race: RaceId) -> Systems:
    systems, desk = _world(view).systems, _desk(view, race)

    def objection(at: Square) -> Refusal | None:
        return refuse(at in systems and systems[at].black_hole, RULE, "That is a black hole.")

    return Systems(desk, unless=objection, likely=choices.around(desk, desk.race.home))


class Power(Action, frozen=True):
    def use(self, ref: Referee) -> str:
        """Make the change, and say what it was."""
        raise NotImplementedError

    def apply(self, game: Game, seat: Seat) -> Sequence[Step] | None:
        ref = Referee(game)
        entry = Intervention(ref.year, self.kind, self.use(ref))
        for square in list(ref.visitors):
            control.mark(ref, square)
        year.brief(ref)
        _rule(ref, log=(*ref.world.rulings.log, entry))
        result = victory.judge(ref, self.winners) if isinstance(self, EndGame) else None
        game.tell(events.Intervened(entry.power, entry.summary, year=ref.year), to=(seat,))
        ref.publish()
        if result:
            game.finish(result)
        return () if result else None


def _rule(ref: Referee, **changes: Any) -> None:
    ref.world = replace(ref.world, rulings=replace(ref.world.rulings, **changes))


class RacePower(Power, frozen=True):
    race: RaceId

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        return True

    @classmethod
    def race_choices(cls, view: View) -> Named:
        names = {race.name: id for id, race in _world(view).races.items()}
        unsuited = Refusal(RULE, "That race has nothing to which this applies.")
        return Named(
            _living(view),
            Refusal(RULE, "There is no such race."),
            lambda it: None if cls.suits(view, it) else unsuited,
            names,
        )

    def use(self, ref: Referee) -> str:
        desk = ref.desks[self.race]
        return f"{desk.race.name}: {self.edit(ref, desk)}."

    def edit(self, ref: Referee, desk: Desk) -> str:
        raise NotImplementedError


class SetReserve(RacePower, frozen=True):
    amount: int

    @staticmethod
    def amount_choices(view: View, race: RaceId) -> Between:
        return _between(0, MOST_RP)

    def edit(self, ref: Referee, desk: Desk) -> str:
        was, desk.race.reserve = desk.race.reserve, self.amount
        desk.tell(events.Paid(was - self.amount, "game master"))
        return f"reserve set from {was:,} to {self.amount:,} RP"


class SetTech(RacePower, frozen=True):
    """Ships are refitted to it at the year's end. A project on that technology is dropped."""

    tech: str
    level: int

    @staticmethod
    def tech_choices(view: View, race: RaceId) -> Named:
        return choices.technologies(_desk(view, race))

    @staticmethod
    def level_choices(view: View, race: RaceId, tech: str) -> Between:
        essential = tech in ("fusion", "electronics", "gft", _world(view).races[race].weapon)
        return _between(int(essential), view.components.systems[tech].top or HIGHEST_LEVEL)

    def edit(self, ref: Referee, desk: Desk) -> str:
        race = desk.race
        race.projects.pop(self.tech, None)
        race.tech[self.tech] = self.level
        if not self.level:
            del race.tech[self.tech]
            race.designs = {name: it for name, it in race.designs.items() if not ships.fitted(it, {self.tech: 1})}
        return f"{ref.charts.systems[self.tech].title} set to level {self.level}"


class SetGovernment(RacePower, frozen=True):
    government: str

    @staticmethod
    def government_choices(view: View, race: RaceId) -> Named:
        return choices.words(("democracy", "autocracy", "hive", "xenophobic"), RULE)

    def edit(self, ref: Referee, desk: Desk) -> str:
        desk.race.government, desk.race.upheaval = self.government, None
        if self.government == "hive":
            desk.race.commanders.clear()
        desk.tell(events.RaceNews(self.government))
        return f"government set to {self.government}"


class AddShip(RacePower, frozen=True):
    design: str
    at: Square

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        return _world(view).races[race].designs

    @staticmethod
    def design_choices(view: View, race: RaceId) -> Named:
        return _one_of(_world(view).races[race].designs, "That race has no such design.")

    @staticmethod
    def at_choices(view: View, race: RaceId, design: str) -> Systems:
        return _planets(view, race)

    def edit(self, ref: Referee, desk: Desk) -> str:
        starfarers.enter(ref, self.at)
        ship = desk.new_ship(desk.race.designs[self.design], self.at, "game master")
        ship.tech = ships.fitted(ship.design, desk.race.tech)
        desk.commission(ship)
        return f"given {ship.number}, a {self.design}, at {self.at}"


class ShipPower(RacePower, frozen=True):
    ship: str

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        return _world(view).races[race].ships

    @staticmethod
    def ship_choices(view: View, race: RaceId) -> Named:
        return choices.own_ships(_desk(view, race), choices.allowed, by_number=True)


class RemoveShip(ShipPower, frozen=True):
    def edit(self, ref: Referee, desk: Desk) -> str:
        desk.lose(desk.ship(self.ship), "game master")
        return f"{self.ship} removed"


class SetArmor(ShipPower, frozen=True):
    """At full armor its critical hits are mended too."""

    points: int

    @staticmethod
    def points_choices(view: View, race: RaceId, ship: str) -> Between:
        return _between(0, ships.full_points(_world(view).races[race].ships[ship]))

    def edit(self, ref: Referee, desk: Desk) -> str:
        ship = desk.ship(self.ship)
        ship.reflective = min(self.points, ship.design.reflective)
        ship.armor, ship.repairs_paid = self.points - ship.reflective, 0
        if self.points == ships.full_points(ship):
            ship.faults, ship.wrecked = (), ()
        return f"armor of {self.ship} set to {self.points}"


class FleetPower(RacePower, frozen=True):
    fleet: str

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        return cls.fleet_choices(view, race)

    @staticmethod
    def fleet_choices(view: View, race: RaceId) -> Named:
        return _one_of(
            (name for name, it in _world(view).races[race].fleets.items() if it.size), "There is no such fleet."
        )


class PlaceFleet(FleetPower, frozen=True):
    at: Square

    @staticmethod
    def at_choices(view: View, race: RaceId, fleet: str) -> Systems:
        return _planets(view, race)

    def edit(self, ref: Referee, desk: Desk) -> str:
        starfarers.enter(ref, self.at)
        fleet = desk.race.fleets[self.fleet]
        desk.tell(events.Jumped(fleet.name, fleet.at, self.at))
        desk.place(fleet, self.at)
        fleet.orbit, fleet.came_from, fleet.tasks = False, None, ()
        progress.rest(fleet)
        return f"{self.fleet} placed at {self.at}"


class RuleUrgency(FleetPower, frozen=True):
    """QT-26: whether an ally may commandeer it this year."""

    urgent: bool

    @staticmethod
    def urgent_choices(view: View, race: RaceId, fleet: str) -> OneOf[bool]:
        return YES_OR_NO

    def edit(self, ref: Referee, desk: Desk) -> str:
        _rule(ref, urgency=(*ref.world.rulings.urgency, (self.race, self.fleet, self.urgent)))
        return f"the orders of {self.fleet} ruled {'urgent' if self.urgent else 'not urgent'}"


class SetTroops(RacePower, frozen=True):
    at: Square
    troops: Mapping[str, int] = {}

    @staticmethod
    def at_choices(view: View, race: RaceId) -> Systems:
        world = _world(view)
        peopled = [at for it in world.races.values() for at in (*it.populations, *it.natives, *it.armies)]
        return Systems(_desk(view, race), dict.fromkeys(peopled), Refusal("6.7", "Troops need a population."))

    @staticmethod
    def troops_choices(view: View, race: RaceId, at: Square) -> Counts:
        return Counts(
            dict.fromkeys(view.components.troops, MOST_TROOPS), Refusal(RULE, f"Up to {MOST_TROOPS} of each."), 0
        )

    def edit(self, ref: Referee, desk: Desk) -> str:
        desk.set_troops(self.at, Troops(**self.troops), "game master")
        ref.visit(desk, self.at)
        return f"troops at {self.at} set to {', '.join(f'{n} {it}' for it, n in self.troops.items()) or 'none'}"


class SetPopulation(RacePower, frozen=True):
    """Whatever population is there is replaced, or with "none" removed. `delay` incomes are withheld."""

    at: Square
    type: str
    delay: int = 0

    @staticmethod
    def at_choices(view: View, race: RaceId) -> Systems:
        return _planets(view, race)

    @staticmethod
    def type_choices(view: View, race: RaceId, at: Square) -> Named:
        return choices.words(("homeworld", "colony", "dome", "none"), RULE)

    @staticmethod
    def delay_choices(view: View, race: RaceId, at: Square, type: str) -> Between:
        return _between(0, HIGHEST_LEVEL)

    def edit(self, ref: Referee, desk: Desk) -> str:
        square, holder, race = self.at, ref.holder(self.at), desk.race
        if holder and (holder is not desk or self.type == "none"):
            populations.remove(ref, holder, square, "game master")
        if self.type != "none":
            chart = ref.system(square)
            planets = chart.planets if chart.habitable or self.type == "dome" else "habitable"
            ref.world.systems[square] = replace(
                chart, planets=planets, natives=chart.natives.replace("starfaring", "none")
            )
            ref.world.entered.setdefault(square, ref.year)
            surveys.learn(desk, square, ref.system(square), "game master")
            new = square not in race.populations
            race.convoys += new
            it = race.populations.setdefault(
                square, Population(f"{self.type.title()} {race.convoys}", self.type, founded=ref.year)
            )
            it.type, it.produces_from, it.habitable = self.type, ref.year + self.delay, ref.system(square).habitable
            if it.habitable:
                it.terraforming = it.terraformed_in = it.evacuated_in = None
            race.foreign.pop(square, None)
            ref.visit(desk, square)
            desk.tell(
                events.PopulationNews(square, it.name, "founded" if new else "changed", produces_from=it.produces_from)
            )
        return f"population at {square} set to {self.type}"


class GrantChart(RacePower, frozen=True):
    """QT-40."""

    at: Square

    @staticmethod
    def at_choices(view: View, race: RaceId) -> Systems:
        desk = _desk(view, race)
        return Systems(desk, likely=lambda: tuple(desk.race.surveys) or desk.galaxy.within(desk.race.home, 2))

    def edit(self, ref: Referee, desk: Desk) -> str:
        starfarers.enter(ref, self.at)
        surveys.complete(ref, desk, self.at, "game master")
        return f"given the survey of {self.at}"


class SetCommander(RacePower, frozen=True):
    """QT-45. A new name makes a new commander, and level -1 removes one."""

    name: str
    level: int

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        return _world(view).races[race].government != "hive"

    @staticmethod
    def name_choices(view: View, race: RaceId) -> Any:
        return choices.a_name()

    @staticmethod
    def level_choices(view: View, race: RaceId, name: str) -> Between:
        return _between(-1, 5)

    def edit(self, ref: Referee, desk: Desk) -> str:
        commander = desk.race.commanders.setdefault(self.name, Commander(self.name))
        commander.level, commander.battles = max(0, self.level), 0
        if self.level < 0:
            del desk.race.commanders[self.name]
        desk.tell(events.CommanderNews(self.name, "removed" if self.level < 0 else "appointed", commander.level))
        return f"commander {self.name} " + ("removed" if self.level < 0 else f"set to level {self.level}")


class PairPower(RacePower, frozen=True):
    other: RaceId

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        return len(_living(view)) > 1

    @staticmethod
    def other_choices(view: View, race: RaceId) -> Named:
        return _one_of((id for id in _living(view) if id != race), "Name another race.")


class SetRelation(PairPower, frozen=True):
    """Races that had not met are introduced."""

    relation: str
    trade: bool = False
    border: bool = False

    @staticmethod
    def relation_choices(view: View, race: RaceId, other: RaceId) -> Named:
        return choices.words(RELATIONS, RULE)

    @staticmethod
    def trade_choices(view: View, race: RaceId, other: RaceId, relation: str) -> OneOf[bool]:
        allowed = (False, True) if relation in ("trade", "alliance") else (False,)
        return OneOf(allowed, Refusal("2.1", "Trade goes with a Trade Pact or an Alliance."))

    @staticmethod
    def border_choices(view: View, race: RaceId, other: RaceId, relation: str, trade: bool) -> OneOf[bool]:
        return OneOf(
            (False,) if relation == "war" else (False, True), Refusal("QT-56", "No border is agreed in wartime.")
        )

    def edit(self, ref: Referee, desk: Desk) -> str:
        other = ref.desks[self.other]
        if ref.relation(desk, other) == "unmet":
            treaties.introduce(ref, desk, other)
        treaties.relate(ref, desk, other, self.relation, self.trade, self.border)
        for contact in (ref.contact(desk, other), ref.contact(other, desk)):
            contact.bound = contact.trade or contact.relation == "alliance"
        return (
            f"relation with {other.race.name} set to {self.relation}{', trade' * self.trade}{', border' * self.border}"
        )


class VetoDemands(PairPower, frozen=True):
    """QT-32: this year the race may not demand the other's surrender."""

    def edit(self, ref: Referee, desk: Desk) -> str:
        _rule(ref, vetoes=(*ref.world.rulings.vetoes, (self.race, self.other)))
        return f"may not demand the surrender of {ref.desks[self.other].race.name} this year"


def _run_by_referee(view: View, race: RaceId) -> bool:
    return race not in view.seats or (_world(view).races[race].dropped and view.options.dropout == "isolationist")


class WriteSheet(RacePower, frozen=True):
    """QT-30: a non-player's orders and messages for this year, in its own names for things."""

    lines: tuple[Any, ...]

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        return _run_by_referee(view, race)

    @staticmethod
    def lines_choices(view: View, race: RaceId) -> Lines:
        return Lines(orders.ORDERS, ())

    def edit(self, ref: Referee, desk: Desk) -> str:
        _rule(ref, sheets={**ref.world.rulings.sheets, self.race: msgspec.json.encode(self.lines).decode()})
        return f"its sheet written, with {len(self.lines)} lines"


class SwapHomeworld(RacePower, frozen=True):
    """QT-29: a non-player's Homeworld and its dome change places, with what is stationed at each."""

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        it = _world(view).races[race]
        types = [population.type for population in it.populations.values() if not population.taken_from]
        return race not in view.seats and types == ["homeworld", "dome"] and len(it.populations) == 2

    def edit(self, ref: Referee, desk: Desk) -> str:
        race, systems, terraforming = desk.race, ref.world.systems, ref.dossier(desk).terraforming
        home, dome = race.populations
        swap = {home: dome, dome: home}
        race.home, race.populations = dome, {swap[at]: it for at, it in race.populations.items()}
        race.armies = {swap.get(at, at): army for at, army in race.armies.items()}
        systems[home], systems[dome] = ref.system(dome), ref.system(home)
        race.charts |= {at: systems[at] for at in swap}
        terraforming |= {home: terraforming[dome]} if dome in terraforming else {}
        for fleet in race.fleets.values():
            if fleet.at == home and not fleet.tasks:
                desk.place(fleet, dome)
        for ship in race.ships.values():
            ship.berth = swap.get(ship.berth or "", ship.berth)
        for contact in race.contacts.values():
            contact.port = dome
        ref.index(desk)
        return f"Homeworld moved from {home} to {dome}"


class Reinstate(RacePower, frozen=True):
    """QT-58: a dropped seat has a new player."""

    @classmethod
    def suits(cls, view: View, race: RaceId) -> object:
        return _world(view).races[race].dropped

    def edit(self, ref: Referee, desk: Desk) -> str:
        ref.game.reinstate(self.race)
        desk.race.dropped, desk.race.missed = False, 0
        desk.tell(events.RaceNews("taken over"))
        return "given to a new player"


class SetDeadline(Power, frozen=True):
    """The hours allowed for each sheet from now on. With 0 the table's own clock holds."""

    hours: int

    @staticmethod
    def hours_choices(view: View) -> Between:
        return _between(0, LONGEST_DEADLINE)

    def use(self, ref: Referee) -> str:
        _rule(ref, seconds=self.hours * 3600 or None)
        return f"Deadline set to {self.hours} hours." if self.hours else "Deadline left to the table's clock."


class SetLastYear(Power, frozen=True):
    """QT-55."""

    weight: ClassVar[float] = 0.01
    year: int

    @staticmethod
    def year_choices(view: View) -> Between:
        return _between(view.year, max(view.year, min(LATEST_YEAR, view.year + 40)))

    def use(self, ref: Referee) -> str:
        ref.world = replace(ref.world, last_year=self.year)
        return f"Last year set to {self.year}."


class EndGame(Power, frozen=True):
    """QT-55: now, with these winners or, if none is named, by the standings."""

    weight: ClassVar[float] = 0.01
    winners: tuple[Seat, ...] = ()

    @staticmethod
    def winners_choices(view: View) -> Several[Seat]:
        players = [seat for seat in view.seats if seat != view.master]
        return Several(_one_of(players, "That seat has no race."), 0, len(players), Refusal(RULE, "That is too many."))

    def use(self, ref: Referee) -> str:
        names = ", ".join(dict.fromkeys(ref.desks[seat].race.name for seat in self.winners))
        return f"Game ended, and awarded to {names}." if names else "Game ended."


class Proceed(Action, frozen=True):
    """Let the races write their sheets. Until then the game is paused."""

    weight: ClassVar[float] = 4

    def apply(self, game: Game, seat: Seat) -> Sequence[Step]:
        return ()


POWERS: tuple[type[Power], ...] = (
    SetReserve, SetTech, SetGovernment, AddShip, RemoveShip, SetArmor, PlaceFleet, RuleUrgency, SetTroops,
    SetPopulation, GrantChart, SetCommander, SetRelation, VetoDemands, WriteSheet, SwapHomeworld, Reinstate,
    SetDeadline, SetLastYear, EndGame,
)  # fmt: skip


class Review(Ask, frozen=True):
    actions: ClassVar = (Proceed, *POWERS)
    year: int

    def default(self, view: View) -> Action:
        return Proceed()

    def terms(self, view: View) -> Terms:
        return Terms(on_expiry="default")

    def automatic(self, view: View) -> tuple[Action, str] | None:
        return (Proceed(), "the game master has resigned") if view.seat in view.resigned else None
