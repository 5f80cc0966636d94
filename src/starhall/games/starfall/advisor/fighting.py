"""Words for steps 10 to 12, for the questions of a battle, and for leading Enemy Fleets."""

from starhall.engine import Action
from starhall.games.starfall.mapboard import Hex, nearest
from starhall.games.starfall.naming import Names
from starhall.games.starfall.reckoning import scoring, settling
from starhall.games.starfall.rules.avoidance import Avoid, Stand
from starhall.games.starfall.rules.combat import Target
from starhall.games.starfall.rules.enemy import Advance, Bombard, EnemyQuestion, Steer
from starhall.games.starfall.rules.losses import Lose, Losses
from starhall.games.starfall.rules.operations import Attack, Attempt, Fight, Suppress
from starhall.games.starfall.screen import foresight, tasks
from starhall.games.starfall.screen.account import bearing
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import minus
from starhall.games.starfall.state import Aim
from starhall.screen.words import counted, percent


def words(say: Names, action: Action) -> tuple[str, str]:
    view = say.view
    match action:
        case Fight(hex):
            fight = foresight.at(view, Ui(), hex, {})
            assert fight is not None
            return f"Fight at {hex}.", f"It must be fought: {fight._replace(siege=None, defense=None).summary}."
        case Suppress(system):
            return f"Fight the revolt at {system}.", tasks.revolt_odds(view, system)
        case Attack(system, aim):
            return f"{tasks.VERBS[aim]} {system}.", _why_attack(say, system, aim)
        case Attempt(system):
            return f"{action.work.capitalize()} {system}.", _why_settle(say, system)
        case Lose(ships):
            left = view.components.combat_factor(minus(view.me.force(view.asked(Losses).hex), ships))
            if not ships:
                return "Go on.", f"You have no losses to take, and keep {left} CF there."
            return f"Lose {say.ships(ships)}.", f"That follows your order of losses, and leaves you {left} CF there."
        case Stand():
            return "Stand and fight.", f"The odds: {foresight.of_meeting(view, Ui(), caught=False).summary}."
        case Avoid():
            fight = foresight.of_meeting(view, Ui(), caught=False)
            escape = percent(foresight.of_escape(view, fight.hex))
            return "Try to slip away.", f"You escape at least {escape} of the time. If you stand: {fight.summary}."
        case Target(side) if view.field:
            force = view.field.forces[side]
            strength = f"{view.components.combat_factor(force)} CF in {counted(sum(force.values()), 'ship')}"
            return f"Fire at {say.side(side)}.", f"With {strength}, that is where each hit silences the most."
        case Target(side):
            return f"Fire at {say.side(side)}.", "You cannot see their ships, so one target is as good as another."
    return _enemy(say, action) if isinstance(view.question, EnemyQuestion) else ("End your turn.", _why_end(say))


def _why_attack(say: Names, system: Hex, aim: Aim) -> str:
    fight = foresight.of_attack(say.view, system, aim)
    assert fight.siege is not None
    assert fight.defense is not None
    if not fight.defense.factors:
        return "It has no defense, so it falls without a roll."
    now, ever = percent(fight.siege.at_once), percent(fight.siege.in_the_end)
    return f"Its defense of {fight.defense.factors} falls now {now} of the time, and in the end {ever}."


def _why_settle(say: Names, system: Hex) -> str:
    view, task = say.view, settling.needs(say.view, system)
    if system not in view.held and not task.difference:
        return f"It is just like home, so it is yours without dice, and yields {task.colonized_output} RP."
    odds = foresight.of_attempt(view, system)
    output = task.developed_output if system in view.held else task.colonized_output
    chance = f"You finish now {percent(odds.chance)} of the time"
    return f"{chance}, losing {odds.losses:.1f} ships. It then yields {output} RP."


def _why_end(say: Names) -> str:
    view = say.view
    for task in tasks.tasks(view, Ui()):
        if isinstance(task.action, Attempt):
            chance = percent(foresight.of_settling(view, task.hex, settling.settlers(view, task.hex)).chance)
            return f"The ships at {task.hex} would develop it only {chance} of the time, so they should wait for more."
        if task.fight and task.fight.siege and task.meant:
            return f"An attack on {task.hex} would cost about {task.fight.siege.losses:.1f} ships, for too little."
    return f"Nothing is left that is worth doing, and you have {counted(scoring.score(view), 'point')}."


def _enemy(say: Names, action: Action) -> tuple[str, str]:
    view, name = say.view, say.view.asked(EnemyQuestion).fleet
    here, fleet = view.enemy_fleets[name].hex, say.side(name)
    held = {hex: it.holder for hex, it in view.features.items() if it.holder}
    match action:
        case Steer(target, stop):
            mine = f"Every way leads to a system of yours, and {target} is the best defended."
            other = f"That takes it toward {target}, which is no system of yours."
            return f"Steer {fleet} to {stop}.", mine if target in view.held else other
        case Bombard():
            fight = foresight.at(view, Ui(), here, {"military": view.enemy_strength[name]})
            assert fight is not None
            assert fight.siege is not None
            odds = f"At a guess, it is destroyed at once {percent(fight.siege.at_once)} of the time."
            return f"Attack the system at {here}.", odds
        case Advance((*hexes, "fall")):
            point = (here, *hexes)[-1]
            landing = view.features[point].landing
            leads = f"It leads to quadrant {landing}" if landing else "Nobody knows where it leads"
            return f"Take {fleet} through the point at {point}.", f"{leads}, and the fall costs no movement."
        case Advance(path):
            return f"Move {fleet} to {path[-1]}.", _prey(say, path[-1], held)
    return f"Keep {fleet} at {here}.", _prey(say, here, held)


def _prey(say: Names, hex: Hex, held: dict[Hex, str]) -> str:
    if not held:
        return "No system is left to destroy."
    prey = nearest(hex, held)
    where = "there" if prey == hex else f"{bearing(hex, prey)} of there, at {prey}"
    return f"The nearest system to destroy is {say.whose(held[prey])}, {where}."
