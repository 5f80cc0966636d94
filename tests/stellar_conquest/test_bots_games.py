"""Whole games: the bots are legal, keep no memory that matters, and repeat themselves for a seed."""

from collections import Counter
from random import Random

import pytest

import starhall
from starhall import catalog
from starhall.games.stellar_conquest.events import BattleBegan, Conquered, Landed
from tests.stellar_conquest.scenes import new_game
from tests.support.games import actions_under_two_hash_seeds, table

MOST_ACTIONS_IN_A_TURN = 300


def play(game, choose, until=45):
    """Returns each action, and each event with its turn."""
    actions, events, taken = [], [], Counter()
    while game.result is None and (turn := game.view(None).turn) < until:
        seat = game.waiting[0]
        actions.append(choose(game.view(seat)))
        events += [(turn, event) for event in game.apply(seat, actions[-1])]
        taken[seat, turn] += 1
        assert taken[seat, turn] < MOST_ACTIONS_IN_A_TURN
    return actions, events


def test_the_catalog_lists_the_bots_weakest_first():
    assert list(catalog.bots("stellar-conquest"))[:3] == ["random", "easy", "normal"]


@pytest.mark.parametrize("name", ["easy", "normal"])
def test_a_bot_refuses_a_view_without_a_decision(name):
    with pytest.raises(ValueError, match="no decision"):
        starhall.bot(name).choose(new_game().view(None))


@pytest.mark.parametrize(
    ("names", "option"),
    [
        (("normal", "easy"), "bases_use_weaponry"),
        (("easy", "normal"), "private_battles"),
        (("normal", "random", "easy"), "no_command_posts"),
        (("random", "easy", "normal", "normal"), "tournament"),
    ],
)
def test_a_whole_game_under_each_option(names, option):
    game = new_game(len(names), seed=3, **{option: True})
    _, events = play(game, table(game, *names))

    named = dict(zip(game.seats, names, strict=True))
    founded = Counter(event.seat for _, event in events if isinstance(event, Landed) and event.founded)
    assert all(founded[seat] >= 2 for seat in game.seats if named[seat] != "random")
    assert {named[seat] for seat in game.result.winners} == {"normal"}


def test_four_normal_bots_fight_and_never_stop_colonising():
    game = new_game(4, seed=5)
    _, events = play(game, table(game, *["normal"] * 4))

    assert sum(game.result.scores.values()) >= 40
    assert {BattleBegan, Conquered} <= {type(event) for _, event in events}
    founded = {(turn - 1) // 11 for turn, event in events if isinstance(event, Landed) and event.founded}
    assert founded == {0, 1, 2, 3}


def test_a_bot_restarted_at_every_decision_plays_the_same_game():
    game, twin = new_game(2, seed=2), new_game(2, seed=2)

    def newcomer(view):
        return starhall.bot("normal", seed=view.seats.index(view.seat)).choose(view)

    assert play(game, table(game, "normal", "normal"), until=34) == play(twin, newcomer, until=34)


def test_seeds_play_differently():
    def opening(seed):
        game = new_game(2)
        return repr(play(game, table(game, "normal", "easy", seed=seed), until=6)[0])

    assert len({opening(seed) for seed in range(4)}) == 4


@pytest.mark.parametrize(("name", "turn"), [("normal", 22), ("hard", 34)])
def test_a_seed_gives_the_same_game_under_any_hash_seed(name, turn):
    first, second = actions_under_two_hash_seeds(
        "stellar-conquest", [name, "normal", "easy"], f"game.view(None).turn >= {turn}", seed=4
    )

    assert b"Attack(" in first
    assert first == second


@pytest.mark.parametrize(("seed", "name"), [(1, "normal"), (2, "easy")])
def test_a_bot_can_take_over_at_any_moment_from_a_player_who_does_anything(seed, name):
    game, random, meddler = new_game(3, seed=seed), Random(seed), starhall.bot("random", seed=seed)
    bots = table(game, name, "normal", "easy")
    play(game, lambda view: meddler.choose(view) if random.random() < 0.2 else bots(view))

    assert sum(game.result.scores.values()) >= 20
