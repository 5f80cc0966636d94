"""2.7. Sabotage adds a year to each of a rival's dozen projects, which is the cheapest science that there is."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import intelligence
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.state import Label

INCOME_TO_A_MISSION = 3500
GUARDED_INCOME = 6000  # From which counter-intelligence is worth its price.
STALE = 3  # Years, for the estimate of a race with which it is at peace.


def _age(council: Council, label: Label) -> int:
    report = intelligence.estimate(council, label)
    return council.year - report.year if report else council.year + STALE


def estimate(council: Council) -> None:
    """2.7.2: an estimate never fails."""
    watched = [it for it in council.race.contacts if intelligence.targets(council, it) or it in council.foes]
    if not council.is_past(council.strategy.arms_from):
        watched = council.foes
    stale = [it for it in watched if _age(council, it) > (1 if it in (*council.foes, council.prey) else STALE)]
    stale.sort(key=lambda it: (it not in council.foes, -council.worlds_known[it]))
    for label in stale[: council.income // (2 * INCOME_TO_A_MISSION) + bool(council.foes)]:
        council.order(orders.SpyInfo(label, "military"))


def meddle(council: Council) -> None:
    race, strategy = council.race, council.strategy
    wary = council.foes or council.is_past(strategy.fortifies)
    if wary and council.rivals and council.income >= GUARDED_INCOME and not race.counterintel:
        council.order(orders.Counterintel(True))
    if not strategy.spies:
        return
    victims = [label for label in council.rivals if race.contacts[label].relation != "alliance"]
    missions = [line for label in victims for line in (_wrecking(council, label), orders.SpySabotage(label))]
    for mission in (*missions, *_thefts(council, victims))[: council.income // INCOME_TO_A_MISSION]:
        council.order(mission)


def _thefts(council: Council, victims: list[Label]) -> list[orders.Line]:
    """2.7.4: two years off a project. The lower its level, the likelier that they have it."""
    race = council.race
    wanted = [tech for tech, it in race.projects.items() if race.aid.get(tech, 0) < it.level and it.paid < 4]
    wanted.sort(key=lambda tech: race.projects[tech].level - 2 * (tech in ("fusion", "electronics")))
    turn = council.year % 3  # It is not told in its view what they lacked, so it does not ask for the same again.
    return [orders.SpySteal(label, tech) for label, tech in zip(victims, wanted[turn:], strict=False)]


def _wrecking(council: Council, label: Label) -> orders.Line:
    """2.7.6: a Homeworld stops producing for years. Failing that, a dome that is destroyed counts as a conquest."""
    race = council.race
    homes = (at for at, it in race.foreign.items() if (it.race, it.type) == (label, "homeworld"))
    return orders.SpyIndustry(label, next((at for at in homes if at not in (*race.armies, *race.lost)), "random"), True)
