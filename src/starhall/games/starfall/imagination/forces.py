"""What rivals' markers hold: what is in battle, then what was last seen, then what else they could have built."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from starhall.engine import Order, Seat
from starhall.games.starfall.imagination.sky import Sky
from starhall.games.starfall.mapboard import Hex, around, quadrant_of
from starhall.games.starfall.reckoning.funds import DEFENSE_COST
from starhall.games.starfall.rules.outfitting import AssignFocus, Commission, Fortify
from starhall.games.starfall.ships import INFINITY, PI, Fleet, FleetId, Tally, is_marker, minus, plus, summed, unloaded
from starhall.games.starfall.sky import PI_RANGE
from starhall.games.starfall.state import ShipOrder, Side, holder_of
from starhall.games.starfall.view import View

# How often each is bought, and the share of all income that is still afloat. They are near the `normal` bot's.
TASTE = {"explorer": 2, "military": 5, "development": 5, "pi_military": 1, "pi_development": 6}
AFLOAT = (0.15, 0.35)
DUMMY = 0.08  # The chance for a marker that could be one.
FRESH = 0.85  # The chance that a sighting still holds after each turn.


def enemy_strength(view: View, name: Side, random: Random) -> int:
    """As its controller knows it, as last seen, or else by Table 512."""
    if name in view.enemy_strength:
        return view.enemy_strength[name]
    seen = [it.ships for it in view.me.forces_seen if it.side == name] if view.seat else []
    seen += [view.field.forces.get(name, {})] if view.field else []
    if known := [ships["military"] for ships in seen if ships]:
        return known[-1]
    strength: int = view.components.encounter.cells[0][random.randrange(6) + random.randrange(6)]
    return strength // view.components.ships["military"].combat_cf


def _purchases(view: View, types: tuple[str, ...], points: int, random: Random) -> Iterator[str]:
    costs = {ship: view.components.ships[ship].cost for ship in types}
    while affordable := [ship for ship in types if costs[ship] <= points]:
        [ship] = random.choices(affordable, [TASTE[ship] for ship in affordable])
        points -= costs[ship]
        yield ship


def outfit(view: View, random: Random) -> list[Order]:
    """SF-56 and SF-63: ships at home, System Defense with the change, and a focus for each point that lacks one."""
    types = Commission.ship_choices(view).values
    ships = Counter(_purchases(view, tuple(types), int(view.scenario.points * random.uniform(0.8, 1)), random))
    change = view.scenario.points - sum(view.components.ships[ship].cost * count for ship, count in ships.items())
    orders: list[Order] = [Commission(ship, view.me.home, count) for ship, count in ships.items()]
    orders.append(Fortify(view.me.home, change // DEFENSE_COST))
    if points := AssignFocus.point_choices(view).values:
        orders += map(
            AssignFocus, points, random.sample(AssignFocus.focus_choices(view, points[0]).values, len(points))
        )
    return orders


class Navy:
    """One rival's fleets, and its ships on order."""

    def __init__(self, view: View, seat: Seat, sky: Sky, random: Random) -> None:
        self.view, self.seat, self.random = view, seat, random
        self.held, stacks = sky.held(seat), view.footprints[seat].stacks
        self.in_range = {hex for hex in stacks if not around(hex, PI_RANGE).keys().isdisjoint(self.held)}
        self.places = {marker: hex for hex, stack in stacks.items() for marker in stack.markers}
        self.counters = Counter(
            {ship: most * view.counter_sets for ship, most in view.components.counters.ships.items()}
        )
        self.pool = Counter(view.scenario.fleet) + Counter(_purchases(view, tuple(TASTE), self._points(sky), random))
        self.fleets: dict[FleetId, Fleet] = {marker: Fleet(hex) for marker, hex in self.places.items()}
        for hex, stack in stacks.items():
            if stack.loose:
                self._put(hex, Fleet(hex, stack.loose))
        unknown = self._unshown()
        self.orders = self._orders(sky)
        self._recall(unknown)
        self._share([marker for marker in unknown if not self.fleets[marker].ships])
        self.fleets = dict(sorted(self.fleets.items()))

    def _points(self, sky: Sky) -> int:
        """The worth of the ships that it has bought and still has. Its income has grown to what it is now."""
        view = self.view
        start = sum(sky.output(hex) for hex in self.held if hex in sky.laid)
        earned = (start + sum(map(sky.output, self.held))) / 2 * max(0, view.turn - 1)
        return int(earned * self.random.uniform(*AFLOAT) + view.scenario.points * self.random.uniform(0.8, 1))

    def _put(self, name: FleetId, added: Fleet) -> None:
        self.fleets[name] = self.fleets[name].joined(added) if is_marker(name) else added
        self.pool.subtract(unloaded(added.ships))
        self.counters.subtract(unloaded(added.ships))

    def _add(self, marker: FleetId, ships: Tally) -> None:
        """As far as the counters go. Out of range, Pi ships can only be passengers."""
        hex = self.places[marker]
        allowed = {ship: max(0, min(count, self.counters[ship])) for ship, count in unloaded(ships).items()}
        if hex not in self.in_range:
            carriers = min(allowed.get("military", 0), allowed.get("pi_military", 0))
            allowed = {ship: count for ship, count in allowed.items() if ship not in PI}
            allowed |= {"carrier": carriers, "military": allowed.get("military", 0) - carriers}
        self._put(marker, Fleet(hex, summed([allowed])))

    def _unshown(self) -> list[FleetId]:
        """Fill the markers of a battle in which the viewer sees this side's force. Returns all the others."""
        field = self.view.field
        if field is None or self.seat not in field.forces:
            return list(self.places)
        hex, force = field.battle.hex, field.forces[self.seat]
        if loose := self.fleets.get(hex):
            deployed = max(0, loose.ships.get("carrier", 0) - force.get("carrier", 0))
            self.fleets[hex] = Fleet(hex, loose.ships, deployed=deployed)
            force = minus(force, self.fleets[hex].force)
        carried = 0 if hex in self.in_range else min(force.get("military", 0), force.get("pi_military", 0))
        markers = [marker for marker, at in self.places.items() if at == hex]
        shares = [Fleet(hex, {"carrier": 1}, deployed=1)] * carried
        rest = plus(force, {"military": -carried, "pi_military": -carried})
        shares += [Fleet(hex, {ship: 1}) for ship in Counter(rest).elements()]
        for number, share in enumerate(shares):
            self._put(markers[number % len(markers)], share)
        return [marker for marker in self.places if marker not in markers]

    def _orders(self, sky: Sky) -> tuple[ShipOrder, ...]:
        """Those that are due have arrived, if it is his turn."""
        view, random = self.view, self.random
        yards = [quadrant_of(hex) for hex in self.held if sky.systems[hex].developed] or [
            quadrant_of(sky.homes[self.seat])
        ]
        orders = []
        for due in view.footprints[self.seat].orders_due:
            allowed = [
                it for it in INFINITY if self.counters[it] > 0 and not (self.seat in view.banned and it == "military")
            ]
            if allowed and not (self.seat == view.active and due <= view.turn):
                [ship] = random.choices(allowed, [TASTE[ship] for ship in allowed])
                self.counters[ship] -= 1
                orders.append(ShipOrder(ship, random.choice(yards), due))
        return tuple(orders)

    def _recall(self, markers: list[FleetId]) -> None:
        view = self.view
        for seen in view.me.forces_seen if view.seat else ():
            still_there = [marker for marker in seen.markers if marker in markers and not self.fleets[marker].ships]
            if (
                seen.side == self.seat
                and still_there
                and self.random.random() < FRESH ** max(0, view.turn - seen.turn - 1)
            ):
                loose = self.fleets[seen.hex].force if seen.hex in self.fleets else {}
                self._add(still_there[0], minus(seen.ships, loose))
                markers = [marker for marker in markers if marker not in still_there]

    def _must_be_real(self, hex: Hex) -> bool:
        """207 A3 and SF-59: a dummy cannot stand with opposing pieces, nor be all that a player has."""
        view = self.view
        rivals = any(hex in it.stacks for seat, it in view.footprints.items() if seat != self.seat)
        enemies = any(fleet.hex == hex for fleet in view.enemy_fleets.values())
        return rivals or enemies or holder_of(view.features, hex) not in (None, self.seat) or not self.held

    def _share(self, markers: list[FleetId]) -> None:
        """One ship to each real marker, and the rest mostly to those that hold the same type."""
        random = self.random
        kinds: dict[FleetId, str] = {}
        for marker in sorted(markers, key=lambda marker: not self._must_be_real(self.places[marker])):
            hex = self.places[marker]
            types = [it for it in TASTE if self.counters[it] > 0 and (hex in self.in_range or it not in PI)]
            weights = [max(0, self.pool[ship]) + 1e-3 for ship in types]
            dummy = not any(self.pool[ship] > 0 for ship in types) or (len(markers) > 1 and random.random() < DUMMY)
            if types and (self._must_be_real(hex) or not dummy):
                [kinds[marker]] = random.choices(types, weights)
                self._add(marker, {kinds[marker]: 1})
        for ship in TASTE:
            able = [marker for marker in kinds if ship not in PI or self.places[marker] in self.in_range]
            pull = [random.random() ** 2 * (20 if kinds[marker] == ship else 1) + 1e-3 for marker in able]
            for marker, count in Counter(random.choices(able, pull, k=max(0, self.pool[ship])) if able else ()).items():
                self._add(marker, {ship: count})
