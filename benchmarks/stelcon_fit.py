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
from scipy.optimize import least_squares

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
RIDGE = 2.5
ROUNDS = 5
# Where the fit starts, and what it is drawn towards. Each weight keeps a fifth of its figure here, since games
# say little about what no bot does, such as throwing ships away.
PRIOR = Signs(
    fatal=0.95, race=0.8, siege=0.9, danger=0.5, approach=0.3, tricks=1, points=0.35,
    fuel=2, peak=1, ships=0.15, crews=0.05, sectors=0.1, slots=1, draws=0.05,
    rival_fuel=-2, rival_peak=-1, rival_ships=-0.1, rival_crews=-0.05, rival_sectors=-0.1, rival_slots=-1,
    rival_draws=-0.05, rival_claims=-0.5, gates_lost=-0.05, gates_open=-0.1, guns=-0.03,
    hunter=-0.5, others=-0.1, prey=0.5, guard=0.1, reach=0.1, spread=0.3,
    plunder=-2, visits=-0.5, casualties=-1.2, breach=-0.2, trap=0.2,
    claims=1, disputes=0.5, conquest=1, threats=0.3, fork=0.3, check=0.1,
)  # fmt: skip
# The least trust in these chances. Weaker bots let such wins slip, and `hard` should not count on that.
SUREST = {"DUEL": Signs(fatal=0.95, siege=0.85), "CROWD": Signs(fatal=0.8)}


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


def fitted(read: list[tuple[Career, list[Signs]]], surest: Signs) -> Signs:
    """By reweighted least squares. A position's target mixes the game's outcome with the worth of those after it."""
    rows = [(career, signs, turn == len(each)) for career, each in read for turn, signs in enumerate(each, 1)]
    columns = Signs(*numpy.array([signs for _, signs, _ in rows]).T.copy())
    other = numpy.array([career.bot != "hard" for career, _, _ in rows])
    won = numpy.array([career.won for career, _, _ in rows])
    prior = numpy.array([*PRIOR, 0])  # The last figure is the other bots' handicap, in log-odds.
    pull = RIDGE * numpy.append(numpy.std(columns, axis=1) + 0.2, 0)
    low, high = numpy.where(prior > 0, prior / 5, -numpy.inf), numpy.where(prior < 0, prior / 5, numpy.inf)
    low[:CHANCES], high[:CHANCES] = surest[:CHANCES], 0.99

    def chances(point: numpy.ndarray) -> numpy.ndarray:
        weights = Signs(*point[:-1])
        return columns.chance(weights._replace(level=weights.level + point[-1] * other))

    def errors(point: numpy.ndarray, targets: numpy.ndarray, counts: numpy.ndarray) -> numpy.ndarray:
        return numpy.append(counts * (chances(point) - targets), pull * (point - prior))

    point, targets = prior, won.copy()
    for _ in range(ROUNDS):
        chance = chances(point)
        counts = numpy.sqrt(numpy.where(other, OTHERS, 1) / (chance * (1 - chance) + 0.03))
        point = least_squares(errors, point, bounds=(low, high), x_scale="jac", max_nfev=30, args=(targets, counts)).x
        chance = chances(point)
        for index in reversed([index for index, (_, _, last) in enumerate(rows) if not last]):
            targets[index] = (1 - FORESIGHT) * chance[index + 1] + FORESIGHT * targets[index + 1]
    return Signs(*(round(float(it), 3) for it in point[:-1]))


@app.command()
def fit(folder: Path) -> None:
    for name, duel in (("DUEL", True), ("CROWD", False)):
        if read := [it for path in sorted(folder.glob("*.games")) for it in readings(path, duel)]:
            print(f"{name} = {fitted(read, SUREST[name])}")


if __name__ == "__main__":
    app()
