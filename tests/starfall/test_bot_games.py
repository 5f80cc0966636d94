"""Whole games: the bots are legal everywhere, keep no memory, and repeat themselves for a seed."""

from collections import Counter
from random import Random

import pytest

import starhall
from starhall import catalog
from starhall.games.starfall.options import OPTIONAL_RULES
from tests.starfall.scenes import TEAL, new_game
from tests.support.games import actions_under_two_hash_seeds, table

MOST_ACTIONS_IN_A_TURN = 150
EVERY_RULE = dict.fromkeys(OPTIONAL_RULES, True)


def play(game, choose, until=99):
    """Returns each action."""
    actions, taken = [], Counter()
    while game.result is None and (turn := game.world.turn) < until:
        seat = game.waiting[0]
        actions.append(choose(game.view(seat)))
        game.apply(seat, actions[-1])
        taken[seat, turn] += 1
        assert taken[seat, turn] < MOST_ACTIONS_IN_A_TURN
    return actions


def developed(game):
    return {seat: set(game.view(seat).developed) for seat in game.seats}


def test_the_catalog_lists_the_bots_weakest_first():
    assert list(catalog.bots("starfall")) == ["random", "easy", "normal", "hard"]


@pytest.mark.parametrize("name", ["easy", "normal", "hard"])
def test_a_bot_refuses_a_view_without_a_decision(name):
    with pytest.raises(ValueError, match="no decision"):
        starhall.bot(name).choose(new_game().view(None))


def test_scenario_1_ranks_the_bots_and_they_use_every_part_of_a_turn():
    game = new_game(3, seed=2)
    choose, kinds = table(game, "normal", "easy", "random"), {seat: set() for seat in game.seats}

    def noting(view):
        kinds[view.seat].add((action := choose(view)).kind)
        return action

    play(game, noting)

    normal, easy, random = game.seats
    assert game.result.winners == (normal,)
    assert game.result.scores[easy] > game.result.scores[random]
    assert kinds[normal] & kinds[easy] >= {"search", "colonize", "develop", "build_pi", "build_defense", "order_ships"}


@pytest.mark.parametrize("scenario", [1, 2, 3, 4, 7])
def test_both_bots_develop_systems_under_every_optional_rule(scenario):
    game = new_game(2, seed=scenario, scenario=scenario, **EVERY_RULE)
    before = developed(game)
    play(game, table(game, "normal", "easy"), until=15)

    assert all(developed(game)[seat] - systems for seat, systems in before.items())


def test_normal_wins_scenario_5_by_conquest():
    game = new_game(4, seed=1, scenario=5)
    play(game, table(game, "normal", "easy", "easy", "easy"))

    assert game.result.winners == (TEAL,)
    assert len(game.view(TEAL).held) > 3


@pytest.mark.parametrize("enemy", ["easy", "normal"])
def test_the_enemy_player_scores_and_the_explorers_develop_systems(enemy):
    game = new_game(3, seed=2, scenario=6)
    raider, before = game.world.controller, developed(game)
    others = iter(("normal", "easy"))
    play(game, table(game, *(enemy if seat == raider else next(others) for seat in game.seats)), until=16)

    assert game.view(raider).me.spoils > 0
    assert any(developed(game)[seat] - systems for seat, systems in before.items())


def test_normal_wins_a_solitaire_game():
    game = new_game(1, seed=1, scenario=2)
    play(game, table(game, "normal"))

    assert game.result.winners == (TEAL,)


def test_a_bot_restarted_at_every_decision_plays_the_same_game():
    game, twin = new_game(2, seed=2), new_game(2, seed=2)

    def newcomer(view):
        return starhall.bot("normal", seed=view.seats.index(view.seat)).choose(view)

    assert play(game, table(game, "normal", "normal"), until=8) == play(twin, newcomer, until=8)


def test_hard_wins_the_race_though_restarted_at_every_decision():
    game, normal = new_game(2, seed=1, scenario=2), starhall.bot("normal", seed=1)
    play(game, lambda view: (starhall.bot("hard", seed=1) if view.seat == TEAL else normal).choose(view))

    assert game.result.winners == (TEAL,)
    assert len(developed(game)[TEAL]) == 10


@pytest.mark.parametrize(("scenario", "players"), [(1, 1), (2, 2), (3, 3), (4, 2), (5, 4), (6, 3), (7, 2)])
def test_hard_shares_any_seat_with_a_player_who_does_anything_under_every_optional_rule(scenario, players):
    game = new_game(players, seed=scenario, scenario=scenario, **EVERY_RULE)
    random, meddler, bots = Random(scenario), starhall.bot("random", seed=1), table(game, *["hard"] * players)
    actions = play(game, lambda view: meddler.choose(view) if random.random() < 0.1 else bots(view), until=11)

    assert game.result or game.world.turn == 11
    assert {"move", "build_defense"} <= {action.kind for action in actions}


def opening_of(name):
    """Its first actions against `easy`, each with the view that it answered."""
    game, answers = new_game(2), []
    bot, easy = catalog.bot_for("starfall", name, 1), starhall.bot("easy", seed=1)

    def noting(view):
        if view.seat != TEAL:
            return easy.choose(view)
        answers.append((view, bot.choose(view)))
        return answers[-1][1]

    play(game, noting, until=8)
    return answers


def test_rush_buys_warships_first_and_attacks():
    answers = opening_of("rush")

    assert {action.ship for view, action in answers if action.kind == "order_ships" and view.turn <= 2} == {"military"}
    assert any(action.kind == "attack" and view.features[action.system].holder for view, action in answers)


def test_turtle_walls_itself_in_and_greed_does_not():
    def defense(name):
        return sum(action.factors for _, action in opening_of(name) if action.kind == "build_defense")

    assert defense("turtle") > 1.5 * defense("greed")


def test_seeds_play_differently():
    def opening(seed):
        game = new_game(2)
        return repr(play(game, table(game, "normal", "easy", seed=seed), until=4))

    assert len({opening(seed) for seed in range(4)}) == 4


def test_a_seed_gives_the_same_game_under_any_hash_seed():
    first, second = actions_under_two_hash_seeds(
        "starfall", ["hard", "normal", "easy"], "game.view(None).turn >= 9", seed=4, scenario=3, enemy_fleets=True
    )

    assert b"Colonize(" in first
    assert first == second


@pytest.mark.parametrize("scenario", [2, 5, 6])
def test_a_bot_can_take_over_at_any_moment_from_a_player_who_does_anything(scenario):
    game = new_game(4, seed=scenario, scenario=scenario, **EVERY_RULE)
    random, meddler, bots = Random(scenario), starhall.bot("random", seed=1), table(game, *["normal", "easy"] * 2)
    play(game, lambda view: meddler.choose(view) if random.random() < 0.3 else bots(view), until=11)

    assert game.world.turn == 11
