"""The interface that programs are written against, and the examples that describe it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import starhall
from starhall import catalog

DOCS = Path(__file__).parents[1] / "docs"
every_game = pytest.mark.parametrize("game_id", catalog.game_ids())


@pytest.mark.parametrize("page", ["python.md", "simulating.md", "writing-a-bot.md", "research.md"])
def test_the_examples_run(page):
    examples = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec(compile("".join(examples), page, "exec"), {})


def test_the_public_names_are_the_documented_ones():
    table = (DOCS / "python.md").read_text(encoding="utf-8").partition("| Name |")[2].partition("\n\n")[0]
    documented = [name for row in table.splitlines() for name in re.findall(r"`(\w+)", row.split("|")[1])]
    assert sorted(documented) == sorted(starhall.__all__)


def play(game, decisions, name="random"):
    """Through JSON text, as another program would."""
    bots = {seat: starhall.bot(name, seed=number) for number, seat in enumerate(game.seats)}
    log = []
    while game.result is None and len(log) < decisions:
        seat = game.waiting[0]
        action = json.loads(json.dumps(starhall.to_json(bots[seat].choose(game.view(seat)))))
        log.append(json.dumps(starhall.to_json(game.apply(seat, action))))
    return log


@every_game
def test_a_game_is_played_to_its_result(game_id):
    game = starhall.new_game(game_id, seed=7)
    assert len(game.seats) == catalog.rules(game_id).usual_players
    assert game.view(None).decision is None
    play(game, 10**5)
    assert game.waiting == ()
    assert set(game.result.winners) <= set(game.result.scores) == set(game.seats)
    assert starhall.loads(starhall.dumps(game)).result == game.result
    assert starhall.to_json(game.view(None))["result"] == starhall.to_json(game.result)


EVERY_BOT = """
import hashlib, sys, starhall
from itertools import cycle
game = starhall.new_game(sys.argv[1], seed=1)
bots = {seat: starhall.bot(name, seed=1) for seat, name in zip(game.seats, cycle(sys.argv[2:]))}
while game.result is None:
    game.apply(game.waiting[0], bots[game.waiting[0]].choose(game.view(game.waiting[0])))
print(hashlib.sha256(starhall.dumps(game)).hexdigest())
"""


@every_game
def test_the_same_seeds_give_the_same_game_in_any_process(game_id):
    command = [sys.executable, "-c", EVERY_BOT, game_id, *catalog.bots(game_id)]
    one, other = (subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": seed}) for seed in "12")
    assert one == other != b""


@every_game
def test_without_a_seed_games_differ(game_id):
    assert starhall.dumps(starhall.new_game(game_id)) != starhall.dumps(starhall.new_game(game_id))


@every_game
def test_a_clone_and_a_save_have_the_games_future(game_id):
    game = starhall.new_game(game_id)
    play(game, 50)
    clone, loaded = game.clone(), starhall.loads(starhall.dumps(game))
    assert play(clone, 150) == play(loaded, 150) == play(game, 150)


@every_game
def test_a_game_is_imagined_from_a_view_and_played_on(game_id):
    game = starhall.new_game(game_id, seed=7)
    play(game, 50)
    view = game.view(game.waiting[0])
    imagined = starhall.imagine(view, seed=1)
    assert starhall.to_json(imagined.view(view.seat)) == starhall.to_json(view)
    assert len(play(imagined, 20)) == 20


@every_game
def test_errors_have_their_own_types(game_id):
    game = starhall.new_game(game_id)
    with pytest.raises(starhall.IllegalAction) as refusal:
        game.apply(game.waiting[0], "pass")
    assert refusal.value.rule == "form"
    with pytest.raises(starhall.BadSave):
        starhall.loads(starhall.dumps(game)[:-1])
    with pytest.raises(starhall.BadSetup, match="not 99"):
        starhall.new_game(game_id, players=99)
    with pytest.raises(starhall.BadSetup, match="no option 'cheats'"):
        starhall.new_game(game_id, cheats=True)


def test_an_unknown_game_or_bot_is_answered_with_the_known_ones():
    with pytest.raises(starhall.BadSetup, match="stellar-conquest"):
        starhall.new_game("chess")
    with pytest.raises(starhall.BadSetup, match="random"):
        starhall.bot("genius")
