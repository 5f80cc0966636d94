"""Steps 10 to 12 as a list of things to do, each with its odds."""

from collections.abc import Iterator
from typing import NamedTuple

from starhall.engine import Action
from starhall.games.starfall.components import ResultsTable
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning import combat, settling
from starhall.games.starfall.rules.losses import Losses, in_order
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop, Fight, Suppress
from starhall.games.starfall.rules.standing import colonizing_order, order_of_losses
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import MILITARY, Tally, only, plus, unloaded
from starhall.games.starfall.state import Aim
from starhall.games.starfall.view import View
from starhall.screen.words import counted, percent

VERBS = {"conquer": "Attack", "destroy": "Destroy", "exterminate": "Kill the natives of"}

STAKES = {
    "conquer": "",
    "destroy": "The system would be gone for good. ",
    "exterminate": "Its natives would be gone for good. ",
}


class Task(NamedTuple):
    action: Action
    hex: Hex
    label: str
    odds: str
    meant: bool = True  # Whether the main button should lead to it.

    @property
    def wanton(self) -> bool:
        """An attack that settling does not call for. It is folded away, out of reach of a stray click."""
        return isinstance(self.action, Attack) and not self.meant


def mean(table: ResultsTable, strength: int) -> float:
    return sum(result * likely for result, likely in table.chances(strength).items())


def at_least(table: ResultsTable, strength: int, needed: int) -> float:
    return sum(likely for result, likely in table.chances(strength).items() if result >= needed)


def tasks(view: View) -> Iterator[Task]:
    """In the order of the steps."""
    table = view.components.combat
    for hex in combat.battles_due(view):
        strength = view.components.combat_factor(view.me.force(hex))
        odds = f"With {strength} CF, expect to destroy {mean(table, strength):.1f} ships in each exchange of fire."
        yield Task(Fight(hex), hex, f"Fight at {hex}", odds)
    for hex in combat.revolts_due(view):
        survey = view.me.surveys[hex]
        strength = survey.defense + view.components.combat_factor(view.me.force(hex))
        chance = percent(at_least(table, strength, survey.revolt))
        odds = f"Your {strength} CF against the rebels’ {survey.revolt}: {chance} to end it now."
        yield Task(Suppress(hex), hex, f"Fight the revolt at {hex}", odds)
    for hex in () if Attack.barred(view) else Attack.system_choices(view).values:
        yield from (_attack(view, hex, aim) for aim in Attack.aim_choices(view, hex).values)
    for kind in (Colonize, Develop):
        for hex in () if kind.barred(view) else kind.system_choices(view).values:
            label, meant = f"{kind.work.capitalize()} {hex}", colonizing_order(view.standing, hex) is not False
            yield Task(kind(hex), hex, label, _attempt_odds(view, hex), meant)


def _attack(view: View, hex: Hex, aim: Aim) -> Task:
    survey, force, table = view.me.surveys[hex], view.me.force(hex), view.components.combat
    strength, defense = view.components.combat_factor(force), survey.defense
    hostile = bool(view.features[hex].holder) or survey.needs_conquest
    if aim == "exterminate" and hex not in view.me.sieges:
        defense += (defense + 1) // 2  # 305 B4, unless another attacker has already raised it.
    odds = "It has no defense, so no dice are needed."
    if defense:
        odds = (
            f"Your {strength} CF remove {mean(table, strength):.1f} of its {defense} defense, on average: "
            f"{percent(at_least(table, strength, defense))} to break it now. "
        ) + (f"Expect to lose {mean(table, defense):.1f} ships." if hostile else "It does not fire back.")
    usual = aim == ("exterminate" if view.me.sieges.get(hex) else "conquer")
    meant = usual and hostile and bool(only(unloaded(force), MILITARY) or not defense)
    return Task(Attack(hex, aim), hex, f"{VERBS[aim]} {hex}", STAKES[aim] + odds, meant)


def _attempt_odds(view: View, hex: Hex) -> str:
    task, table = settling.needs(view, hex), view.components.development
    colonizing = not view.features[hex].holder
    points, resistance = (task.difference, task.difference) if colonizing else (task.development, task.resistance)
    if not points:
        return "It is just like home, so no dice are needed."
    settlers = settling.settlers(view, hex)
    strength = view.components.development_factor(settlers)
    return (
        f"{counted(points, 'point')} to remove, with strength {strength}: {percent(at_least(table, strength, points))} "
        f"to finish now. Expect to lose {mean(table, resistance):.1f} ships. If these ships keep at it, they "
        f"develop it {percent(settling.prospect(view, task, settlers).chance)} of the time."
    )


def chosen_losses(view: View, ui: Ui) -> Tally:
    """The standing order's choice, as far as the player has not changed it."""
    asked = view.asked(Losses)
    targets = asked.targets(view)
    usual = in_order(targets, asked.count, order_of_losses(view.standing))
    return plus({}, {ship: ui.amount(ship, usual.get(ship, 0), count) for ship, count in targets.items()})


def escape_chance(bonus: int) -> float:
    """304 C3."""
    return sum(own + bonus >= other for own in range(1, 7) for other in range(1, 7)) / 36
