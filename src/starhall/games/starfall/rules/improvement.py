"""303: technological improvement."""

from bisect import bisect_right
from typing import ClassVar

from starhall.engine import EVERYONE, Action, Between, OneOf, Refusal, Seat
from starhall.games.starfall.events import ImprovementAttempted
from starhall.games.starfall.mapboard import Quadrant, quadrant_of
from starhall.games.starfall.reckoning.funds import available
from starhall.games.starfall.rules import systems, tables
from starhall.games.starfall.state import Game, change, note, spend
from starhall.games.starfall.view import View, view_of


def _turn_bar(view: View, quadrant: Quadrant) -> Refusal | None:
    """SF-48."""
    me = view.me
    if quadrant in me.improved or quadrant in me.done.improving:
        return Refusal("SF-48", "A quadrant can be improved once, with one attempt a turn.")
    earlier = (start for start, turn in me.improved.items() if turn < view.turn)
    if quadrant != quadrant_of(me.home) and not any((start, quadrant) in me.ledger.links for start in earlier):
        return Refusal(
            "303 A8", "After the Home Quadrant, a quadrant needs a link from one improved in an earlier turn."
        )
    return None


class Improve(Action, frozen=True):
    """Spend `points` of the quadrant's own and, if one is named, of a `partner` that links directly into it."""

    weight: ClassVar[float] = 0.5
    quadrant: Quadrant
    partner: Quadrant | None
    points: int

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return None if view.options.technological_improvement else Refusal("303", "This game has no improvements.")

    @staticmethod
    def quadrant_choices(view: View) -> OneOf[Quadrant]:
        def objection(quadrant: Quadrant) -> Refusal | None:
            partners = Improve.partner_choices(view, quadrant)
            return _turn_bar(view, quadrant) or (None if partners else partners.objection(None))

        return OneOf(view.me.ledger.income, Refusal("SF-48", "You hold no system in that quadrant."), objection)

    @staticmethod
    def partner_choices(view: View, quadrant: Quadrant) -> OneOf[Quadrant | None]:
        def objection(partner: Quadrant | None) -> Refusal | None:
            points = Improve.points_choices(view, quadrant, partner)
            return None if points else points.refusal

        linked = [start for start, to in view.me.ledger.links if to == quadrant]
        return OneOf([None, *linked], Refusal("303 B1", "Only a quadrant with a direct link in may help."), objection)

    @staticmethod
    def points_choices(view: View, quadrant: Quadrant, partner: Quadrant | None) -> Between:
        least, *_, most = view.components.development.column_max
        refusal = Refusal("SF-49", f"An attempt takes {least} to {most} points, from the quadrant and one partner.")
        return Between(least, min(most, available(view, _sources(quadrant, partner))), refusal)

    def apply(self, game: Game, seat: Seat) -> None:
        spend(game, seat, _sources(self.quadrant, self.partner), self.points)
        note(game, seat, improving=self.quadrant)
        effort, outcome = game.components.development, game.components.improvement
        dice = game.roll(2)
        band = bisect_right(effort.column_max, self.points) - 1  # 303 B4: a column must be paid in full.
        result, first = tables.look_up("513", effort, dice, sum(dice) - 2, band)
        column, dice = min(result, len(outcome.cells[0]) - 1), game.roll(2)
        success, second = tables.look_up("improvement", outcome, dice, sum(dice) - 2, column)
        event = ImprovementAttempted(seat, self.quadrant, self.points, column, (first, second), bool(success))
        game.tell(event, to=EVERYONE)
        if success:
            view = view_of(game, seat)
            change(game, seat, improved={**view.me.improved, self.quadrant: view.turn})
            for hex in view.held:
                if quadrant_of(hex) == self.quadrant:
                    systems.alter(game, hex)


def _sources(quadrant: Quadrant, partner: Quadrant | None) -> tuple[Quadrant, ...]:
    return (quadrant, partner) if partner else (quadrant,)
