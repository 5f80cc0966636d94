"""Which moves the random bot likes, so that its games have scouts, fleets and conquests. They are no rule."""

from starhall.engine import Drafting
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.berths import moves_left
from starhall.games.stelcon.rules.endings import FIRST_ASKED
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Craft, Ship
from starhall.games.stelcon.view import View

SELDOM = 0.02


def to_plan(view: View) -> float:
    """It seldom adds to a plan that is at fault, or it would never finish one."""
    return SELDOM if view.asked(Drafting).fault(view) else 1


def for_ship(s: Situation, ship: Ship, to: Location) -> float:
    """It joins its side's ships if it can. Otherwise it colonises, or heads for the nearest opposing homeworld."""
    homes = [home for home in s.homes if not s.friendly(ship.seat, home)]
    if to in homes and s.options.round_limit is None and s.turn.round <= FIRST_ASKED:
        return SELDOM**2  # Or no game would last until it is asked whether to play on.
    if s.ships_at(to, s.sides[ship.seat]):
        return 1 if to in s.attacks else 0.3
    if not s.holder(to):
        return 0.15

    def jumps(at: Location) -> int:
        distances = s.distances(at)
        return min((distances[home] for home in homes if home in distances), default=0)

    # In the variant, only an early conquest leaves the game going, with a seat to be put out.
    haste = 1 if s.options.victory_points else 0.1
    return haste if jumps(to) < jumps(ship.at) else SELDOM


def for_craft(s: Situation, craft: Craft, to: Location) -> float:
    """It scouts or joins an attack while it has a move to return with."""
    scouts = s.can_be_scouted(to) and craft.type != "fighter" and not s.craft_at(to)
    if (scouts or to in s.attacks) and moves_left(s, craft) > 1:
        return 1
    return 0.1 if s.friendly(craft.seat, to) else SELDOM
