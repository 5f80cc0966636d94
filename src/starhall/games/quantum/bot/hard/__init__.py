"""`hard`: its sheet, job by job, in order of their claim on the money."""

from starhall.games.quantum.bot import natives, thrift
from starhall.games.quantum.bot.hard import (
    armament,
    fleets,
    growth,
    landings,
    opening,
    research,
    spies,
    statecraft,
    survey,
)
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.bot.hard.strategy import Strategy
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders import Line
from starhall.games.quantum.view import View

JOBS = (
    statecraft.negotiate,
    fleets.conduct,
    landings.conduct,
    survey.explore,
    natives.guard,
    research.begin_drive,
    spies.meddle,
    spies.estimate,
    armament.fortify,
    armament.set_aside,
    growth.settle,
    survey.build,
    research.begin_others,
    armament.build_navy,
    armament.recruit,
    growth.colonize,
    growth.terraform,
    growth.claim,
)


def sheet(view: View, strategy: Strategy) -> tuple[Line, ...]:
    if view.race is None or view.race.out:
        return ()
    council = Council(Desk(view.race, view.components, view.options, view.year), strategy)
    if council.race.pregame:
        opening.found(council, view.draft.standing_lines if view.draft else ())
    opening.set_doctrine(council)
    # Day 0 cancels treaties before it takes income, and makes economies before it pays the bills.
    statecraft.fall_out(council)
    council.take_income()
    survey.retire(council)
    growth.cash_in(council)
    thrift.economize(council)
    council.pay_bills()
    for job in JOBS:
        job(council)
    return tuple(council.lines)
