"""Spies. It sizes up enemies and possible victims, steals from anyone but an ally, and sabotages only enemies."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import designs, diplomacy, intelligence
from starhall.games.quantum.bot.staff import Staff
from starhall.games.quantum.state import Label

MOST_ESTIMATES = 3  # In a year.
GUARDED_INCOME = 6000  # From which counter-intelligence is worth its price in a war.


def _age(staff: Staff, label: Label) -> int:
    report = intelligence.estimate(staff, label)
    return staff.year - report.year if report else staff.year + diplomacy.FRESH


def estimate(staff: Staff) -> None:
    """2.7.2: an estimate never fails."""
    stale = [it for it in staff.enemies if _age(staff, it) > 1 and intelligence.targets(staff, it)]
    if not stale and diplomacy.warlike(staff, years_ahead=1):
        stale = [it for it in diplomacy.candidates(staff) if _age(staff, it) >= diplomacy.FRESH - 1]
    most = min(MOST_ESTIMATES if staff.temperament.cunning else 1, staff.income // 3000)
    for label in sorted(stale, key=lambda it: -_age(staff, it))[:most]:
        staff.order(orders.SpyInfo(label, "military"))


def meddle(staff: Staff) -> None:
    race = staff.race
    if not staff.temperament.cunning:
        return
    if staff.enemies and staff.income >= GUARDED_INCOME and not race.counterintel:
        staff.order(orders.Counterintel(True))
    keeping = staff.cushion
    for label in staff.enemies:
        worlds = {at: it.type for at, it in race.foreign.items() if it.race == label}
        if not worlds:
            continue
        native = [at for at, type in worlds.items() if type == "homeworld" and at not in race.lost]
        staff.order(orders.SpyIndustry(label, native[0] if native else "random", destroy=True), keeping)
        staff.order(orders.SpySabotage(label), keeping)
        if occupied := [at for at, type in worlds.items() if at in race.lost and type != "dome"]:
            staff.order(orders.SpyRebellion(label, occupied[0]), keeping)
    _steal(staff, keeping)


def _steal(staff: Staff, keeping: int) -> None:
    """2.7.4: two years off a project. Any race is likely to be working on its drive and electronics too."""
    race = staff.race
    likely = ("electronics", "fusion", designs.best_weapon(staff), "gft")
    wanted = [it for it in likely if it in race.projects and race.aid.get(it, 0) < race.projects[it].level]
    known = {foreign.race for foreign in race.foreign.values()}
    victims = [label for label, it in race.contacts.items() if it.relation != "alliance" and label in known]
    victims.sort(key=lambda label: race.contacts[label].trade)
    for label, tech in zip(victims, wanted[:2], strict=False):
        assert tech is not None
        staff.order(orders.SpySteal(label, tech), keeping)
