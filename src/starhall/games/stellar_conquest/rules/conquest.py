"""4.2 and 4.4.10: attacking colonies, and what a conqueror may do to them."""

from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Ask, Between, Counts, OneOf, Refusal, Seat, Step, Task
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.events import AttackAnnounced, PopulationDestroyed
from starhall.games.stellar_conquest.rules.barrage import InBattle, barrage_round, battle_of, muster
from starhall.games.stellar_conquest.rules.control import (
    conquer,
    destroy_factories,
    put_colony,
    settle_control,
    update_sieges,
)
from starhall.games.stellar_conquest.rules.secrets import look, note, note_attack, witnesses
from starhall.games.stellar_conquest.state import Battle, Colony, ColonyReport, Game, PlanetId, Tally, change, summed
from starhall.games.stellar_conquest.view import View

KILL_RATES = {"corvette": 1, "fighter": 3, "death_star": 5}  # 4.4.10: millions a turn.


class Attacks(Ask, frozen=True):
    """How far the colony attack activity has gone this turn."""

    attacked: tuple[Hex, ...] = ()  # He may return only to the last of them (SC-27).
    killed: Tally = {}  # Millions, by hex (SC-35).
    landing: bool = False


class ColonyAttack(Action, frozen=True):
    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return (
            Refusal("3.1.2", "Once colonists have landed, attacks are over.") if view.asked(Attacks).landing else None
        )


class Attack(ColonyAttack, frozen=True):
    """4.2.3: announce an attack on colonies in one hex, and fight one round against any bases that they have."""

    weight: ClassVar[float] = 5.0
    star: Hex
    colonies: Tally  # 1 for each planet named.

    @staticmethod
    def star_choices(view: View) -> OneOf[Hex]:
        me = view.me

        def objection(star: Hex) -> Refusal | None:
            seen = me.surveys[star].colonies.values()
            if not seen:
                return Refusal("4.2.1", "There is no enemy colony there.")
            if all(colony.shield for colony in seen):
                return Refusal("4.2.3", "A colony with a planet shield cannot be attacked.")
            if star in view.asked(Attacks).attacked[:-1]:
                return Refusal("SC-27", "You turned from that hex to another, and cannot return to it this turn.")
            return None

        stars = (hex for hex in me.stacks if hex in me.surveys and me.armed_at(hex))
        return OneOf(stars, Refusal("4.2.1", "You need a warship in the colony's hex."), objection)

    @staticmethod
    def colonies_choices(view: View, star: Hex) -> Counts:
        seen = view.me.surveys[star].colonies
        shielded = Refusal("4.2.3", "A colony with a planet shield cannot be attacked.")
        return Counts(
            {planet: 1 for planet, colony in seen.items() if not colony.shield},
            Refusal("SC-27", "Name one or more of the enemy colonies in that hex."),
            barred={planet: shielded for planet, colony in seen.items() if colony.shield},
        )

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        question: Attacks = game.question
        again = replace(question, attacked=tuple(dict.fromkeys((*question.attacked, self.star))))
        named = [_colony_on(game, planet) for planet in self.colonies]
        for owner, colony in named:
            game.tell(AttackAnnounced(self.star, seat, owner, colony.bases), to=witnesses(game, seat, owner))
        for owner, colony in named:
            if not colony.bases:  # 4.2.4.
                conquer(game, seat, owner, colony)
        update_sieges(game)
        defended = [(owner, colony) for owner, colony in named if colony.bases]
        if not defended:
            return (again,)
        owners = tuple(rival for rival in game.seats if any(rival == owner for owner, _ in defended))
        planets = tuple(colony.planet.id for _, colony in defended)
        game.world = replace(game.world, battle=Battle(self.star, seat, owners, against_bases=True, planets=planets))
        muster(game)
        note_attack(game, battle_of(game))
        return (*barrage_round(game), AfterBases(), again)


def _colony_on(game: Game, planet: PlanetId) -> tuple[Seat, Colony]:
    return next((seat, e.colonies[planet]) for seat, e in game.world.empires.items() if planet in e.colonies)


class AfterBases(Task, frozen=True):
    """4.2.6: a colony without bases falls if a warship is left. The others may scuttle factories (SC-29)."""

    def run(self, game: Game) -> tuple[Step, ...]:
        battle = battle_of(game)
        attacker, star = battle.attacker, battle.star
        holding_out = []
        for owner, colony in [_colony_on(game, planet) for planet in battle.planets]:
            if not colony.bases and game.world.empires[attacker].armed_at(star):
                conquer(game, attacker, owner, colony)
            else:
                holding_out.append((owner, colony))
        _note_bases(game, battle, holding_out)
        settle_control(game)
        if game.world.empires[attacker].at(star):
            look(game, attacker, star)
        return (*(Scuttling(owner, colony.planet.id) for owner, colony in holding_out), EndOfRound())


def _note_bases(game: Game, battle: Battle, colonies: list[tuple[Seat, Colony]]) -> None:
    turn, surveys = game.world.turn, game.world.empires[battle.attacker].surveys
    seen = dict(surveys[battle.star].colonies)
    for _, colony in colonies:
        seen[colony.planet.id] = replace(seen[colony.planet.id], bases=colony.bases, bases_seen=turn)
    change(game, battle.attacker, surveys={**surveys, battle.star: replace(surveys[battle.star], colonies=seen)})
    for owner in dict.fromkeys(owner for owner, _ in colonies):
        bases = summed(pair for seat, colony in colonies if seat == owner for pair in colony.bases.items())
        note(
            game,
            ColonyReport(battle.star, owner, turn, bases=bases, bases_seen=turn),
            to=witnesses(game, *battle.sides),
        )


class Scuttle(Action, frozen=True):
    """4.2.7."""

    factories: int

    @staticmethod
    def factories_choices(view: View) -> Between:
        most = view.me.colonies[view.asked(Scuttling).planet].factories
        return Between(0, most, Refusal("4.2.7", f"The colony has {most} factories."))

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        if self.factories:
            destroy_factories(game, seat, game.question.planet, self.factories)
        return ()


class Scuttling(InBattle, frozen=True):
    """Asked even of a colony without factories, since not asking would tell the attacker so."""

    actions: ClassVar[tuple[type[Action], ...]] = (Scuttle,)
    planet: PlanetId

    def default(self, view: View) -> Action:
        return Scuttle(0)

    def delegable_as(self, view: View) -> str | None:
        return "scuttling"


class EndOfRound(Task, frozen=True):
    def run(self, game: Game) -> tuple[Step, ...]:
        game.world = replace(game.world, battle=None)
        return ()


def allowance(view: View, star: Hex) -> int:
    """SC-35: the millions that the warships in a hex can still destroy this turn."""
    rate = sum(KILL_RATES.get(group.type, 0) * group.count for group in view.me.at(star))
    return rate - view.asked(Attacks).killed.get(star, 0)


class DestroyPopulation(ColonyAttack, frozen=True):
    """4.4.10."""

    weight: ClassVar[float] = 0.1
    planet: PlanetId
    millions: int

    @staticmethod
    def planet_choices(view: View) -> OneOf[PlanetId]:
        stars = {colony.planet.id: colony.planet.star for colony in view.me.conquered()}
        spent = Refusal("SC-35", "Your warships there have destroyed all that they can this turn.")
        return OneOf(
            stars,
            Refusal("4.4.10", "That is not a colony that you have conquered."),
            lambda planet: None if allowance(view, stars[planet]) > 0 else spent,
        )

    @staticmethod
    def millions_choices(view: View, planet: PlanetId) -> Between:
        colony = view.me.colonies[planet]
        most = min(colony.population, allowance(view, colony.planet.star))
        return Between(1, most, Refusal("4.4.10", f"Your warships can destroy at most {most} million there."))

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        question: Attacks = game.question
        colony = game.world.empires[seat].colonies[self.planet]
        game.tell(PopulationDestroyed(colony.planet, colony.people, self.millions), to=(seat,))
        put_colony(game, seat, replace(colony, population=colony.population - self.millions))
        return (replace(question, killed=summed([*question.killed.items(), (colony.planet.star, self.millions)])),)
