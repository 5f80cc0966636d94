"""Every level is a point, and takes years whatever is paid. So it starts all that it can, as soon as it can."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot.hard import shipwright
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.reckoning import budget, science

MOST_COMMITTED = 0.85  # The share of income that yearly bills may take.
RICH = 10_000  # An income at which money is no longer short.


def begin_drive(council: Council) -> None:
    """A faster drive widens supply, speeds colonists and troops, and chooses the range in battle."""
    if council.commitments() < council.income:
        _begin(council, "fusion")


def begin_others(council: Council) -> None:
    desk, systems = council.desk, council.charts.systems
    useful = [shipwright.best_weapon(council) or council.race.weapon, "lightgun", "heavygun", "gft", "electronics"]
    # Those with levels come first, since a late start costs them a level at the end.
    rest = sorted(
        (it for it in systems if systems[it].research), key=lambda it: (systems[it].top == 1, systems[it].research)
    )
    lavish = council.income >= RICH or desk.options.victory == "scientific"
    room = MOST_COMMITTED * council.income - council.commitments()
    if not lavish:
        room = min(room, council.strategy.science * council.income - council.research_bill())
    for tech in dict.fromkeys(useful + rest):
        if (price := budget.research_price(desk, tech)) <= room and _begin(council, tech):
            room -= price


def _begin(council: Council, tech: str) -> bool:
    in_time = council.last_end - council.year + 1 >= science.SHORTEST
    return in_time and not science.objection(council.desk, tech) and council.order(orders.Research(tech))
