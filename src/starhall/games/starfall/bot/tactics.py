"""Steps 10 to 12, and the questions of a battle."""

from collections.abc import Iterator

from starhall.engine import Action
from starhall.games.starfall.bot import appraisal, odds, war
from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning.combat import aim_bar, battles_due, revolts_due
from starhall.games.starfall.reckoning.settling import needs, prospect, settlers
from starhall.games.starfall.rules.avoidance import Avoid, Avoidance, Stand
from starhall.games.starfall.rules.combat import Target, Targeting
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop, EndTurn, Fight, Suppress
from starhall.games.starfall.state import Aim

ROUSED = 1.5  # 305 B4.


def operations(staff: Staff) -> Iterator[Action]:
    view = staff.view
    yield from map(Fight, battles_due(view))
    yield from map(Suppress, revolts_due(view))
    for hex in () if Attack.barred(view) else Attack.system_choices(view).values:
        if aim := aim_at(staff, hex):
            yield Attack(hex, aim)
    for kind in (Colonize, Develop):
        for hex in () if kind.barred(view) else kind.system_choices(view).values:
            if _worth_attempting(staff, hex):
                yield kind(hex)
    yield EndTurn()


def aim_at(staff: Staff, hex: Hex) -> Aim | None:
    """None: it is better left alone, since a defense fires only if it is attacked (211 C3)."""
    view, survey = staff.view, staff.me.surveys[hex]
    holder, own = view.features[hex].holder, odds.force_of(view.components, staff.me.force(hex))
    if holder:
        objective = war.raid(staff, hex)
    elif survey.needs_conquest:
        objective = war.Objective(hex, appraisal.site(staff, hex).worth, odds.Force(), survey.defense)
    else:
        return None
    if survey.defense and staff.turns_left and war.gain(staff, objective, own, 0) <= 0:
        return None
    aims: list[Aim] = ["conquer", "exterminate"]
    if staff.temperament.cunning:
        roused = objective._replace(defense=objective.defense * ROUSED)
        if view.options.revolts and survey.temper > 0 and war.gain(staff, roused, own, 0) > 0:
            aims.reverse()
        if holder and not (staff.turns_left > 1 and war.within_settling_range(staff, hex)):
            aims.insert(0, "destroy")
    return next((aim for aim in aims if not aim_bar(view, hex, aim)), None)


def _worth_attempting(staff: Staff, hex: Hex) -> bool:
    """A crew that would probably die waits for help, unless there is no time for any to come."""
    ships = {ship: min(count, appraisal.LARGEST_CREW[ship]) for ship, count in settlers(staff.view, hex).items()}
    task = needs(staff.view, hex)
    if staff.turns_left <= 2 or (hex not in staff.view.held and not task.difference):
        return True
    return prospect(staff.view, task, ships).chance >= staff.temperament.nerve


def avoidance(staff: Staff) -> Action:
    """304: only a force that would win a fight to the finish stands."""
    hex, components = staff.view.asked(Avoidance).hex, staff.view.components
    own, foe = odds.force_of(components, staff.me.force(hex)), staff.intelligence.at(hex)
    return Stand() if odds.survivors(components, own, foe.times(staff.temperament.margin)).ships else Avoid()


def target(staff: Staff) -> Target:
    """SF-30: all of them fire at the mover, so he silences the most firepower for each hit."""
    view = staff.view
    assert view.field is not None
    forces = {side: odds.force_of(view.components, view.field.forces[side]) for side in view.asked(Targeting).targets}
    return Target(max(forces, key=lambda side: forces[side].cf / forces[side].ships))
