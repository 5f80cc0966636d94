"""The pre-game purchase and the standing orders."""

from collections.abc import Sequence

from starhall.games.quantum import orders
from starhall.games.quantum.bot import designs, founding, settling
from starhall.games.quantum.bot.hard import shipwright
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.reckoning import budget

TACTICS = {"intensive": "yes"}
FIRST_NAVY = 0.3  # The most of its first income that goes on the navy's logistics.


def found(council: Council, drafted: Sequence[orders.Line]) -> None:
    """QT-4. What is left buys warships, which are scrapped for colonists if nobody turns out to be near."""
    race, home, strategy = council.race, council.race.home, council.strategy
    founding.design_race(council, drafted)
    saved = min(budget.MOST_SAVED, race.reserve // 4)
    council.order(orders.Research("fusion"), saved)
    scouts = round(strategy.first_scouts * (0.7 if strategy.armed_start else 1))
    if council.desk.options.quick_start:
        scouts -= designs.build(council, designs.SCOUT, scouts // 2, home, saved)
        settling.settle_before_play(council, saved)
    while built := designs.build(council, designs.SCOUT, scouts, home, saved):
        scouts -= built
    for tech in (race.weapon, "lightgun"):
        council.order(orders.Research(tech), saved)
    council.order(orders.Raise(home, "militia", 8), saved)
    if strategy.armed_start:
        council.order(orders.Raise(home, "division", 3), saved)
    for name in (shipwright.CRUISER, shipwright.FRIGATE):
        upkeep = shipwright.drawing(council, name).design(council.desk).upkeep
        count = sum(council.navy_bill(upkeep * it) <= FIRST_NAVY * council.income for it in range(1, 9))
        shipwright.build(council, name, count, home, saved)
    council.order(orders.FirstYear())


def set_doctrine(council: Council) -> None:
    founding.set_doctrine(council)
    for name, value in TACTICS.items():
        if name not in council.race.settings:
            council.set(name, value)
