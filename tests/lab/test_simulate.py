"""`starhall simulate`, run as a user runs it, with Trek installed as an outside game."""

import json
import os
import pty
import re
import signal
import subprocess

import psutil
import pytest

from starhall.lab import matches, simulation
from starhall.lab.series import SimulationFailed, parse_options
from starhall.lab.simulation import wilson_interval
from tests.support import commands
from tests.support.server import STARHALL, eventually

COMMAND = [*STARHALL, "simulate"]
pytestmark = pytest.mark.usefixtures("trek_installed")


def run(arguments):
    return commands.run(f"simulate {arguments}")


def complaint(arguments):
    return commands.complaint(f"simulate {arguments}")


def test_wins_and_scores_follow_the_entries_and_ties_are_split():
    standings = simulation.simulate("trek", ["miser", "spender", "miser"], games=6)
    assert (standings.wins, standings.mean_scores) == ([3, 0, 3], [5, 4, 5])


def test_seats_rotate():
    assert simulation.simulate("trek", ["teal-miser"] * 3, games=7).wins == [3, 2, 2]


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    def results(seed, jobs):
        done = run(f"trek --bots random,random,random --games 40 --seed {seed} --jobs {jobs} --json")
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    serial = results(1, 1)
    assert serial == results(1, 2)
    assert serial["mean_scores"] != results(2, 2)["mean_scores"]
    assert serial["games"] == 40
    assert sum(serial["wins"]) == pytest.approx(40)


def test_the_table_shows_rates_intervals_and_scores():
    lines = [line.split() for line in run("Trek --bots Miser,spender, --games 10").stdout.splitlines()]
    assert ["miser", "10", "100.0%", "72.2%", "to", "100.0%", "5.0"] in lines
    assert ["spender", "0", "0.0%", "0.0%", "to", "27.8%", "4.0"] in lines


def test_options_reach_the_game():
    done = run("trek --bots random,random --games 1 --option rounds=1 --option Tolls=FALSE --json")
    assert json.loads(done.stdout)["options"] == {"rounds": 1, "weather": "fair", "tolls": False}
    assert parse_options([" No-Posts = true ", "no_posts=true"]) == {"no_posts": "true"}
    short, long = (simulation.simulate("trek", ["random"] * 2, 20, options={"rounds": n}) for n in (1, 3))
    assert sum(short.mean_scores) > sum(long.mean_scores)


@pytest.mark.parametrize(("wins", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_wilson_intervals(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("chess --bots random,random", "no game 'chess'"),
        ("trek --bots random,genius", "no bot 'genius'"),
        ("trek --bots random", "one bot for each seat"),
        ("trek", "--bots"),
        ("trek --bots random,nowhere:Bot", "No module named 'nowhere'"),
        ("trek --bots random,json:JSONDecoder", "no method choose"),
        ("trek --bots random,random --plot wins.doc", ".png, .svg, .pdf"),
        ("trek --bots random,random --games 0", "at least one game"),
        ("trek --bots random,random --games many", "--games"),
        ("trek --bots random,random --jobs 0", "at least one job"),
        ("trek --bots random,random --option snow=true", "no option 'snow'"),
        ("trek --bots random,random --option tolls", "name=value"),
        ("trek --bots random,random --option rounds=9", "rounds"),
        ("trek --bots random,random --option rounds=1 --option rounds=2", "twice"),
    ],
)
def test_bad_input_gets_one_line(arguments, named):
    assert named in complaint(arguments)


@pytest.mark.parametrize(("bot", "reason"), [("crasher", "ValueError: Two lines."), ("thief", "That is theft. (4.1)")])
def test_a_bots_failure_is_one_line_with_the_games_seed(bot, reason):
    line = complaint(f"trek --bots miser,{bot} --jobs 2 --json")
    assert re.match(rf"starhall: Game 1 \(seed \d+, bots miser,{bot}\), .*: bot '{bot}' in seat rose failed: ", line)
    assert line.endswith(reason)


def test_a_bot_that_never_ends_its_turn_is_a_failure(monkeypatch):
    monkeypatch.setattr(matches, "MOST_DECISIONS", 100)
    with pytest.raises(SimulationFailed, match=r"bot 'gambler'.*not ended after 100 decisions"):
        simulation.simulate("trek", ["miser", "gambler"], games=1)


def test_a_crash_in_the_rules_is_not_blamed_on_a_bot(monkeypatch):
    monkeypatch.setattr("tests.engine.toys.trek.Score.run", lambda *_: 1 / 0)
    with pytest.raises(SimulationFailed, match="the rules failed: ZeroDivisionError"):
        simulation.simulate("trek", ["miser", "miser"], games=1)


def test_a_dead_worker_is_one_line():
    assert "worker process died" in complaint("trek --bots quitter,miser --jobs 2")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_everything_at_once_and_quietly(tmp_path, monkeypatch, jobs):
    dozers = tmp_path / "dozers"
    dozers.mkdir()
    monkeypatch.setenv("DOZERS", str(dozers))
    process = subprocess.Popen(
        [*COMMAND, "trek", "--bots", "dozer,dozer", "--jobs", jobs],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits SIG_IGN.
    )
    try:
        eventually(lambda: len(list(dozers.iterdir())) == min(int(jobs), os.cpu_count()))
        os.killpg(process.pid, signal.SIGINT)  # A terminal signals the whole group.
        output, _ = process.communicate(timeout=20)
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode, output.strip()) == (130, b"")
    assert not any(psutil.pid_exists(int(dozer.name)) for dozer in dozers.iterdir())


def test_a_terminal_gets_a_progress_bar_on_stderr_and_json_stays_alone(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = pty.openpty()
    try:
        arguments = ["trek", "--bots", "miser,miser", "--games", "2", "--json"]
        output = subprocess.check_output([*COMMAND, *arguments], stderr=terminal, timeout=60)
        assert b"2/2" in os.read(screen, 10**5)
    finally:
        os.close(screen)
        os.close(terminal)
    assert json.loads(output)["wins"] == [1, 1]
