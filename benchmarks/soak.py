"""A long run of the conformance suite: random games over all player counts and options, on every core.

It reports crashes, dead ends and other broken promises, and the kinds of action and event that were never reached.
"""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

import typer
from rich.console import Console
from rich.progress import track

from starhall import BadSetup, catalog
from starhall.engine import Event, Game
from starhall.lab import conformance
from starhall.lab.pool import run_all


class Counting(NamedTuple):
    """A game's audit, which also counts the values of one field of one kind of event."""

    audit: conformance.Audit | None
    path: str
    values: Counter[str]

    def after(self, events: Sequence[Event]) -> "Counting":
        kind, _, field = self.path.partition(".")
        self.values.update(str(attrgetter(field)(event)) for event in events if event.kind == kind)
        return self._replace(audit=self.audit.after(events) if self.audit else None)

    def faults(self, game: Game[Any]) -> Iterable[str]:
        return self.audit.faults(game) if self.audit else ()


def play(
    game: str, scrutiny: float, guide: str | None, mixed: bool, count: str, seed: int
) -> tuple[conformance.Coverage, Counter[str]] | conformance.Nonconformance:
    rules, audit, values = catalog.rules(game), conformance.audit_of(game), Counter[str]()
    variants = conformance.variants(rules)
    players, options = conformance.mixed_variant(rules, seed) if mixed else variants[seed % len(variants)]
    bot = catalog.bot_for(game, guide, seed) if guide else None

    def counting(begun: Game[Any]) -> Counting:
        return Counting(audit(begun) if audit else None, count, values)

    try:
        return conformance.play_at_random(rules, players, options, seed, counting, scrutiny, bot), values
    except conformance.Nonconformance as failure:
        return failure


def main(
    game: str,
    games: Annotated[int, typer.Option(min=1)] = 500,
    seed: Annotated[int, typer.Option(help="Of the first game. The others count on from it.")] = 0,
    scrutiny: Annotated[float, typer.Option(min=0, max=1, help="The share of positions checked in full.")] = 0.002,
    guide: Annotated[str | None, typer.Option(help="A bot that takes nine decisions in ten.")] = None,
    mixed: Annotated[bool, typer.Option(help="Draw each game's options at random.")] = False,
    count: Annotated[str, typer.Option(metavar="KIND.FIELD", help="Count the values of this field of an event.")] = "",
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    """Exit 1 if any game fails, or any kind of action is never played."""
    try:
        expected = conformance.everything(catalog.rules(game))
        catalog.bot_for(game, guide or "random")
    except BadSetup as error:
        raise typer.BadParameter(str(error)) from None
    kind, _, field = count.partition(".")
    if count and (kind not in expected.events or not field):
        raise typer.BadParameter(f"--count needs one of {', '.join(expected.events)}, a dot and a field.")
    reached, values, failures, started = conformance.Coverage(), Counter[str](), 0, time.perf_counter()
    outcomes = run_all(partial(play, game, scrutiny, guide, mixed, count), range(seed, seed + games), jobs)
    console = Console(stderr=True)
    for outcome in track(outcomes, total=games, console=console, auto_refresh=False, disable=not console.is_terminal):
        if isinstance(outcome, conformance.Nonconformance):
            failures += 1
            print(outcome, flush=True)
        else:
            coverage, counted = outcome
            reached.actions += coverage.actions
            reached.events += coverage.events
            reached.optional_fields += coverage.optional_fields
            values += counted

    seconds = time.perf_counter() - started
    print(f"{games} games, {failures} failed, {reached.actions.total():,} actions, {seconds:.0f} s")
    for title, kinds, counts in (
        ("Actions", expected.actions, reached.actions),
        ("Optional fields", expected.optional_fields, reached.optional_fields),
        ("Events", expected.events, reached.events),
    ):
        print(f"{title}:", ", ".join(f"{kind} {counts[kind]:,}" for kind in sorted(kinds, key=counts.__getitem__)))
        print(f"{title} never reached:", ", ".join(kind for kind in kinds if not counts[kind]) or "none")
    if count:
        print(f"{count}, {len(values)} values:", ", ".join(f"{it} {times:,}" for it, times in values.most_common()))
    if failures or expected.actions - reached.actions:
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
