"""Guards for its worlds, a navy to match the strongest neighbour's, and an army for the worlds in its reach."""

from math import inf

from starhall.games.quantum import orders
from starhall.games.quantum.bot import intelligence
from starhall.games.quantum.bot.arming import raise_troops
from starhall.games.quantum.bot.hard import shipwright, statecraft
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.bot.staff import worth
from starhall.games.quantum.reckoning import budget
from starhall.games.quantum.state import DIVISION

MOST_COMMITTED = 0.85  # The share of income that yearly bills may take.
AT_WAR = 0.1  # The further share that the navy may take against a stronger enemy.
REGIMENTS_FOR = {"homeworld": 60, "colony": 24, "dome": 2}
MOST_GUARDED = 20  # Worlds a year.
MOST_SQUADRONS = 16
LEAST_NAVY = 2400


def _keeping(council: Council) -> int:
    return 0 if council.foes or council.war_chest else council.saving


def set_aside(council: Council) -> None:
    """Colonies would take all the money for twenty years, and a rival's are cheaper to take than to found."""
    if council.foes or (council.planning_war and statecraft.victims(council)):
        council.war_chest = int(council.strategy.war_chest * council.race.reserve)


def fortify(council: Council) -> None:
    """A picket stops a landing that has no escort, and militia one that has few troops."""
    race, strategy = council.race, council.strategy
    if not (race.foreign and (council.foes or council.is_past(strategy.fortifies))):
        return
    based = {council.desk.where(ship) for ship in race.ships.values() if ship.design.base}
    exposed = [at for at, it in race.populations.items() if it.type != "dome" and not (it.contested or it.blockaded)]
    exposed = [at for at in exposed if strategy.forts or council.to_front[at] <= strategy.depth]
    exposed.sort(key=lambda at: (at != race.home, council.to_front[at]))
    militia = council.charts.populations["homeworld"].militia
    dearest = 2 if council.foes or strategy.forts else 1  # QT-18
    bare = [at for at in exposed if at not in based and (budget.yard_factor(council.desk, at) or inf) <= dearest]
    for at in bare[: min(MOST_GUARDED, council.income // 600)]:
        if shipwright.build(
            council, shipwright.FORT if strategy.forts else shipwright.PICKET, 1, at, _keeping(council)
        ):
            based.add(at)
    for at in [at for at in exposed if strategy.forts or council.foes or (strategy.militia and at not in based)]:
        raise_troops(council, at, "militia", militia, _keeping(council))


def build_navy(council: Council) -> None:
    race, strategy = council.race, council.strategy
    if not (council.foes or council.is_past(strategy.arms_from)):
        return
    near = [it for it in race.contacts if it in council.foes or intelligence.estimate(council, it)]
    near = [it for it in near if council.worlds_known[it] or it in council.foes]
    navies = sorted(intelligence.navy(council, it) for it in near if race.contacts[it].relation != "alliance")
    hostile = sum(intelligence.navy(council, it) for it in council.foes)
    afloat = worth(it for it in race.ships.values() if council.is_warship(it.design) and it.status != "mothballed")
    wanted = max(LEAST_NAVY * bool(race.contacts), strategy.naval_lead * max(hostile, *navies, 0))
    guarded = sum(council.guards(at) > 0 for at, it in race.foreign.items() if it.race in council.foes)
    wanted += min(guarded, MOST_SQUADRONS) * strategy.squadron * strategy.invades
    outgunned = afloat < hostile
    name = shipwright.CRUISER if outgunned or council.foes or council.years_left < 6 else shipwright.BATTLECRUISER
    design = shipwright.drawing(council, name).design(council.desk)
    if council.year + council.charts.hulls[design.hull].years > council.last_end:  # It would never sail.
        return
    others = council.commitments() - council.navy_bill()
    limit = min((strategy.navy + AT_WAR * outgunned) * council.income, MOST_COMMITTED * council.income - others)
    short = min(orders.yards.MOST_BUILT, -int((afloat - wanted) // design.cost))
    count = sum(council.navy_bill(design.upkeep * it) <= limit for it in range(1, short + 1))
    keeping = _keeping(council)
    shipwright.build(
        council, name, count, council.yard, keeping + int(strategy.troops * max(0, race.reserve - keeping))
    )


def recruit(council: Council) -> None:
    """At the ports nearest to the front, a Division or more at each."""
    race, strategy, charts = council.race, council.strategy, council.charts
    planning = council.planning_war
    if not (council.foes or planning) or council.year >= council.last_end:
        return
    victims = [
        it for it in race.contacts if it in council.foes or (planning and race.contacts[it].relation != "alliance")
    ]
    worlds = [at for label in victims for at in intelligence.targets(council, label)]
    wanted = sum(REGIMENTS_FOR[race.foreign[at].type] for at in worlds if strategy.invades or at in race.lost)
    wanted += sum(2 * DIVISION for it in race.populations.values() if it.contested or it.resistance)
    basic = budget.army_basic(council.desk)
    others = council.commitments() - budget.logistics_bill(charts, basic)
    limit = min(strategy.army * council.income, MOST_COMMITTED * council.income - others)
    short, upkeep = wanted - statecraft.regiments(council), charts.troops["regiment"].upkeep
    for at in sorted(council.ports, key=council.to_front.__getitem__):
        if short <= 0 or budget.logistics_bill(charts, basic + DIVISION * upkeep) > limit:
            break
        raised = (
            0 if council.hostile_ships(at) else raise_troops(council, at, "regiment", 2 * DIVISION, _keeping(council))
        )
        short, basic = short - raised, basic + raised * upkeep
