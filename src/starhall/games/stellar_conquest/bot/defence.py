"""Warships that guard conquests and defend colonies."""

from collections.abc import Iterator

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.detachments import Objective, detachment, enough, spare_stacks
from starhall.games.stellar_conquest.bot.odds import Force, joined
from starhall.games.stellar_conquest.bot.staff import Staff, send, some
from starhall.games.stellar_conquest.rules.movement import Send
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import WARSHIPS, tally

WORTH_GUARDING = 8  # Millions, on a planet that scores nothing.


def _own_bases(staff: Staff, star: Hex) -> Force:
    return joined(*(colony.bases for colony in staff.me.colonies.values() if colony.planet.star == star))


def guard_conquests(staff: Staff) -> Iterator[Send]:
    """A conquest needs a warship to stay (4.4.6), and more if rivals are coming."""
    for star in staff.appraisal.held_stars:
        if (here := staff.spare(WARSHIPS, star)) and worth_guarding(staff, star):
            threat = _threat(staff, star)
            lightest = [some(min(here, key=lambda group: WARSHIPS.index(group.type)), 1)]
            staff.keep((detachment(staff, here, threat, 1, {}) or here) if threat.worth and threat.ships else lightest)
    yield from ()


def worth_guarding(staff: Staff, star: Hex) -> bool:
    subjects = [colony for colony in staff.me.conquered() if colony.planet.star == star]
    productive = productions_from(staff.view.turn) and sum(colony.population for colony in subjects) >= WORTH_GUARDING
    return bool(productive) or any(POINTS[colony.planet.type] for colony in subjects)


def _threat(staff: Staff, star: Hex) -> Objective:
    return Objective(star, staff.appraisal.held_points(star), staff.intelligence.threat_to(star), {})


def garrison(staff: Staff, types: tuple[str, ...] = WARSHIPS) -> Iterator[Send]:
    """A threatened colony keeps the ships that it needs beside its bases."""
    for star in staff.me.home_stars:
        if (here := staff.spare(types, star)) and (threat := _threat(staff, star)).ships and threat.worth:
            present = joined(_own_bases(staff, star), tally(staff.kept(star)))
            if not enough(staff, present, threat, 1):
                staff.keep(detachment(staff, here, threat, 1, present))
    yield from ()


def light_garrison(staff: Staff) -> Iterator[Send]:
    """Before any attack is planned. Death stars are too dear to sit at home on a rumour."""
    return garrison(staff, ("corvette", "fighter"))


def reinforce(staff: Staff) -> Iterator[Send]:
    """Send what is near to a colony that rival warships are approaching."""
    appraisal, stacks = staff.appraisal, spare_stacks(staff)
    for star in sorted(appraisal.held_stars, key=appraisal.held_points, reverse=True) if stacks else ():
        threat = _threat(staff, star)
        if not threat.worth or not threat.ships or star in staff.me.besieged:
            continue
        staying = [group for group in staff.me.at(star) if group.armed and group.destination is None]
        present = joined(_own_bases(staff, star), tally([*staying, *staff.bound_for(star, WARSHIPS)]))
        if enough(staff, present, threat, 1):
            continue
        for hex in sorted(stacks, key=lambda hex: appraisal.board.distance(hex, star)):
            if hex != star and appraisal.within(hex, star, 2):
                groups = [group for group in stacks[hex] if staff.can_send(group, star)]
                if force := detachment(staff, groups, threat, 1, present):
                    yield send(force, star)
