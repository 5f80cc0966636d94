"""Fits the weights of StelCon's signs to the outcomes of games. It prints them, and changes no source file.

`play` adds games to a folder, and `fit` reads all that are there. Put the weights in `bot/hard/beliefs.py` and repeat,
so that the fit learns from the mistakes that it causes.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import msgspec
import numpy
import typer
from scipy.optimize import minimize

import starhall
from starhall import catalog
from starhall.games.stelcon.bot.hard.admiral import Admiral
from starhall.games.stelcon.bot.hard.signs import CHANCES, Signs
from starhall.games.stelcon.bot.hard.staff import Staff
from starhall.games.stelcon.bot.hard.weights import Weights
from starhall.games.stelcon.bot.player import Player
from starhall.games.stelcon.rules.deeds import Done
from starhall.lab.pool import run_all

app = typer.Typer(help=__doc__)

FORESIGHT = 0.6  # The share of a position's target that comes from beyond the next position: TD(λ).
OTHERS = 0.4  # What another bot's position counts for, beside one of `hard`'s.
RIDGE = 3.0
# Where the fit starts, and what it is drawn towards. No weight may cross zero to the other side of these.
PRIOR = Signs(
    fatal=0.95, race=0.8, siege=0.9, danger=0.5, approach=0.3, tricks=1, points=0.35,
    fuel=2, peak=1, ships=0.1, crews=0.05, sectors=0.1, slots=1, draws=0.05,
    rival_fuel=-2, rival_peak=-1, rival_ships=-0.1, rival_crews=-0.05, rival_sectors=-0.1, rival_slots=-1,
    rival_draws=-0.05, rival_claims=-0.5, hunter=-0.5, others=-0.1, prey=0.5, guard=0.1, reach=0.1, spread=0.3,
    plunder=-2, visits=-0.5, casualties=-1, breach=-0.2, trap=0.2,
    claims=1, disputes=0.5, conquest=1, threats=0.3, fork=0.3, check=0.1,
)  # fmt: skip
SUREST = Signs(fatal=0.9)  # People punish an open homeworld more surely than these bots do.


class Career(NamedTuple):
    """One seat's game."""

    bot: str
    won: float
    saves: list[bytes]  # As it ended each turn.
    seat: str


class AnyRace(Admiral):
    """So that the weights suit every race, and every place in the order of play."""

    race = Player.race


def careers(names: list[str], seed: int) -> list[Career]:
    game = starhall.new_game("stelcon", len(names), seed)
    named = {seat: names[(place + seed) % len(names)] for place, seat in enumerate(game.seats)}
    bots = {
        seat: AnyRace(Weights(), seed + place) if name == "hard" else catalog.bot_for("stelcon", name, seed + place)
        for place, (seat, name) in enumerate(named.items())
    }
    saves: dict[str, list[bytes]] = {seat: [] for seat in game.seats}
    while game.result is None:
        view = game.view(seat := game.waiting[0])
        action = bots[seat].choose(view)
        if action == Done() and view.galaxy.turn.step == "operations":
            saves[seat].append(starhall.dumps(game))
        game.apply(seat, action)
    winners = game.result.winners
    return [Career(named[seat], (seat in winners) / len(winners), saves[seat], seat) for seat in game.seats]


@app.command()
def play(
    folder: Path,
    bots: Annotated[str, typer.Option(help="One for each seat.")] = "hard,normal",
    games: Annotated[int, typer.Option(min=1)] = 300,
    seed: int = 1,
    jobs: Annotated[int | None, typer.Option(min=1, show_default="one a core")] = None,
) -> None:
    first = Random(f"fit {seed}").getrandbits(48)  # No series of `simulate` has these seeds.
    played = list(run_all(partial(careers, bots.split(",")), range(first, first + games), jobs))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{seed}-{bots}.games").write_bytes(msgspec.msgpack.encode(played))
    print(f"hard won {sum(it.won for game in played for it in game if it.bot == 'hard'):g} of {games}")


def readings(path: Path, duel: bool) -> Iterator[tuple[Career, list[Signs]]]:
    if (path.stem.count(",") == 1) == duel:
        for game in msgspec.msgpack.decode(path.read_bytes(), type=list[list[Career]]):
            for career in game:
                views = (starhall.loads(save).view(career.seat) for save in career.saves)
                yield career, [Staff(Weights()).judge(view, view.table).signs() for view in views]


def fitted(read: list[tuple[Career, list[Signs]]]) -> tuple[Signs, float]:
    """The weights, and their mean log-loss on the outcomes of `hard`'s games."""
    rows = [(career, signs, turn == len(each)) for career, each in read for turn, signs in enumerate(each, 1)]
    columns = Signs(*numpy.array([signs for _, signs, _ in rows]).T)
    other, won = (
        numpy.array(it) for it in zip(*((career.bot != "hard", career.won) for career, _, _ in rows), strict=True)
    )
    counts, prior, spreads = numpy.where(other, OTHERS, 1), numpy.array(PRIOR), numpy.std(columns, axis=1) + 0.05

    def chances(point: numpy.ndarray) -> numpy.ndarray:
        """The last figure is the other bots' handicap, in log-odds."""
        weights = Signs(*point[:-1])
        return columns.chance(weights._replace(level=weights.level + point[-1] * other)).clip(1e-4, 1 - 1e-4)

    def losses(point: numpy.ndarray, targets: numpy.ndarray) -> numpy.ndarray:
        chance = chances(point)
        return -targets * numpy.log(chance) - (1 - targets) * numpy.log(1 - chance)

    def cost(scaled: numpy.ndarray, targets: numpy.ndarray) -> float:
        point = scaled / scale
        return counts @ losses(point, targets) + RIDGE * numpy.sum(((point[:-1] - prior) * (spreads + 0.2)) ** 2)

    scale = numpy.append(spreads, 1)
    limits = [(0, None) if it > 0 else (None, 0) if it < 0 else (None, None) for it in (*prior, 0)]
    limits[:CHANCES] = [(SUREST[index] * scale[index], 0.99 * scale[index]) for index in range(CHANCES)]
    point, targets = numpy.append(prior, 0), won
    for _ in range(4):
        found = minimize(
            cost, point * scale, (targets,), "L-BFGS-B", bounds=limits, options={"maxiter": 60, "maxfun": 10**5}
        )
        point, targets = found.x / scale, won.copy()
        chance = chances(point)
        for index in reversed([index for index, (_, _, last) in enumerate(rows) if not last]):
            targets[index] = (1 - FORESIGHT) * chance[index + 1] + FORESIGHT * targets[index + 1]
    return Signs(*(round(float(it), 3) for it in point[:-1])), float(losses(point, won)[~other].mean())


@app.command()
def fit(folder: Path) -> None:
    for name, duel in (("DUEL", True), ("CROWD", False)):
        if read := [it for path in sorted(folder.glob("*.games")) for it in readings(path, duel)]:
            weights, loss = fitted(read)
            print(f"{name} = {weights}  # Log-loss {loss:.3f}")


if __name__ == "__main__":
    app()
