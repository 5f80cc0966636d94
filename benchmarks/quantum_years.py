"""Quantum among `normal` bots: what their games hold, against the trial runs behind the charts, and a year's speed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median, median_low, quantiles
from time import process_time
from typing import Annotated, Any, NamedTuple

import typer
from msgspec.structs import replace

import starhall
from benchmarks.common import report
from starhall.engine import Commit, Event, Game
from starhall.games.quantum import events
from starhall.games.quantum.galaxy import xy
from starhall.games.quantum.rules import sequence
from starhall.games.quantum.state import TREATIES
from starhall.lab.pool import run_all

# C13.
TRIAL_INCOMES = {10: 2500, 20: 8500, 30: 18_000}
TRIAL_MEETINGS = {6: "9-13, nine in ten by 17", 4: "12-15, nine in ten by 20", 2: "14, nine in ten by 19"}
TRIAL_BATTLES = "median 8, 99% within 25"

TIMED_YEAR, TIMED_RACES, LARGE = 30, 8, 100
REPEATS = 3


class Record(NamedTuple):
    counts: Counter[str]
    incomes: dict[int, list[int]]
    meetings: list[int]
    rounds: list[int]
    slowest_sheet: float


def play(game: Game[Any], bot: str, seed: int, until: Callable[[], bool]) -> tuple[list[Event], float]:
    """The events, and the most seconds that a bot took over one action."""
    bots = {seat: starhall.bot(bot, seed=len(game.seats) * seed + number) for number, seat in enumerate(game.seats)}
    log, slowest = list[Event](), 0.0
    while game.result is None and not until():
        view = game.view(seat := game.waiting[0])
        began = process_time()
        action = bots[seat].choose(view)
        slowest = max(slowest, process_time() - began)
        log += game.apply(seat, action)
    return log, slowest


def first_meetings(game: Game[Any]) -> list[int]:
    """The year in which each player first met another, for those who have."""
    world, years = game.world, []
    for seat in game.seats:
        labels = (label for other, label in world.dossiers[seat].labels.items() if other in game.seats)
        if met := [world.races[seat].contacts[label].met for label in labels]:
            years.append(min(met))
    return years


def record(bot: str, players: int, whole: bool, seed: int) -> Record:
    """Of a whole game, or of one that stops when everyone has met someone."""
    game = starhall.new_game("quantum", players, seed)
    log, slowest = play(game, bot, seed, lambda: not whole and len(first_meetings(game)) == players)
    counts, incomes = Counter[str](), defaultdict[int, list[int]](list)
    battles: dict[tuple[int, int, str], int] = {}  # Both sides report each.
    standing: dict[tuple[str, str], tuple[str, bool]] = {}
    treaties, wars = set(), set()
    invaded = {(it.year, it.day, it.at) for it in log if isinstance(it, events.PopulationNews) and it.how == "invaded"}
    for event in log:
        if not isinstance(event, events.Dated) or event.reader not in game.seats:
            continue
        match event:
            case events.Accounts(pregame=False) if event.year in TRIAL_INCOMES:
                incomes[event.year].append(event.income)
            case events.BattleReport(source=None):
                battles[event.year, event.day, event.at] = event.rounds[-1].number if event.rounds else 0
            case events.TroopNews(how="landed") if (event.year, event.day, event.at) in invaded:
                counts["invasions"] += 1
            case events.PopulationNews(how="conquered" | "retaken"):
                counts["conquests"] += 1
            case events.SpyReported():
                counts["spy missions"] += 1
            case events.RelationChanged():
                labels = game.world.dossiers[event.reader].labels
                pair = frozenset((event.reader, next(it for it in labels if labels[it] == event.race)))
                was, had_border = standing.get((event.reader, event.race), ("none", False))
                standing[event.reader, event.race] = event.relation, event.border
                if event.relation == "war" != was:
                    wars.add((event.year, pair))
                elif event.relation in TREATIES and was not in TREATIES[TREATIES.index(event.relation) :]:
                    treaties.add((event.year, pair, event.relation))
                if event.border and not had_border:
                    treaties.add((event.year, pair, "border"))
    met = {other for seat in game.seats for other in game.world.dossiers[seat].labels} - set(game.seats)
    counts.update({"battles": len(battles), "wars": len(wars), "treaties": len(treaties)})
    counts["non-player races met"] = len(met)
    return Record(counts, dict(incomes), first_meetings(game), list(battles.values()), slowest)


def percentile(values: Sequence[int], share: int) -> float:
    return quantiles(values, n=100, method="inclusive")[share - 1] if len(values) > 1 else values[0]


def compare(bot: str, seeds: range, jobs: int | None) -> bool:
    records = {
        players: list(run_all(partial(record, bot, players, players == 6), seeds, jobs)) for players in TRIAL_MEETINGS
    }
    whole, met = records[6], []
    print(f"## {len(seeds)} games among six {bot} bots")
    for kind in ("wars", "battles", "invasions", "conquests", "treaties", "spy missions", "non-player races met"):
        each = [it.counts[kind] for it in whole]
        measure = f"{kind.capitalize()}: {sum(each):,}, in {sum(map(bool, each))} of the games"
        met.append(report(measure, "some", any(each)))
    for year, trial in TRIAL_INCOMES.items():
        incomes = [income for it in whole for income in it.incomes.get(year, ())]
        report(f"Median income without trade in year {year}: {median(incomes):,.0f} (trial runs: {trial:,})")
    for players, trial_years in TRIAL_MEETINGS.items():
        years = [year for it in records[players] for year in it.meetings]
        report(
            f"First meeting of two players, {players} races: median year {median(years):g}, nine in ten by "
            f"{percentile(years, 90):.0f}; {players * len(seeds) - len(years)} never met (trial runs: {trial_years})"
        )
    if rounds := [length for it in whole for length in it.rounds]:
        report(
            f"Rounds in a battle: median {median(rounds):g}, 99% within {percentile(rounds, 99):.0f}, "
            f"at most {max(rounds)} (trial runs: {TRIAL_BATTLES})"
        )
    slowest = max(it.slowest_sheet for it in whole)
    return report(f"The slowest sheet: {slowest:.2f} s", "under 0.5 s", slowest < 0.5) and all(met)


def moved(game: Game[Any], seed: int) -> Game[Any]:
    """The same races, fleets and populations at the same coordinates, in a corner of a large galaxy."""
    large, side = starhall.new_game("quantum", len(game.seats), seed, galaxy=LARGE), game.options.galaxy
    beyond = {square: chart for square, chart in large.world.systems.items() if max(xy(square)) > side}
    large.world = replace(game.world.copy(), systems=beyond | game.world.systems)
    large.begin(sequence.next_year(large))
    return large


def resolutions(games: Sequence[Game[Any]], seed: int) -> list[tuple[float, int]]:
    """For each map, the median seconds that the year's last commit takes, and the year's jumps.

    The maps take turns, so that a slow spell of the processor hits both.
    """
    for game in games:
        play(game, "normal", seed, lambda it=game: len(it.waiting) == 1 and bool(it.view(it.waiting[0]).draft.lines))
    runs = [[resolution(game.clone()) for game in games] for _ in range(REPEATS)]
    return [median_low(of_one_map) for of_one_map in zip(*runs, strict=True)]


def resolution(game: Game[Any]) -> tuple[float, int]:
    began = process_time()
    log = game.apply(game.waiting[0], Commit())
    return process_time() - began, sum(isinstance(event, events.Jumped) for event in log)


def timing(seed: int) -> tuple[float, float, str]:
    game = starhall.new_game("quantum", TIMED_RACES, seed)
    play(game, "normal", seed, lambda: game.world.year == TIMED_YEAR)
    races = game.world.races.values()
    size = f"{sum(len(it.ships) for it in races)} ships, {sum(len(it.populations) for it in races)} populations"
    large = moved(game, seed)
    (small_time, small_jumps), (large_time, large_jumps) = resolutions([game, large], seed)
    times = (
        f"{small_time:.2f} s and {small_jumps} jumps; on {LARGE}x{LARGE}, {large_time:.2f} s and {large_jumps} jumps"
    )
    return small_time, large_time, f"Seed {seed}, {size}: {times}"


def time_years(seeds: range) -> bool:
    print(f"## Year {TIMED_YEAR} of {TIMED_RACES} normal bots")
    times, ratios = [], []
    for seed in seeds:
        small, large, line = timing(seed)
        times.append(small)
        ratios.append(large / small)
        report(line)
    quick = report(f"Resolved in {median(times):.2f} s, {max(times):.2f} s at worst", "under 1 s", max(times) < 1)
    measure = f"On {LARGE}x{LARGE}: {median(ratios):.2f} times as long, {max(ratios):.2f} at worst"
    return report(measure, "at most 2", max(ratios) <= 2) and quick


def main(
    games: Annotated[int, typer.Option(min=0, help="For each number of races. 0 leaves this part out.")] = 20,
    timed: Annotated[int, typer.Option(min=0, help="Games whose year 30 is timed.")] = 5,
    bot: Annotated[str, typer.Option(help="Who plays the games that are counted.")] = "normal",
    seed: Annotated[int, typer.Option(help="Of the first game. Tune on others.")] = 4400,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    """Exit 1 if a target is missed."""
    met = [
        not games or compare(bot, range(seed, seed + games), jobs),
        not timed or time_years(range(seed, seed + timed)),
    ]
    if not all(met):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
