"""The choices that end a turn: attacks on colonies, and landings."""

from collections.abc import Mapping
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.rules import colonization
from starhall.games.stellar_conquest.rules.colonization import Planets
from starhall.games.stellar_conquest.rules.conquest import Attack, DestroyPopulation
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.screen.ui import Ui
from starhall.games.stellar_conquest.state import Colony, Group, PlanetId, Tally
from starhall.games.stellar_conquest.view import View


class Landing(NamedTuple):
    planet: Planet
    people: Seat
    colony: Colony | None
    transports: list[Group]  # Those fit for barren planets last, so that they are kept for those.

    @property
    def key(self) -> str:
        return f"land {self.planet.id} {self.people}"

    @property
    def aboard(self) -> int:
        return sum(group.count for group in self.transports)

    @property
    def room(self) -> int:
        return max(0, self.planet.capacity - (self.colony.population if self.colony else 0))

    def chosen(self, ui: Ui) -> Tally:
        """As many as there is room for, until the player sets the total or each group's share."""
        millions, taken = ui.amount(self.key, self.room, self.aboard), {}
        for group in self.transports:
            share = min(group.count, millions)
            millions -= share
            taken[group.id] = ui.amount(f"{self.key} {group.id}", share, group.count)
        return taken


def landings(view: View) -> list[Landing]:
    """The best planets first."""
    me, found = view.me, []
    for planet in colonization.planets_in_reach(me).values():
        able = sorted(colonization.able_to_land(me, planet), key=lambda group: (bool(group.destination), group.cet))
        for people in dict.fromkeys(group.people for group in able if group.people):
            found.append(Landing(planet, people, me.colonies.get(planet.id), [g for g in able if g.people == people]))
    order = ("terran", "sub_terran", "minimal_terran", "barren")
    return sorted(found, key=lambda landing: (landing.planet.star, order.index(landing.planet.type), -landing.room))


def passes_up_points(view: View) -> bool:
    """Whether transports that have arrived could settle an empty planet that scores."""
    arrived = (landing for landing in landings(view) if not all(group.destination for group in landing.transports))
    return any(POINTS[landing.planet.type] and not landing.colony for landing in arrived)


def attacks(view: View) -> Mapping[Hex, list[PlanetId]]:
    if not view.decision or not view.decision.offers(Attack):
        return {}
    return {star: list(Attack.colonies_choices(view, star).limits) for star in Attack.star_choices(view).values}


def together(ui: Ui, planets: list[PlanetId]) -> Tally:
    """The colonies to attack in one round: all, less those that the player leaves out."""
    return {planet: 1 for planet in planets if ui.amount(f"attack {planet}", 1, 1)}


def purges(view: View) -> Tally:
    """The most millions that may be destroyed on each planet."""
    if not view.decision or not view.decision.offers(DestroyPopulation):
        return {}
    planets = DestroyPopulation.planet_choices(view).values
    return {planet: DestroyPopulation.millions_choices(view, planet).high for planet in planets}


def worth_a_stop(view: View, ui: Ui) -> bool:
    """Whether the player has a landing or an attack to think about, or the outcome of a fight to see."""
    question = view.asked(Planets)
    if question.landing or question.attacked or question.killed or ui.stop_on_turn == view.turn:
        return True
    stars = [*attacks(view), *(view.me.colonies[planet].planet.star for planet in purges(view))]
    restless = any(group.armed and not group.held for star in stars for group in view.me.at(star))
    return restless or any(landing.room for landing in landings(view))
