import time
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
