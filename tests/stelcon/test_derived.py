"""What one situation hands on to the next is what that would have worked out for itself."""

import starhall
from starhall.games.stelcon import fuel
from starhall.games.stelcon.derived import Derived
from starhall.games.stelcon.layout import distances
from starhall.games.stelcon.situation import Situation

KEPT = {name: it for name, it in vars(Situation).items() if isinstance(it, Derived)}
FILLED_LATER = ("_distances", "consumptions")


class Afresh(Situation):
    """It keeps nothing."""


for name, it in KEPT.items():
    setattr(Afresh, name, property(it.work))


def test_no_fact_outlives_what_it_rests_on():
    game, bot = starhall.new_game("stelcon", 3, 2, round_limit=10), starhall.bot("random", seed=2)
    galaxy = None
    while game.result is None:
        view = game.view(game.waiting[0])
        if view.situation.galaxy is not galaxy:
            s, galaxy = view.situation, view.situation.galaxy
            fresh = Afresh(galaxy, game.components, game.options)
            for name in KEPT.keys() - FILLED_LATER:
                assert getattr(s, name) == getattr(fresh, name), name
            assert s.distances("H0") == distances(fresh.adjacent, "H0")
            assert fuel.consumption(s, view.me) == fuel._consumption(fresh, view.me)
        game.apply(view.me, bot.choose(view))
