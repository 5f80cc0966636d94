"""The choices of a battle."""

from typing import NamedTuple

from msgspec.structs import asdict

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.components import Planet
from starhall.games.stellar_conquest.rules.barrage import Aim, sensible_aim
from starhall.games.stellar_conquest.rules.posts import range_allows
from starhall.games.stellar_conquest.rules.withdrawal import withdrawal_hexes
from starhall.games.stellar_conquest.screen.ui import Ui
from starhall.games.stellar_conquest.state import Tally, Unit, summed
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


def beyond_enemy_range(view: View) -> list[Hex]:
    """The withdrawal hexes that are out of reach of the opponent's posts. His research and colonies are unknown."""
    battle = view.fight
    enemy = view.footprints[battle.opponent(view.me.seat)]
    usable = tuple(post for post in enemy.posts if not view.me.armed_at(post))
    distances = view.board.post_distances(enemy.entry, usable)
    hexes = withdrawal_hexes(view.board, battle.star) if view.options.posts else []
    return [hex for hex in hexes if not range_allows(distances, battle.star, hex)]
