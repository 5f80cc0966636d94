"""203 to 205: links, income, and what can be bought where."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from starhall.engine import Refusal
from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.ships import DEVELOPMENT, MILITARY, Tally, summed
from starhall.games.starfall.state import Outlay, kind_at
from starhall.games.starfall.view import View

Link = tuple[Quadrant, Quadrant]

DEFENSE_COST = 3  # 205 A2.
BANNED = Refusal("SF-65", "System Defense and Military ships cannot be built until the Enemy has struck.")
IN_REVOLT = Refusal("306 D", "A system in revolt can use no Resource Points.")


def links(view: View) -> tuple[Link, ...]:
    """SF-4: each pair of quadrants that a charted Starfall Point joins, from and to."""
    pairs = {(quadrant_of(point), chart.focus) for point, chart in view.me.charts.items()}
    return tuple(sorted(pair for pair in pairs if pair[0] != pair[1]))


def open_links(view: View) -> tuple[Link, ...]:
    """306 D: a quadrant whose systems are all in revolt neither sends nor receives."""
    loyal = {quadrant_of(hex) for hex in view.held if not view.features[hex].revolt}
    cut_off = set(map(quadrant_of, view.held)) - loyal
    return tuple(link for link in links(view) if cut_off.isdisjoint(link))


def upstream(quadrant: Quadrant, joined: Sequence[Link]) -> tuple[Quadrant, ...]:
    """The quadrant, and all from which a chain of links leads to it."""
    reached = [quadrant]
    for end in reached:
        reached += [start for start, to in joined if to == end and start not in reached]
    return tuple(sorted(reached))


def system_income(view: View) -> dict[Quadrant, int]:
    """What each quadrant's systems yield as things stand."""
    income: dict[Quadrant, int] = {}
    for hex in sorted(view.held):
        idle = view.features[hex].revolt or hex in view.stunned
        income[quadrant_of(hex)] = income.get(quadrant_of(hex), 0) + (0 if idle else view.me.surveys[hex].output)
    return income


def forecast(view: View) -> dict[Quadrant, int]:
    """The most that each quadrant could spend at the next step 1, if no other spent anything. Clouds come on top."""
    income, joined = system_income(view), open_links(view)
    return {quadrant: sum(income.get(source, 0) for source in upstream(quadrant, joined)) for quadrant in income}


def worked_clouds(view: View) -> list[Hex]:
    """203 C: those with a development ship, in a quadrant with a developed system."""
    working = {fleet.hex for fleet in view.me.fleets.values() if any(ship in fleet.ships for ship in DEVELOPMENT)}
    clouds = (hex for hex in sorted(working) if kind_at(view.features, hex) == "cloud")
    return [hex for hex in clouds if quadrant_of(hex) in view.developed_quadrants]


def spendable(view: View, quadrant: Quadrant) -> int:
    """SF-5: the most that can still be spent there this turn, with all earlier purchases still paid for."""
    return available(view, view.me.ledger.sources.get(quadrant, ()))


def available(view: View, sources: tuple[Quadrant, ...]) -> int:
    """The same, for a purchase that only these quadrants may pay for."""
    ledger = view.me.ledger
    return _headroom(tuple(ledger.income.items()), ledger.outlays, sources)


@lru_cache(maxsize=1024)
def _headroom(income: tuple[tuple[Quadrant, int], ...], outlays: tuple[Outlay, ...], sources: tuple[str, ...]) -> int:
    """A maximum flow, a point at a time. An earlier purchase gives up a point if it can be paid from elsewhere."""
    unspent = dict(income)
    paying: dict[Quadrant, list[tuple[Quadrant, ...]]] = {quadrant: [] for quadrant in unspent}

    def pay(allowed: tuple[Quadrant, ...], tried: set[Quadrant]) -> bool:
        fresh = [quadrant for quadrant in allowed if quadrant in unspent and quadrant not in tried]
        tried.update(fresh)
        for quadrant in fresh:
            if unspent[quadrant]:
                unspent[quadrant] -= 1
                paying[quadrant].append(allowed)
                return True
        for quadrant in fresh:
            for earlier in dict.fromkeys(paying[quadrant]):
                if pay(earlier, tried):
                    paying[quadrant].remove(earlier)
                    paying[quadrant].append(allowed)
                    return True
        return False

    for outlay in outlays:
        for _ in range(outlay.amount):
            pay(outlay.sources, set())
    points = sum(unspent.get(quadrant, 0) for quadrant in sources)
    unspent.update((quadrant, 0) for quadrant in sources if quadrant in unspent)
    while pay(sources, set()):
        points += 1
    return points


def counters_left(view: View, also: Iterable[Tally] = ()) -> Mapping[str, int]:
    """204 B5: how many more of each ship the counters allow, if these are bought too. Ships on order count."""
    if not also:
        return view.counters_left
    bought = summed(also)
    return {ship: left - bought.get(ship, 0) for ship, left in view.counters_left.items()}


def berth_bar(view: View, system: Hex) -> Refusal | None:
    """Why new ships cannot appear at one of the seat's systems."""
    if system not in view.developed:
        return Refusal("204 A1", "Only a developed system can build or receive ships.")
    if system in view.me.ledger.under_attack:
        return Refusal("SF-8", "A system under attack can neither build nor receive ships.")
    return None


def yard_bar(view: View, system: Hex) -> Refusal | None:
    """Why ships cannot be bought there."""
    return berth_bar(view, system) or (IN_REVOLT if view.features[system].revolt else None)


def ship_bar(view: View, ship: str, points: int, left: Mapping[str, int]) -> Refusal | None:
    """Why one cannot be bought with that many points, and the counters `left`."""
    if view.me.banned and ship in MILITARY:
        return BANNED
    if left[ship] < 1:
        return Refusal("204 B5", "Every counter for that type of ship is in use.")
    if points < view.components.ships[ship].cost:
        return Refusal("204 A7", "There are too few Resource Points for that.")
    return None
