"""A seat's pieces, reduced to what planning needs."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from starhall.engine import Seat
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.berths import MOVES
from starhall.games.stelcon.situation import WEIGHT, Situation
from starhall.games.stelcon.state import Craft, CraftType, Ship

TIE = 0.25  # One wins-ties, as firepower.


class Unit(NamedTuple):
    """A ship with the squads that ride in it, or a craft that flies alone."""

    id: str
    type: Literal["ship"] | CraftType
    at: Location
    firepower: float
    range: int
    slots: int = 0  # Free ones.
    riders: tuple[str, ...] = ()


def ship_unit(s: Situation, ship: Ship, fresh: bool = False) -> Unit:
    """`fresh`: as it will begin its next turn."""
    cards = [s.effects(card) for card in s.cards_on(ship.id) if not card.owner]
    firepower = s.base(ship).firepower + s.working(ship.id, "gun")
    bonus = sum(effects.firepower + TIE * effects.wins_ties for effects in cards)
    jumps = s.range(ship) if fresh else s.range(ship) - ship.moved if s.friendly(ship.seat, ship.at) else 0
    return Unit(ship.id, "ship", ship.at, firepower + bonus, jumps, s.open_slots(ship.id))


def craft_unit(s: Situation, craft: Craft, fresh: bool = False) -> Unit:
    moves = MOVES if fresh else MOVES - craft.moved if s.friendly(craft.seat, craft.at) else 0
    return Unit(craft.id, craft.type, craft.at, WEIGHT[craft.type], moves)


def embarked(ships: Iterable[Unit], craft: Sequence[Unit]) -> list[Unit]:
    """Squads board the ships that are with them, doubles and long-ranged ships first."""
    ashore = sorted(craft, key=lambda it: -it.firepower)
    units = []
    for ship in sorted(ships, key=lambda it: (-it.range, -it.firepower)):
        riders = [it for it in ashore if it.at == ship.at and it.type != "fighter" and it.range > 0][: ship.slots]
        if riders:
            ashore = [it for it in ashore if it not in riders]
            firepower = ship.firepower + sum(it.firepower for it in riders)
            names = tuple(it.id for it in riders)
            ship = ship._replace(firepower=firepower, slots=ship.slots - len(riders), riders=names)
        units.append(ship)
    return units + ashore


def units_of(s: Situation, seat: Seat, fresh: bool = False) -> list[Unit]:
    ships = [ship_unit(s, ship, fresh) for ship in s.ships_of(seat)]
    return embarked(ships, [craft_unit(s, craft, fresh) for craft in s.craft_of(seat)])


def tie_die_bonus(s: Situation, seat: Seat) -> float:
    """The Brotherhood's die, as firepower."""
    rate = s.race(seat).traits.tie_die
    return 3.5 / rate if rate else 0
