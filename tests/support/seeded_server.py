"""Starhall's command line with fixed dice and bots, so that a long game in the browser is the same game every time."""

import sys

from starhall import catalog, cli
from starhall.engine.dice import Dice

COMMAND = (sys.executable, "-P", __file__)
SEED = 1

if __name__ == "__main__":
    dice, bot_for = Dice.from_seed(SEED), catalog.bot_for
    Dice.from_seed = lambda seed: dice
    catalog.bot_for = lambda game, name: bot_for(game, name, seed=SEED)
    cli.main()
