"""SF-56, SF-63 and SF-64: what players buy and choose before play, all at once and in secret."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from starhall.engine import EDITS, Action, Between, Draft, Drafting, OneOf, Order, Refusal, Seat, Step
from starhall.games.starfall.events import Charted
from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.reckoning.funds import DEFENSE_COST, counters_left, ship_bar
from starhall.games.starfall.rules import fleets, systems
from starhall.games.starfall.rules.victory import empires_left
from starhall.games.starfall.ships import INFINITY, MILITARY, PI, plus
from starhall.games.starfall.state import Chart, Game, Outfit, change, scenario_of, update
from starhall.games.starfall.view import View

TOO_DEAR = Refusal("SF-56", "Buy at least one, and no more than your points and counters allow.")


def chart(game: Game, seat: Seat, point: Hex, focus: Quadrant) -> None:
    """SF-16: a set-up point starts charted by its owner alone."""
    update(game, foci={**game.world.foci, point: focus})
    change(game, seat, charts={**game.world.empires[seat].charts, point: Chart(focus, 0)})
    game.tell(Charted(seat, point, focus), to=(seat,))


class Commission(Order, frozen=True):
    """Ships that are there from the start."""

    weight: ClassVar[float] = 3.0
    ship: str
    system: Hex
    count: int = 1

    @staticmethod
    def ship_choices(view: View) -> OneOf[str]:
        left, types = counters_left(view, view.sheet.ships.values()), (*INFINITY, *PI)
        return OneOf(
            MILITARY if view.scenario.enemy_player else types,
            Refusal("400", "This scenario does not let you start with such a ship."),
            lambda ship: ship_bar(view, ship, view.sheet.points, left),
        )

    @staticmethod
    def system_choices(view: View, ship: str) -> OneOf[Hex]:
        home = view.me.home
        area = {"home_system": home, "home_quadrant": quadrant_of(home), "anywhere": ""}[view.scenario.yards]
        yards = (hex for hex in view.developed if hex.startswith(area))
        return OneOf(yards, Refusal("400", "This scenario does not let ships start there."))

    @staticmethod
    def count_choices(view: View, ship: str, system: Hex) -> Between:
        left = counters_left(view, view.sheet.ships.values())[ship]
        return Between(1, min(left, view.sheet.points // view.components.ships[ship].cost), TOO_DEAR)

    def write(self, view: View) -> Outfit:
        sheet = view.sheet
        ships = plus(sheet.ships.get(self.system, {}), {self.ship: self.count})
        points = sheet.points - self.count * view.components.ships[self.ship].cost
        return replace(sheet, points=points, ships={**sheet.ships, self.system: ships})


class Fortify(Order, frozen=True):
    weight: ClassVar[float] = 0.3
    system: Hex
    factors: int = 1

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return TOO_DEAR if view.sheet.points < DEFENSE_COST else None

    @staticmethod
    def system_choices(view: View) -> OneOf[Hex]:
        return OneOf(view.held, Refusal("205 A1", "You hold no system there."))

    @staticmethod
    def factors_choices(view: View, system: Hex) -> Between:
        return Between(1, view.sheet.points // DEFENSE_COST, TOO_DEAR)

    def write(self, view: View) -> Outfit:
        sheet = view.sheet
        defense = {**sheet.defense, self.system: sheet.defense.get(self.system, 0) + self.factors}
        return replace(sheet, points=sheet.points - self.factors * DEFENSE_COST, defense=defense)


class AssignFocus(Order, frozen=True):
    """SF-63: one point leads to each rival's Home Quadrant."""

    point: Hex
    focus: Quadrant

    @staticmethod
    def point_choices(view: View) -> OneOf[Hex]:
        home = quadrant_of(view.me.home)
        points = (hex for hex, feature in view.features.items() if feature.kind == "point" and quadrant_of(hex) == home)
        unassigned = (hex for hex in points if hex not in view.me.charts and hex not in view.sheet.foci)
        return OneOf(unassigned, Refusal("SF-63", "You have no Starfall Point there that lacks a focus."))

    @staticmethod
    def focus_choices(view: View, point: Hex) -> OneOf[Quadrant]:
        homes = {quadrant_of(hex) for hex, feature in view.features.items() if feature.holder not in (None, view.seat)}
        refusal = Refusal("SF-63", "Name a rival's Home Quadrant that none of your other points leads to.")
        return OneOf(sorted(homes.difference(view.sheet.foci.values())), refusal)

    def write(self, view: View) -> Outfit:
        return replace(view.sheet, foci={**view.sheet.foci, self.point: self.focus})


class Outfitting(Drafting, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (Commission, Fortify, AssignFocus, *EDITS)

    def sides(self, game: Game) -> Sequence[tuple[Seat, ...]]:
        return [(seat,) for seat in empires_left(game)]

    def blank(self, view: View) -> Outfit:
        return Outfit(view.scenario.points)

    def fault(self, view: View) -> Refusal | None:
        unassigned = Refusal("SF-63", "Each of your Starfall Points needs a focus.")
        return super().fault(view) or (unassigned if AssignFocus.point_choices(view) else None)

    def default(self, view: View) -> Action:
        if not super().fault(view) and (points := AssignFocus.point_choices(view).values):
            return AssignFocus(points[0], AssignFocus.focus_choices(view, points[0]).values[0])
        return super().default(view)

    def resolve(self, game: Game, drafts: Sequence[Draft[Any, Outfit]]) -> tuple[Step, ...]:
        for draft in drafts:
            [seat], sheet = draft.seats, draft.sheet
            for hex, ships in sorted(sheet.ships.items()):
                fleets.place(game, seat, hex, ships, "set_up", None)
            for hex, factors in sheet.defense.items():
                systems.fortify(game, seat, hex, factors, "set_up")
            for point, focus in sheet.foci.items():
                chart(game, seat, point, focus)
            change(game, seat, banned=scenario_of(game).enemy_player)
        return ()
