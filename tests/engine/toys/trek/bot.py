"""Bots with known results, and bots that fail."""

import os
import time
from pathlib import Path

from tests.engine.toys.trek import PURSE, Pay, Rest, Throw


def bot(choose):
    return type("Bot", (), {"__init__": lambda self, seed: None, "choose": staticmethod(choose)})


def crash(view):
    raise ValueError("Two\nlines.")


def doze(view):
    (Path(os.environ["DOZERS"]) / str(os.getpid())).touch()
    time.sleep(600)


BOTS = {
    "miser": bot(lambda view: Rest()),
    "spender": bot(lambda view: Pay("own") if view.me.coins == PURSE else Rest()),
    "teal-miser": bot(lambda view: Pay("own") if view.me.coins and view.seat != "teal" else Rest()),
    "thief": bot(lambda view: Pay("rival's")),
    "gambler": bot(lambda view: Throw()),
    "crasher": bot(crash),
    "quitter": bot(lambda view: os._exit(1)),
    "dozer": bot(doze),
}
