"""The sheet of purchases before play."""

from typing import NamedTuple

from msgspec.structs import replace

from starhall.engine import IllegalAction, Order, Refusal, Rewrite
from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.reckoning import funds
from starhall.games.starfall.rules.outfitting import AssignFocus, Commission, Fortify
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import INFINITY, MILITARY, PI
from starhall.games.starfall.view import View
from starhall.screen import Gesture, Reaction

DEFENSE = "defense"
NOT_OUTFITTING = Refusal("SF-56", "The opening purchases have been made.")
SOUND_START = {"explorer": 3, "development": 5, "military": 2}


class Row(NamedTuple):
    item: str
    cost: int
    amount: int
    most: int


def outfit_rows(view: View, system: Hex) -> list[Row]:
    """What can start at that system."""
    sheet, rows = view.sheet, []
    if system in Commission.system_choices(view, "military").values:
        left = funds.counters_left(view, sheet.ships.values())
        for ship in MILITARY if view.scenario.enemy_player else (*INFINITY, *PI):
            cost, amount = view.components.ships[ship].cost, sheet.ships.get(system, {}).get(ship, 0)
            rows.append(Row(ship, cost, amount, amount + min(left[ship], sheet.points // cost)))
    amount = sheet.defense.get(system, 0)
    return [*rows, Row(DEFENSE, funds.DEFENSE_COST, amount, amount + sheet.points // funds.DEFENSE_COST)]


def unassigned_points(view: View) -> list[Hex]:
    """SF-63: those whose focus is the player's to choose."""
    return sorted({*AssignFocus.point_choices(view).values, *view.sheet.foci})


def rival_homes(view: View) -> dict[Quadrant, str]:
    return {quadrant_of(hex): it.holder for hex, it in view.features.items() if it.holder and it.holder != view.seat}


def _lines(view: View) -> tuple[Order, ...]:
    if view.draft is None:
        raise IllegalAction(NOT_OUTFITTING)
    return tuple(view.draft.standing_lines)


class SetOutfit(Gesture, frozen=True):
    system: Hex
    item: str
    value: int

    def react(self, view: View, ui: Ui) -> Reaction:
        lines = [line for line in _lines(view) if not self._replaces(line)]
        most = next((row.most for row in outfit_rows(view, self.system) if row.item == self.item), 0)
        if (count := min(self.value, most)) > 0:
            lines.append(
                Fortify(self.system, count) if self.item == DEFENSE else Commission(self.item, self.system, count)
            )
        return Reaction(ui, [Rewrite(tuple(lines))])

    def _replaces(self, line: Order) -> bool:
        return (getattr(line, "system", None), getattr(line, "ship", DEFENSE)) == (self.system, self.item)


class SoundStart(Gesture, frozen=True):
    """Put the suggested fleet on the sheet, in place of any other purchase."""

    def react(self, view: View, ui: Ui) -> Reaction:
        foci = [line for line in _lines(view) if isinstance(line, AssignFocus)]
        fleet = (Commission(ship, view.me.home, count) for ship, count in SOUND_START.items())
        return Reaction(replace(ui, yard=view.me.home), [Rewrite((*foci, *fleet))])


class SetFocus(Gesture, frozen=True):
    """A point that already led there is given this one's old focus, if it had one."""

    point: Hex
    focus: Quadrant

    def react(self, view: View, ui: Ui) -> Reaction:
        others = [line for line in _lines(view) if not isinstance(line, AssignFocus)]
        old = view.sheet.foci.get(self.point)
        foci = {point: old if focus == self.focus else focus for point, focus in view.sheet.foci.items()}
        assigned = (AssignFocus(point, focus) for point, focus in {**foci, self.point: self.focus}.items() if focus)
        return Reaction(ui, [Rewrite((*others, *assigned))])
