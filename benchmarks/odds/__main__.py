"""How long the odds take. Each game's module here has `cases()`, which yields a label and the work to be timed."""

from importlib import import_module
from importlib.util import find_spec
from time import process_time

import typer

from benchmarks.common import Games, chosen, report

AIM = 1000  # Milliseconds, with nothing remembered from before.


def main(game: Games = None) -> None:
    """Exit 1 if a target is missed."""
    met = []
    for it in chosen(game):
        module = f"benchmarks.odds.{it.replace('-', '_')}"
        for label, work in import_module(module).cases() if find_spec(module) else ():
            began = process_time()
            work()
            took = (process_time() - began) * 1000
            met.append(report(f"{label}: {took:.0f} ms", f"{AIM:,} ms", took < AIM))
    if not all(met):
        raise typer.Exit(1)


typer.run(main)
