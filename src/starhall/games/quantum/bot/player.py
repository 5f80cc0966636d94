"""Writes a year's sheet, job by job, in order of their claim on the money.

The sheet rests on the race as the year began, so the bot has no memory to lose, and can take over any draft.
"""

from collections.abc import Callable

from starhall import engine
from starhall.engine import Action, Commit, Rewrite
from starhall.games.quantum.bot import (
    arming,
    diplomacy,
    espionage,
    founding,
    natives,
    science,
    scouting,
    settling,
    thrift,
    war,
)
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.bot.temperament import Temperament
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders import Line
from starhall.games.quantum.view import View

JOBS = (
    diplomacy.negotiate,
    war.conduct,
    natives.guard,
    arming.meet_danger,
    science.begin_vital,
    settling.settle,
    scouting.build,
    scouting.explore,
    settling.terraform,
    science.begin_others,
    espionage.estimate,
    natives.subdue,
    arming.build_up,
    espionage.meddle,
    settling.claim,
)


def sheet(view: View, temperament: Temperament) -> tuple[Line, ...]:
    if view.race is None or view.race.out:
        return ()
    staff = Staff(Desk(view.race, view.components, view.options, view.year), temperament)
    if staff.race.pregame:
        founding.found(staff, view.draft.standing_lines if view.draft else ())
    founding.set_doctrine(staff)
    # Day 0 cancels treaties before it takes income, and makes economies before it pays the bills.
    diplomacy.fall_out(staff)
    staff.take_income()
    thrift.economize(staff)
    staff.pay_bills()
    for job in JOBS:
        job(staff)
    return tuple(staff.lines)


class Player:
    def __init__(self, write: Callable[[View], tuple[Line, ...]]) -> None:
        self.write = write
        self._written: tuple[View, tuple[Line, ...]] | None = None  # Only to save writing a sheet twice.

    def choose(self, view: engine.View) -> Action:
        if view.decision is None:
            raise ValueError("This seat has no decision to make.")
        assert isinstance(view, View)
        if view.draft is None:
            return view.decision.default
        lines, draft = self._sheet(view), view.draft
        # The draft stores each line in its own spelling, which need not be the one that was sent.
        same = draft.lines == lines or (
            len(draft.lines) == len(lines) and draft.lines == engine.redraft(view, lines).lines
        )
        return Commit() if same and not draft.sheet.missed else Rewrite(lines)

    def _sheet(self, view: View) -> tuple[Line, ...]:
        assert view.draft is not None
        if self._written:
            then, lines = self._written
            if then.race is view.race and then.year == view.year and view.draft.lines == lines:
                return lines
        self._written = view, self.write(view)
        return self._written[1]
