"""Warships that attack, or gather for the next attack."""

from collections.abc import Iterator

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.defence import worth_guarding
from starhall.games.stellar_conquest.bot.detachments import Objective, detachment, enough, spare_stacks
from starhall.games.stellar_conquest.bot.staff import Staff, send
from starhall.games.stellar_conquest.rules.movement import Send
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import WARSHIPS, tally

PLUNDER = 0.5  # What a colony's output is worth beside its points, while productions remain.
RESERVE = 1.5  # Of its usual margin: what it sends when it has the ships.
LAST_CHANCE = 0.7  # Of its usual margin.


def objectives(staff: Staff) -> list[Objective]:
    intelligence = staff.intelligence
    stars = (star for star in staff.view.board.stars if star in staff.appraisal.in_range)
    return [
        Objective(star, worth, intelligence.warships_at(star), intelligence.bases_at(star))
        for star in stars
        if (worth := _prize(staff, star))
    ]


def _prize(staff: Staff, star: Hex) -> float:
    """The points that taking the star would win or save."""
    appraisal, me, survey = staff.appraisal, staff.me, staff.me.surveys.get(star)
    colonised = star in staff.intelligence.rival_stars
    if not colonised and star not in staff.view.enemy_stars:
        return 0
    points: float = sum(POINTS[lost.planet.type] for lost in me.lost_colonies.values() if lost.planet.star == star)
    points += appraisal.held_points(star) if star in me.besieged else 0
    vacant = 0.0
    if staff.view.turn >= staff.temperament.first_strike:
        if star in staff.intelligence.reported_stars:
            points += appraisal.vacant_points(star)  # Which planet it is on is not known.
        elif survey:
            open_to_attack = {planet for planet, seen in survey.colonies.items() if not seen.shield}
            open_to_attack -= me.lost_colonies.keys()
            points += sum(POINTS[planet.type] for planet in survey.planets if planet.id in open_to_attack)
            if star in staff.view.enemy_stars:
                vacant = appraisal.vacant_points(star)
    spoils = (points or star in me.besieged) and productions_from(staff.view.turn) > 2
    return points + vacant + (PLUNDER if spoils else 0)


def strike(staff: Staff) -> Iterator[Send]:
    return _sorties(staff, staff.temperament.margin)


def gamble(staff: Staff) -> Iterator[Send]:
    """After the last production a ship is worth only what it takes, so those left over try longer odds."""
    if not productions_from(staff.view.turn):
        yield from _sorties(staff, staff.temperament.margin * LAST_CHANCE)


def _sorties(staff: Staff, margin: float) -> Iterator[Send]:
    """The richest and nearest objectives first, each with a force that should take it."""
    if not (stacks := spare_stacks(staff)):
        return
    appraisal, temperament = staff.appraisal, staff.temperament
    sorties = [
        (
            objective.worth * appraisal.liking(objective.star) / (2 + appraisal.turns(hex, objective.star)),
            hex,
            objective,
        )
        for objective in objectives(staff)
        for hex in stacks
        if appraisal.within(hex, objective.star, temperament.reach)
    ]
    committed = {objective.star: tally(staff.bound_for(objective.star, WARSHIPS)) for _, _, objective in sorties}
    for _, hex, objective in sorted(sorties, key=lambda sortie: -sortie[0]):
        star = objective.star
        if enough(staff, committed[star], objective, margin):
            continue
        groups = [group for group in staff.spare(WARSHIPS, hex) if group.last_star != star]
        if not (force := detachment(staff, groups, objective, margin, committed[star])):
            continue
        force = detachment(staff, groups, objective, margin * RESERVE, committed[star]) or force
        if hex == star:
            staff.keep(force)
            committed[star] = tally([*force, *staff.bound_for(star, WARSHIPS)])
        elif all(staff.can_send(group, star) for group in force):
            yield send(force, star)


def muster(staff: Staff) -> Iterator[Send]:
    """Warships with nothing that they can take gather at the colony best placed for the next attack."""
    if not (stacks := spare_stacks(staff)):
        return
    appraisal, board = staff.appraisal, staff.view.board
    aims = objectives(staff)

    def promise(base: Hex) -> float:
        distances = board.distances(base)
        nearness = sum(aim.worth / (3 + distances[aim.star]) ** 2 for aim in aims)
        return nearness + (1 + appraisal.held_points(base)) / (100 * (3 + staff.intelligence.distance_to_rivals(base)))

    kept = (star for star in appraisal.held_stars if star in staff.me.home_stars or worth_guarding(staff, star))
    bases = [star for star in kept if star in appraisal.in_range and star not in staff.view.enemy_stars]
    promises = {base: promise(base) for base in bases}
    for hex, groups in stacks.items():
        near = [base for base in bases if appraisal.within(hex, base, staff.temperament.reach)]
        for base in sorted(near, key=lambda base: -promises[base] / (6 + appraisal.turns(hex, base))):
            if base == hex:
                break
            if able := [group for group in groups if staff.can_send(group, base)]:
                yield send(able, base)
