"""Makes plans and rates positions for one bot, and keeps what a turn's many decisions can share."""

from starhall.games.stelcon.bot.hard.fortunes import Fortunes
from starhall.games.stelcon.bot.hard.fronts import Theatre
from starhall.games.stelcon.bot.hard.hands import Watch, trick_of
from starhall.games.stelcon.bot.hard.judgement import Judge
from starhall.games.stelcon.bot.hard.plans import Means, Plan
from starhall.games.stelcon.bot.hard.search import Search
from starhall.games.stelcon.bot.hard.weights import Weights
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.view import View

TRIALS = 2000  # The plans that it looks at for one decision, repeats included.


class Staff:
    def __init__(self, weights: Weights) -> None:
        self.weights, self.watch = weights, Watch()
        self._fortunes: tuple[object, Fortunes] | None = None
        self._plan: tuple[object, Plan] | None = None

    def judge(self, view: View, s: Situation) -> Judge:
        """Rivals' hands are imagined anew after the battles, or if its own battle cards change."""
        tricks = [card for card in view.hand if trick_of(view.components, card)]
        key = (view.me, s.turn.number, s.turn.step == "operations", tricks)
        if self._fortunes is None or self._fortunes[0] != key:
            self._fortunes = key, Fortunes(view, self.watch.latest(view))
        return Judge(Theatre(view, s, self.weights, self._fortunes[1]), Means(s, view.me))

    def plan(self, view: View, s: Situation) -> tuple[Means, Plan]:
        """Within a turn it mends its last plan, for as long as the map is the same."""
        ground, judge = (view.me, s.turn.number, s.galaxy.sectors, s.galaxy.lanes), self.judge(view, s)
        earlier = self._plan[1] if self._plan and self._plan[0] == ground else None
        self._plan = ground, Search(judge, TRIALS).best(earlier)
        return judge.means, self._plan[1]

    def glance(self, view: View, s: Situation) -> float:
        """The worth of the best simple plan."""
        search = Search(self.judge(view, s), TRIALS)
        return max(map(search.value, search.starts()))

    def refitted(self, view: View, s: Situation) -> float:
        """The worth of its plan, if its ships were as they are there."""
        search = Search(self.judge(view, s), TRIALS)
        plan = search.adapted(self._plan[1]) if self._plan else None
        return search.value(plan or search.means.idle())

    def standing(self, view: View, s: Situation) -> float:
        """If the turn ended so."""
        judge = self.judge(view, s)
        return judge.value(judge.means.idle())
