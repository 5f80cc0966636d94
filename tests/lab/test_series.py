"""Outside bots, records, resuming, failures, plots and tournaments."""

import gc
import json
import os
import re
import shlex
import subprocess
import tracemalloc
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from matplotlib.image import imread

import starhall
from starhall.lab.series import Venue
from starhall.lab.simulation import simulate
from starhall.lab.tournament import tournament
from tests.support.commands import complaint, output, run
from tests.support.server import STARHALL, eventually

pytestmark = pytest.mark.usefixtures("trek_installed")

OUTSIDE = """
import os, time
from pathlib import Path
import starhall

class Idler:
    def choose(self, view):
        print("Thinking aloud.")
        return {"kind": "rest"}

class Seeded:
    def __init__(self, seed):
        self.choose = starhall.bot("random", seed).choose

class Stalling(Seeded):
    def __init__(self, seed):
        super().__init__(seed)
        if Path("stall").exists() and len(Path("games.jsonl").read_text().splitlines()) == 5:
            Path("stalled").touch()
            time.sleep(600)

class Fragile:
    def choose(self, view):
        if view.decision.id != "d0":
            raise KeyError("second thoughts")
        return view.decision.default
"""


@pytest.fixture
def outside(trek_installed):
    Path("MyBots.py").write_text(OUTSIDE)


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.mark.usefixtures("outside")
def test_an_outside_bot_is_found_in_the_working_folder_and_what_it_prints_stays_out_of_the_results():
    script = Path(STARHALL[0]).with_name("starhall")  # Unlike `python -m`, it does not look there by itself.
    arguments = shlex.split("simulate trek --bots Spender,MyBots:Idler --games 4 --jobs 2 --json")
    done = subprocess.run([script, *arguments], capture_output=True, text=True)
    results = json.loads(done.stdout)
    assert (results["bots"], results["wins"]) == (["spender", "MyBots:Idler"], [0, 4])
    assert "Thinking aloud." in done.stderr


@pytest.mark.usefixtures("outside")
def test_an_outside_bot_gets_the_seed_that_one_of_ours_would():
    theirs = json.loads(output("simulate trek --bots MyBots:Seeded,random --games 20 --jobs 1 --json"))
    assert theirs["mean_scores"] == simulate("trek", ["random", "random"], 20).mean_scores


def test_the_records_give_each_game_in_seat_order_and_reproduce_plays_one_again():
    simulate("trek", ["miser", "spender"], 2, options={"rounds": 1}, venue=Venue(records=Path("new/games.jsonl")))
    first, second = lines_of("new/games.jsonl")
    assert (first["number"], first["bots"], first["wins"], first["scores"]) == (1, ["miser", "spender"], [1, 0], [5, 4])
    assert (second["bots"], second["seats"], second["wins"]) == (["spender", "miser"], ["teal", "rose"], [0, 1])
    again = output(f"reproduce trek --bots spender,miser --seed {second['seed']} --option rounds=1")
    assert json.loads(again) == second | {"number": 1}


@pytest.mark.usefixtures("outside")
def test_a_killed_series_resumes_where_it_was():
    command = "simulate trek --bots MyBots:Stalling,random --games 12 --jobs 1 --json --records"
    whole = output(f"{command} whole.jsonl")
    Path("stall").touch()
    Path("games.jsonl").touch()
    with subprocess.Popen([*STARHALL, *command.split(), "games.jsonl"]) as process:
        try:
            eventually(Path("stalled").exists)
        finally:
            process.kill()
    assert lines_of("games.jsonl") == lines_of("whole.jsonl")[:5]
    Path("stall").unlink()
    assert output(f"{command} games.jsonl") == whole
    assert Path("games.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def recorded(games, seed=0):
    return simulate("trek", ["random", "miser"], games, seed, venue=Venue(records=Path("games.jsonl")))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text[:-40],
        lambda text: text + b'{"num',
        lambda text: text.rstrip(),
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n"),
    ],
    ids=["torn", "barely begun", "no last line end", "by a Windows editor"],
)
def test_records_resume_however_they_were_left(saved):
    recorded(4)
    Path("games.jsonl").write_bytes(saved(Path("games.jsonl").read_bytes()))
    assert recorded(6) == recorded(6) == simulate("trek", ["random", "miser"], 6)


def test_games_on_record_are_not_played_again_and_a_shorter_series_leaves_the_rest(monkeypatch):
    short, long = simulate("trek", ["random", "miser"], 3), recorded(6)
    monkeypatch.setattr("tests.engine.toys.trek.Score.run", lambda *_: 1 / 0)
    assert (recorded(3), recorded(6)) == (short, long)


@pytest.mark.parametrize(
    ("content", "reason"),
    [(None, "Line 1 .* differs in 'seed'"), (b"My thesis", "Line 1 .* not the record"), (b"\xff\n", "not the record")],
)
def test_another_file_is_refused_and_left_as_it_was(content, reason):
    recorded(2, seed=1)
    before = content or Path("games.jsonl").read_bytes()
    Path("games.jsonl").write_bytes(before)
    with pytest.raises(starhall.BadSetup, match=reason):
        recorded(4)
    assert Path("games.jsonl").read_bytes() == before


@pytest.mark.usefixtures("outside")
def test_a_failing_game_is_saved_with_the_command_that_reproduces_it():
    line = complaint("simulate trek --bots miser,MyBots:Fragile --option rounds=3 --jobs 2")
    stem = re.search(r" as (\S+)\.\*: ", line)[1]
    command, _, *trace = Path(f"{stem}.txt").read_text().splitlines()
    assert trace[-1] == "KeyError: 'second thoughts'"
    game = starhall.loads(Path(f"{stem}.starhall").read_bytes())
    assert (game.waiting, game.view("rose").decision.id, game.options.rounds) == (("rose",), "d1", 3)
    again = run(command.removeprefix("starhall "))
    assert again.returncode == 1
    assert again.stderr.splitlines()[:-1] == trace


def test_memory_stays_flat_over_a_series_ten_times_as_long():
    held, played = {}, count(1)

    def weigh():
        if (number := next(played)) in (30, 300):
            gc.collect()
            held[number] = tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        simulate("trek", ["miser", "spender"], 300, venue=Venue(records=Path("games.jsonl"), progress=weigh))
    finally:
        tracemalloc.stop()
    assert held[300] < held[30] + 20_000  # Keeping each game's record would take five times that.


def test_a_plot_shows_the_results():
    output("simulate trek --bots miser,spender --games 4 --jobs 1 --plot wins.PNG")
    assert imread("wins.PNG").std() > 0.05
    printed = output("tournament trek --bots spender,miser --games 4 --jobs 1 --plot ratings.svg")
    assert re.search(r"miser +\d+\.\d +\d\.\d +4 +4\s+spender", printed)
    assert re.search("miser.*spender", Path("ratings.svg").read_text(), re.DOTALL)


def test_a_tournament_seats_every_group_in_every_order_and_rates_by_strength():
    results = tournament("trek", ["spender", "teal-miser", "miser"], 30, venue=Venue(records=Path("games.jsonl")))
    assert list(Counter(tuple(game["bots"]) for game in lines_of("games.jsonl")).values()) == [5] * 6
    assert (results.ratings[0].bot, results.ratings[0].games) == ("miser", 20)
    assert results.ratings[0].rating > results.ratings[1].rating + 3
    assert sum(it.wins for it in results.ratings) == 30
    assert (
        tournament("trek", ["spender", "teal-miser", "miser"], 30, venue=Venue(2, None, Path("games.jsonl"))) == results
    )


@pytest.mark.parametrize(
    ("bots", "players", "games", "reason"),
    [
        (["miser", "miser"], 2, 9, "named twice"),
        (["miser", "spender"], 3, 9, "at least 3 bots"),
        (["miser", "spender", "random"], 2, 2, "at least 3 games"),
    ],
)
def test_a_tournament_that_cannot_be_held_is_refused(bots, players, games, reason):
    with pytest.raises(starhall.BadSetup, match=reason):
        tournament("trek", bots, games, players)


def test_a_real_games_records_are_the_same_under_any_hash_seed_and_number_of_jobs():
    for jobs in "12":
        command = f"simulate stelcon --bots easy,normal,random --games 3 --jobs {jobs} --records {jobs}.jsonl"
        output(command, env=os.environ | {"PYTHONHASHSEED": jobs})
    assert len(lines_of("1.jsonl")) == 3
    assert lines_of("1.jsonl") == lines_of("2.jsonl")
