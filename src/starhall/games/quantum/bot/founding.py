"""Race design, the pre-game purchase and the standing orders."""

from collections.abc import Sequence

from starhall.games.quantum import orders
from starhall.games.quantum.bot import designs, settling
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.orders.founding import first_weapons
from starhall.games.quantum.reckoning import budget

RACE_DESIGN = (orders.NameRace, orders.Species, orders.Government, orders.Describe, orders.Ranks, orders.ChooseWeapon)
FIRST_NAVY = 0.2  # The most of its first income that it commits to the navy's logistics.
DOCTRINE = {"contact": "trade", "colonyblocked": "nearest"}
TIMID = {"engage": ("accept", "avoid"), "ground": ("defend",)}


def found(staff: Staff, drafted: Sequence[orders.Line]) -> None:
    design_race(staff, drafted)
    _purchase(staff)
    staff.order(orders.FirstYear())


def design_race(staff: Staff, drafted: Sequence[orders.Line]) -> None:
    """It keeps the name and description that were dealt to it, as non-players do, and whatever a person has chosen."""
    chosen = {type(line) for line in drafted if isinstance(line, RACE_DESIGN) and staff.order(line)}
    if orders.Government not in chosen and staff.race.government != staff.temperament.government:
        staff.order(orders.Government(staff.temperament.government))
    if orders.ChooseWeapon not in chosen and staff.temperament.cunning:
        best = max(first_weapons(staff.desk), key=lambda name: designs.firepower(staff.charts, name, 4))
        staff.order(orders.ChooseWeapon(best))


def _purchase(staff: Staff) -> None:
    """QT-4: what is not spent beyond the savings is lost, but all that is bought has to be kept up."""
    race, home = staff.race, staff.race.home
    saved = min(budget.MOST_SAVED, race.reserve // 4)
    staff.order(orders.Research("fusion"), saved)
    scouts = staff.temperament.first_scouts
    if staff.desk.options.quick_start:
        scouts -= designs.build(staff, designs.SCOUT, scouts // 2, home, saved)
        settling.settle_before_play(staff, saved)
    designs.build(staff, designs.SCOUT, scouts, home, saved)
    for tech in (race.weapon, "electronics"):
        staff.order(orders.Research(tech), saved)
    staff.order(orders.Raise(home, "division", 2), saved)
    staff.order(orders.Raise(home, "militia", 4), saved)
    for name, most in ((designs.FORT, 1), (designs.CRUISER, 4), (designs.DESTROYER, 4)):
        upkeep = designs.design(staff, name).upkeep
        count = sum(staff.navy_bill(upkeep * it) <= FIRST_NAVY * staff.income for it in range(1, most + 1))
        designs.build(staff, name, count, home, saved)


def set_doctrine(staff: Staff) -> None:
    """It leaves standing orders that a person chose, but for those that would keep its own forces from fighting."""
    race = staff.race
    for name, value in DOCTRINE.items():
        if name not in race.settings:
            staff.set(name, value)
    armed = [it for it in race.fleets.values() if any(staff.is_warship(s.design) for s in staff.desk.ships_of(it))]
    for fleet in (None, *armed):
        for key, value in list((fleet or race).settings.items()):
            name, _, versus = key.partition(" ")
            if value in TIMID.get(name, ()):
                staff.order(orders.Unset(name, fleet.name if fleet else None, versus or None))
