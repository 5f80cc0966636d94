"""Ships, homeworlds and outposts as the page shows them: each with its slots, and what is in them."""

from collections.abc import Sequence
from typing import NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules import building
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Craft, Ship
from starhall.games.stelcon.view import View


class Slot(NamedTuple):
    type: str = ""  # Empty if nothing is in it.
    disabled: bool = False
    squad: str | None = None


class Hold(NamedTuple):
    id: str
    ship: Ship | None
    slots: Sequence[Slot]
    firepower: int  # Of a ship with its MODs and cards.


class Fleet(NamedTuple):
    """All that one seat has in one location."""

    seat: Seat | None
    ships: Sequence[Hold]
    ground: Sequence[Hold]
    loose: Sequence[Craft]  # Fighters, and squads that have no slot here.


def fleet(s: Situation, seat: Seat | None, at: Location) -> Fleet:
    """Squads change slots freely. They are shown where they ride, then on ships, then on the ground."""
    ships = sorted(s.ships_at(at, (seat,) if seat else ()), key=lambda ship: -s.base(ship).firepower)
    hosts = [*(ship.id for ship in ships), *(s.sector_hosts(at) if s.holder(at) == seat else ())]
    slots = {host: [Slot(mod.type, mod.disabled) for mod in s.mods_on(host)] for host in hosts}
    loose = []
    for craft in sorted(s.craft_at(at, (seat,) if seat else ()), key=lambda it: (not it.aboard, -WEIGHT[it.type])):
        roomy = [host for host in hosts if len(slots[host]) < s.slots(host)]
        if craft.type == "fighter" or not roomy:
            loose.append(craft)
        else:
            slots[craft.aboard if craft.aboard in roomy else roomy[0]].append(Slot(craft.type, squad=craft.id))

    def hold(host: str) -> Hold:
        ship = s.galaxy.ships.get(host)
        mods = sum({"gun": 1, **WEIGHT}.get(slot.type, 0) for slot in slots[host] if not slot.disabled)
        cards = sum(s.effects(card).firepower for card in s.cards_on(host) if not card.owner)
        empty = [Slot()] * (s.slots(host) - len(slots[host]))
        return Hold(host, ship, slots[host] + empty, s.base(ship).firepower + mods + cards if ship else 0)

    holds = [hold(host) for host in hosts]
    return Fleet(seat, holds[: len(ships)], [it for it in holds[len(ships) :] if it.slots], loose)


def fleets(s: Situation, at: Location) -> list[Fleet]:
    """The holder's comes first."""
    seats = dict.fromkeys([s.holder(at), *(it.seat for it in s.ships_at(at)), *(it.seat for it in s.craft_at(at))])
    return [it for seat in seats if any((it := fleet(s, seat, at))[1:])]


def places_of(s: Situation, seat: Seat) -> list[Location]:
    """Where it holds the sector or has a piece, its homeworld first."""
    there = {*s.held(seat), *(ship.at for ship in s.ships_of(seat)), *(craft.at for craft in s.craft_of(seat))}
    return sorted((at for at in s.layout.locations if at in there), key=lambda at: at != s.home(seat))


def too_dear(view: View) -> list[str]:
    """The hulls in the reader's Dry Dock that their fuel cannot pay for."""
    s = view.situation
    ready = (hull for hull in view.components.hulls if s.galaxy.empires[view.me].docked.get(hull) == "dry_dock")
    return [hull for hull in ready if building.too_dear(view, s.ship_class(view.me, hull).fuel)]
