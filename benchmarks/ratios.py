"""The engine's speed beside catanatron's, in processor time. The two take turns, so both meet the same machine."""

import random
import tomllib
from collections import Counter
from pathlib import Path
from time import process_time
from timeit import Timer
from typing import Annotated, Any

import catanatron
import typer

import starhall
from benchmarks.common import Games, chosen, report

AIMS = tomllib.loads(Path(__file__).with_name("ratios.toml").read_text(encoding="utf-8"))
PLAYERS = 4


class Tally:
    def __init__(self) -> None:
        self.games, self.decisions, self.seconds = 0, 0, 0.0
        self.events: Counter[str] = Counter()

    @property
    def rate(self) -> float:
        return self.decisions / self.seconds

    def play_ours(self, name: str, seed: int) -> None:
        """A decision is `view`, `choose` and `apply`. Setting up counts toward the time."""
        log = []
        began = process_time()
        game, bot = starhall.new_game(name, PLAYERS, seed), starhall.bot("random", seed=seed)
        while game.result is None:
            seat = game.waiting[0]
            log.append(game.apply(seat, bot.choose(game.view(seat))))
        self._count(len(log), began)
        self.events.update(event.kind for events in log for event in events)

    def play_theirs(self) -> None:
        """A decision is one `play_tick`. Setting up does not count."""
        game, ticks = catan(self.games), 0
        began = process_time()
        while game.winning_color() is None and game.state.num_turns < catanatron.game.TURNS_LIMIT:
            game.play_tick()
            ticks += 1
        self._count(ticks, began)

    def _count(self, decisions: int, began: float) -> None:
        self.seconds += process_time() - began
        self.games += 1
        self.decisions += decisions


def catan(seed: int) -> catanatron.Game:
    random.seed(seed)
    return catanatron.Game([catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed + 1)


def our_middle(name: str) -> Any:
    game = starhall.new_game(name, PLAYERS, seed=0)
    bots = {seat: starhall.bot("normal", seed=number) for number, seat in enumerate(game.seats)}
    positions = []
    while game.result is None:
        positions.append(game.clone())
        seat = game.waiting[0]
        game.apply(seat, bots[seat].choose(game.view(seat)))
    return positions[len(positions) // 2]


def their_middle() -> catanatron.Game:
    game, positions = catan(0), []
    while game.winning_color() is None and game.state.num_turns < catanatron.game.TURNS_LIMIT:
        positions.append(game.copy())
        game.play_tick()
    return positions[len(positions) // 2]


def microseconds(work: Any) -> float:
    calls, seconds = Timer(work, timer=process_time).autorange()
    return seconds / calls * 1e6


def random_play(name: str, seeds: range) -> tuple[Tally, Tally]:
    ours, theirs = Tally(), Tally()
    for seed in seeds:
        ours.play_ours(name, seed)
        theirs.play_theirs()
        while theirs.seconds < ours.seconds / 2:
            theirs.play_theirs()
    return ours, theirs


def measure(name: str, games: int) -> list[bool]:
    aims, met = AIMS.get(name, {}), []
    for when, seeds in (("In a new process", range(games)), ("After that", range(games, 2 * games))):
        ours, theirs = random_play(name, seeds)
        ratio, whole = ours.rate / theirs.rate, ours.seconds / games * theirs.rate
        rates = f"{when}: {ours.rate:,.0f} decisions a second to its {theirs.rate:,.0f}, a ratio of {ratio:.2f}"
        length = f"  A game takes as long as {whole:,.0f} of its decisions"
        least, most = aims.get("least_ratio"), aims.get("most_decisions")
        met.append(report(rates, f"{least}", ratio >= least) if least else report(rates))
        met.append(report(length, f"{most:,}", whole <= most) if most else report(length))
    held = {"decisions": ours.decisions} | {what: ours.events[kind] for what, kind in aims.get("count", {}).items()}
    report("A random game holds " + ", ".join(f"{count / games:,.1f} {what}" for what, count in held.items()))
    clone, copy = microseconds(our_middle(name).clone), microseconds(their_middle().copy)
    clones = f"A clone in mid-game: {clone:.1f} µs to its {copy:.1f} µs, a ratio of {clone / copy:.3f}"
    return [*met, report(clones, "1", clone <= copy)]


def main(game: Games = None, games: Annotated[int, typer.Option(min=1)] = 20) -> None:
    """Exit 1 if a target is missed."""
    met = [target for it in chosen(game) for target in measure(it, games)]
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
