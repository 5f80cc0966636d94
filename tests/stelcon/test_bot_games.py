"""Whole games among bots."""

import pytest

import starhall
from starhall.lab.simulation import simulate

LAYOUTS = [(2, {}), (2, {"neutral_boards": True}), (3, {}), (4, {}), (5, {}), (6, {}), (6, {"open_hands": False})]


def play(players, names, seed, forgetful=False, **options):
    """If `forgetful`, each decision is put to a new bot, as after a restart. Returns the game and its actions."""
    game, actions = starhall.new_game("stelcon", players=players, seed=seed, **options), []
    named = {seat: names[place % len(names)] for place, seat in enumerate(game.seats)}
    bots = {}
    while game.result is None:
        seat = game.waiting[0]
        if forgetful or seat not in bots:
            bots[seat] = starhall.bot(named[seat], seed=seed + game.seats.index(seat))
        actions.append(bots[seat].choose(game.view(seat)))
        game.apply(seat, actions[-1])
        assert len(actions) < 20_000
    return game, actions


@pytest.mark.parametrize("variant", [{}, {"victory_points": True, "pace": "correspondence"}])
@pytest.mark.parametrize(("players", "layout"), LAYOUTS)
def test_bots_play_every_layout_to_a_win_before_the_limit(players, layout, variant):
    game, _ = play(players, ["normal", "easy"], players, **layout, **variant)
    assert len(game.result.winners) == (2 if players == 6 else 1)
    assert game.view(None).galaxy.turn.round < 40


@pytest.mark.parametrize("players", [4, 6])
def test_a_bot_can_take_over_at_any_decision(players):
    game, _ = play(players, ["normal"], 3, forgetful=True, round_limit=4, pace="correspondence")
    assert any(game.result.scores.values())


def test_the_same_seeds_give_the_same_game():
    assert play(3, ["normal", "easy"], 5)[1] == play(3, ["normal", "easy"], 5)[1]


def test_every_race_is_chosen_first_by_some_seed():
    game = starhall.new_game("stelcon", players=4, seed=1)
    view = game.view(game.waiting[0])
    assert {starhall.bot("normal", seed=seed).choose(view).race for seed in range(40)} == set(view.components.races)


@pytest.mark.parametrize(("bots", "least"), [(("normal", "easy"), 13), (("easy", "random"), 16)])
def test_the_stronger_bot_wins_most_games(bots, least):
    assert simulate("stelcon", bots, 20, seed=2).wins[0] >= least
