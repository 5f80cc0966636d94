"""Step 1: a few ways to spend the fuel, each judged by the moves that it would allow."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from starhall.engine import Action
from starhall.games.stelcon.bot.deployment import deploy
from starhall.games.stelcon.bot.forces import Unit
from starhall.games.stelcon.bot.outlook import NOTHING_LOST, Outlook, odds
from starhall.games.stelcon.bot.worth import CASUALTY
from starhall.games.stelcon.bot.yard import Yard
from starhall.games.stelcon.components import ShipClass
from starhall.games.stelcon.layout import Location
from starhall.games.stelcon.rules.building import BuildMod

ALARM = 3  # A risk to the homeworld that is worth a plan of its own.
FIREPOWER, RANGE = 0.8, 0.5  # What they are worth in the turns to come.
OFFENSIVES = 2  # The attacks that get a plan of their own.
OUT_OF_REACH = 99  # More engines than any ship has slots for.


def budget(outlook: Outlook, yard: Yard) -> dict[Hashable, Action | None]:
    """What to do next, for each stage of the best plan."""
    plans = {tuple(action for _, action in plan.steps): plan for plan in _plans(outlook, yard)}
    first, *others = plans.values()
    best = max(plans.values(), key=lambda plan: _value(outlook, yard, plan)) if others else first
    return {**dict(best.steps), best.holdings: None}


def _value(outlook: Outlook, before: Yard, plan: Yard) -> float:
    units = plan.units
    invested = sum(isinstance(action, BuildMod) and action.type == "production" for _, action in plan.steps)
    lasting = sum(FIREPOWER * unit.firepower + RANGE * unit.range * (unit.type == "ship") for unit in units)
    lasting += outlook.temperament.horizon * invested - CASUALTY * len(before.ships.keys() - plan.ships.keys())
    return deploy(outlook, units, plan.guns).value + lasting


def _plans(outlook: Outlook, yard: Yard) -> Iterator[Yard]:
    yield _steady(outlook, yard.trial())
    if yard.home and _peril(outlook, yard, yard.home) > ALARM:
        yield _concentrate(outlook, yard.trial(), yard.home, ruthless=False)
        yield _concentrate(outlook, yard.trial(), yard.home, ruthless=True)
        gates = (at for at in outlook.s.adjacent[yard.home] if at not in outlook.ground and outlook.s.holder(at))
        yield from (_concentrate(outlook, yard.trial(), at, ruthless=False) for at in gates)
    if outlook.temperament.schemes:
        yield from _offensives(outlook, yard)
        if outlook.exposed:
            weakest = max(outlook.exposed, key=lambda at: _peril(outlook, yard, at))
            yield _concentrate(outlook, yard.trial(), weakest, ruthless=False)


def _peril(outlook: Outlook, yard: Yard, at: Location) -> float:
    """The risk that remains if all that can go there do."""
    return outlook.risk(at, _reaching(outlook, yard, at), NOTHING_LOST)


def _offensives(outlook: Outlook, yard: Yard) -> Iterator[Yard]:
    """For the attacks that spending could improve most."""
    gains = []
    for at in outlook.frontier:
        target, now = outlook.target(at), _reaching(outlook, yard, at)
        if odds(now - target.defence) > 0.95 and not target.decisive:
            continue
        for ruthless in (False, True) if target.decisive else (False,):
            plan = _concentrate(outlook, yard.trial(), at, ruthless)
            if (then := _reaching(outlook, plan, at)) > now:
                gains.append((outlook.attack(at, then)[1] - (max(0, outlook.attack(at, now)[1]) if now else 0), plan))
    gains.sort(key=lambda it: -it[0])
    yield from (plan for gain, plan in gains[:OFFENSIVES] if gain > 1)


def _reaching(outlook: Outlook, yard: Yard, at: Location) -> float:
    units = [unit for unit in yard.units if at in outlook.destinations(unit)]
    able = at in outlook.ground or any(unit.type == "ship" for unit in units)
    return sum(unit.firepower for unit in units) if able else 0


def _best_hulls(hulls: Sequence[ShipClass], spare: int, engines: int = 0) -> Sequence[ShipClass]:
    """The most firepower, counting 1 for each fuel left over that has a slot to fill."""

    def firepower(fleet: Sequence[ShipClass]) -> tuple[float, int]:
        left = spare - sum(new.fuel + engines for new in fleet)
        slots = sum(new.slots - engines for new in fleet)
        return (sum(new.firepower for new in fleet) + min(left, slots) if left >= 0 else -1), len(fleet)

    fitting = [new for new in hulls if new.slots >= engines and new.fuel + engines <= spare]
    return max((fleet for size in range(len(fitting) + 1) for fleet in combinations(fitting, size)), key=firepower)


def _break_even(yard: Yard, dear: Sequence[str] = ()) -> None:
    """Squads go first, being the easiest to replace. The pieces in `dear` go last."""
    while yard.spare < 0 and (yard.ships or yard.squads()):
        squads = sorted(yard.squads(), key=lambda it: (it.id in dear, it.firepower, it.at == yard.home))
        if squads and (sum(it.firepower for it in squads) >= -yard.spare or not yard.ships):
            yard.disband(squads[0])
            continue

        def loss(ship: Unit) -> float:
            saved = min(yard.upkeep[ship.id], -yard.spare)
            return (ship.firepower + 1) / max(saved, 0.5) * (3 if ship.id in dear else 1)

        yard.scuttle(min(yard.ships.values(), key=loss).id)


def _steady(outlook: Outlook, yard: Yard) -> Yard:
    """Production first, then ships, and then arms for every free slot."""
    _break_even(yard)
    if outlook.temperament.invests:
        _invest(outlook, yard)
    hulls = _best_hulls(yard.dry_dock, yard.spare)
    singles = [it for it in yard.squads() if it.type == "squad"]
    if outlook.temperament.schemes and not hulls:  # A ship gives more than the squads that its fuel would keep.
        hulls = _best_hulls(yard.dry_dock, yard.spare + len(singles))
        for squad in singles[: max(0, sum(new.fuel for new in hulls) - yard.spare)]:
            yard.disband(squad)
    for new in hulls:
        yard.build_ship(new)
    for at in dict.fromkeys(it.at for it in yard.squads()):
        if yard.spare > 0 and not yard.free_slots(at):  # It frees two slots for guns.
            yard.combine(at)
    _arm(outlook, yard)
    return yard


def _invest(outlook: Outlook, yard: Yard) -> None:
    """A squad gives up its slot or its fuel, if need be. Some fuel is kept for a first ship."""
    reserve = 0 if yard.ships else min((new.fuel for new in yard.dry_dock), default=0) + 2
    for host, at in list(yard.sites):
        singles = [it for it in yard.squads() if it.type == "squad"]
        if yard.free_slots(at) < 1:
            singles = [it for it in singles if it.at == at]
        elif yard.spare or reserve:
            singles = []
        if singles:
            yard.disband(singles[0])
        if yard.spare > reserve:
            yard.install("production", host, at)


def _arm(outlook: Outlook, yard: Yard) -> None:
    while yard.build_squad():
        pass
    for name in sorted(yard.ships, key=lambda name: -yard.ships[name].firepower):
        while yard.fit("gun", name):
            pass
    for host, at in list(yard.sites):
        if at in outlook.exposed:
            yard.install("gun", host, at)


def _concentrate(outlook: Outlook, yard: Yard, goal: Location, ruthless: bool) -> Yard:
    """The most firepower at one location this turn. If `ruthless`, ships that cannot get there pay for it."""

    def engines(at: Location, jumps: int) -> int:
        way = outlook.routes(at).get(goal)
        return OUT_OF_REACH if way is None else max(0, len(way) - jumps)

    near = [ship for ship in yard.ships.values() if engines(ship.at, ship.range) <= ship.slots]
    useful = [ship.id for ship in near] + [
        it.id for it in yard.squads() if it.at in {goal, *(ship.at for ship in near)}
    ]
    if ruthless:
        for name in [name for name in yard.ships if name not in useful]:
            yard.scuttle(name)
        for squad in [it for it in yard.squads() if it.id not in useful]:
            yard.disband(squad)
    _break_even(yard, useful)
    for ship in sorted(near, key=lambda it: -it.firepower):
        if ship.id in yard.ships and (needed := engines(ship.at, ship.range)):
            _fit_engines(yard, ship, needed)
    if yard.home:
        needed = engines(yard.home, outlook.s.race(yard.me).traits.range)
        for new in _best_hulls(yard.dry_dock, yard.spare, needed):
            name = yard.build_ship(new)
            for _ in range(needed):
                yard.fit("engine", name)
        while not engines(yard.home, 1) and yard.build_squad():
            pass
    for ship in list(yard.ships.values()):
        while not engines(ship.at, ship.range) and yard.fit("gun", ship.id):
            pass
    if yard.spare > 0:
        if outlook.temperament.invests and goal != yard.home:
            for host, at in list(yard.sites):
                yard.install("production", host, at)
        for new in _best_hulls(yard.dry_dock, yard.spare):
            yard.build_ship(new)
        _arm(outlook, yard)
    return yard


def _fit_engines(yard: Yard, ship: Unit, needed: int) -> None:
    """Squads make way for them, and pay for them."""
    squads = sorted(yard.squads(), key=lambda it: (it.at != ship.at, it.firepower))
    if yard.spare + sum(it.firepower for it in squads) < needed:
        return
    for squad in squads:
        if yard.spare < needed or (yard.free_slots(ship.at) < needed and squad.at == ship.at):
            yard.disband(squad)
    for _ in range(needed):
        yard.fit("engine", ship.id)
