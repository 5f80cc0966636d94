"""5.0: landing colonists, and the end of a player's turn."""

from typing import ClassVar

from msgspec.structs import replace

from starhall.engine import Action, Counts, OneOf, Refusal, Seat, Step, Task
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.events import Landed, Overcrowded
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.conquest import Attack, Attacks, DestroyPopulation
from starhall.games.stellar_conquest.rules.control import ANY_PAUSE, found_conquered, put_colony
from starhall.games.stellar_conquest.rules.exploration import occupied_stars
from starhall.games.stellar_conquest.rules.secrets import look
from starhall.games.stellar_conquest.state import Colony, Empire, Game, Group, PlanetId, Tally
from starhall.games.stellar_conquest.view import View


def planets_in_reach(me: Empire) -> dict[PlanetId, Planet]:
    """Those of the stars where the player has transports."""
    stars = (group.hex for group in me.groups if group.type == "transport" and group.hex in me.surveys)
    return {planet.id: planet for star in stars for planet in me.surveys[star].planets}


def landing_objection(me: Empire, planet: Planet, group: Group) -> Refusal | None:
    colony = me.colonies.get(planet.id)
    if planet.id in me.surveys[planet.star].colonies:
        return Refusal("5.1.1", "Colonists cannot land on a planet that holds an enemy colony.")
    if colony and colony.people != group.people:
        return Refusal("4.4.3", "Different peoples cannot share a planet.")
    if planet.id == group.origin:
        return Refusal("6.4.7", "A transport cannot land on the planet that built it.")
    if planet.type == "barren" and not group.cet:
        return Refusal("5.1.3", "Only transports built with Controlled Environment can land on a barren planet.")
    return None


def transports_over(me: Empire, planet: Planet) -> list[Group]:
    return [group for group in me.at(planet.star) if group.type == "transport"]


def able_to_land(me: Empire, planet: Planet) -> list[Group]:
    return [group for group in transports_over(me, planet) if not landing_objection(me, planet, group)]


class Land(Action, frozen=True):
    """5.1.1. More may land than the planet holds, but the excess dies as the turn ends (5.1.7)."""

    weight: ClassVar[float] = 6.0
    planet: PlanetId
    people: Seat
    transports: Tally

    @staticmethod
    def planet_choices(view: View) -> OneOf[PlanetId]:
        me, planets = view.me, planets_in_reach(view.me)

        def objection(planet: PlanetId) -> Refusal | None:
            objections = [
                landing_objection(me, planets[planet], group) for group in transports_over(me, planets[planet])
            ]
            return objections[0] if all(objections) else None

        return OneOf(planets, Refusal("5.1.2", "You have no transport at that planet's star."), objection)

    @staticmethod
    def people_choices(view: View, planet: PlanetId) -> OneOf[Seat]:
        able = able_to_land(view.me, planets_in_reach(view.me)[planet])
        peoples = dict.fromkeys(group.people for group in able if group.people)
        return OneOf(peoples, Refusal("4.4.3", "None of your transports there can land that people on that planet."))

    @staticmethod
    def transports_choices(view: View, planet: PlanetId, people: Seat) -> Counts:
        me, site = view.me, planets_in_reach(view.me)[planet]
        mixed = Refusal("4.4.3", "Different peoples cannot share a planet.")
        able = fleets.counts(group for group in able_to_land(me, site) if group.people == people)
        others = (group for group in transports_over(me, site) if group.id not in able)
        return Counts(
            able,
            Refusal("5.1.1", "Choose at least one of your transports at that star."),
            barred={group.id: landing_objection(me, site, group) or mixed for group in others},
        )

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        me = game.world.empires[seat]
        planet, millions = planets_in_reach(me)[self.planet], sum(self.transports.values())
        colony = me.colonies.get(self.planet)
        fleets.remove(game, seat, self.transports)
        game.tell(Landed(seat, planet, self.people, millions, founded=colony is None), to=(seat,))
        if colony:
            put_colony(game, seat, replace(colony, population=colony.population + millions))
        elif self.people == seat:
            put_colony(game, seat, Colony(planet, seat, millions))
        else:  # SC-34.
            found_conquered(game, seat, Colony(planet, self.people, millions))
        return (replace(game.question, landing=True),)


class EndTurn(Action, frozen=True):
    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        cut_to_capacity(game, seat)
        return ()


def cut_to_capacity(game: Game, seat: Seat) -> None:
    """5.1.7 and 6.2.4."""
    for colony in game.world.empires[seat].colonies.values():
        if (excess := colony.population - colony.planet.capacity) > 0:
            put_colony(game, seat, replace(colony, population=colony.planet.capacity))
            game.tell(Overcrowded(colony.planet, colony.people, excess), to=(seat,))


class Planets(Attacks, frozen=True):
    """3.2, activities 4 and 5: attack colonies, then land colonists."""

    actions: ClassVar[tuple[type[Action], ...]] = (Attack, DestroyPopulation, Land, *ANY_PAUSE, EndTurn)

    def default(self, view: View) -> Action:
        return EndTurn()


class Planetfall(Task, frozen=True):
    """Anyone with ships at a star is asked, even with nothing to do: not asking would betray what the ships are."""

    seat: Seat

    def run(self, game: Game) -> tuple[Step, ...]:
        stars = occupied_stars(game, self.seat)
        for star in stars:
            if star in game.world.empires[self.seat].surveys:
                look(game, self.seat, star)  # Battles may have changed who holds the colonies.
        return (Planets(self.seat),) if stars else ()
