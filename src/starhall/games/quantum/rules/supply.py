"""1.1.2 and 2.6.3.1: supply, as it changes through the year."""

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning import duties, navigation, ships
from starhall.games.quantum.rules import treaties
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import YEAR, Troops


def sources_changed(ref: Referee, desk: Desk, gained: bool = False) -> None:
    desk.forget("supply")
    if not gained or any(ship.unsupplied is not None for ship in desk.race.ships.values()):
        desk.note("supply changed")
    for ally in ref.acquaintances(desk):
        if ref.contact(ally, desk).grants:
            treaties.brief(ref, ally, desk)


def recheck(ref: Referee) -> list[Desk]:
    """QT-12. Returns the races whose sources have changed, since their fleets may have new tasks."""
    changed = [desk for desk in ref.desks.values() if desk.tally.pop("supply changed", 0)]
    for desk in changed:
        duties.check_supply(desk)
    return changed


def deadlines(ref: Referee) -> set[int]:
    """The dates on which some ship will have been out of supply for a year."""
    ships = (ship for desk in ref.desks.values() for ship in desk.race.ships.values())
    return {ship.unsupplied + YEAR for ship in ships if ship.unsupplied is not None}


def starve(ref: Referee) -> None:
    for desk in ref.desks.values():
        for ship in desk.active():
            if ship.unsupplied is not None and ref.date >= ship.unsupplied + YEAR:
                ref.stirred.add(desk.where(ship))
                if ref.order(desk, "unsupplied", desk.fleet_of(ship)) == "scuttle":
                    desk.lose(ship, "scuttled")
                else:
                    desk.lay_up(ship)


def disband_stranded(ref: Referee, desk: Desk) -> None:
    """1.1.2 and 6.7, on day 0. Troops live off a population that they hold or fight over; others need supply."""
    race = desk.race
    going = navigation.pace_at(desk, ships.best_rung(ref.charts, race.tech))
    for square, army in list(race.armies.items()):
        natives = race.natives.get(square)
        if army.fighting or square in race.populations or (natives and natives.stance == "conquered"):
            continue
        peopled = ref.holder(square) is not None or ref.system(square).natives == "primitive"
        if not peopled or square not in navigation.supply_zone(desk, going):
            desk.set_troops(square, Troops(militia=desk.levies(square) * peopled), "stranded")


def charge_hosts(ref: Referee) -> None:
    """An ally pays a second time for each ship that only its depots supply."""
    for desk in ref.desks.values():
        desk.race.guest_upkeep = 0
    for desk in ref.living():
        hosts = [(ref.known_as(desk, label), it.depots) for label, it in desk.race.contacts.items() if it.depots]
        for ship in desk.active() if hosts else ():
            at = desk.where(ship)
            if navigation.in_supply(desk, ship, at) and not navigation.in_supply(desk, ship, at, own_only=True):
                host, _ = min(hosts, key=lambda it: min(ref.galaxy.distance(at, depot) for depot in it[1]))
                host.race.guest_upkeep += ship.design.upkeep
