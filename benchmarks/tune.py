"""Tunes the weights of a game's `hard` bot by self-play, with CMA-ES. It prints weights, and changes no file."""

from collections.abc import Mapping
from functools import partial
from random import Random
from statistics import fmean
from typing import Annotated

import numpy
import typer
from cmaes import CMA

import starhall
from starhall import catalog
from starhall.lab.pool import run_all

MARGIN = 0.5  # What the margin of a win or loss counts for beside the result. It makes small batches less noisy.


def merit(name: str, rivals: tuple[str, ...], trial: tuple[Mapping[str, float], int]) -> float:
    weights, seed = trial
    game = starhall.new_game(name, len(rivals) + 1, seed)
    own = game.seats[seed % len(game.seats)]
    others = [seat for seat in game.seats if seat != own]
    bots = {seat: catalog.bot_for(name, rivals[place], seed + 1 + place) for place, seat in enumerate(others)}
    bots[own] = catalog.part(name, "bot").TUNING.bot(weights, seed)
    while game.result is None:
        seat = game.waiting[0]
        game.apply(seat, bots[seat].choose(game.view(seat)))
    winners, scores = game.result.winners, game.result.scores
    mine, best = scores[own], max(scores[seat] for seat in others)
    return (own in winners) / max(1, len(winners)) + MARGIN * (mine - best) / max(1, abs(mine) + abs(best))


def main(
    game: str,
    against: Annotated[list[str] | None, typer.Option(help="Rivals, such as normal,normal. May be repeated.")] = None,
    weight: Annotated[list[str] | None, typer.Option(help="Tune only this one. May be repeated.")] = None,
    generations: Annotated[int, typer.Option(min=1)] = 10,
    population: Annotated[int, typer.Option(min=4)] = 8,
    games: Annotated[int, typer.Option(min=1, help="For each candidate. A generation shares its seeds.")] = 12,
    step: Annotated[float, typer.Option(help="The first step, as a share of each weight's range.")] = 0.2,
    seed: int = 1,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    known = catalog.part(game, "bot").TUNING.weights
    if unknown := set(weight or ()) - set(known):
        raise typer.BadParameter(f"There is no weight {min(unknown)!r}. The weights: {', '.join(known)}.")
    tuned = {name: known[name] for name in weight or known}
    fields = [tuple(rivals.split(",")) for rivals in against or ["normal"]]

    def weights_at(point: numpy.ndarray) -> dict[str, float]:
        moved = {
            name: it.low + float(x) * (it.high - it.low) for (name, it), x in zip(tuned.items(), point, strict=True)
        }
        return {name: it.value for name, it in known.items()} | moved

    start = numpy.array([(it.value - it.low) / (it.high - it.low) for it in tuned.values()])
    search = CMA(start, step, numpy.array([[0.0, 1.0]] * len(tuned)), seed=seed, population_size=population)
    random = Random(f"tune {seed}")  # No series of `simulate` has these seeds.
    for generation in range(1, generations + 1):
        first = random.getrandbits(48)
        points = [search.ask() for _ in range(population)]
        trials = [(weights_at(point), first + number) for point in points for number in range(games)]
        results = [list(run_all(partial(merit, game, rivals), trials, jobs)) for rivals in fields]
        merits = numpy.mean(results, axis=0).reshape(population, games).mean(axis=1)
        search.tell(list(zip(points, -merits, strict=True)))
        centre = weights_at(numpy.clip(search.mean, 0, 1))
        print(f"Generation {generation}: mean merit {fmean(merits):.2f}, best {max(merits):.2f}")
        print(" ", ", ".join(f"{name}={centre[name]:.3g}" for name in tuned), flush=True)


if __name__ == "__main__":
    typer.run(main)
