"""Adds the tests' own games to the catalog the way a separate package would: by an entry point."""

import os
import subprocess
import sys
from pathlib import Path

import starhall

ROOT = Path(__file__).parents[2]
TOYS = {"beacons": "tests.support.beacons", "parley": "tests.support.parley", "lodestar": "starhall_lodestar"}
SHORT = {"quantum": {"galaxy": 14, "home_gap": 4, "black_holes": 2, "end_year": 12}, "stelcon": {"round_limit": 8}}
EXAMPLE = ROOT / "examples" / "lodestar"


def with_toys(folder: Path):
    """The environment for a process that can play Beacons, Parley and Lodestar."""
    info = folder / "toys-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toys\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[starhall.games]\n" + "".join(f"{id} = {TOYS[id]}\n" for id in TOYS))
    path = [str(folder), str(ROOT), str(EXAMPLE), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(path)}


def table(game, *names, seed=0):
    """Chooses for any seat, with those bots in the order of the seats."""
    bots = {
        seat: starhall.bot(name, seed=seed + n) for n, (seat, name) in enumerate(zip(game.seats, names, strict=True))
    }
    return lambda view: bots[view.seat].choose(view)


def actions_under_two_hash_seeds(game, bots, until="game.result", **setup):
    """What those bots play in each of two processes, up to the expression `until`."""
    script = f"""
import starhall
game = starhall.new_game({game!r}, players={len(bots)}, **{setup!r})
bots = {{seat: starhall.bot(name, seed=1) for seat, name in zip(game.seats, {bots!r})}}
while not (game.result or {until}):
    seat = game.waiting[0]
    print(action := bots[seat].choose(game.view(seat)))
    game.apply(seat, action)
"""
    command = [sys.executable, "-c", script]
    return [subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"]
