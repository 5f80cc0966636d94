"""Sends warships against natives, rivals' systems and besiegers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from starhall.games.starfall.bot import appraisal, odds
from starhall.games.starfall.bot.odds import WARSHIPS, Force
from starhall.games.starfall.bot.staff import Errand, Party, Staff
from starhall.games.starfall.mapboard import Hex, distance
from starhall.games.starfall.sky import PI_RANGE

REPAIRS = 4  # The factors that a rival is taken to add between two attacks.
SPOILS = 0.4  # The share of a conquest's worth that is likely to be settled and kept.
DETACHED = 3  # The longest voyage, in turns, for a party with less than half of the warships.
ESCORT = 3  # Turns for which warships will wait on a conquest for settlers.


class Objective(NamedTuple):
    hex: Hex
    worth: float
    garrison: Force
    defense: float = 0
    repairs: float = 0


def objectives(staff: Staff) -> list[Objective]:
    view, intelligence = staff.view, staff.intelligence
    at_war = view.turn >= staff.temperament.first_strike
    found = [
        Objective(hex, worth_of_holding(staff, intelligence.output(hex)), intelligence.at(hex))
        for hex in view.held
        if hex in view.opposed
    ]
    for site in appraisal.sites(staff):
        poached = at_war and site.hex in view.opposed and site.hex not in view.held
        if (poached or site.needs.conquest is not None) and within_settling_range(staff, site.hex):
            ship = "pi_development" if site.local else "development"
            if appraisal.promise(staff, site, ship, 2) > 0:
                found.append(Objective(site.hex, site.worth, intelligence.at(site.hex), site.needs.conquest or 0))
    if at_war:
        found += [raid(staff, hex) for hex, it in view.features.items() if it.holder not in (None, view.seat)]
    return found


def worth_of_holding(staff: Staff, output: int) -> float:
    return appraisal.worth_of_output(staff, output) + (
        appraisal.MILESTONE if staff.view.scenario.developed_to_win else 0
    )


def raid(staff: Staff, hex: Hex) -> Objective:
    """A rival's loss counts in full if he leads the rivals in systems, or is the only one."""
    view, intelligence = staff.view, staff.intelligence
    holders: list[str | None] = [it.holder for it in view.features.values() if it.holder not in (None, view.seat)]
    rank = holders.count(view.features[hex].holder) / max(map(holders.count, holders))
    harm = rank / len(set(holders)) ** 0.5
    worth = worth_of_holding(staff, intelligence.output(hex)) * (harm + SPOILS * within_settling_range(staff, hex))
    return Objective(
        hex, worth * staff.temperament.liking(hex), intelligence.at(hex), intelligence.defense(hex), REPAIRS
    )


def within_settling_range(staff: Staff, hex: Hex) -> bool:
    bases = [*staff.yards, *(party.hex for party in staff.parties(["development"]))]
    return hex in staff.view.pi_range or any(staff.routes.length(base, hex) <= 9 for base in bases)


def gain(staff: Staff, objective: Objective, own: Force, delay: float) -> float:
    """For each turn spent. 0 or less: it cannot be won in time, or would cost more than it is worth."""
    margin = staff.temperament.margin if staff.turns_left > 1 else 1
    garrison, defense = objective.garrison.times(margin), objective.defense * margin
    siege = odds.siege(staff.view.components, own, garrison, defense, objective.repairs)
    if siege is None or int(delay) + siege.turns > staff.turns_left + 1:
        return 0
    return (objective.worth - siege.losses * appraisal.price(staff, "military")) / (delay + siege.turns + 1)


def errands(staff: Staff, aims: Callable[[Staff], list[Objective]] = objectives) -> Iterator[Errand]:
    """Each party takes the best objective that it can win alone. The rest gather, or guard what is threatened."""
    parties = sorted(staff.parties(WARSHIPS), key=lambda party: -party.size)
    if not parties:
        return
    open, reach = aims(staff), staff.temperament.reach
    rally: Hex | None = None
    for party in parties:
        main = 2 * party.size >= sum(it.size for it in parties)
        errand = _hold_conquest(staff, party) or _strike(staff, party, open, reach if main else DETACHED)
        if errand:
            open = [objective for objective in open if objective.hex != errand.to]
        elif rally and staff.delay(party, rally) <= reach / 2:
            errand = Errand(party, rally)
        else:
            errand = Errand(party, _post(staff, party))
        rally = rally or errand.to
        yield errand


def _hold_conquest(staff: Staff, party: Party) -> Errand | None:
    """SF-35: a conquest is neutral, and its old owner would settle it again."""
    hex, view = party.hex, staff.view
    if hex not in staff.me.sieges or hex not in staff.me.surveys or view.features[hex].holder:
        return None
    if staff.me.surveys[hex].needs_conquest or not _rival_within(staff, hex, 2 * PI_RANGE):
        return None
    site = appraisal.site(staff, hex)
    for settlers in staff.parties(["development"]):
        delay = staff.delay(settlers, hex)
        if delay < ESCORT and appraisal.merit(staff, site, "development", settlers.size, delay) > 0:
            return Errand(party, hex)
    return None


def _strike(staff: Staff, party: Party, open: list[Objective], reach: int) -> Errand | None:
    own = odds.force_of(staff.view.components, party.ships)
    best, chosen = 0.0, None
    for objective in open:
        delay = staff.delay(party, objective.hex)
        hopeful = delay < reach and objective.worth / (delay + 2) > best
        if hopeful and (rate := gain(staff, objective, own, delay)) > best:
            best, chosen = rate, objective
    return chosen and Errand(party, chosen.hex, fight=True)


def _post(staff: Staff, party: Party) -> Hex:
    """The nearest system that is threatened, or else a yard. Far from home and near a rival, it waits for help."""
    view, reach = staff.view, staff.view.components.ships["military"].move
    near = (hex for hex in view.held if distance(party.hex, hex) <= reach)
    threatened = [hex for hex in near if staff.intelligence.threats(hex, reach)]
    post = staff.nearest(party, threatened) or staff.nearest(party, staff.yards) or party.hex
    at_the_front = staff.delay(party, post) > DETACHED and _rival_within(staff, party.hex, 2 * reach)
    return party.hex if at_the_front else post


def _rival_within(staff: Staff, hex: Hex, radius: int) -> bool:
    view = staff.view
    return any(it.holder not in (None, view.seat) and distance(at, hex) <= radius for at, it in view.features.items())


def pi_errands(staff: Staff) -> Iterator[Errand]:
    """Pi Military ships that nothing carries guard the nearest system."""
    for party in staff.parties(["pi_military"]):
        yield Errand(party, staff.nearest(party, staff.view.held) or party.hex)
