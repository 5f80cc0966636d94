"""Sends development ships to colonize, to develop and to work Star Clouds."""

from collections.abc import Iterator, Sequence

from starhall.games.starfall.bot import appraisal
from starhall.games.starfall.bot.appraisal import Site
from starhall.games.starfall.bot.odds import WARSHIPS
from starhall.games.starfall.bot.staff import FAR, Errand, Party, Staff
from starhall.games.starfall.mapboard import Hex, distance, quadrant_of
from starhall.games.starfall.ships import only
from starhall.games.starfall.state import kind_at

LONGEST_VOYAGE = 6  # Turns.
ON_SPEC = 2  # The same, for a system that no ship has surveyed.
LEFT_TO_PI = 0.4  # Infinity ships count for less where Pi ships can do the work.
CONTESTED = 0.6  # And any ships, where a strong fleet could fall on them next turn.


def open_sites(staff: Staff) -> list[Site]:
    """Those with no opposing ships, and no natives unless warships are already on them."""
    return [
        site._replace(worth=site.worth * CONTESTED) if _exposed(staff, site.hex) else site
        for site in appraisal.sites(staff)
        if site.hex not in staff.view.opposed
        and (site.needs.conquest is None or only(staff.me.force(site.hex), WARSHIPS))
    ]


def _exposed(staff: Staff, hex: Hex) -> bool:
    military = staff.view.components.ships["military"]
    near = (force for at, force in staff.intelligence.forces.items() if distance(at, hex) <= military.move)
    return any(force.cf >= 3 * military.combat_cf for force in near) and not only(staff.me.force(hex), WARSHIPS)


def clouds(staff: Staff) -> list[Hex]:
    """203 C: those that would yield."""
    view = staff.view
    return [
        hex
        for hex in view.features
        if kind_at(view.features, hex) == "cloud" and quadrant_of(hex) in view.developed_quadrants
    ]


def pi_errands(staff: Staff) -> Iterator[Errand]:
    ship = "pi_development"
    free = staff.parties([ship])
    if not free:
        return
    for cloud in clouds(staff) if staff.turns_left else ():
        party = min(free, key=lambda it: staff.delay(it, cloud), default=None)
        if party and staff.delay(party, cloud) < FAR:
            yield Errand(_take(free, party, ship, 1), cloud)
    yield from _errands(staff, ship, free, [site for site in open_sites(staff) if site.hex in staff.view.pi_range])
    for party in free:
        yield Errand(party, staff.nearest(party, staff.view.held) or party.hex)


def infinity_errands(staff: Staff) -> Iterator[Errand]:
    ship = "development"
    free = staff.parties([ship])
    if not free:
        return
    sites = [site._replace(worth=site.worth * _share(staff, site)) for site in open_sites(staff)]
    yield from _errands(staff, ship, free, sites)
    for cloud in clouds(staff):
        party = min(free, key=lambda it: staff.delay(it, cloud), default=None)
        if party and staff.delay(party, cloud) < 1 and "pi_development" not in staff.me.force(cloud):
            yield Errand(_take(free, party, ship, 1), cloud)
    for party in free:
        yield Errand(party, staff.nearest(party, staff.yards) or party.hex)


def _share(staff: Staff, site: Site) -> float:
    """Of the site's worth, to Infinity ships."""
    if not site.local:
        return 1
    built = sum(it.size for it in staff.parties(["pi_development"]) if quadrant_of(it.hex) == quadrant_of(site.hex))
    enough = built and appraisal.outlook(staff, site, "pi_development", built).chance >= staff.temperament.nerve
    return LEFT_TO_PI if enough else 1


def _errands(staff: Staff, ship: str, free: list[Party], sites: list[Site]) -> Iterator[Errand]:
    """The best site gets the nearest crew, and so on. Ships to spare speed up the nearest. `free` keeps the rest."""
    crews = {site.hex: appraisal.crew(staff, site, ship) for site in sites}
    delays = {(party.fleet, party.moved, site.hex): staff.delay(party, site.hex) for party in free for site in sites}

    def offer(site: Site) -> tuple[float, Sequence[Party]]:
        nearest = sorted((delays[it.fleet, it.moved, site.hex], place) for place, it in enumerate(free))
        longest = LONGEST_VOYAGE if site.hex in staff.me.surveys else ON_SPEC
        best, size, count = 0.0, 0, 0
        for number, (delay, place) in enumerate(nearest, 1):
            if count >= crews[site.hex] or delay > longest:
                break
            count += free[place].size
            if (merit := appraisal.merit(staff, site, ship, min(count, crews[site.hex]), delay)) > best:
                best, size = merit, number
        return best, [free[place] for _, place in nearest[:size]]

    chosen: list[Hex] = []
    while free and len(chosen) < staff.temperament.projects:
        offers = {site.hex: offer(site) for site in sites if site.hex not in chosen}
        hex = max(offers, key=lambda it: offers[it][0], default=None)
        if hex is None or not offers[hex][1]:
            break
        chosen.append(hex)
        wanted = crews[hex]
        for party in offers[hex][1]:
            yield Errand(_take(free, party, ship, min(wanted, party.size)), hex)
            wanted -= party.size
    for party in list(free):
        hex = staff.nearest(party, chosen)
        if hex and staff.delay(party, hex) <= LONGEST_VOYAGE / 2:
            yield Errand(_take(free, party, ship, party.size), hex)


def _take(free: list[Party], party: Party, ship: str, count: int) -> Party:
    place = free.index(party)
    free[place : place + 1] = [party._replace(ships={ship: party.size - count})] if count < party.size else []
    return party._replace(ships={ship: count})
