"""Colonies, terraforming and domes, in order of their return. No money is left to be lost."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import settling
from starhall.games.quantum.bot.hard import survey
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.galaxy import Square
from starhall.games.quantum.reckoning import navigation

HABITABLE = 1 / 6  # C9: of the systems surveyed.
TO_TERRAFORM = 8  # The years that must be left for it to be worth starting.
MOST_DOMES = 24  # In a year.
OUT_OF_THEIR_WAY = 1  # Squares from a foreign population.
CLOSE_QUARTERS = 8  # A gap between homeworlds below which it keeps its first warships.


def _sites(council: Council, *planets: str) -> list[Square]:
    """Nearest first."""
    to_port = council.galaxy.distances(council.ports)
    sites = [at for at in settling.vacant(council) if council.race.charts[at].planets in planets and at in to_port]
    return sorted(sites, key=lambda at: to_port[at] + council.temperament.liking(at))


def cash_in(council: Council) -> None:
    """1.5.5: half the price of a warship that has nobody to fight is the better part of a colony."""
    race, desk = council.race, council.desk
    if race.contacts or council.strategy.armed_start or desk.options.home_gap < CLOSE_QUARTERS or council.year < 2:
        return
    for ship in council.free(armed=True) if council.income < 2 * council.charts.populations["homeworld"].income else ():
        council.order(orders.Scrap(ship.number))


def settle(council: Council) -> None:
    race, price = council.race, council.charts.prices.colony
    for fleet in [it for it in race.fleets.values() if it.colonists and (it.waiting or not it.tasks)]:
        settling.redirect(council, fleet)
    for at in [at for at, it in race.populations.items() if it.type == "dome" and it.habitable]:
        council.order(orders.Upgrade(at))
    _widen_supply(council)
    colonize(council, council.war_chest)
    finds = min(len(survey.scouts(council)), survey.frontier(council).bit_count()) * HABITABLE
    wanted = int((finds + len(_sites(council, "habitable", "twins"))) * price) - council.income + council.commitments()
    council.saving = max(0, min(wanted, council.desk.tally["production"]))


def colonize(council: Council, keeping: int = 0) -> None:
    for site in _sites(council, "habitable", "twins"):
        settling.send(council, site, keeping)


def _widen_supply(council: Council) -> None:
    """If its scouts would run out of systems, even once all its colonists have landed."""
    race, regions, reach = council.race, council.regions, council.pace.jumps * council.pace.reach
    bound_for = [fleet.tasks[0].to or fleet.at for fleet in race.fleets.values() if fleet.colonists and fleet.tasks]
    coming = regions.spread(regions.of((*race.populations, *bound_for)), reach)
    unknown = survey.unknown(council)
    if (unknown & coming).bit_count() >= len(survey.scouts(council)) or not unknown & ~coming:
        return

    def gain(at: Square) -> float:
        chart = race.charts[at]
        worth = 3 if chart.habitable else 2 if chart.planets == "terraformable" else 1
        return worth * (regions.near(at, reach) & unknown & ~coming).bit_count()

    ranked = sorted(settling.vacant(council), key=gain, reverse=True)
    any(settling.send(council, at) for at in ranked[: settling.TRIES] if gain(at))


def terraform(council: Council) -> None:
    race, price = council.race, council.charts.prices.terraforming
    if council.years_left < TO_TERRAFORM:
        return
    room = int(council.strategy.terraforming * council.income - council.commitments()) // price
    for at, it in race.populations.items():
        fit = at in race.charts and race.charts[at].planets == "terraformable" and it.terraforming is None
        if fit and room > 0 and not (it.contested or it.blockaded):
            room -= council.order(orders.Terraform(at))
    room -= sum(bool(fleet.colonists and fleet.colonists.type == "dome") for fleet in race.fleets.values())
    for site in _sites(council, "terraformable")[: max(0, room)]:
        settling.send(council, site, council.saving)


def claim(council: Council) -> None:
    """A dome is little income, but it is also territory. Early on it gets only what the reserve cannot keep."""
    race, regions, production = council.race, council.regions, council.desk.tally["production"]
    keeping = max(council.saving, production // 10) if council.is_past(0.5) else production
    if council.year >= council.last_end:  # The reserve scores nothing.
        keeping = 0
    if race.reserve - keeping < council.charts.prices.colony:
        return
    if len(race.charts) == 1:
        _gamble(council, keeping)
    theirs = regions.spread(regions.of(race.foreign), OUT_OF_THEIR_WAY)
    sites = [at for at in _sites(council, "barren", "terraformable") if not regions.holds(theirs, at)]
    sites.sort(key=lambda at: (race.charts[at].planets == "barren", -council.to_front[at] * bool(race.foreign)))
    for site in sites[:MOST_DOMES]:
        settling.send(council, site, keeping)


def _gamble(council: Council, keeping: int) -> None:
    """1.2.1: before the first survey, a dome sent blind widens supply, and may land on a planet worth having."""
    home, galaxy = council.race.home, council.galaxy
    reach = navigation.pace_at(council.desk, orders.worlds.colony_rung(council.desk)).reach
    corners = [at for at in galaxy.within(home, reach) if sorted(map(abs, galaxy.offset(home, at))) == [0, reach]]
    bound_for = {task.to for fleet in council.race.fleets.values() if fleet.colonists for task in fleet.tasks}
    for site in (at for at in (*corners[::3], *corners[1:3]) if at not in bound_for):
        council.order(orders.Colonize("dome", home, site), keeping)
