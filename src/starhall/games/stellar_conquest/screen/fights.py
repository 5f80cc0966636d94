"""The choices of a battle, and of the attacks and landings that end a turn."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import asdict

from starhall.engine import Seat
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.rules import colonization
from starhall.games.stellar_conquest.rules.barrage import Aim, sensible_aim
from starhall.games.stellar_conquest.rules.colonization import Planets
from starhall.games.stellar_conquest.rules.conquest import Attack, DestroyPopulation
from starhall.games.stellar_conquest.rules.posts import range_allows
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.rules.withdrawal import withdrawal_hexes
from starhall.games.stellar_conquest.screen.ui import Ui
from starhall.games.stellar_conquest.state import Colony, Group, PlanetId, Tally, Unit, summed
from starhall.games.stellar_conquest.view import View


class Battery(NamedTuple):
    """The firers of one type, and how they are aimed so far."""

    firer: str
    shots: int
    aimed: Tally
    shown: list[Unit]  # Of many like targets, those aimed at and one more.

    @property
    def free(self) -> int:
        return self.shots - sum(self.aimed.values())


def batteries(view: View, ui: Ui) -> list[Battery]:
    """The sensible allocation, with the player's changes."""
    targets, result = view.fight.targets_for(view.me.seat), []
    for firer, sensible in asdict(sensible_aim(view)).items():
        if count := sum(sensible.values()):
            aimed = summed((u.id, ui.amount(f"{firer} {u.id}", sensible.get(u.id, 0), count)) for u in targets)
            spare = {(unit.seat, unit.type, unit.colony): unit for unit in reversed(targets) if unit.id not in aimed}
            result.append(Battery(firer, count, aimed, [u for u in targets if u.id in aimed or u in spare.values()]))
    return result


def aim_of(aimed: list[Battery]) -> Aim:
    return Aim(**{battery.firer: battery.aimed for battery in aimed})


def under_attack(view: View) -> list[tuple[int, Planet]]:
    """The colonies in this round that the viewer can name, each with its number."""
    me, battle = view.empire, view.fight
    survey = me.surveys.get(battle.star) if me else None
    known = [*(survey.planets if survey else ()), *(colony.planet for colony in (me.colonies.values() if me else ()))]
    return [
        (battle.planets.index(planet.id) + 1, planet) for planet in dict.fromkeys(known) if planet.id in battle.planets
    ]


def leaving(view: View, ui: Ui) -> Tally:
    """The ships set to withdraw: all of them, until the player says otherwise."""
    return {group.id: ui.amount(group.id, group.count, group.count) for group in view.me.at(view.fight.star)}


def kill_roll(view: View, firer: str, target: str) -> str:
    cell = view.components.attack(firer, target)
    if not cell.dice:
        return "always" if cell.kills(()) else "never"
    faces = str(cell.lowest) if cell.lowest == cell.highest else f"{cell.lowest}–{cell.highest}"
    return faces if cell.dice == 1 else f"{faces} on {cell.dice} dice"


def chance(view: View, firer: str, target: str) -> str:
    return f"{view.components.kill_chance(firer, target):.0%}"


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


def beyond_enemy_range(view: View) -> list[Hex]:
    """The withdrawal hexes that are out of reach of the opponent's posts. His research and colonies are unknown."""
    battle = view.fight
    enemy = view.footprints[battle.opponent(view.me.seat)]
    usable = tuple(post for post in enemy.posts if not view.me.armed_at(post))
    distances = view.board.post_distances(enemy.entry, usable)
    hexes = withdrawal_hexes(view.board, battle.star) if view.options.posts else []
    return [hex for hex in hexes if not range_allows(distances, battle.star, hex)]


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
