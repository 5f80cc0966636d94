"""The odds that the page shows for a fight or a hazard, from the seat's view and its guesses."""

from collections.abc import Sequence
from typing import NamedTuple

from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.odds import fights, rolls
from starhall.games.starfall.odds.forces import Party
from starhall.games.starfall.reckoning import settling
from starhall.games.starfall.rules.avoidance import BONUS, PENALTY
from starhall.games.starfall.rules.standing import order_of_losses
from starhall.games.starfall.screen import guesses
from starhall.games.starfall.screen.guesses import Defense, Opponent
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import DEVELOPMENT, Tally, plus
from starhall.games.starfall.state import Aim, Side, kind_at
from starhall.games.starfall.view import View
from starhall.screen.words import percent


class Foresight(NamedTuple):
    hex: Hex
    ships: Tally
    opponents: Sequence[Opponent]
    defense: Defense | None
    battle: fights.Battle
    siege: fights.Siege | None

    @property
    def guessed(self) -> bool:
        return any(it.guesses for it in self.opponents) or bool(self.defense and self.defense.guess)

    @property
    def summary(self) -> str:
        battle, siege = self.battle, self.siege
        chance = f"{percent(siege.in_the_end)} to conquer it" if siege else f"{percent(battle.won)} to win the battle"
        return f"{chance}, losing {(siege or battle).losses:.1f} ships{', at a guess' if self.guessed else ''}"


def party(view: View, ships: Tally, penalty: int = 0) -> Party:
    return Party(ships, order_of_losses(view.standing), penalty)


def at(view: View, ui: Ui, hex: Hex, coming: Tally) -> Foresight | None:
    """For the seat's ships there, with those that are coming. None: they would have nothing to fight."""
    sheltered = kind_at(view.features, hex) == "cloud" and not view.options.avoiding_combat
    ships, defense = plus(view.me.force(hex), coming), guesses.defense(view, ui, hex)
    opponents = [] if sheltered else guesses.opponents(view, ui, hex)
    return _foresee(view, hex, party(view, ships), opponents, defense) if ships and (opponents or defense) else None


def of_attack(view: View, hex: Hex, aim: Aim) -> Foresight:
    """SF-27: natives who need no conquest never fire."""
    survey = view.me.surveys[hex]
    factors, fires = survey.defense, bool(view.features[hex].holder) or survey.needs_conquest
    if aim == "exterminate" and hex not in view.me.sieges:
        factors += (factors + 1) // 2  # 305 B4, unless another attacker has already raised it.
    return _foresee(view, hex, party(view, view.me.force(hex)), [], Defense(factors, fires))


def of_meeting(view: View, ui: Ui, caught: bool) -> Foresight:
    """304. One who is not the mover fires only at the mover, and is taken to be his target."""
    assert view.battle is not None
    hex, mover = view.battle.hex, view.battle.mover
    opponents = [it for it in guesses.opponents(view, ui, hex) if mover in (view.seat, it.side)]
    return _foresee(view, hex, party(view, view.me.force(hex), PENALTY * caught), opponents, None)


def of_target(view: View, target: Side) -> fights.Battle:
    """The rest of a battle in which the forces have been shown, with that opponent fired at first."""
    assert view.field is not None
    battle, forces = view.field.battle, view.field.forces
    penalty = {side: PENALTY * (side in battle.penalised) for side in battle.sides}
    own = party(view, forces[battle.mover], penalty[battle.mover])
    sides = sorted(battle.opponents, key=lambda side: side != target)
    foes = [Party(forces[side], penalty=penalty[side]) for side in sides]
    return fights.battle(view.components, own, foes, kind_at(view.features, battle.hex) == "system")


def of_escape(view: View, hex: Hex) -> float:
    return rolls.escape(BONUS.get(kind_at(view.features, hex), 0))


def of_storm(view: View, ships: Tally) -> rolls.Toll:
    return rolls.strike(view.components, party(view, ships), storm=True)


def of_search(view: View, ships: Tally, chance: float) -> rolls.Toll:
    return rolls.search_toll(view.components, party(view, ships), chance)


def of_revolt(view: View, hex: Hex) -> rolls.Try:
    survey = view.me.surveys[hex]
    return rolls.revolt(view.components, party(view, view.me.force(hex)), survey.defense, survey.revolt)


def of_attempt(view: View, hex: Hex) -> rolls.Try:
    """To colonize a neutral system, or to develop the seat's own."""
    task = settling.needs(view, hex)
    points, resistance = (task.development, task.resistance) if hex in view.held else (task.difference, task.difference)
    return rolls.attempt(view.components, settling.settlers(view, hex), points, resistance)


def of_settling(view: View, hex: Hex, ships: Tally) -> settling.Prospect:
    """For ships that keep at it until it is developed."""
    kept = [ship for ship in reversed(order_of_losses(view.standing)) if ship in DEVELOPMENT]
    return settling.prospect(view, settling.needs(view, hex), ships, kept)


def _foresee(view: View, hex: Hex, own: Party, opponents: Sequence[Opponent], defense: Defense | None) -> Foresight:
    components, foes = view.components, [Party(it.ships) for it in opponents]
    battle = fights.battle(components, own, foes, kind_at(view.features, hex) == "system")
    siege = defense and fights.siege(components, battle, defense.factors, defense.fires)
    return Foresight(hex, own.ships, opponents, defense, battle, siege)
