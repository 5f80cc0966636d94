"""Parts 13, 14 and 16: relations and messages, espionage, and standing orders."""

from collections.abc import Iterator, Mapping

from starhall.games.quantum import events as e
from starhall.games.quantum import naming, orders
from starhall.games.quantum.language import spell
from starhall.games.quantum.naming import PACTS
from starhall.games.quantum.reckoning import budget, settings
from starhall.games.quantum.report.blocks import Block, Items, Paragraph, items
from starhall.games.quantum.report.record import Record
from starhall.games.quantum.state import Contact
from starhall.screen.telling import Line
from starhall.screen.words import listed


def relations(record: Record) -> Iterator[Block]:
    for label, contact in record.desk.race.contacts.items():
        title = f"{label}: {naming.relation(contact.relation, contact.trade, contact.border)}"
        yield Items(title, tuple(map(Line, _standing(record, contact))))
    yield from items("This year", record.dated(e.RelationChanged, e.Offered, e.OfferRefused))
    yield from items("Messages", record.told(e.MessageHeard))


def _standing(record: Record, contact: Contact) -> Iterator[str]:
    names = record.names
    yield f"Met in year {contact.met}." + f' "{contact.description}"' * bool(contact.description)
    if contact.trade:
        ours, theirs = (names.place(it) if it else "none" for it in (contact.port, contact.their_port))
        state = "flows" if budget.trading(record.desk, contact) else "has stopped"
        yield f"Trade {state}. Your port: {ours}. Theirs: {theirs}."
    for whose, offers in (("Their", contact.their_offers), ("Your", contact.offers)):
        yield from (f"{whose} offer of {PACTS[it.treaty]} is open through year {it.year + 1}." for it in offers)
    if contact.grants:
        yield f"They allow you: {', '.join(contact.grants)}."
    if contact.wars:
        yield f"They are at war with {listed(contact.wars)}."
    if contact.unrestrained:
        yield "They have broken the code of restrained warfare."
    if contact.weapons_seen:
        yield f"Weapons seen: {', '.join(map(names.technology, contact.weapons_seen))}."
    if contact.commanders_known:
        yield f"Commanders known: {', '.join(contact.commanders_known)}."


def espionage(record: Record) -> Iterator[Block]:
    race = record.desk.race
    yield Paragraph(f"Counter-intelligence is {'on' if race.counterintel else 'off'}.")
    yield from items("", record.told(e.SpyReported, e.SpyDetected))
    for estimate in race.intelligence:
        facts = (Line(f"{name}: {fact}") for name, fact in estimate.facts)
        yield from items(f"The {estimate.topic} estimate of {estimate.race}, from year {estimate.year}", facts)


def standing_orders(record: Record) -> Iterator[Block]:
    race = record.desk.race
    given = [*_as_orders(race.settings, None)]
    given += [line for fleet in race.fleets.values() for line in _as_orders(fleet.settings, fleet.name)]
    yield from items("Yours", given + [Line(spell(orders.Refit("all", False)))] * (not race.refits))
    usual = (f"{name}={values[0]}" for name, values in settings.VALUES.items() if name not in race.settings)
    yield Paragraph(f"By default: {', '.join(usual) or 'none'}.")


def _as_orders(table: Mapping[str, str], fleet: str | None) -> Iterator[Line]:
    for key, value in table.items():
        name, _, versus = key.partition(" ")
        yield Line(spell(orders.Set(name, value, fleet, versus or None)))
