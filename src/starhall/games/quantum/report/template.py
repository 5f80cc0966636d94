"""Part 17: next year's sheet, to fill in. Sent as it stands, it lets queues and payments run on."""

from collections.abc import Iterator

from starhall.games.quantum import orders
from starhall.games.quantum.language import spell
from starhall.games.quantum.language.writing import comment, continued, framed
from starhall.games.quantum.naming import PACTS
from starhall.games.quantum.report import forces
from starhall.games.quantum.report.blocks import Block, Paragraph, Verbatim
from starhall.games.quantum.report.record import Record


def template(record: Record) -> Iterator[Block]:
    if not record.playing:
        yield Paragraph("There are no more orders to write.")
        return
    body = _first(record) if record.desk.race.pregame else _later(record)
    yield Verbatim(framed(record.view, body, record.address))


def _first(record: Record) -> Iterator[str]:
    race, weapon = record.desk.race, record.desk.race.weapon
    founding = orders.NameRace(race.name), orders.Species(race.species), orders.Government(race.government)
    yield from (continued(spell(line)) for line in (orders.Pregame(), *founding))
    yield comment(f"Spend {race.reserve:,} RP here. To use an example, take away its semicolon.")
    examples = (
        orders.DrawUp.of("Scout", "FF", {"armor": 1}),
        orders.DrawUp.of("Guard", "CA", {"armor": 2, weapon: 3}),
        orders.Build("Scout", race.home, 2, ("Seeker", "Finder")),
        orders.Build("Guard", race.home, 2, into="Home"),
        orders.Raise(race.home, "division", 2),
        orders.Research(weapon),
    )
    yield from (comment(spell(line)) for line in examples)
    yield spell(orders.FirstYear())
    yield comment("The orders for year 1 go here.")
    yield from (comment(spell(orders.Explore(scout))) for scout in ("Seeker", "Finder"))


def _later(record: Record) -> Iterator[str]:
    race, books = record.desk.race, record.outlook.accounts
    yield comment(f"{books.kept + books.lost:,} RP are free to spend, and at most {books.income:,} can be kept.")
    if race.projects:
        yield comment(f"Research that goes on by itself: {', '.join(race.projects)}.")
    for label, contact in race.contacts.items():
        for offer in contact.their_offers:
            yield comment(f"To accept {PACTS[offer.treaty]}:")
            yield comment(spell(orders.Propose(label, offer.treaty)))
    for fleet in (it for it in race.fleets.values() if it.size):
        yield comment(f"{forces.whereabouts(record.names, fleet)}. Tasks: {forces.queue(record.names, fleet)}.")
    yield ""
