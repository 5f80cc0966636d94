"""A battle as a race observed it, laid out round by round."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from starhall.games.quantum.events import BattleReport, Combatant, Deed

RANK, FILE, MOST_IN_A_FILE = 38, 42, 7
NEAREST, BRACKET = 45, 24  # From the middle to a front line at Point Blank, and the step for each range beyond it.
FATES = {
    "destroyed": "destroyed", "scuttles": "destroyed", "executed": "destroyed", "surrenders": "surrendered",
    "captured": "captured", "withdraws": "withdrawn",
}  # fmt: skip
SHOTS = ("fires", "fires early")
GUNNERY = (*SHOTS, "intercepts")


def eventful(report: BattleReport) -> list[int]:
    """The rounds in which anything was seen, and the last."""
    return [index for index, it in enumerate(report.rounds) if it.deeds or index == len(report.rounds) - 1] or [0]


def fates(report: BattleReport, index: int) -> dict[str, str]:
    """As that round ends."""
    return {it.unit: FATES[it.what] for past in report.rounds[: index + 1] for it in past.deeds if it.what in FATES}


def losses(report: BattleReport, own: bool) -> int:
    final = fates(report, len(report.rounds))
    return sum(final.get(it.name, "withdrawn") != "withdrawn" for it in (report.own if own else report.enemy))


class Unit(NamedTuple):
    combatant: Combatant
    own: bool
    x: float
    y: float
    fate: str


class Tally(NamedTuple):
    """One side's round."""

    hulls: Mapping[str | None, int]  # Those still in the fight.
    gone: Mapping[str, int]  # By fate, since the battle began.
    shots: int
    hits: int
    damage: int  # Taken. Only that to the observer's own ships is known.


class Tableau:
    """The two lines stand closer as the range closes. The field is only as large as they need."""

    def __init__(self, report: BattleReport, index: int) -> None:
        self.round = report.rounds[index] if report.rounds else None
        self.deeds = self.round.deeds if self.round else ()
        most = max(len(report.own), len(report.enemy), 1)
        tallest = max(MOST_IN_A_FILE, round(most**0.5))
        self.width = 2 * (NEAREST + 4 * BRACKET + FILE * -(-most // tallest))
        self.height = RANK * max(3, min(most, tallest)) + 20
        fated, gap = fates(report, index), NEAREST + BRACKET * min(4, self.round.range if self.round else 4)
        self.units = {}
        for own, side in ((True, report.own), (False, report.enemy)):
            files = -(-len(side) // tallest)
            for place, combatant in enumerate(side):
                rank, file = divmod(place, files)
                x = self.width / 2 + (gap + file * FILE) * (-1 if own else 1)
                y = self.height / 2 + RANK * (rank - (-(-len(side) // files) - 1) / 2)
                self.units[combatant.name] = Unit(combatant, own, x, y, fated.get(combatant.name, ""))

    @property
    def shots(self) -> list[tuple[Unit, Unit, Deed]]:
        fired = (it for it in self.deeds if it.what in (*SHOTS, "rams") and it.target in self.units)
        return [(self.units[deed.unit], self.units[deed.target], deed) for deed in fired if deed.target]

    def tally(self, own: bool) -> Tally:
        side = {name: unit for name, unit in self.units.items() if unit.own == own}
        results = [it.result for it in self.deeds if it.what in SHOTS and it.unit in side]
        return Tally(
            Counter(unit.combatant.hull for unit in side.values() if not unit.fate),
            Counter(unit.fate for unit in side.values() if unit.fate),
            len(results),
            results.count("hit"),
            sum(it.damage or 0 for it in self.deeds if it.target in side),
        )
