"""Answers each question by asking the job that it belongs to.

Every answer is worked out afresh from the view, so the bot has no memory to lose. Each order spends points, uses up
a move, a search or an attempt, or leaves fewer fleets, so a step always comes to an end.
"""

from collections.abc import Iterator

from starhall import engine
from starhall.engine import Action
from starhall.games.starfall.bot import economy, enemy, moving, outfitting, tactics
from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.bot.temperament import Temperament
from starhall.games.starfall.rules.avoidance import Avoidance
from starhall.games.starfall.rules.combat import Targeting
from starhall.games.starfall.rules.construction import Building
from starhall.games.starfall.rules.enemy import Command, Steering
from starhall.games.starfall.rules.movement import Emerged, Movement
from starhall.games.starfall.rules.operations import Operations
from starhall.games.starfall.rules.outfitting import Outfitting
from starhall.games.starfall.view import View


class Player:
    jobs = moving.JOBS

    def __init__(self, temperament: Temperament) -> None:
        self.temperament = temperament

    def staff(self, view: View) -> Staff:
        return Staff(view, self.temperament)

    def purchases(self, staff: Staff) -> Iterator[Action]:
        return economy.orders(staff)

    def choose(self, view: engine.View) -> Action:
        decision = view.decision
        if decision is None:
            raise ValueError("This seat has no decision to make.")
        assert isinstance(view, View)
        staff = self.staff(view)
        match view.question:
            case Outfitting():
                return outfitting.order(staff)
            case Building():
                return next(self.purchases(staff), decision.default)
            case Movement():
                return next(moving.orders(staff, self.jobs))
            case Emerged():
                return moving.go_on(staff, self.jobs)
            case Operations():
                return next(tactics.operations(staff))
            case Avoidance():
                return tactics.avoidance(staff)
            case Targeting() if view.field:
                return tactics.target(staff)
            case Steering():
                return enemy.steer(staff)
            case Command():
                return enemy.command(staff)
        return decision.default
