"""500: rolling on the tables."""

from collections.abc import Sequence
from typing import TypeVar

from starhall.games.starfall.components import ResultsTable, Table
from starhall.games.starfall.events import Reading, Shot
from starhall.games.starfall.state import Game

T = TypeVar("T")


def d66(game: Game) -> str:
    """101: a quadrant, or an area and zone."""
    red, white = game.roll(2)
    return f"{red}{white}"


def look_up(name: str, table: Table[T], dice: tuple[int, ...], row: int, column: int) -> tuple[T, Reading]:
    return table.cells[row][column], Reading(name, dice, table.provenance(row, column) == "reconstructed")


def read(game: Game, name: str, table: Table[T]) -> tuple[T, Reading]:
    """The red die is the row, and the white die the column."""
    red, white = dice = game.roll(2)
    return look_up(name, table, dice, red - 1, white - 1)


def encounter_strength(game: Game, storm: bool) -> tuple[int, Reading]:
    dice = game.roll(2)
    table: Table[int] = game.components.encounter
    return look_up("512", table, dice, int(storm), sum(dice) - 2)


def fire(game: Game, firer: str, target: str, strength: int, table: ResultsTable | None = None) -> Shot:
    """On Table 511, unless another is given. SF-31: 0 CF does not roll."""
    if not strength:
        return Shot(firer, target, 0, (), 0, False)
    table = table or game.components.combat
    dice = game.roll(2)
    guessed = any(table.provenance(sum(dice) - 2, column) == "reconstructed" for column in table.columns(strength))
    return Shot(firer, target, strength, dice, table.result(strength, sum(dice)), guessed)


def at_random(game: Game, choices: Sequence[T]) -> T:
    return choices[game.roll(1, len(choices))[0] - 1] if len(choices) > 1 else choices[0]
