"""Fuel Check: what an empire produces, and what it consumes."""

from starhall.engine import Seat
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Mod, Ship


def yield_of(s: Situation, at: Location) -> int:
    effects = [s.effects(card) for card in s.cards_on(at)]
    if any(effect.barren for effect in effects):  # SI-45
        return 0
    mods = sum(s.working(host, "production") for host in s.sector_hosts(at))
    return s.printed(at).fuel + s.galaxy.sectors[at].explored + sum(effect.fuel for effect in effects) + mods


def production(s: Situation, seat: Seat) -> int:
    return sum(yield_of(s, at) for at in s.held(seat))


def mod_upkeep(mod: Mod) -> int:
    """SI-6, SI-10."""
    return 0 if mod.type == "production" and not mod.disabled else WEIGHT.get(mod.type, 1)


def ship_upkeep(s: Situation, ship: Ship) -> int:
    cards = sum(s.effects(card).upkeep for card in s.cards_on(ship.id))
    return s.base(ship).fuel + sum(map(mod_upkeep, s.mods_on(ship.id))) + cards


def fleet_upkeep(s: Situation, seat: Seat) -> int:
    """All that scuttling could save."""
    squads = sum(WEIGHT[craft.type] for craft in s.squads_of(seat))
    return squads + sum(ship_upkeep(s, ship) for ship in s.ships_of(seat))


def consumption(s: Situation, seat: Seat) -> int:
    if seat not in s.consumptions:
        s.consumptions[seat] = _consumption(s, seat)
    return s.consumptions[seat]


def _consumption(s: Situation, seat: Seat) -> int:
    held = s.held(seat)
    mods = sum(mod_upkeep(mod) for at in held for host in s.sector_hosts(at) for mod in s.mods_on(host))
    cards = sum(s.effects(card).upkeep for at in held for card in s.cards_on(at))
    return fleet_upkeep(s, seat) + mods + cards


def surplus(s: Situation, seat: Seat) -> int:
    """SI-3: in the seat's step 1, production is fixed and consumption is live."""
    budget = s.turn.budgets[seat]
    return budget.production - budget.paid - consumption(s, seat)
