"""`hard` in whole games."""

import os
import subprocess
import sys

import pytest

import starhall
from starhall.games.stelcon.bot.hard.staff import Staff
from starhall.games.stelcon.rules.polls import CardPoll
from tests.stelcon.test_bot_games import LAYOUTS, play


@pytest.mark.parametrize(("players", "layout"), LAYOUTS)
def test_it_plays_every_layout(players, layout):
    """Victory points are on in about half."""
    options = {"victory_points": bool(layout) or players == 3, "pace": "correspondence", "round_limit": 3, **layout}
    game, _ = play(players, ["hard", "easy", "easy"], players, **options)
    assert len(game.view(None).table.held(game.seats[0])) > 1


@pytest.mark.parametrize("players", [2, 6])
def test_it_can_take_over_at_any_decision(players):
    game, _ = play(players, ["hard", "normal", "normal"], 3, forgetful=True, round_limit=3, pace="correspondence")
    assert len(game.view(None).table.held(game.seats[0])) > 1


def test_it_answers_a_poll_without_planning(monkeypatch):
    """A slow answer would show that it holds a card."""
    game, bot, asked, planned = starhall.new_game("stelcon", 2, seed=1), starhall.bot("hard", seed=1), set(), set()
    judge = Staff.judge
    monkeypatch.setattr(
        Staff, "judge", lambda staff, view, s: planned.add(type(view.question)) or judge(staff, view, s)
    )
    while game.result is None:
        view = game.view(game.waiting[0])
        asked.add(type(view.question))
        game.apply(view.seat, bot.choose(view))
    assert planned
    assert CardPoll in asked - planned


def test_the_hash_seed_does_not_change_its_game():
    script = "from tests.stelcon.test_bot_games import play; print(play(2, ['hard', 'normal'], 5, round_limit=4)[1])"
    one, other = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, timeout=120)
        for seed in "12"
    )
    assert one == other
    assert b"Fight" in one
