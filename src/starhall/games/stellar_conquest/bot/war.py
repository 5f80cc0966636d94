"""Where warships go: guarding conquests, defending colonies, attacking, and gathering for the next attack."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.odds import Force, joined, odds, price
from starhall.games.stellar_conquest.bot.staff import Staff, send, some
from starhall.games.stellar_conquest.rules.movement import Send
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.state import WARSHIPS, Group, tally

PLUNDER = 0.5  # What a colony's output is worth beside its points, while productions remain.
LAST_CHANCE = 0.4  # Of its usual margin.
WORTH_GUARDING = 8  # Millions, on a planet that scores nothing.


class Objective(NamedTuple):
    star: Hex
    worth: float  # In points.
    ships: Force
    bases: Force


def _enough(staff: Staff, ships: Force, against: Objective, margin: float) -> bool:
    """Ships and bases are fought one after the other, so under the square law their strengths add as squares."""
    chances = [odds(staff.view.components, ships, enemy) for enemy in (against.ships, against.bases)]
    return all(chances) and sum(chance**-2 for chance in chances) <= margin**-2


def _detachment(
    staff: Staff, groups: Sequence[Group], against: Objective, margin: float, present: Force
) -> list[Group]:
    """The cheapest likely part of a stack that is enough, with those present. Empty if the whole is not."""
    if not _enough(staff, joined(present, tally(groups)), against, margin):
        return []

    def first_enough(order: Sequence[Group]) -> list[Group]:
        picked: list[Group] = []
        for group in order:
            for count in range(1, group.count + 1):
                if _enough(staff, joined(present, tally(picked), {group.type: count}), against, margin):
                    return [*picked, some(group, count)]
            picked.append(group)
        return picked

    lightest = sorted(groups, key=lambda group: WARSHIPS.index(group.type))
    options = (first_enough(lightest), first_enough(lightest[::-1]))
    return min(options, key=lambda picked: price(staff.view.components, tally(picked)))


def _own_bases(staff: Staff, star: Hex) -> Force:
    return joined(*(colony.bases for colony in staff.me.colonies.values() if colony.planet.star == star))


def guard(staff: Staff) -> Iterator[Send]:
    """A conquest needs a warship to stay (4.4.6), and a threatened colony keeps what it needs beside its bases."""
    last_turns = not productions_from(staff.view.turn)
    for star in staff.appraisal.held_stars:
        if not (here := staff.spare(WARSHIPS, star)):
            continue
        points = staff.appraisal.held_points(star)
        subjects = [colony for colony in staff.me.conquered() if colony.planet.star == star]
        needs_guard = any(
            POINTS[colony.planet.type] or (colony.population >= WORTH_GUARDING and not last_turns)
            for colony in subjects
        )
        threat = Objective(star, points, staff.intelligence.threat_to(star), {})
        bases = {} if subjects else _own_bases(staff, star)
        if points and threat.ships and not _enough(staff, bases, threat, 1):
            garrison = _detachment(staff, here, threat, 1, bases)
            staff.keep(garrison or (here if needs_guard else []))
        elif needs_guard:
            staff.keep([some(min(here, key=lambda group: WARSHIPS.index(group.type)), 1)])
    yield from ()


def objectives(staff: Staff) -> list[Objective]:
    appraisal, intelligence, me = staff.appraisal, staff.intelligence, staff.me
    at_war = staff.view.turn >= staff.temperament.first_strike
    plunder = PLUNDER if productions_from(staff.view.turn) > 2 else 0
    lost = {colony.planet.star for colony in me.lost_colonies.values()}
    found = []
    for star in appraisal.board.stars:
        if star not in appraisal.in_range:
            continue
        worth = 0.0
        if star in intelligence.rival_stars and (at_war or star in lost):
            survey = me.surveys.get(star)
            shielded = [planet for planet in survey.planets if _shielded(staff, planet.id, star)] if survey else []
            worth = appraisal.points(star) - appraisal.held_points(star) - sum(POINTS[p.type] for p in shielded)
            worth += plunder if worth else 0
        elif star in staff.view.enemy_stars and at_war:
            worth = appraisal.vacant_points(star) * (1 if staff.grabbing else 0.5) * (star in me.surveys)
        if star in me.besieged:
            worth += appraisal.held_points(star) + plunder
        if worth:
            found.append(Objective(star, worth, intelligence.warships_at(star), intelligence.bases_at(star)))
    return found


def _shielded(staff: Staff, planet: str, star: Hex) -> bool:
    seen = staff.me.surveys[star].colonies.get(planet)
    return bool(seen and seen.shield)


def _stacks(staff: Staff) -> Mapping[Hex, list[Group]]:
    stacks: dict[Hex, list[Group]] = {}
    for group in staff.spare(WARSHIPS):
        stacks.setdefault(group.hex, []).append(group)
    return stacks


def strike(staff: Staff) -> Iterator[Send]:
    return _sorties(staff, staff.temperament.margin)


def gamble(staff: Staff) -> Iterator[Send]:
    """After the last production a ship is worth only what it takes, so those left over try longer odds."""
    if not productions_from(staff.view.turn):
        yield from _sorties(staff, staff.temperament.margin * LAST_CHANCE)


def _sorties(staff: Staff, margin: float) -> Iterator[Send]:
    """The richest and nearest objectives first, each with a force that should take it."""
    if not (stacks := _stacks(staff)):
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
        if _enough(staff, committed[star], objective, margin):
            continue
        groups = [group for group in staff.spare(WARSHIPS, hex) if group.last_star != star]
        if not (force := _detachment(staff, groups, objective, margin, committed[star])):
            continue
        if hex == star:
            staff.keep(force)
            committed[star] = tally([*force, *staff.bound_for(star, WARSHIPS)])
        elif all(staff.can_send(group, star) for group in force):
            yield send(force, star)


def reinforce(staff: Staff) -> Iterator[Send]:
    """Send what is near to a colony that rival warships are approaching."""
    appraisal, stacks = staff.appraisal, _stacks(staff)
    for star in sorted(appraisal.held_stars, key=appraisal.held_points, reverse=True) if stacks else ():
        threat = Objective(star, appraisal.held_points(star), staff.intelligence.threat_to(star), {})
        if not threat.worth or not threat.ships or star in staff.me.besieged:
            continue
        staying = [group for group in staff.me.at(star) if group.armed and group.destination is None]
        present = joined(_own_bases(staff, star), tally([*staying, *staff.bound_for(star, WARSHIPS)]))
        if _enough(staff, present, threat, 1):
            continue
        for hex in sorted(stacks, key=lambda hex: appraisal.board.distance(hex, star)):
            if hex != star and appraisal.within(hex, star, 2):
                groups = [group for group in stacks[hex] if staff.can_send(group, star)]
                if force := _detachment(staff, groups, threat, 1, present):
                    yield send(force, star)


def muster(staff: Staff) -> Iterator[Send]:
    """Warships with nothing that they can take gather at the colony best placed for the next attack."""
    if not (stacks := _stacks(staff)):
        return
    appraisal, board = staff.appraisal, staff.view.board
    aims = objectives(staff)

    def promise(base: Hex) -> float:
        distances = board.distances(base)
        nearness = sum(aim.worth / (3 + distances[aim.star]) ** 2 for aim in aims)
        return nearness + (1 + appraisal.held_points(base)) / (100 * (3 + staff.intelligence.distance_to_rivals(base)))

    bases = [star for star in appraisal.held_stars if star in appraisal.in_range and star not in staff.view.enemy_stars]
    promises = {base: promise(base) for base in bases}
    for hex, groups in stacks.items():
        near = [base for base in bases if appraisal.within(hex, base, staff.temperament.reach)]
        for base in sorted(near, key=lambda base: -promises[base] / (6 + appraisal.turns(hex, base))):
            if base == hex:
                break
            if able := [group for group in groups if staff.can_send(group, base)]:
                yield send(able, base)
