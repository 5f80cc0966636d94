"""Steps 10 to 12 as a list of things to do, each with its odds."""

from collections.abc import Iterator
from typing import NamedTuple

from starhall.engine import Action
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning import combat, settling
from starhall.games.starfall.rules.losses import Losses, in_order
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop, Fight, Suppress
from starhall.games.starfall.rules.standing import colonizing_order, order_of_losses
from starhall.games.starfall.screen import foresight
from starhall.games.starfall.screen.foresight import Foresight
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import MILITARY, Tally, only, plus, unloaded
from starhall.games.starfall.state import Aim
from starhall.games.starfall.view import View
from starhall.screen.words import counted, percent

VERBS = {"conquer": "Attack", "destroy": "Destroy", "exterminate": "Kill the natives of"}
STAKES = {"destroy": "The system would be gone for good.", "exterminate": "Its natives would be gone for good."}


class Task(NamedTuple):
    action: Action
    hex: Hex
    label: str
    note: str = ""
    fight: Foresight | None = None
    meant: bool = True  # Whether the main button should lead to it.

    @property
    def wanton(self) -> bool:
        """An attack that settling does not call for. It is folded away, out of reach of a stray click."""
        return isinstance(self.action, Attack) and not self.meant


def tasks(view: View, ui: Ui) -> Iterator[Task]:
    """In the order of the steps."""
    for hex in combat.battles_due(view):
        yield Task(Fight(hex), hex, f"Fight at {hex}", fight=foresight.at(view, ui, hex, {}))
    for hex in combat.revolts_due(view):
        yield Task(Suppress(hex), hex, f"Fight the revolt at {hex}", revolt_odds(view, hex))
    for hex in () if Attack.barred(view) else Attack.system_choices(view).values:
        yield from (_attack(view, hex, aim) for aim in Attack.aim_choices(view, hex).values)
    for kind in (Colonize, Develop):
        for hex in () if kind.barred(view) else kind.system_choices(view).values:
            label, meant = f"{kind.work.capitalize()} {hex}", colonizing_order(view.standing, hex) is not False
            yield Task(kind(hex), hex, label, _attempt_odds(view, hex), meant=meant)


def revolt_odds(view: View, hex: Hex) -> str:
    survey, odds = view.me.surveys[hex], foresight.of_revolt(view, hex)
    strength = survey.defense + view.components.combat_factor(view.me.force(hex))
    return (
        f"Your {strength} CF against the rebels’ {survey.revolt}: {percent(odds.chance)} to end it now. "
        f"Expect to lose {odds.losses:.1f} ships."
    )


def _attack(view: View, hex: Hex, aim: Aim) -> Task:
    fight = foresight.of_attack(view, hex, aim)
    assert fight.defense is not None
    factors, hostile = fight.defense.factors, fight.defense.fires
    note = "It has no defense, so no dice are needed." if not factors else "" if hostile else "It does not fire back."
    usual = aim == ("exterminate" if view.me.sieges.get(hex) else "conquer")
    meant = usual and hostile and bool(only(unloaded(fight.ships), MILITARY) or not factors)
    notes = " ".join(filter(None, [STAKES.get(aim), note]))
    return Task(Attack(hex, aim), hex, f"{VERBS[aim]} {hex}", notes, fight if factors else None, meant)


def _attempt_odds(view: View, hex: Hex) -> str:
    task, settlers = settling.needs(view, hex), settling.settlers(view, hex)
    points = task.development if hex in view.held else task.difference
    if not points:
        return "It is just like home, so no dice are needed."
    odds, strength = foresight.of_attempt(view, hex), view.components.development_factor(settlers)
    return (
        f"{counted(points, 'point')} of work left, with strength {strength}: {percent(odds.chance)} to finish now. "
        f"Expect to lose {odds.losses:.1f} ships. If these ships keep at it, they develop it "
        f"{percent(foresight.of_settling(view, hex, settlers).chance)} of the time."
    )


def chosen_losses(view: View, ui: Ui) -> Tally:
    """The standing order's choice, as far as the player has not changed it."""
    asked = view.asked(Losses)
    targets = asked.targets(view)
    usual = in_order(targets, asked.count, order_of_losses(view.standing))
    return plus({}, {ship: ui.amount(ship, usual.get(ship, 0), count) for ship, count in targets.items()})
