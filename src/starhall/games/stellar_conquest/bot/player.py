"""Answers each question by asking the jobs in order of priority.

Every answer is worked out afresh from the view, so the bot has no memory to lose. Each order gives a destination to
ships that had none, or undoes one that no job would give, so a step always comes to an end.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

from starhall import engine
from starhall.engine import Action, Commit, Order, Rewrite
from starhall.games.stellar_conquest.bot import defence, economy, endgame, exploring, posts, settling, tactics, war
from starhall.games.stellar_conquest.bot.appraisal import Appraisal, basis
from starhall.games.stellar_conquest.bot.intelligence import Intelligence
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.bot.temperament import Temperament
from starhall.games.stellar_conquest.rules.colonization import Planets
from starhall.games.stellar_conquest.rules.movement import Hold, Movement
from starhall.games.stellar_conquest.rules.navigation import may_redirect
from starhall.games.stellar_conquest.rules.production import Production
from starhall.games.stellar_conquest.rules.withdrawal import StayOrWithdraw
from starhall.games.stellar_conquest.state import Group
from starhall.games.stellar_conquest.view import View

Job = Callable[[Staff], Iterator[Action]]


def review_orders(staff: Staff, must_wait: Callable[[Staff, Group], bool] = settling.must_wait) -> Iterator[Hold]:
    """Stop ships whose orders have gone bad, and release those that need wait no longer."""
    for group in staff.me.groups:
        if group.destination is None or staff.view.turn == 1:
            continue
        ships = {group.id: group.count}
        if may_redirect(staff.view, group):
            stalls = not staff.appraisal.gets_there(group, group.destination)
            if group.held or stalls or settling.imperilled(staff, group):
                yield Hold(group.hex, ships)
        elif must_wait(staff, group) != group.held:
            yield Hold(group.hex, ships, held=not group.held)


MOVEMENT: Sequence[Job] = (
    posts.place_posts,
    review_orders,
    defence.guard_conquests,
    defence.light_garrison,
    settling.send_colonists,
    war.strike,
    defence.garrison,
    defence.reinforce,
    endgame.grab_with_warships,
    endgame.grab_with_scouts,
    war.gamble,
    exploring.survey_with_corvettes,
    exploring.survey_with_scouts,
    war.muster,
)
PLANETS: Sequence[Job] = (tactics.attack_colonies, settling.land, posts.place_posts)


class Player:
    movement: ClassVar[Sequence[Job]] = MOVEMENT
    planets: ClassVar[Sequence[Job]] = PLANETS

    def __init__(self, temperament: Temperament) -> None:
        self.temperament = temperament
        self._latest: Intelligence | None = None  # Only saves time.

    def choose(self, view: engine.View) -> Action:
        decision = view.decision
        if decision is None:
            raise ValueError("This seat has no decision to make.")
        assert isinstance(view, View)
        if self._latest is None or basis(self._latest.view) != basis(view):
            self._latest = self.study(view)
        staff = Staff(view, self._latest)
        match view.question:
            case Production():
                assert view.draft is not None
                lines = self.plan(staff)
                return Commit() if view.draft.lines == lines else Rewrite(lines)
            case Movement():
                return _first_order(staff, self.movement) or decision.default
            case Planets():
                return _first_order(staff, self.planets) or decision.default
        return self.fight(staff) or decision.default

    def study(self, view: View) -> Intelligence:
        return Intelligence(Appraisal(view, self.temperament))

    def plan(self, staff: Staff) -> tuple[Order, ...]:
        return economy.plan(staff)

    def fight(self, staff: Staff) -> Action | None:
        """The answer to a question in battle, unless the default will do."""
        return tactics.stay_or_withdraw(staff) if isinstance(staff.view.question, StayOrWithdraw) else None


def _first_order(staff: Staff, jobs: Sequence[Job]) -> Action | None:
    return next((order for job in jobs for order in job(staff)), None)
