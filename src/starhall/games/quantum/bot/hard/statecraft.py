"""Treaties and war. It trades with all until its army is ready, and takes on as many as that army has work for."""

from starhall.games.quantum import orders
from starhall.games.quantum.bot import diplomacy, intelligence
from starhall.games.quantum.bot.hard.council import Council
from starhall.games.quantum.bot.hard.landings import destination
from starhall.games.quantum.state import Label

INVASION = 16  # The fewest Regiments with which it starts a war.
REGIMENTS_TO_A_WORLD = 10  # With more than these for each enemy world in reach, it has troops for another war.
SIEGES = 0.55  # The share of the game after which it will go to war for a Homeworld alone.
LOSING = 0.4  # The odds below which it sues for peace.


def regiments(council: Council) -> int:
    """Those that are not needed as garrisons."""
    race, rows = council.race, council.charts.populations
    landed = sum(army.troops.regiment + army.recruits.regiment for army in race.armies.values())
    afloat = sum(fleet.troops.regiment for fleet in race.fleets.values() if fleet.troops)
    return landed + afloat - sum(rows[it.type].garrison for it in race.populations.values() if it.taken_from)


def victims(council: Council) -> list[Label]:
    """Those whom it might attack. A race with one world is not worth an army until the navy can deal with its fleet."""
    late = council.is_past(SIEGES)
    return [it for it in diplomacy.candidates(council) if late or len(intelligence.targets(council, it)) > 1]


def _choose_prey(council: Council) -> Label | None:
    race, strategy = council.race, council.strategy
    # 7.1: treaties are broken a year ahead.
    if not council.is_past(strategy.first_strike, years_ahead=1):
        return None
    work = sum(len(intelligence.targets(council, label)) for label in council.enemies)
    if regiments(council) < INVASION + work * REGIMENTS_TO_A_WORLD:
        return None
    engaged = max((intelligence.navy(council, label) for label in council.foes), default=0)
    appeal = {}
    for label in victims(council):
        odds = intelligence.own_navy(council) / (engaged + intelligence.navy(council, label))
        # A treaty that was broken last year was broken for this.
        resolved = not race.contacts[label].trade
        if odds * (1.5 if resolved else 1) >= strategy.daring or council.year >= council.first_end - 4:
            appeal[label] = len(intelligence.targets(council, label)) * min(odds + 0.5, 2) * (3 if resolved else 1)
    return max(appeal, key=appeal.__getitem__, default=None)


def fall_out(council: Council) -> None:
    """Ending the trade alone frees a Democracy to strike next year, and leaves the other treaties as cover."""
    if (prey := _choose_prey(council)) and not council.order(orders.War(prey)):
        council.prey = prey
        council.order(orders.Break(prey, "trade"))


def _wants_peace(council: Council, label: Label) -> bool:
    strategy = council.strategy
    if not strategy.invades or not council.worlds_known[label]:
        return True
    race = council.race
    # Peace would call off a war that this sheet declares, and strand troops who are on their way.
    engaged = [at for at, army in race.armies.items() if army.fighting]
    engaged += [destination(fleet) for fleet in race.fleets.values() if fleet.troops and not fleet.waiting]
    invading = any(at in race.foreign and race.foreign[at].race == label for at in engaged)
    if invading or orders.War(label) in council.lines:
        return False
    early = not council.is_past(strategy.first_strike, years_ahead=3) and not race.lost
    return early or intelligence.odds(council, label) < min(LOSING, strategy.daring)


def negotiate(council: Council) -> None:
    council.observe_courtesies()
    threatened = any(intelligence.odds(council, foe) < LOSING for foe in council.foes if foe in council.rivals)
    for label, contact in council.race.contacts.items():
        if contact.relation == "war":
            if _wants_peace(council, label):
                council.order(orders.Propose(label, "peace"))
        elif label != council.prey:
            # An alliance would put a rival out of reach, so it seeks one only in need.
            diplomacy.befriend(council, label, contact, allying=threatened)
    for name in list(council.race.prisoners):  # QT-31: it makes their comrades readier to surrender.
        council.order(orders.Sentence(name, "return"))
