"""A plan as actions: the dock moves, the building, and the lines of the move."""

from collections import Counter
from collections.abc import Iterator

from starhall.engine import Action
from starhall.games.stelcon.bot.hard.plans import IDLE, Array, Means, Plan
from starhall.games.stelcon.bot.moving import Line
from starhall.games.stelcon.rules.berths import moves_left
from starhall.games.stelcon.rules.building import BuildMod, BuildShip, BuildSquad, SquadType
from starhall.games.stelcon.rules.deeds import Scuttle
from starhall.games.stelcon.rules.hops import Fly, Hop
from starhall.games.stelcon.rules.star_dock import DockMove, dock_moves

SQUADS: tuple[SquadType, ...] = ("double", "squad")


def dock_orders(means: Means, plan: Plan) -> Iterator[Action]:
    assert means.budget is not None
    paid = {hull.name for hull, place in zip(means.hulls, plan.places, strict=True) if place != IDLE}
    for hull in (*means.budget.must_move, *means.budget.may_move):
        if hull in paid:
            yield DockMove(hull, dock_moves(means.s, means.me, hull)[0])
        elif hull in means.budget.must_move:
            yield DockMove(hull, "salvage_yard")


def _wanted(array: Array) -> Counter[tuple[str, str]]:
    """Squads, by location and type."""
    wanted: Counter[tuple[str, str]] = Counter()
    for posting in array.postings:
        wanted[posting.start, "double"] += posting.doubles
        wanted[posting.start, "squad"] += posting.singles
    return wanted


def ship_orders(means: Means, plan: Plan) -> Iterator[Action]:
    """All that is scuttled, and then the new ships."""
    wanted = _wanted(means.array(plan))
    for squad in means.s.squads_of(means.me):
        wanted[squad.at, squad.type] -= 1
        if wanted[squad.at, squad.type] < 0 and squad.at in means.ground:
            yield Scuttle(squad.id)
    hulls = list(zip(means.hulls, plan.places, strict=True))
    yield from (Scuttle(hull.ship) for hull, place in hulls if not hull.berth and place == IDLE)
    yield from (BuildShip(hull.name) for hull, place in hulls if hull.berth and place in hull.engines)


def mod_orders(means: Means, plan: Plan) -> Iterator[Action]:
    array = means.array(plan)
    yield from (BuildMod("production", host) for host, _ in array.sites)
    sites = means.sites[len(array.sites) :]
    for hull, start, _, engines, guns, _, _ in array.postings:
        if hull:
            yield from [BuildMod("engine", hull.ship)] * engines + [BuildMod("gun", hull.ship)] * guns
        elif guns:
            sites.remove(site := next(site for site in sites if site[1] == start))
            yield BuildMod("gun", site[0])
    if means.home:
        lacking = _wanted(array) - Counter((it.at, it.type) for it in means.s.squads_of(means.me))
        yield from (BuildSquad(kind) for kind in SQUADS for _ in range(lacking[means.home, kind]))


def move_orders(means: Means, plan: Plan) -> Iterator[Line]:
    s, array = means.s, means.array(plan)
    ashore = [it for it in s.squads_of(means.me) if moves_left(s, it) > 0]
    for hull, start, to, _, _, doubles, singles in array.postings:
        riders = [it for it in ashore if it.at == start and it.type == "double"][:doubles]
        riders += [it for it in ashore if it.at == start and it.type == "squad"][:singles]
        ashore = [it for it in ashore if it not in riders]
        if hull:
            yield from (Hop(hull.ship, step, {it.id: 1 for it in riders}) for step in means.routes(start)[to])
    for fighter, to in array.fighters.items():
        yield from (Fly(fighter, step) for step in means.routes(s.galaxy.craft[fighter].at)[to])
