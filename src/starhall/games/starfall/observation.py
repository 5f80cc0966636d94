"""A view as numbers. Each map block is planes by rows by columns, and the seats are turned to put the viewer first."""

from collections.abc import Sequence

from starhall.bots.features import Block, Features, own_first
from starhall.games.starfall.mapboard import HEXES, QUADRANTS, Hex, Quadrant, column_and_row
from starhall.games.starfall.reckoning.funds import spendable, system_income
from starhall.games.starfall.reckoning.scoring import score
from starhall.games.starfall.reckoning.settling import needs
from starhall.games.starfall.rules.avoidance import Avoidance
from starhall.games.starfall.rules.combat import Targeting
from starhall.games.starfall.rules.enemy import EnemyQuestion
from starhall.games.starfall.rules.losses import Losses
from starhall.games.starfall.rules.movement import Emerged
from starhall.games.starfall.ships import INFINITY, TYPES, Tally
from starhall.games.starfall.state import DEVELOPING, PI_MOVES
from starhall.games.starfall.view import View

QUESTIONS = (
    "outfitting", "building", "movement", "emerged", "operations", "losses",
    "targeting", "avoidance", "steering", "command", "raiding",
)  # fmt: skip
FEATURES = ("system", "destroyed", "point", "cloud", "storm")
SURVEY = ("known", "age", "developed", "output", "defense", "conquest", "difference", "development")
SIDE = 36
SHIPS, POINTS, FACTORS = 10, 20, 20  # What counts as 1.

_PLACE = {hex: column_and_row(hex)[::-1] for hex in HEXES}
_QUADRANT = {quadrant: place for place, quadrant in enumerate(QUADRANTS)}


class _Map:
    def __init__(self, features: Features, name: str, planes: int) -> None:
        self.block = features.block(name, planes, SIDE, SIDE)

    def add(self, plane: int, hex: Hex, value: float = 1) -> None:
        if value:
            self.block.add(plane, *_PLACE[hex], value=value)

    def add_ships(self, hex: Hex, ships: Tally, first: int = 0) -> None:
        for ship, count in ships.items():
            self.add(first + TYPES.index(ship), hex, count / SHIPS)


def observe(view: View, features: Features) -> None:
    _moment(view, features)
    _sky(view, features)
    _pieces(view, features)
    _empire(view, features)
    _funds(view, features)
    _question(view, features)


def _moment(view: View, features: Features) -> None:
    seats, order = own_first(view), view.order
    features.numbers("turn", [view.turn / view.scenario.turns, view.result is not None])
    features.one_of("active", view.active, seats)
    features.one_of("controller", view.controller, seats)
    features.numbers("order", ((1 + order.index(seat)) / len(seats) if seat in order else 0 for seat in seats))
    features.numbers("out", (view.footprints[seat].out for seat in seats))
    features.numbers("banned", (seat in view.banned for seat in seats))


def _sky(view: View, features: Features) -> None:
    seats = own_first(view)
    sky, holders = _Map(features, "features", len(FEATURES) + 1), _Map(features, "holders", len(seats))
    landings = _Map(features, "landings", 2)
    for hex, feature in view.features.items():
        sky.add(FEATURES.index(feature.kind), hex)
        sky.add(len(FEATURES), hex, feature.revolt)
        if feature.holder:
            holders.add(seats.index(feature.holder), hex)
        if feature.landing:
            _add_quadrant(landings, hex, feature.landing)


def _add_quadrant(planes: _Map, hex: Hex, quadrant: Quadrant) -> None:
    """Where a Starfall Point leads, as its two dice."""
    for plane, die in enumerate(quadrant):
        planes.add(plane, hex, int(die) / 6)


def _pieces(view: View, features: Features) -> None:
    """What all can see of each seat, and the Enemy Fleets."""
    seats = own_first(view)
    markers, loose = _Map(features, "markers", len(seats)), _Map(features, "loose ships", len(TYPES))
    due = features.block("orders due", len(seats), _longest_build(view) + 1)
    for place, seat in enumerate(seats):
        footprint = view.footprints[seat]
        for hex, stack in footprint.stacks.items():
            markers.add(place, hex, len(stack.markers))
            loose.add_ships(hex, {} if seat == view.seat else stack.loose)
        for turn in footprint.orders_due:
            due.add(place, max(0, turn - view.turn), value=1 / SHIPS)
    enemy = _Map(features, "enemy fleets", 2)
    for name, fleet in view.enemy_fleets.items():
        enemy.add(0, fleet.hex)
        enemy.add(1, fleet.hex, view.enemy_strength.get(name, 0) / SHIPS)


def _longest_build(view: View) -> int:
    return max(view.components.ships[ship].build_time for ship in INFINITY)


def _empire(view: View, features: Features) -> None:
    """The seat's ships, and what it has learned."""
    ships, unmoved = _Map(features, "ships", len(TYPES)), _Map(features, "unmoved", 1)
    surveys, charts = _Map(features, "surveys", len(SURVEY)), _Map(features, "charts", 2)
    sightings = _Map(features, "sightings", 3)
    if (me := view.empire) is None:
        return
    for fleet in me.fleets.values():
        ships.add_ships(fleet.hex, fleet.ships)
        unmoved.add(0, fleet.hex, sum(fleet.unmoved.values()) / SHIPS)
    for hex, bought in view.sheet.ships.items() if view.draft else ():
        ships.add_ships(hex, bought)
    for hex in me.surveys:
        for plane, value in enumerate(_survey(view, hex)):
            surveys.add(plane, hex, value)
    for point, chart in me.charts.items():
        _add_quadrant(charts, point, chart.focus)
    for seen in me.forces_seen:
        sightings.add(0, seen.hex, seen.turn / view.scenario.turns)
        sightings.add(1, seen.hex, sum(seen.ships.values()) / SHIPS)
        sightings.add(2, seen.hex, view.components.combat_factor(seen.ships) / 100)


def _survey(view: View, hex: Hex) -> Sequence[float]:
    """In the order of SURVEY."""
    survey, task = view.me.surveys[hex], needs(view, hex)
    defense = survey.defense + (view.sheet.defense.get(hex, 0) if view.draft else 0)
    return (
        1,
        (view.turn - survey.turn) / view.scenario.turns,
        survey.status == "developed",
        survey.output / POINTS,
        defense / FACTORS,
        task.conquest is not None,
        task.difference / FACTORS,
        task.development / FACTORS,
    )


def _funds(view: View, features: Features) -> None:
    income, unspent = (features.block(name, len(QUADRANTS)) for name in ("income", "spendable"))
    improved = features.block("improved", len(QUADRANTS))
    orders = features.block("orders", len(INFINITY), _longest_build(view) + 1, len(QUADRANTS))
    totals = features.block("score and set-up points", 2)
    if (me := view.empire) is None:
        return
    for quadrant, points in system_income(view).items():
        income.add(_QUADRANT[quadrant], value=points / POINTS)
    for quadrant in me.ledger.income if view.active == view.seat else ():
        unspent.add(_QUADRANT[quadrant], value=spendable(view, quadrant) / POINTS)
    for quadrant in me.improved:
        improved.add(_QUADRANT[quadrant])
    for order in me.orders:
        wait = max(0, order.due - view.turn)
        orders.add(INFINITY.index(order.ship), wait, _QUADRANT[order.quadrant], value=1 / SHIPS)
    totals.add(0, value=score(view) / 100)
    totals.add(1, value=view.sheet.points / view.scenario.points if view.draft else 0)


def _question(view: View, features: Features) -> None:
    """What is asked, about which hex, and the forces of a battle that the seat is in: its own, then all others."""
    question = view.question if view.decision_id else None
    moving = view.empire is not None and view.active == view.seat
    features.one_of("question", question and question.kind, QUESTIONS)
    features.one_of("step", view.me.done.step if moving else None, range(PI_MOVES, DEVELOPING + 1))
    about, left = _Map(features, "about", 1), features.block("hits and movement", 2)
    match question:
        case Losses():
            about.add(0, question.hex)
            left.add(0, value=question.count / SHIPS)
        case Emerged():
            about.add(0, view.me.fleets[question.fleet].hex)
            left.add(1, value=question.left / view.components.ships["military"].move)
        case Avoidance() | Targeting():
            about.add(0, question.hex)
        case EnemyQuestion():
            about.add(0, view.enemy_fleets[question.fleet].hex)
    _battle(view, features.block("battle", 2, len(TYPES)))


def _battle(view: View, block: Block) -> None:
    for side, ships in view.field.forces.items() if view.field else ():
        for ship, count in ships.items():
            block.add(int(side != view.seat), TYPES.index(ship), value=count / SHIPS)
