"""4.3 and 4.4: sieges, and who controls conquered colonies and transports."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Between, OneOf, Refusal, Seat, without
from starhall.games.stellar_conquest import events
from starhall.games.stellar_conquest.routes import NOTHING
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.posts import LiftPost, PlacePost, off_turn, set_posts
from starhall.games.stellar_conquest.rules.secrets import note, witnesses
from starhall.games.stellar_conquest.state import (
    Battle,
    Colony,
    ColonyReport,
    Game,
    LostColony,
    PlanetId,
    SeenColony,
    change,
)
from starhall.games.stellar_conquest.view import View

NO_LIMIT = 10**6
FACTORY_LIMITS: Mapping[str, int] = {"robotic_industry": NO_LIMIT, "improved_industry": 2, "industrial_technology": 1}


def factory_limit(technologies: Collection[str]) -> int:
    """Per million people (SC-42)."""
    return max((limit for name, limit in FACTORY_LIMITS.items() if name in technologies), default=0)


def put_colony(game: Game, seat: Seat, colony: Colony) -> None:
    """Record a colony under its controller. One without people is abandoned, with all that it has (SC-46)."""
    if colony.population:
        change(game, seat, colonies={**game.world.empires[seat].colonies, colony.planet.id: colony})
        return
    _take_colony(game, seat, colony)
    _set_owner_factory_limit(game, colony, 0)
    _tell_owner(game, colony, conqueror=None)
    game.tell(events.ColonyEmptied(colony.planet, colony.people), to=(seat, colony.people))


def found_conquered(game: Game, conqueror: Seat, colony: Colony) -> None:
    """An owner always knows where his people are held, and by whom."""
    put_colony(game, conqueror, colony)
    _tell_owner(game, colony, conqueror)
    game.tell(events.ColonyHeld(colony.planet, conqueror), to=(colony.people,))


def conquer(game: Game, conqueror: Seat, loser: Seat, colony: Colony) -> None:
    """4.4.1 and 4.4.7: the loser is the owner, or an earlier conqueror."""
    _take_colony(game, loser, colony)
    if loser == colony.people:
        _set_owner_factory_limit(game, colony, factory_limit(game.world.empires[loser].technologies))
    star, audience = colony.planet.star, witnesses(game, conqueror, loser, colony.people)
    game.tell(events.Conquered(star, conqueror, colony.people), to=audience)
    note(game, ColonyReport(star, colony.people, game.world.turn, conqueror), to=audience)
    found_conquered(game, conqueror, replace(colony, idle=True, owner_factory_limit=0))
    _hand_over_figures(game, conqueror, colony)
    if loser != colony.people:
        _set_sighting(game, loser, colony, SeenColony(colony.people, conqueror))


def _free(game: Game, conqueror: Seat, colony: Colony) -> None:
    owner = colony.people
    _take_colony(game, conqueror, colony)
    put_colony(game, owner, replace(colony, idle=False, owner_factory_limit=0))
    _set_owner_factory_limit(game, colony, 0)
    _tell_owner(game, colony, conqueror=None)
    game.tell(events.ColonyFreed(colony.planet, owner, conqueror), to=(owner, conqueror))
    note(game, ColonyReport(colony.planet.star, owner, game.world.turn), to=(conqueror,))
    _set_sighting(game, conqueror, colony, SeenColony(owner, owner))
    _hand_over_figures(game, owner, colony)


def _set_owner_factory_limit(game: Game, colony: Colony, limit: int) -> None:
    limits = {**game.world.owner_factory_limits, colony.planet.id: limit}
    game.world = replace(game.world, owner_factory_limits={planet: kept for planet, kept in limits.items() if kept})


def show_working_factories(game: Game) -> None:
    """SC-32, as production begins: a conqueror learns only as much of the owner's limit as this output needs."""
    for seat, empire in game.world.empires.items():
        for colony in empire.conquered():
            true_limit = game.world.owner_factory_limits.get(colony.planet.id, 0)
            working = 0 if colony.idle else min(colony.factories, colony.population * true_limit)
            if working > colony.population * max(factory_limit(empire.technologies), colony.owner_factory_limit):
                shown = min(limit for limit in FACTORY_LIMITS.values() if colony.population * limit >= working)
                put_colony(game, seat, replace(colony, owner_factory_limit=shown))


def _take_colony(game: Game, seat: Seat, colony: Colony) -> None:
    colonies = game.world.empires[seat].colonies
    change(game, seat, colonies=without(colonies, colony.planet.id))


def _hand_over_figures(game: Game, seat: Seat, colony: Colony) -> None:
    game.tell(events.ColonyTaken(seat, colony.planet, colony.people, colony.population, colony.factories), to=(seat,))
    _set_sighting(game, seat, colony, None)


def _set_sighting(game: Game, seat: Seat, colony: Colony, now: SeenColony | None) -> None:
    """The player now knows better than his last visit told him."""
    surveys, planet = game.world.empires[seat].surveys, colony.planet
    if survey := surveys.get(planet.star):
        others = without(survey.colonies, planet.id)
        change(
            game,
            seat,
            surveys={**surveys, planet.star: replace(survey, colonies=others | ({planet.id: now} if now else {}))},
        )


def _tell_owner(game: Game, colony: Colony, conqueror: Seat | None) -> None:
    planet, owner = colony.planet, colony.people
    lost = without(game.world.empires[owner].lost_colonies, planet.id)
    if conqueror:
        lost[planet.id] = LostColony(planet, conqueror, game.world.turn)
    change(game, owner, lost_colonies=lost)
    _set_sighting(game, owner, colony, None)


def settle_control(game: Game, battle: Battle | None = None) -> None:
    """SC-30 and SC-33: test every guard, after movement or after the battle just fought."""
    for seat in game.seats:
        for colony in game.world.empires[seat].conquered():
            star = colony.planet.star
            if game.world.empires[seat].armed_at(star):
                continue
            victor = battle.opponent(seat) if battle and battle.star == star and seat in battle.sides else None
            if victor and victor != colony.people and game.world.empires[victor].armed_at(star):
                conquer(game, victor, seat, colony)
            else:
                _free(game, seat, colony)
        _revert_transports(game, seat)
    update_sieges(game)


def _revert_transports(game: Game, conqueror: Seat) -> None:
    empire = game.world.empires[conqueror]
    for group in empire.captives:
        if group.people and not empire.armed_at(group.hex):
            fleets.remove(game, conqueror, {group.id: group.count})
            fleets.add(game, group.people, [replace(group, **fleets.AWAITING_ORDERS, task_force="")])
            reverted = events.TransportsReverted(group.hex, group.people, conqueror, group.count)
            game.tell(reverted, to=(group.people, conqueror))


def update_sieges(game: Game) -> None:
    """4.3.1, and SC-14: a post goes with its last colony. An owner is told of a siege, since it limits his orders."""
    empires = game.world.empires
    for seat, empire in empires.items():
        hostile = NOTHING.union(*[rival.armed_hexes for rival in empires.values() if rival is not empire])
        besieged = tuple(filter(hostile.__contains__, empire.home_stars))
        if besieged != empire.besieged:
            change(game, seat, besieged=besieged)
            for star in empire.home_stars:
                if (star in besieged) != (star in empire.besieged):
                    game.tell(events.SiegeChanged(star, star in besieged), to=(seat,))
        if not set(empire.posts).issubset(empire.home_stars):
            set_posts(game, seat, tuple(star for star in empire.posts if star in empire.home_stars))


def destroy_factories(game: Game, seat: Seat, planet: PlanetId, factories: int) -> None:
    colony = game.world.empires[seat].colonies[planet]
    put_colony(game, seat, replace(colony, factories=colony.factories - factories))
    game.tell(events.FactoriesDestroyed(colony.planet, factories), to=(seat,))


class DestroyFactories(Action, frozen=True):
    """4.4.9."""

    weight: ClassVar[float] = 0.3
    planet: PlanetId
    factories: int

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return off_turn(view)

    @staticmethod
    def planet_choices(view: View) -> OneOf[PlanetId]:
        with_factories = (colony.planet.id for colony in view.me.conquered() if colony.factories)
        return OneOf(with_factories, Refusal("4.4.9", "That is not a colony that you have conquered, with factories."))

    @staticmethod
    def factories_choices(view: View, planet: PlanetId) -> Between:
        most = view.me.colonies[planet].factories
        return Between(1, most, Refusal("4.4.9", f"The colony has {most} factories."))

    def apply(self, game: Game, seat: Seat) -> None:
        destroy_factories(game, seat, self.planet, self.factories)


ANY_PAUSE: tuple[type[Action], ...] = (PlacePost, LiftPost, DestroyFactories)
