"""Step 6 of the year's end: gifts and petitions, treaties from matching offers, and messages."""

from collections.abc import Mapping, Sequence

from starhall.games.quantum import events, orders
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders.politics import LADDER, in_force
from starhall.games.quantum.rules import detection, prizes, surveys, treaties
from starhall.games.quantum.rules.referee import Referee, by_name
from starhall.games.quantum.state import RELATIONS, RaceId

Sheets = Mapping[RaceId, Sequence[orders.Line]]  # The lines that ran.
PEACE_ON = 4  # QT-30


def deliver(ref: Referee, sheets: Sheets) -> None:
    for desk in by_name(ref.living()):
        for ship in desk.returned:
            prizes.send_back(ref, desk, ship)
        for prisoner, fate in desk.sentenced:
            if fate == "return":
                treaties.send_home(ref, desk, prisoner)
            else:
                home = ref.known_as(desk, prisoner.race)
                desk.tell(events.CommanderNews(prisoner.name, "executed", prisoner.level, prisoner.race))
                home.tell(events.CommanderNews(prisoner.name, "executed", prisoner.level, ref.label(home, desk)))
                treaties.breach(ref, desk, home)
        for line in sheets.get(desk.race.id, ()):
            if isinstance(line, orders.GiveRp | orders.GiveTech | orders.GiveChart | orders.Petition):
                _give(ref, desk, ref.known_as(desk, line.race), line)


def _give(ref: Referee, desk: Desk, to: Desk, line: orders.Line) -> None:
    giver = ref.label(to, desk)
    if to.race.out:
        return
    match line:
        case orders.GiveRp():
            to.credit(line.amount, "gift", giver)
        case orders.GiveChart():
            for square in line.systems:
                surveys.copy_chart(ref, desk, square, to, "gift")
        case orders.GiveTech():
            if _teach(desk, to, line.tech, line.level) and ref.runs(to):
                _repay(ref, to, desk, line.tech)
        case orders.Petition():
            if line.tech is None:
                to.credit(ref.charts.prices.petition, "petition", giver)
            if (line.tech is None or _teach(desk, to, line.tech, line.level)) and ref.runs(to) and not to.in_upheaval:
                granted = detection.reaction(ref, to)
                if granted != "war":
                    best = LADDER[-1] if granted == "alliance" else granted
                    agree(ref, desk, to, min(line.treaty, best, key=LADDER.index))


def _teach(desk: Desk, to: Desk, tech: str, level: int) -> bool:
    """Whether it was new to them."""
    new = level > max(to.race.tech.get(tech, 0), to.race.aid.get(tech, 0))
    to.aid(tech, level, "gift")
    return new


def _repay(ref: Referee, desk: Desk, to: Desk, gift: str) -> None:
    """QT-30: its best technology of no greater research price."""
    systems = ref.charts.systems
    held = [it for it in desk.race.tech if it != gift and 0 < systems[it].research <= systems[gift].research]
    if held:
        tech = max(held, key=lambda it: (desk.race.tech[it], systems[it].research))
        to.aid(tech, desk.race.tech[tech], "gift")


def agree(ref: Referee, one: Desk, other: Desk, treaty: str) -> None:
    """A treaty adds to what stands, and never lowers it."""
    contact = ref.contact(one, other)
    if in_force(contact, treaty) or (treaty == "border" and contact.relation == "war"):
        return
    relation = {"peace": "none", "border": contact.relation, "alliance+trade": "alliance"}.get(treaty, treaty)
    relation = max(relation, contact.relation, key=RELATIONS.index)
    treaties.relate(ref, one, other, relation, contact.trade or "trade" in treaty, contact.border or treaty == "border")


def make_treaties(ref: Referee, sheets: Sheets) -> None:
    """QT-24 and QT-53."""
    spurned = _turn_down(ref, sheets)
    for desk in by_name(ref.living()):
        for other in ref.acquaintances(desk):
            if not (desk.in_upheaval or other.in_upheaval or other.race.out):
                _match(ref, desk, other)
    for desk, proposer in spurned:
        desk.race.refusals += desk.race.government == "democracy" and ref.at_war(desk, proposer)  # 7.1
    for desk in by_name(ref.living()):
        for other in ref.acquaintances(desk):
            contact = ref.contact(desk, other)
            wanting = (offer for offer in contact.offers if not in_force(contact, offer.treaty))
            contact.offers = tuple(offer for offer in wanting if offer.year == ref.year)
            ref.contact(other, desk).their_offers = contact.offers
            for offer in contact.offers:
                other.tell(events.Offered(ref.label(other, desk), offer.treaty))
            if other.race.out:
                contact.their_offers = ()


def _turn_down(ref: Referee, sheets: Sheets) -> list[tuple[Desk, Desk]]:
    """Each race that refused last year's offer or left it unanswered, with the proposer, who may have renewed it."""
    spurned = []
    for desk in by_name(ref.living()):
        refused = {line.race for line in sheets.get(desk.race.id, ()) if isinstance(line, orders.Refuse)}
        for other in filter(lambda it: not it.race.out, ref.acquaintances(desk)):
            contact, theirs = ref.contact(desk, other), ref.contact(other, desk)
            if ref.label(desk, other) in refused and theirs.offers:
                theirs.offers = tuple(offer for offer in theirs.offers if offer.year == ref.year)
                other.tell(events.OfferRefused(ref.label(other, desk)))
                spurned.append((desk, other))
            elif contact.their_offers and not contact.offers:
                spurned.append((desk, other))
    return spurned


def _match(ref: Referee, desk: Desk, other: Desk) -> None:
    contacts = ref.contact(desk, other), ref.contact(other, desk)
    own, theirs = ([offer.treaty for offer in it.offers if offer.treaty != "border"] for it in contacts)
    if own and theirs:
        agree(ref, desk, other, min(*own, *theirs, key=LADDER.index))
        for contact in contacts:
            contact.offers = tuple(offer for offer in contact.offers if offer.treaty == "border")
    elif own and ref.runs(other) and ref.at_war(desk, other) and ref.roll() >= PEACE_ON:
        agree(ref, desk, other, "peace")
    if all(any(offer.treaty == "border" for offer in contact.offers) for contact in contacts):
        agree(ref, desk, other, "border")


def send_messages(ref: Referee, sheets: Sheets) -> list[tuple[Desk, Desk, str]]:
    """Returns the coded ones, for those who steal the codes."""
    coded = []
    for desk in by_name(ref.living()):
        for line in sheets.get(desk.race.id, ()):
            if isinstance(line, orders.Broadcast):
                ref.announce(events.MessageHeard(desk.race.name, None, line.text))
            elif isinstance(line, orders.Message):
                to = ref.known_as(desk, line.race)
                desk.tell(events.MessageHeard(desk.race.name, line.race, line.text))
                to.tell(events.MessageHeard(ref.label(to, desk), to.race.name, line.text))
                coded.append((desk, to, line.text))
    return coded
