"""Treaties and war. It trades and agrees borders with all but one victim at a time, and never turns on an ally."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import intelligence
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.state import TREATIES, Contact, Label

FRESH = 4  # Years for which a military estimate is trusted enough to start a war on.
INVASION = 12  # The fewest Regiments, beyond the home guard, with which it starts one.
LAST_CHANCE = 5  # From so many years before the game can end, a race with few kills accepts even odds.
FEW_KILLS = 10
LOSING, WALKOVER = 0.75, 2  # Odds at which it sues for peace, and at which it fights on though it is not ready.
PETITION_YEARS = (2, 3, 5, 8, 12)  # After meeting.


def warlike(staff: Staff, years_ahead: int = 0) -> bool:
    return staff.year + years_ahead >= staff.temperament.first_strike * staff.first_end


def candidates(staff: Staff) -> list[Label]:
    """Those that it might attack."""
    contacts = staff.race.contacts.items()
    return [
        label for label, it in contacts if it.relation not in ("war", "alliance") and intelligence.targets(staff, label)
    ]


def _choose_prey(staff: Staff) -> Label | None:
    race, temperament = staff.race, staff.temperament
    if not warlike(staff) or any(intelligence.targets(staff, label) for label in staff.enemies):
        return None
    if (
        sum(army.troops.regiment for army in race.armies.values())
        < INVASION + staff.charts.populations["homeworld"].garrison
    ):
        return None
    behind = race.kills < FEW_KILLS and staff.desk.options.victory in ("all", "military")
    pressed = temperament.cunning and behind and staff.year >= staff.first_end - LAST_CHANCE
    appeal = {}
    for label in candidates(staff):
        contact, report = race.contacts[label], intelligence.estimate(staff, label)
        # Without a treaty there is nothing to lose, and one that was broken last year was broken for this.
        odds = intelligence.odds(staff, label) * (1 if contact.relation in TREATIES else 1.25)
        if report and report.year >= staff.year - FRESH and odds >= (1 if pressed else temperament.margin):
            appeal[label] = min(odds, 3) * (1 if contact.trade else 1.5)
    return max(appeal, key=appeal.__getitem__, default=None)


def fall_out(staff: Staff) -> None:
    """7.1: a Democracy must end its treaties a year before it can declare war."""
    prey = _choose_prey(staff)
    if prey and not staff.order(orders.War(prey)):
        staff.prey = prey
        staff.order(orders.Break(prey))


def wants_peace(staff: Staff, label: Label) -> bool:
    """It fights on while it has something to gain and the strength to gain it."""
    race = staff.race
    landed = any(
        army.fighting and at in race.foreign and race.foreign[at].race == label for at, army in race.armies.items()
    )
    odds = intelligence.odds(staff, label)
    if landed or (odds >= 1 and any(at in race.lost for at in intelligence.targets(staff, label))):
        return False
    return odds < (LOSING if warlike(staff) else WALKOVER) or not intelligence.targets(staff, label)


def negotiate(staff: Staff) -> None:
    staff.observe_courtesies()
    threatened = any(intelligence.odds(staff, enemy) < 1 for enemy in staff.enemies)
    for label, contact in staff.race.contacts.items():
        if contact.relation == "war":
            if wants_peace(staff, label):
                staff.order(orders.Propose(label, "peace"))
        elif label != staff.prey:
            invited = any(offer.treaty in ("alliance", "alliance+trade") for offer in contact.their_offers)
            befriend(staff, label, contact, allying=threatened or bool(staff.enemies and invited))
    for name in list(staff.race.prisoners):  # QT-31: it makes their comrades readier to surrender.
        staff.order(orders.Sentence(name, "return"))


def befriend(staff: Staff, label: Label, contact: Contact, allying: bool) -> None:
    offered = {offer.treaty for offer in contact.their_offers}
    if contact.relation == "alliance":
        staff.set("settle", "yes", versus=label)
    if staff.race.government == "xenophobic":
        staff.order(orders.Propose(label, "nonaggression"))
    elif contact.relation != "alliance" and allying:
        staff.order(orders.Propose(label, "alliance+trade"))
    elif not contact.trade:
        # QT-28: a non-player answers only a petition, and nobody can tell which races are non-players.
        due = staff.temperament.cunning and not offered and staff.year - contact.met in PETITION_YEARS
        if not (due and staff.years_left > 2 and staff.order(orders.Petition(label, "trade"))):
            staff.order(orders.Propose(label, "trade"))
    if not contact.border and (staff.temperament.cunning or "border" in offered):
        staff.order(orders.Propose(label, "border"))
