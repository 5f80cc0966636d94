"""The PettingZoo environments and the OpenSpiel games, under those libraries' own tests."""

import json
import pickle
import subprocess
import sys
from copy import deepcopy
from random import Random

import numpy
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from pettingzoo.test import api_test, seed_test

import starhall
import starhall.lab.openspiel
from starhall import catalog
from starhall.lab.episode import Episode
from starhall.lab.pettingzoo import env

every_game = pytest.mark.parametrize("game_id", catalog.game_ids())
# Advice on the names of agents, and on observations that are dicts, as those with masks must be.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


@every_game
def test_pettingzoos_own_tests_pass(game_id):
    api_test(env(game_id, players=3, max_steps=120), num_cycles=100)
    seed_test(lambda: env(game_id, players=2, max_steps=120), num_cycles=100)


def test_the_adapters_are_reached_from_a_bare_import_which_loads_none_of_their_libraries():
    script = "import sys, starhall; assert 'numpy' not in sys.modules; print(starhall.lab.pettingzoo.env('stelcon'))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "starhall_stelcon_v0"


def pick(environment, label):
    labels = environment.infos[environment.agent_selection]["labels"]
    environment.step(next(number for number, it in labels.items() if it == label))


def finish(environment):
    """By defaults. Returns how each agent ended."""
    endings = {}
    for agent in environment.agent_iter():
        _, reward, terminated, truncated, info = environment.last(observe=False)
        if terminated or truncated:
            endings[agent] = reward, terminated, truncated, info["score"]
            environment.step(None)
        else:
            pick(environment, "(default)")
    return endings


def test_picks_build_the_action_that_their_labels_spell_and_the_observation_follows():
    environment = env("stellar-conquest", players=2)
    environment.reset(seed=7)
    game, seen = starhall.new_game("stellar-conquest", players=2, seed=7), []
    rivals = environment.observe("rose")
    for label in ("build", "corvette", "2"):
        seen.append(environment.observe("teal"))
        assert set(numpy.flatnonzero(seen[-1]["action_mask"])) == set(environment.infos["teal"]["labels"])
        pick(environment, label)
    game.apply("teal", {"kind": "build", "colony": "fleet", "item": "corvette", "count": 2})
    assert starhall.dumps(environment.unwrapped.game) == starhall.dumps(game)
    assert len({it["observation"].tobytes() for it in (*seen, environment.observe("teal"))}) == 4
    assert not rivals["action_mask"].any()
    assert (environment.observe("rose")["observation"] == rivals["observation"]).all()


def test_a_pick_that_is_not_on_offer_is_refused_and_changes_nothing():
    environment = env("stelcon", players=2)
    environment.reset(seed=1)
    before = environment.last()
    with pytest.raises(starhall.IllegalAction):
        environment.step(int(numpy.argmin(before[0]["action_mask"])))
    assert environment.last()[4] == before[4]


def test_a_bot_plays_the_seats_that_it_is_given_and_the_loser_pays():
    environment = env("stelcon", players=2, bots={"rose": "normal"})
    environment.reset(seed=1)
    assert environment.possible_agents == ["teal"]
    [(reward, terminated, truncated, _)] = finish(environment).values()
    assert (reward, terminated, truncated) == (-1, True, False)


def test_at_the_limit_the_game_is_truncated_and_scored():
    environment = env("starfall", players=3, max_steps=2)
    environment.reset(seed=1)
    endings, result = finish(environment), environment.unwrapped.game.result
    assert {seat: ending[1:] for seat, ending in endings.items()} == {
        seat: (False, True, score) for seat, score in result.scores.items()
    }
    assert sum(ending[0] for ending in endings.values()) == pytest.approx(0)


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"max_steps": 0}, "max_steps"),
        ({"players": 9}, "not 9"),
        ({"bots": {"mauve": "easy"}}, "no seat 'mauve'"),
        ({"bots": {"teal": "genius"}}, "no bot 'genius'"),
        ({"snow": True}, "no option 'snow'"),
    ],
)
def test_a_bad_setup_is_refused(setup, reason):
    with pytest.raises(starhall.BadSetup, match=reason):
        env("stelcon", **setup)


def spiel(game_id, **parameters):
    return pyspiel.load_game(f"starhall_{game_id.replace('-', '_')}", parameters)


def wandered(game, steps, seed=1):
    state, random = game.new_initial_state(), Random(seed)
    for _ in range(steps):
        state.apply_action(random.choice(state.legal_actions()))
    return state


@every_game
def test_openspiels_own_test_passes(game_id):
    pyspiel.random_sim_test(spiel(game_id, players=2, max_steps=30), num_sims=1, serialize=True, verbose=False)


def test_options_are_parameters_and_a_game_can_be_pickled():
    game = pickle.loads(pickle.dumps(spiel("stelcon", players=3, round_limit=-1, victory_points=True)))
    state = wandered(game, 25)
    for twin in (pickle.loads(pickle.dumps(state)), deepcopy(state)):
        assert (str(twin), twin.history(), twin.legal_actions()) == (str(state), state.history(), state.legal_actions())
    view = json.loads(state.observation_string(0))["view"]
    assert (len(view["seats"]), view["options"]["round_limit"], view["options"]["victory_points"]) == (3, None, True)
    pyspiel.random_sim_test(spiel("starfall", players=1, max_steps=5), num_sims=1, serialize=False, verbose=False)


@every_game
def test_a_resampled_state_is_another_world_that_the_player_cannot_tell_apart(game_id):
    game = spiel(game_id, players=3)
    for steps in (30, 101, 202):
        state = wandered(game, steps)
        for player in range(3):
            twin = state.resample_from_infostate(player, Random(steps).random)
            assert str(twin) != str(state)
            assert twin.information_state_string(player) == state.information_state_string(player)
            assert twin.observation_tensor(player) == state.observation_tensor(player)
            if player == state.current_player():
                assert twin.legal_actions() == state.legal_actions()


def test_an_information_state_recalls_what_the_view_has_forgotten():
    one, other = (Episode(starhall.new_game("stellar-conquest", 2, seed=1), 99) for _ in range(2))
    for episode, item in ((one, "scout"), (other, "corvette")):
        episode.play(episode.game.view("teal").decision.check({"kind": "build", "colony": "fleet", "item": item}))
        episode.play(episode.game.view("teal").decision.check({"kind": "remove_line", "index": 0}))
    assert one.observed("teal") == other.observed("teal")
    assert one.recalled("teal") != other.recalled("teal")
    assert one.recalled("rose") == other.recalled("rose")


def test_openspiels_information_set_search_plays_legal_stelcon():
    game = spiel("stelcon", players=2, max_steps=40, round_limit=3)
    random = numpy.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, random), 2.0, 5, random_state=random)
    # Its own resampler is not seeded.
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, random.random_sample))
    state, fields = wandered(game, 4), set()
    while not state.is_terminal():
        action = bot.step(state)
        assert action in state.legal_actions()
        fields.add(state.action_to_string(action).partition("=")[0])
        state.apply_action(action)
    assert len(fields) > 2
    assert sum(state.returns()) == 0
