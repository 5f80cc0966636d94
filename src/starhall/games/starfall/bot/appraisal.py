"""What a system is worth, in Resource Points, and how many ships it takes to settle."""

from typing import NamedTuple

from starhall.games.starfall.bot.staff import Staff
from starhall.games.starfall.mapboard import Hex, Quadrant, quadrant_of
from starhall.games.starfall.reckoning.funds import links
from starhall.games.starfall.reckoning.settling import Needs, Prospect, needs, prospect

POINT = 7  # The worth of a point of the final score.
HORIZON, DISCOUNT = 14, 0.6  # The turns of income that count, and by how much.
MILESTONE = 35  # The worth of one of the developed systems that win a race.
LARGEST_CREW = {"development": 9, "pi_development": 14}
BRISK = 3.2  # The attempts in which a full crew should be done.
UNSURVEYED = Needs(None, 6, 3, 3, False, 2, 3)  # A little worse than the average of Tables 504 and 505.
PI_INCOME = 6  # With less, a quadrant cannot build a crew in time.


class Site(NamedTuple):
    hex: Hex
    needs: Needs
    worth: float
    local: bool  # Pi ships can be built for it, and get there.


def worth_of_output(staff: Staff, output: float) -> float:
    return output * (POINT + DISCOUNT * min(HORIZON, staff.turns_left))


def price(staff: Staff, ship: str) -> float:
    """Of losing one. Ships score nothing, so it falls to nothing as the game ends."""
    return DISCOUNT * staff.view.components.ships[ship].cost * min(1, staff.turns_left / 6)


def sites(staff: Staff) -> list[Site]:
    """Neutral systems, and the seat's colonies."""
    view = staff.view
    return [
        site(staff, hex)
        for hex, feature in view.features.items()
        if feature.kind == "system" and feature.holder in (None, view.seat) and hex not in view.developed
    ]


def site(staff: Staff, hex: Hex) -> Site:
    view, quadrant = staff.view, quadrant_of(hex)
    task = needs(view, hex) if hex in view.me.surveys else UNSURVEYED
    worth = worth_of_output(staff, task.developed_output - (task.colonized_output if hex in view.held else 0))
    if view.scenario.developed_to_win:
        worth += MILESTONE
    if view.scenario.link_bonus and quadrant not in view.developed_quadrants:
        worth += POINT * view.scenario.link_bonus * _links_completed(staff, quadrant)
    local = (
        hex in view.pi_range
        and staff.forecast.get(quadrant, 0) >= PI_INCOME
        and any(hex in staff.pi_paths(yard) for yard in view.developed if quadrant_of(yard) == quadrant)
    )
    return Site(hex, task, worth * staff.temperament.liking(hex), local)


def _links_completed(staff: Staff, quadrant: Quadrant) -> int:
    """SF-61: how many more quadrants would score, with a developed system in this one."""
    joined, developed = links(staff.view), staff.view.developed_quadrants
    before, after = (
        {start for start, to in joined if start in among and to in among}
        for among in (developed, (*developed, quadrant))
    )
    return len(after - before)


def outlook(staff: Staff, site: Site, ship: str, count: int) -> Prospect:
    return prospect(staff.view, site.needs, {ship: min(count, LARGEST_CREW[ship])})


def crew(staff: Staff, site: Site, ship: str) -> int:
    """The fewest ships that make sure and short work of it."""
    for count in range(1, LARGEST_CREW[ship]):
        likely = outlook(staff, site, ship, count)
        if likely.chance >= staff.temperament.confidence and likely.attempts <= BRISK:
            return count
    return LARGEST_CREW[ship]


def merit(staff: Staff, site: Site, ship: str, count: int, delay: float) -> float:
    """The gain for each turn spent, if so many ships begin after that delay. 0 or less: it is not worth going."""
    likely = outlook(staff, site, ship, count)
    turns = staff.turns_left + 1 - int(delay)
    if turns < 1 or (likely.chance < staff.temperament.nerve and staff.turns_left > 2):
        return 0
    in_time = min(1, turns / max(1, likely.attempts))
    gain = likely.chance * site.worth * in_time - likely.losses * price(staff, ship)
    return gain / (1 + delay + likely.attempts)


def promise(staff: Staff, site: Site, ship: str, delay: float) -> float:
    """The merit with a full crew."""
    return merit(staff, site, ship, crew(staff, site, ship), delay)
