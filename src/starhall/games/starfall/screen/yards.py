"""Buying, in the building step."""

from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.odds import rolls
from starhall.games.starfall.reckoning import funds
from starhall.games.starfall.rules.improvement import Improve
from starhall.games.starfall.view import View

PURPOSES = {
    "explorer": "Finds systems and points",
    "military": "Fights, and conquers",
    "development": "Settles anywhere",
    "pi_military": "Guards its own quadrant",
    "pi_development": "Settles close by",
}
WORTH_A_WARNING = 12  # RP: the price of the cheapest Infinity ship.


def unspent(view: View) -> int:
    ledger = view.me.ledger
    return sum(ledger.income.values()) - sum(outlay.amount for outlay in ledger.outlays)


def could_buy(view: View) -> bool:
    return view.decision is not None and not {"build_pi", "build_defense", "order_ships"}.isdisjoint(
        view.decision.kinds
    )


def wasteful(view: View) -> bool:
    return could_buy(view) and unspent(view) >= WORTH_A_WARNING


def richer_yards(view: View, yard: Hex) -> dict[Hex, int]:
    """A system in each quadrant that can spend more than this yard's, with how much."""
    yards = {quadrant_of(hex): hex for hex in (*view.held, *view.developed)}
    purses = {hex: funds.spendable(view, quadrant) for quadrant, hex in sorted(yards.items())}
    return {hex: purse for hex, purse in purses.items() if purse > funds.spendable(view, quadrant_of(yard))}


def improvements(view: View, quadrant: Quadrant) -> list[tuple[Improve, float]]:
    """An attempt for each column of Table 513 that can be paid in full, with its chance."""
    if Improve.barred(view) or quadrant not in Improve.quadrant_choices(view).values:
        return []
    most = {
        it: Improve.points_choices(view, quadrant, it).high for it in Improve.partner_choices(view, quadrant).values
    }
    partner = max(most, key=most.__getitem__)
    columns = (points for points in view.components.development.column_max if points <= most[partner])
    return [(Improve(quadrant, partner, points), rolls.improvement(view.components, points)) for points in columns]
