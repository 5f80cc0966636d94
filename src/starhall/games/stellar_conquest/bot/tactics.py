"""Decisions under fire: whether to stay in a battle, and whether to attack a colony."""

from collections.abc import Iterator

from starhall.games.stellar_conquest.bot.appraisal import productions_from
from starhall.games.stellar_conquest.bot.defence import worth_guarding
from starhall.games.stellar_conquest.bot.odds import armed, odds
from starhall.games.stellar_conquest.bot.staff import Staff
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.conquest import Attack, Attacks
from starhall.games.stellar_conquest.rules.scoring import POINTS
from starhall.games.stellar_conquest.rules.withdrawal import Stay, Withdraw, fatal_hexes
from starhall.games.stellar_conquest.state import LAST_TURN, PRODUCTION_EVERY, tally

HOPELESS = 0.6  # Odds below which even a colony is not worth the ships.
EVEN = 0.9


def stay_or_withdraw(staff: Staff) -> Stay | Withdraw:
    view, battle = staff.view, staff.view.fight
    ships = staff.me.at(battle.star)
    enemy = armed(battle.forces(battle.opponent(staff.me.seat)))
    if not enemy:
        return Stay()
    chances = odds(view.components, tally(ships), enemy)
    if chances and (fatal_hexes(view) or view.turn >= LAST_TURN - 1):  # Nothing would be saved by leaving.
        return Stay()
    if chances < (HOPELESS if staff.appraisal.held_points(battle.star) else EVEN):
        return Withdraw(fleets.counts(ships))
    transports = [group for group in ships if group.type == "transport"]
    if transports and chances < 2 and not fatal_hexes(view):
        return Withdraw(fleets.counts(transports))
    return Stay()


def attack_colonies(staff: Staff) -> Iterator[Attack]:
    """An attack can be called off after any round (4.2.5), so it is worth one round to count the bases."""
    view, me = staff.view, staff.me
    question = view.asked(Attacks)
    stars = [star for star in me.stacks if star in me.surveys and me.armed_at(star) and star not in question.attacked]
    for star in () if question.landing else (*question.attacked[-1:], *stars):
        ships = tally(me.at(star))
        survey = me.surveys[star]
        thin_guard = worth_guarding(staff, star) and sum(armed(ships).values()) <= 2 and "death_star" not in ships
        for planet in sorted(survey.planets, key=lambda planet: -POINTS[planet.type]):
            seen = survey.colonies.get(planet.id)
            if not seen or seen.shield or (view.turn < staff.temperament.first_strike and seen.people != me.seat):
                continue
            if not POINTS[planet.type] and not productions_from(view.turn + PRODUCTION_EVERY):
                continue  # It would neither score nor get past its idle production (4.4.2).
            if thin_guard and POINTS[planet.type] < staff.appraisal.held_points(star):
                continue  # A lucky shot would free what is already taken.
            chances = odds(view.components, ships, staff.intelligence.bases_on(star, planet.id))
            needed = 0 if view.turn == LAST_TURN else EVEN if seen.bases else HOPELESS / 3
            if chances > needed:
                yield Attack(star, {planet.id: 1})
