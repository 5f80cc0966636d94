"""`hard` and the bots with one idea."""

from random import Random

import pytest

import starhall
from starhall import catalog
from starhall.lab.simulation import simulate
from tests.support.games import SHORT

every_game = pytest.mark.parametrize("game_id", catalog.game_ids())


@every_game
def test_hard_beats_easy(game_id):
    assert simulate(game_id, ["hard", "easy"], 1, seed=1, options=SHORT.get(game_id)).wins == [1, 0]


@every_game
def test_each_can_take_over_at_any_decision_from_any_other_and_from_random_play(game_id):
    game, random = starhall.new_game(game_id, 2, seed=1, **SHORT.get(game_id, {})), Random(1)
    names = ["hard", "random", *catalog.sparring_partners(game_id)]
    bots = {(seat, name): catalog.bot_for(game_id, name, 1) for seat in game.seats for name in names}
    played = set()
    while game.result is None:
        seat, name = game.waiting[0], random.choice(names)
        game.apply(seat, bots[seat, name].choose(game.view(seat)))
        played.add(name)
    assert played == {"hard", "random", "rush", "turtle", "greed", "grab"}


@every_game
def test_tuning_starts_from_the_bot_that_plays(game_id):
    tuning = catalog.part(game_id, "bot").TUNING
    assert all(it.low <= it.value <= it.high for it in tuning.weights.values())
    game, hard = starhall.new_game(game_id, 2, seed=1), catalog.bot_for(game_id, "hard", 1)
    tuned = tuning.bot({name: it.value for name, it in tuning.weights.items()}, 1)
    for _ in range(12):
        view = game.view(game.waiting[0])
        action = hard.choose(view)
        assert action == tuned.choose(view)
        game.apply(view.seat, action)
