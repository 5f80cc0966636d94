"""Steps 10 to 12 for `hard`."""

from collections.abc import Iterator

from starhall.engine import Action
from starhall.games.starfall.bot import tactics
from starhall.games.starfall.bot.hard.council import Council
from starhall.games.starfall.bot.hard.labour import INFINITY, PI
from starhall.games.starfall.bot.hard.plan import Plan
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.reckoning.combat import aim_bar, battles_due, revolts_due
from starhall.games.starfall.reckoning.settling import needs, settlers
from starhall.games.starfall.rules.operations import Attack, Colonize, Develop, EndTurn, Fight, Suppress

PI_SHIP, INFINITY_SHIP = 0.4, 1.5  # The points that must be removed to make up for the loss of one.


def operations(council: Council, plan: Plan) -> Iterator[Action]:
    view = council.view
    yield from map(Fight, battles_due(view))
    yield from map(Suppress, revolts_due(view))
    scheduled = {job.site.hex for job in plan.schedule.jobs}
    for hex in () if Attack.barred(view) else Attack.system_choices(view).values:
        if aim := tactics.aim_at(council, hex):
            yield Attack(hex, aim)
        elif hex in scheduled and _outguns_natives(council, hex):
            yield Attack(hex, "conquer")
    for kind in (Colonize, Develop):
        for hex in () if kind.barred(view) else kind.system_choices(view).values:
            if _worth_attempting(council, hex):
                yield kind(hex)
    yield EndTurn()


def _outguns_natives(council: Council, hex: Hex) -> bool:
    """Their losses are permanent (SF-27), so the conquest need not be sure."""
    view, survey = council.view, council.me.surveys[hex]
    hostile = survey.needs_conquest and not view.features[hex].holder and not aim_bar(view, hex, "conquer")
    return hostile and view.components.combat_factor(view.me.force(hex)) >= survey.defense


def _worth_attempting(council: Council, hex: Hex) -> bool:
    """Progress is kept (SF-37), so even a crew that cannot finish works if its points are worth its losses."""
    view, crews = council.view, council.crews
    ships, task = settlers(view, hex), needs(view, hex)
    pi, infinity = ships.get(PI, 0), ships.get(INFINITY, 0)
    if council.turns_left <= 2 or crews.outlook(pi, infinity, task).chance >= council.temperament.nerve:
        return True
    points = crews.mean(view.components.development_factor(ships))
    losses = crews.mean(task.resistance if hex in view.held else task.difference)
    return points >= losses * (PI_SHIP if pi else INFINITY_SHIP)
