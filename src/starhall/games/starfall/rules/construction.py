"""203 to 205, which are steps 1 to 5: income, and what it buys."""

from collections import Counter
from typing import ClassVar

from starhall.engine import EVERYONE, Action, Ask, Between, Counts, OneOf, Refusal, Seat, Step
from starhall.games.starfall.events import DeliveryFailed, IncomeCounted, OrdersShown, ShipsOrdered
from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.reckoning import funds
from starhall.games.starfall.reckoning.funds import DEFENSE_COST, spendable
from starhall.games.starfall.rules import fleets, systems
from starhall.games.starfall.rules.improvement import Improve
from starhall.games.starfall.rules.stacking import Scrap
from starhall.games.starfall.ships import INFINITY, PI, Tally, summed
from starhall.games.starfall.state import Game, Ledger, ShipOrder, change, show, spend
from starhall.games.starfall.view import View, view_of

NOT_YOURS = Refusal("204 C4", "You hold no system there.")
TOO_MANY = Refusal("204 A7", "Buy at least one, and no more than your Resource Points and counters allow.")
NONE_DUE = Refusal("204 B4", "No such ships are due there this turn.")


def count_income(game: Game, seat: Seat) -> None:
    """Step 1. What was not spent last turn is gone (203 A7)."""
    view, world = view_of(game, seat), game.world
    income, joined, worked = funds.system_income(view), funds.open_links(view), funds.worked_clouds(view)
    clouds = dict(zip(worked, game.roll(len(worked)), strict=True))
    for hex, points in clouds.items():
        income[quadrant_of(hex)] += points
    attacked = {hex for hex, side in world.assaults if hex in view.held and side in fleets.sides_at(world, hex)}
    sources = {quadrant: funds.upstream(quadrant, joined) for quadrant in income}
    change(game, seat, ledger=Ledger(income, joined, sources, tuple(sorted(attacked))))
    game.tell(IncomeCounted(seat, income, clouds), to=(seat,))


def _pay(game: Game, seat: Seat, quadrant: Quadrant, amount: int) -> None:
    spend(game, seat, game.world.empires[seat].ledger.sources[quadrant], amount)


def _ships(view: View, quadrant: Quadrant, types: tuple[str, ...]) -> OneOf[str]:
    points, left = spendable(view, quadrant), funds.counters_left(view)
    unknown = Refusal("204 B", f"Choose one of: {', '.join(types)}.")
    return OneOf(types, unknown, lambda ship: funds.ship_bar(view, ship, points, left))


def _nothing_to_buy(view: View, quadrant: Quadrant, types: tuple[str, ...]) -> Refusal | None:
    points, bar = spendable(view, quadrant), None
    for ship in types:
        if not (bar := funds.ship_bar(view, ship, points, view.counters_left)):
            break
    return bar


def _how_many(view: View, quadrant: Quadrant, ship: str) -> Between:
    affordable = spendable(view, quadrant) // view.components.ships[ship].cost
    return Between(1, min(affordable, funds.counters_left(view)[ship]), TOO_MANY)


class Purchase(Action, frozen=True):
    """Steps 2, 3 and 5 may be mixed, since none reveals anything. SF-5: the referee finds the funds."""

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return (
            Refusal("303 A3", "Purchases come before any attempt at improvement.") if view.me.done.improving else None
        )


class BuildPi(Purchase, frozen=True):
    """204 B3: the ships are ready at once."""

    weight: ClassVar[float] = 0.5
    system: Hex
    ship: str
    count: int = 1
    into: str | None = None

    @staticmethod
    def system_choices(view: View) -> OneOf[Hex]:
        return OneOf(
            view.held, NOT_YOURS, lambda hex: funds.yard_bar(view, hex) or _nothing_to_buy(view, quadrant_of(hex), PI)
        )

    @staticmethod
    def ship_choices(view: View, system: Hex) -> OneOf[str]:
        return _ships(view, quadrant_of(system), PI)

    @staticmethod
    def count_choices(view: View, system: Hex, ship: str) -> Between:
        return _how_many(view, quadrant_of(system), ship)

    @staticmethod
    def into_choices(view: View, system: Hex, ship: str, count: int) -> OneOf[str | None]:
        return fleets.berth_choices(view, system)

    def apply(self, game: Game, seat: Seat) -> None:
        _pay(game, seat, quadrant_of(self.system), self.count * game.components.ships[self.ship].cost)
        fleets.place(game, seat, self.system, {self.ship: self.count}, "built", self.into)


class BuildDefense(Purchase, frozen=True):
    """205."""

    weight: ClassVar[float] = 0.15
    system: Hex
    factors: int = 1

    @staticmethod
    def system_choices(view: View) -> OneOf[Hex]:
        def objection(hex: Hex) -> Refusal | None:
            if view.me.banned or view.features[hex].revolt:
                return funds.BANNED if view.me.banned else funds.IN_REVOLT
            factors = BuildDefense.factors_choices(view, hex)
            return None if factors else factors.refusal

        return OneOf(view.held, NOT_YOURS, objection)

    @staticmethod
    def factors_choices(view: View, system: Hex) -> Between:
        dear = Refusal("205 A2", f"Each factor takes {DEFENSE_COST} Resource Points that can reach the quadrant.")
        return Between(1, spendable(view, quadrant_of(system)) // DEFENSE_COST, dear)

    def apply(self, game: Game, seat: Seat) -> None:
        _pay(game, seat, quadrant_of(self.system), self.factors * DEFENSE_COST)
        systems.fortify(game, seat, self.system, self.factors, "bought")


class OrderShips(Purchase, frozen=True):
    """204 B4 and SF-7: Infinity ships are paid for now, and belong to the quadrant until they arrive."""

    weight: ClassVar[float] = 3.0
    quadrant: Quadrant
    ship: str
    count: int = 1

    @staticmethod
    def quadrant_choices(view: View) -> OneOf[Quadrant]:
        def objection(quadrant: Quadrant) -> Refusal | None:
            bars = [funds.yard_bar(view, hex) for hex in view.developed if quadrant_of(hex) == quadrant]
            return bars[0] if all(bars) else _nothing_to_buy(view, quadrant, INFINITY)

        return OneOf(view.developed_quadrants, Refusal("204 A1", "You have no developed system there."), objection)

    @staticmethod
    def ship_choices(view: View, quadrant: Quadrant) -> OneOf[str]:
        return _ships(view, quadrant, INFINITY)

    @staticmethod
    def count_choices(view: View, quadrant: Quadrant, ship: str) -> Between:
        return _how_many(view, quadrant, ship)

    def apply(self, game: Game, seat: Seat) -> None:
        statistics = game.components.ships[self.ship]
        order = ShipOrder(self.ship, self.quadrant, game.world.turn + statistics.build_time)
        _pay(game, seat, self.quadrant, self.count * statistics.cost)
        _set_orders(game, seat, [*game.world.empires[seat].orders, *[order] * self.count])
        game.tell(ShipsOrdered(seat, self.quadrant, {self.ship: self.count}, order.due), to=(seat,))


def ships_due(view: View, quadrant: Quadrant) -> Tally:
    return summed({it.ship: 1} for it in view.me.orders if it.quadrant == quadrant and it.due <= view.turn)


class Receive(Action, frozen=True):
    """Step 4: choose where ships that are due will appear."""

    system: Hex
    ships: Tally
    into: str | None = None

    @staticmethod
    def system_choices(view: View) -> OneOf[Hex]:
        return OneOf(
            view.held,
            NOT_YOURS,
            lambda hex: funds.berth_bar(view, hex) if ships_due(view, quadrant_of(hex)) else NONE_DUE,
        )

    @staticmethod
    def ships_choices(view: View, system: Hex) -> Counts:
        return Counts(ships_due(view, quadrant_of(system)), NONE_DUE)

    @staticmethod
    def into_choices(view: View, system: Hex, ships: Tally) -> OneOf[str | None]:
        return fleets.berth_choices(view, system)

    def apply(self, game: Game, seat: Seat) -> None:
        _take_orders(game, seat, quadrant_of(self.system), self.ships)
        fleets.place(game, seat, self.system, self.ships, "delivered", self.into)


class EndBuilding(Action, frozen=True):
    """Ships still due appear at the quadrant's first system that can take them, or wait, or are lost (SF-7)."""

    weight: ClassVar[float] = 0.4

    def apply(self, game: Game, seat: Seat) -> tuple[Step, ...]:
        view = view_of(game, seat)
        for quadrant in sorted({order.quadrant for order in view.me.orders if order.due <= view.turn}):
            ships, yards = ships_due(view, quadrant), [hex for hex in view.developed if quadrant_of(hex) == quadrant]
            if system := next((hex for hex in yards if not funds.berth_bar(view, hex)), None):
                Receive(system, ships).apply(game, seat)
                continue
            _take_orders(game, seat, quadrant, ships)
            delayed = [ShipOrder(ship, quadrant, view.turn + 1) for ship in Counter(ships).elements() if yards]
            _set_orders(game, seat, [*game.world.empires[seat].orders, *delayed])
            game.tell(DeliveryFailed(seat, quadrant, ships, lost=not yards), to=(seat,))
        return ()


def _take_orders(game: Game, seat: Seat, quadrant: Quadrant, ships: Tally) -> None:
    orders = list(game.world.empires[seat].orders)
    for ship in Counter(ships).elements():
        orders.remove(next(order for order in orders if (order.ship, order.quadrant) == (ship, quadrant)))
    _set_orders(game, seat, orders)


def _set_orders(game: Game, seat: Seat, orders: list[ShipOrder]) -> None:
    orders.sort(key=lambda order: order.due)
    change(game, seat, orders=tuple(orders))


def show_orders(game: Game, seat: Seat) -> None:
    """204 B4a: all at once, since a batch bought or received by itself would be of one type or one quadrant.

    It waits for the end of movement, or it would tell the markers that were placed for new ships from dummies.
    """
    world = game.world
    due = tuple([order.due for order in world.empires[seat].orders])
    if due == world.footprints[seat].orders_due:
        return
    for turn, count in (Counter(due) - Counter(world.footprints[seat].orders_due)).items():
        if turn > world.turn + 1:  # The others are deliveries that an attack has delayed.
            game.tell(OrdersShown(seat, count, turn), to=EVERYONE)
    show(game, seat, orders_due=due)


class Building(Ask, frozen=True):
    actions: ClassVar[tuple[type[Action], ...]] = (
        BuildPi, BuildDefense, Receive, OrderShips, Improve, Scrap, EndBuilding,
    )  # fmt: skip

    def default(self, view: View) -> Action:
        return EndBuilding()

    def automatic(self, view: View) -> tuple[Action, str] | None:
        """The same seat moves next, so others cannot see this pass, unless it were to bring ships sooner."""
        if view.footprint.out or (sum(view.me.ledger.income.values()) < DEFENSE_COST and not _any_due(view)):
            return EndBuilding(), "nothing can be bought"
        return None


def _any_due(view: View) -> bool:
    return any(order.due <= view.turn for order in view.me.orders)
