"""Steps 2 to 5: what to buy, in order of need. Points do not keep (203 A7), so the last of them buy System Defense."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from starhall.engine import Action
from starhall.games.starfall.bot import appraisal, defence, settling
from starhall.games.starfall.bot.odds import WARSHIPS
from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.mapboard import Hex, Quadrant, distance, quadrant_of
from starhall.games.starfall.reckoning import funds
from starhall.games.starfall.reckoning.funds import DEFENSE_COST, spendable
from starhall.games.starfall.rules.construction import BuildDefense, BuildPi, OrderShips, Purchase, Receive, ships_due
from starhall.games.starfall.rules.improvement import Improve

SETTLERS_IN_HAND = 8  # For finds that are yet to be made, since an order takes four turns.
SETTLERS_FOR_A_CONQUEST = 5
ESCORTS = 3  # Military ships that are bought before the last Development ships.
UNLADEN = 3  # Military ships of a fleet that are given no passenger.
LEAST_USE = {"explorer": 4, "development": 1, "military": 1}  # The turns that a ship needs after it arrives.


def orders(staff: Staff) -> Iterator[Action]:
    yield from receive(staff)
    if not Purchase.barred(staff.view):
        yield from fortify(staff, defence.needed)
        yield from pi_settlers(staff)
        yield from order(staff, "explorer", min(1, _explorers_wanted(staff)))
        yield from order(staff, "development", min(SETTLERS_IN_HAND, _settlers_wanted(staff)))
        yield from order(staff, "explorer", _explorers_wanted(staff))
        yield from fortify(staff, defence.customary)
        yield from order(staff, "military", ESCORTS)
        yield from order(staff, "development", _settlers_wanted(staff))
    improvement = _improvement(staff)
    if not Purchase.barred(staff.view):
        free = _not_needed_for(staff, improvement)
        yield from order(staff, "military", staff.temperament.warships, free)
        yield from _passengers(staff, free)
        yield from _spend_the_rest(staff, free)
    if improvement:
        yield improvement


def receive(staff: Staff) -> Iterator[Receive]:
    view = staff.view
    for quadrant in view.developed_quadrants:
        berths = [hex for hex in view.developed if quadrant_of(hex) == quadrant and not funds.berth_bar(view, hex)]
        if berths and (ships := ships_due(view, quadrant)):
            goal = _goal(staff, next(iter(ships)))
            yield Receive(min(berths, key=lambda hex: (hex in view.opposed, staff.routes.length(hex, goal))), ships)


def _defensible(staff: Staff, points: Callable[[Quadrant], int]) -> dict[Hex, int]:
    """The factors that each system could be given."""
    view = staff.view
    factors = {quadrant: points(quadrant) // DEFENSE_COST for quadrant in view.me.ledger.income if not view.me.banned}
    loyal = (hex for hex in view.held if not view.features[hex].revolt)
    return {hex: factors[quadrant_of(hex)] for hex in loyal if factors.get(quadrant_of(hex), 0) > 0}


def fortify(staff: Staff, wanted: Callable[[Staff, Hex], int]) -> Iterator[BuildDefense]:
    """The richest system with the least defense comes first. If points are short, it gets half of what it lacks."""
    surveys, affordable = staff.me.surveys, _defensible(staff, partial(spendable, staff.view))
    lacking = {hex: short for hex in affordable if (short := wanted(staff, hex) - surveys[hex].defense) > 0}
    if lacking:
        hex = max(lacking, key=lambda it: lacking[it] * (4 + surveys[it].output) * (1 + (it in staff.view.opposed)))
        enough = sum(lacking.values()) <= affordable[hex]
        yield BuildDefense(hex, lacking[hex] if enough else min((lacking[hex] + 1) // 2, affordable[hex]))


def _spend_the_rest(staff: Staff, free: Callable[[Quadrant], int]) -> Iterator[BuildDefense]:
    affordable = _defensible(staff, free)
    if systems := [hex for hex in affordable if staff.me.surveys[hex].defense < staff.temperament.walls]:
        hex = defence.weakest(staff, systems)
        yield BuildDefense(hex, min(affordable[hex], max(2, affordable[hex] // 3)))


def pi_settlers(staff: Staff) -> Iterator[BuildPi]:
    """One ship for each cloud, and crews for the best sites, up to a limit in each quadrant."""
    view, ship = staff.view, "pi_development"
    cost, counters = view.components.ships[ship].cost, funds.counters_left(view)[ship]
    yards = [hex for hex in view.developed if not funds.yard_bar(view, hex) and hex not in view.opposed]
    yards = [hex for hex in yards if spendable(view, quadrant_of(hex)) >= cost]
    present = Counter(quadrant_of(party.hex) for party in staff.parties([ship]) for _ in range(party.size))
    yards = [hex for hex in yards if present[quadrant_of(hex)] < staff.temperament.pi_settlers]
    if not yards or counters < 1:
        return
    promises = [(appraisal.promise(staff, it, ship, 0), it) for it in settling.open_sites(staff) if it.local]
    ranked = [site for promise, site in sorted(promises, key=lambda pair: -pair[0]) if promise > 0]
    work = [(cloud, 1) for cloud in settling.clouds(staff) if staff.turns_left > 1]
    work += [(site.hex, appraisal.crew(staff, site, ship)) for site in ranked]
    wanted: dict[Quadrant, int] = {}
    for hex, crew in work:
        quadrant = quadrant_of(hex)
        if near := [yard for yard in yards if quadrant_of(yard) == quadrant and hex in staff.pi_paths(yard)]:
            wanted[quadrant] = min(wanted.get(quadrant, 0) + crew, staff.temperament.pi_settlers)
            if (count := min(wanted[quadrant] - present[quadrant], counters, spendable(view, quadrant) // cost)) > 0:
                yield BuildPi(min(near, key=lambda yard: distance(yard, hex)), ship, count)


def _passengers(staff: Staff, free: Callable[[Quadrant], int]) -> Iterator[BuildPi]:
    """They take hits at a third of a Military ship's price. SF-33: the first hits need ships that carry none."""
    view, ship = staff.view, "pi_military"
    if not staff.temperament.cunning or staff.me.banned or not staff.turns_left:
        return
    for hex in view.developed:
        ships = staff.me.force(hex)
        berths = ships.get("military", 0) - ships.get(ship, 0) - UNLADEN
        if berths > 0 and not funds.yard_bar(view, hex):
            affordable = free(quadrant_of(hex)) // view.components.ships[ship].cost
            if (count := min(berths, affordable, funds.counters_left(view)[ship])) > 0:
                yield BuildPi(hex, ship, count)


def _explorers_wanted(staff: Staff) -> int:
    return staff.temperament.explorers if staff.view.scenario.searching else 0


def _settlers_wanted(staff: Staff) -> int:
    if staff.view.ships_owned.get("development", 0) >= staff.temperament.settlers:
        return staff.temperament.settlers
    crews = (appraisal.crew(staff, site, "development") for site in _distant_sites(staff))
    in_hand = SETTLERS_IN_HAND if staff.view.scenario.searching else SETTLERS_FOR_A_CONQUEST
    return min(staff.temperament.settlers, in_hand + sum(crews) // 2)


def _distant_sites(staff: Staff) -> Sequence[appraisal.Site]:
    """Those that are worth Infinity ships from a yard, the best first."""
    ship, promises = "development", []
    pace = staff.view.components.ships[ship].move
    for site in settling.open_sites(staff):
        delay = min((staff.routes.length(yard, site.hex) for yard in staff.yards), default=0) / pace
        if not site.local and delay <= settling.LONGEST_VOYAGE / 2:
            promises.append((appraisal.promise(staff, site, ship, delay), site))
    return [site for promise, site in sorted(promises, key=lambda pair: -pair[0]) if promise > 0]


def _goal(staff: Staff, ship: str) -> Hex:
    """Where such a ship is likely to be wanted."""
    if ship == "development" and (sites := _distant_sites(staff)):
        return sites[0].hex
    if ship == "military" and (parties := staff.parties(WARSHIPS)):
        return max(parties, key=lambda party: party.size).hex
    return staff.yards[0]


def order(staff: Staff, ship: str, wanted: int, free: Callable[[Quadrant], int] | None = None) -> Iterator[OrderShips]:
    view, statistics = staff.view, staff.view.components.ships[ship]
    if view.ships_owned.get(ship, 0) >= wanted or staff.turns_left < statistics.build_time + LEAST_USE[ship]:
        return
    left, points = funds.counters_left(view), free or partial(spendable, view)
    yards = [hex for hex in view.developed if not funds.yard_bar(view, hex)]
    if yards := [hex for hex in yards if not funds.ship_bar(view, ship, points(quadrant_of(hex)), left)]:
        goal = _goal(staff, ship)
        yield OrderShips(quadrant_of(min(yards, key=lambda hex: staff.routes.length(hex, goal))), ship)


def _improvement(staff: Staff) -> Improve | None:
    """303: the odds for each point are best at the top of the table, so it is tried with 12 or more, or not at all."""
    view = staff.view
    if Improve.barred(view):
        return None
    step, *_, most = view.components.development.column_max
    for quadrant in Improve.quadrant_choices(view).values:
        bonus = sum(1 + (hex in view.developed) for hex in view.held if quadrant_of(hex) == quadrant)
        partners = Improve.partner_choices(view, quadrant).values
        partner = max(partners, key=lambda it: Improve.points_choices(view, quadrant, it).high)
        points = Improve.points_choices(view, quadrant, partner).high // step * step
        if 3 * points >= 2 * most and appraisal.worth_of_output(staff, bonus) >= 2 * most:
            return Improve(quadrant, partner, points)
    return None


def _not_needed_for(staff: Staff, improvement: Improve | None) -> Callable[[Quadrant], int]:
    """What each quadrant can spend and leave that paid for. It must come last (303 A3)."""
    view = staff.view

    def free(quadrant: Quadrant) -> int:
        points = spendable(view, quadrant)
        if improvement is None:
            return points
        payers = tuple(it for it in (improvement.quadrant, improvement.partner) if it)
        together = funds.available(view, tuple(sorted({*payers, *view.me.ledger.sources.get(quadrant, ())})))
        return min(points, together - improvement.points)

    return free
