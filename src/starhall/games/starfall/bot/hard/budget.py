"""Steps 2 to 5 for `hard`: defense against what is in sight, then what the plan asks for, then ships for later."""

from collections.abc import Iterator

from starhall.engine import Action
from starhall.games.starfall.bot import economy
from starhall.games.starfall.bot.hard import campaign
from starhall.games.starfall.bot.hard.council import Council
from starhall.games.starfall.bot.hard.labour import INFINITY, PI
from starhall.games.starfall.bot.hard.plan import Plan
from starhall.games.starfall.bot.hard.sites import MILITIA
from starhall.games.starfall.mapboard import Hex, Quadrant, distance, quadrant_of
from starhall.games.starfall.reckoning import funds
from starhall.games.starfall.reckoning.funds import DEFENSE_COST, spendable
from starhall.games.starfall.rules.construction import BuildPi, OrderShips, Purchase, Receive, ships_due
from starhall.games.starfall.rules.stacking import Scrap

MOST_FACTORS = 12  # That it weighs adding to a system in a turn.
ONE_CREW = 4


def defenses(council: Council) -> Iterator[Action]:
    if not Purchase.barred(council.view):
        yield from economy.fortify(council, lambda _, hex: _defense_wanted(council, hex))


def _defense_wanted(council: Council, system: Hex) -> int:
    """More would cost more than it saves."""
    survey, weights, watch = council.me.surveys[system], council.weights, council.watch
    stake = weights.stake * (0.6 + survey.output / 10) * (1 if system in council.view.developed else 0.6)

    def risk(defense: int) -> float:
        return stake * (watch.peril(system, defense) + weights.raiders * watch.ambush(defense))

    most = survey.defense + min(MOST_FACTORS, int(risk(survey.defense) / DEFENSE_COST))
    return min(range(survey.defense, most + 1), key=lambda defense: risk(defense) + DEFENSE_COST * defense)


def orders(council: Council, plan: Plan) -> Iterator[Action]:
    """What is left goes as `normal` would spend it."""
    weights = council.weights
    yield from _muster(council, plan)
    yield from economy.receive(council)
    if council.to_go and not Purchase.barred(council.view):
        yield from _sortie(council)
        unfound = council.to_go + 1 - sum(site.local + site.ease for site in plan.sites)
        urgent = min(weights.explorers, weights.scouts * unfound, council.horizon - weights.last_call)
        yield from _order(council, plan, "explorer", urgent)
        yield from _order(council, plan, INFINITY, ONE_CREW + weights.settlers * council.to_go)
        yield from _order(council, plan, "explorer", min(weights.explorers, unfound + 1))
    yield from economy.orders(council)


def _muster(council: Council, plan: Plan) -> Iterator[Action]:
    view = council.view
    for (hex, ship), count in plan.muster.items():
        short = count - view.me.force(hex).get(ship, 0)
        if ship == INFINITY:
            due = min(short, ships_due(view, quadrant_of(hex)).get(ship, 0))
            if due > 0 and not funds.berth_bar(view, hex):
                yield Receive(hex, {ship: due})
        elif (count := _affordable(council, hex, ship, short)) > 0:
            if ship == PI and count > view.counters_left[ship]:
                yield from _pay_off(council, plan, count - view.counters_left[ship])
            yield from _build(council, hex, ship, count)


def _pay_off(council: Council, plan: Plan, counters: int) -> Iterator[Scrap]:
    """204 B5: Pi ships with no work left in their quadrant give up their counters."""
    for party in council.parties([PI]):
        if party.hex in plan.stranded and party.size > 1:
            yield Scrap(party.fleet, {PI: min(counters, party.size - 1)})


def _sortie(council: Council) -> Iterator[BuildPi]:
    """Pi Military ships, at the yard that is nearest to each intruder."""
    view = council.view
    for hex in campaign.intruders(council):
        if yards := [it for it in council.berths[quadrant_of(hex)] if hex in council.pi_paths(it)]:
            yard = min(yards, key=lambda it: distance(it, hex))
            wanted = round(min(council.weights.sortie, 2 + council.intelligence.at(hex).cf / 6))
            yield from _build(council, yard, MILITIA, wanted - view.me.force(yard).get(MILITIA, 0))


def _affordable(council: Council, yard: Hex, ship: str, wanted: int) -> int:
    view = council.view
    if funds.yard_bar(view, yard) or Purchase.barred(view) or (ship == MILITIA and view.me.banned):
        return 0
    return min(wanted, spendable(view, quadrant_of(yard)) // view.components.ships[ship].cost)


def _build(council: Council, yard: Hex, ship: str, wanted: int) -> Iterator[BuildPi]:
    if (count := min(_affordable(council, yard, ship, wanted), council.view.counters_left[ship])) > 0:
        yield BuildPi(yard, ship, count)


def _order(council: Council, plan: Plan, ship: str, wanted: float) -> Iterator[OrderShips]:
    """Development ships where easy sites are waiting, and Explorers where it has fewest systems."""
    view, berths = council.view, council.berths
    useful = council.turns_left >= view.components.ships[ship].build_time + economy.LEAST_USE[ship]
    if not useful or view.ships_owned.get(ship, 0) >= round(wanted):
        return

    def work(quadrant: Quadrant) -> float:
        waiting = (site for site in plan.sites if site.hex not in plan.manned)
        lengths = ((site, min(council.routes.length(it, site.hex) for it in berths[quadrant])) for site in waiting)
        return sum((site.ease + 0.05) / (1 + (length / 4) ** 2) for site, length in lengths)

    yards = [it for it in berths if not all(funds.yard_bar(view, hex) for hex in berths[it])]
    if yards := [it for it in yards if not funds.ship_bar(view, ship, spendable(view, it), view.counters_left)]:
        yield OrderShips(max(yards, key=work) if ship == INFINITY else min(yards, key=lambda it: len(berths[it])), ship)
