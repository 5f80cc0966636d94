"""Sending transports, keeping them out of danger, and landing them."""

from collections.abc import Iterator
from statistics import fmean

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.berths import Settlement, discount_for
from starhall.games.stellar_conquest.bot.odds import odds
from starhall.games.stellar_conquest.bot.staff import Staff, send, some
from starhall.games.stellar_conquest.rules.colonization import Land, landing_objection
from starhall.games.stellar_conquest.rules.movement import Send
from starhall.games.stellar_conquest.rules.posts import RANGE
from starhall.games.stellar_conquest.state import LAST_TURN, WARSHIPS, Group, Tally, tally

ESCORTED = 8  # Millions. So many take an escort to any new star that a rival has in range.


def send_colonists(staff: Staff, new_settlement: type[Settlement] = Settlement) -> Iterator[Send]:
    if not (transports := staff.spare(("transport",))):
        return
    settlement = new_settlement(staff)
    for group in transports:
        berths = settlement.allot(group.count, settlement.berths(group))
        if not berths:
            yield from _pioneer(staff, group)
        for star in dict.fromkeys(berth.planet.star for berth in berths if berth.planet.star != group.hex):
            convoy = [some(group, sum(berth.millions for berth in berths if berth.planet.star == star))]
            exposed = star not in staff.me.home_stars and staff.intelligence.distance_to_rivals(star) <= RANGE
            if (exposed and convoy[0].count >= ESCORTED) or not staff.me.home_stars:
                convoy += _escort(staff, group.hex, star)
            yield send(convoy, star)


def _escort(staff: Staff, hex: Hex, star: Hex) -> list[Group]:
    return [some(group, 1) for group in staff.spare(WARSHIPS, hex) if staff.can_send(group, star)][:1]


def _pioneer(staff: Staff, group: Group) -> Iterator[Send]:
    """With no planet known, colonists go and look: under escort, unless an empire without a colony has none."""
    appraisal = staff.appraisal

    def promise(star: Hex) -> float:
        landing = appraisal.arrival(group.hex, star)
        best = (
            max((appraisal.yield_of(planet, landing) for planet in planets if planet.type != "barren"), default=0)
            for planets in appraisal.possible_planets(star)
        )
        return (fmean(best) + appraisal.points(star)) * discount_for(appraisal.turns(group.hex, star))

    stars = [
        star for star in appraisal.unexplored if star in appraisal.in_range and not staff.intelligence.unsafe(star)
    ]
    for star in sorted(stars, key=promise, reverse=True):
        if staff.can_send(group, star) and ((escort := _escort(staff, group.hex, star)) or desperate(staff)):
            yield send([group, *escort], star)


def desperate(staff: Staff) -> bool:
    """Whether colonists must run the risk of exploring (3.11.3), as no other ship is left to do it."""
    return not staff.me.colonies and all(group.type == "transport" for group in staff.me.groups)


def _escort_of(staff: Staff, group: Group) -> Tally:
    return tally(other for other in staff.me.at(group.hex) if other.armed and other.destination == group.destination)


def imperilled(staff: Staff, group: Group) -> bool:
    """Whether these transports are bound, without an escort, for known danger or for an unexplored star."""
    star = group.destination
    if group.type != "transport" or star is None or star not in staff.view.board.stars or _escort_of(staff, group):
        return False
    return staff.intelligence.unsafe(star) or (star not in staff.me.surveys and not desperate(staff))


def must_wait(staff: Staff, group: Group) -> bool:
    """Transports between stars cannot turn back (3.7.1), but they can wait for rival warships to leave."""
    star = group.destination
    if group.type != "transport" or star is None or not (enemy := staff.intelligence.warships_at(star)):
        return False
    if odds(staff.view.components, _escort_of(staff, group), enemy) >= 1:
        return False
    # A garrison never leaves. A large convoy then does better to lose a few and withdraw, free to go elsewhere.
    stuck = star in staff.intelligence.rival_stars and group.count >= 4 * sum(enemy.values())
    return not stuck and staff.appraisal.turns(group.hex, star) <= 1


def land(staff: Staff, new_settlement: type[Settlement] = Settlement) -> Iterator[Land]:
    me = staff.me
    waiting = [group for group in me.groups if group.type == "transport" and group.hex in me.surveys]
    waiting = [group for group in waiting if group.destination is None or staff.view.turn == LAST_TURN]
    for group in waiting:
        settlement = new_settlement(staff)  # Afresh, so that transports at one star take no berth from another's.
        assert group.people is not None
        if me.is_captive(group):
            yield from _land_captives(staff, group)
            continue
        berths = settlement.allot(group.count, settlement.berths(group))
        for planet in dict.fromkeys(berth.planet for berth in berths if berth.planet.star == group.hex):
            if not landing_objection(me, planet, group):
                millions = sum(berth.millions for berth in berths if berth.planet == planet)
                yield Land(planet.id, group.people, {group.id: millions})


def _land_captives(staff: Staff, group: Group) -> Iterator[Land]:
    """The bots load none, but may inherit some with a seat."""
    assert group.people is not None
    for planet in staff.me.surveys[group.hex].planets:
        colony = staff.me.colonies.get(planet.id)
        room = planet.capacity - (colony.population if colony else 0)
        if room > 0 and not landing_objection(staff.me, planet, group):
            yield Land(planet.id, group.people, {group.id: min(room, group.count)})
