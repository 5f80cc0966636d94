"""Starhall's command line, in which each new table takes up the game that is saved as `arranged` in its folder."""

import sys
from pathlib import Path

import starhall
from starhall import cli
from starhall.engine import Game

COMMAND = (sys.executable, "-P", __file__)


def table_from(server, game, seats, **more):
    (server.folder / "arranged").write_bytes(starhall.dumps(game))
    return server.create(game.rules.id, seats, **more)


if __name__ == "__main__":
    Game.start = lambda *_: starhall.loads(Path("arranged").read_bytes())
    cli.main()
