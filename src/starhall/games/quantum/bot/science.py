"""Research. Every level is a point toward the scientific victory, so a rich race studies everything."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import designs
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.reckoning import budget, science

MOST_COMMITTED = 0.8  # The share of income that yearly bills may take.


def _begin(staff: Staff, techs: list[str]) -> None:
    desk, temperament = staff.desk, staff.temperament
    if staff.desk.options.possible_ends[1] - staff.year + 1 < science.SHORTEST:
        return
    for tech in techs:
        if len(staff.race.projects) < temperament.projects and not science.objection(desk, tech):
            price = budget.research_price(desk, tech)
            within_share = staff.research_bill() + price <= temperament.science * staff.income
            if (within_share or staff.overflowing) and staff.commitments() + price <= MOST_COMMITTED * staff.income:
                staff.order(orders.Research(tech))


def begin_vital(staff: Staff) -> None:
    """A faster drive widens supply, speeds colonists and chooses the range in battle."""
    _begin(staff, ["fusion"])


def begin_others(staff: Staff) -> None:
    systems = staff.charts.systems
    useful = [designs.best_weapon(staff) or staff.race.weapon, "electronics", "bombardment", "gft"]
    rest = sorted((tech for tech, it in systems.items() if it.research), key=lambda tech: systems[tech].research)
    _begin(staff, list(dict.fromkeys(useful + rest)))
