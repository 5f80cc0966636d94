"""2.1: how two races stand, and what each is told for it."""

from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk, unique
from starhall.games.quantum.reckoning import budget, navigation, settings
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import TREATIES, UNKNOWN, Commander, Contact, Foreign, Prisoner


def introduce(ref: Referee, one: Desk, other: Desk) -> None:
    for desk, stranger in ((one, other), (other, one)):
        label = unique(stranger.race.name, (UNKNOWN, *desk.race.contacts))
        ref.dossier(desk).labels[stranger.race.id] = label
        desk.race.contacts[label] = Contact(stranger.race.description, ref.year, port=desk.race.home)
        desk.tell(events.Met(label, stranger.race.description))
        for square, population in desk.race.populations.items():
            if ref.world.origins.get(square) == stranger.race.id:
                population.taken_from = label


def relate(
    ref: Referee, one: Desk, other: Desk, relation: str, trade: bool = False, border: bool = False, told: bool = True
) -> None:
    """Set the relation on both sides."""
    for desk, partner in ((one, other), (other, one)):
        contact = ref.contact(desk, partner)
        contact.relation, contact.trade, contact.border = relation, trade or relation == "trade", border
        if relation != "war":
            contact.attacked_us = contact.restraint_shown = contact.unrestrained = False
            contact.spared = 0
            _free_prisoners(ref, desk, partner)
        if told:
            desk.tell(events.RelationChanged(ref.label(desk, partner), relation, contact.trade, border))
    for desk, partner in ((one, other), (other, one)):
        brief(ref, desk, partner)
    ref.stirred.update(at for at, races in ref.visitors.items() if one.race.id in races and other.race.id in races)


def go_to_war(ref: Referee, aggressor: Desk, victim: Desk) -> None:
    """Also for each later attack, which frees a Democracy (7.1) and rouses a non-player (QT-30)."""
    if ref.relation(aggressor, victim) == "unmet":
        introduce(ref, aggressor, victim)
    if not ref.at_war(aggressor, victim):
        relate(ref, aggressor, victim, "war")
        for desk, enemy in ((aggressor, victim), (victim, aggressor)):
            ref.contact(desk, enemy).offers = ref.contact(desk, enemy).their_offers = ()
    contact = ref.contact(victim, aggressor)
    contact.attacked_us, contact.bound = True, False


def protected(ref: Referee, desk: Desk, other: Desk) -> bool:
    """Whether a treaty, or a Democracy's promise, bars an attack."""
    return desk.sworn_to(ref.label(desk, other))


def breach(ref: Referee, offender: Desk, victim: Desk) -> None:
    """QT-31."""
    contact = ref.contact(victim, offender)
    contact.unrestrained, contact.restraint_shown = True, False


def show_restraint(ref: Referee, desk: Desk, enemy: Desk) -> None:
    contact = ref.contact(enemy, desk)
    contact.restraint_shown = contact.relation == "war" and not contact.unrestrained


def send_home(ref: Referee, captor: Desk, prisoner: Prisoner) -> None:
    home = ref.known_as(captor, prisoner.race)
    name = unique(prisoner.name, home.race.commanders)
    if not home.race.out:
        home.race.commanders[name] = Commander(name, prisoner.level)
        home.tell(events.CommanderNews(name, "returned", prisoner.level, ref.label(home, captor)))
    captor.tell(events.CommanderNews(prisoner.name, "released", prisoner.level, prisoner.race))
    show_restraint(ref, captor, home)


def _free_prisoners(ref: Referee, captor: Desk, other: Desk) -> None:
    """2.4 and 7.1."""
    obliged = captor.race.government == "democracy" and ref.relation(captor, other) in TREATIES
    if obliged or ref.order(captor, "warfare", versus=other) == "restrained":
        for name, prisoner in list(captor.race.prisoners.items()):
            if prisoner.race == ref.label(captor, other):
                send_home(ref, captor, captor.race.prisoners.pop(name))


def brief(ref: Referee, desk: Desk, partner: Desk) -> None:
    """Bring up to date what a trade partner or ally lets this race know."""
    contact, theirs = ref.contact(desk, partner), ref.contact(partner, desk)
    allied = contact.relation == "alliance"
    contact.their_port = theirs.port if contact.trade else None
    contact.their_port_open = contact.trade and budget.can_be_port(partner, theirs.port)
    if contact.their_port_open and theirs.port and theirs.port not in desk.race.foreign:
        port = partner.race.populations[theirs.port]
        desk.race.foreign[theirs.port] = Foreign(ref.label(desk, partner), port.type, ref.date)
        desk.memo.clear()
    before = contact.grants, contact.depots
    contact.grants = tuple(it for it in settings.PERMISSIONS if allied and ref.order(partner, it, versus=desk) == "yes")
    supplied = "supply" in contact.grants and "guests unpaid" not in partner.tally
    contact.depots = tuple(navigation.own_sources(partner)) if supplied else ()
    enemies = (it for it in ref.acquaintances(partner) if allied and ref.at_war(partner, it))
    contact.wars = tuple(sorted(ref.called(desk, enemy) for enemy in enemies))
    if before != (contact.grants, contact.depots):
        desk.memo.clear()
        desk.note("supply changed")


def brief_all(ref: Referee) -> None:
    for desk in ref.living():
        for partner in ref.acquaintances(desk):
            brief(ref, desk, partner)
