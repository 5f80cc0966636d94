"""A real Dask scheduler and two workers, each a process on loopback."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from starhall import BadSetup
from starhall.lab import cluster
from tests.support.commands import output
from tests.support.server import STARHALL, eventually

DASK = [sys.executable, "-m", "dask"]

# In its first game on the doomed worker, it stands still until that worker is killed.
TRAP = """
import os, time
from pathlib import Path
import starhall

class Bot:
    def __init__(self, seed):
        self.bot = starhall.bot("easy", seed)

    def choose(self, view):
        if mark := os.environ.get("DOOMED"):
            Path(mark).touch()
            time.sleep(600)
        return self.bot.choose(view)
"""


@contextmanager
def running(command, **how):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **how) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_cluster_plays_the_same_games_even_when_a_worker_is_killed(tmp_path):
    desk, card, mark = tmp_path / "desk", tmp_path / "scheduler.json", tmp_path / "in mid-game"
    desk.mkdir()
    (desk / "trap.py").write_text(TRAP)  # The workers run elsewhere, so they have it only if it is sent.
    series = "simulate stelcon --bots trap:Bot,easy --games 8 --seed 3 --json"
    local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:
        stack.enter_context(
            running([*DASK, "scheduler", *local, "--port", "0", "--scheduler-file", card], cwd=tmp_path)
        )
        address = json.loads(eventually(lambda: card.exists() and card.read_text().endswith("}") and card.read_text()))
        worker = [*DASK, "worker", address["address"], *local, "--no-nanny", "--nthreads", "1"]
        worker += ["--local-directory", tmp_path]
        doomed = stack.enter_context(running(worker, cwd=tmp_path, env=os.environ | {"DOOMED": str(mark)}))
        command = [*STARHALL, *series.split(), "--records", "cluster.jsonl", "--scheduler", address["address"]]
        batch = stack.enter_context(running(command, cwd=desk, stdout=subprocess.PIPE, text=True))
        eventually(mark.exists, timeout=120)
        stack.enter_context(running(worker, cwd=tmp_path))
        expected = output(f"{series} --jobs 1 --records here.jsonl", cwd=desk)
        assert batch.poll() is None
        doomed.kill()
        assert batch.communicate(timeout=120)[0] == expected
    assert Path(desk / "cluster.jsonl").read_bytes() == Path(desk / "here.jsonl").read_bytes()


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(BadSetup, match=f"No Dask scheduler answers at '{address}'"):
            list(cluster.run_all(abs, [1], address))
