"""Parts 1 to 3 and 5: the heading, and the year as it went."""

from collections.abc import Iterator

from starhall.games.quantum import events as e
from starhall.games.quantum.components import NOTICE
from starhall.games.quantum.naming import GOVERNMENTS
from starhall.games.quantum.report.blocks import Block, Paragraph, Row, items, table
from starhall.games.quantum.report.record import Record
from starhall.screen.telling import Line
from starhall.screen.words import counted, listed

HEADLINES = (
    e.RaceNews, e.Plague, e.Met, e.RelationChanged, e.Offered, e.BattleReport, e.GroundBattle, e.PopulationNews,
    e.ConvoyLost, e.Discovered, e.SpyDetected,
)  # fmt: skip
DATED = (
    e.Jumped, e.Orbited, e.Sighted, e.ShipGained, e.ShipLost, e.ShipChanged, e.ConvoyLost, e.ConvoyTaken, e.YardRaided,
    e.PopulationNews, e.PopulationSeen, e.NativesNews, e.RaceNews, e.FleetLent, e.Met, e.RelationChanged,
    e.BattleReport, e.Plague,
)  # fmt: skip


def heading(record: Record) -> Iterator[Block]:
    view, race = record.view, record.view.race
    covers = f"The report for year {record.year}" if record.year else "The opening report"
    game = f"the Quantum game {record.address.game}" if record.address else "a game of Quantum"
    reader = f", to {race.name} ({race.species}, {GOVERNMENTS[race.government]})" if race else ""
    yield Paragraph(f"{covers} of {game}{reader}.")
    if record.playing:
        seconds = view.question.terms(view).seconds if view.question else None
        due = (
            f"are due within {_span(seconds)} of its opening"
            if seconds
            else "are due by the table's deadline, if it keeps one"
        )
        due = due if view.question else "can be sent once the game master has opened it"
        first, last = view.possible_ends
        end = f"year {last}" if first == last else f"a secret year from {first} to {last}"
        yield Paragraph(f"Orders for year {view.year} {due}. The game ends after {end}.")
    yield Paragraph(NOTICE)


def _span(seconds: int) -> str:
    units = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
    return next(counted(seconds // size, unit) for unit, size in units if seconds % size == 0)


def headlines(record: Record) -> Iterator[Block]:
    yield from _ending(record)
    lines = [record.line(it) for it in record.events if is_headline(it)]
    if skipped := record.told(e.Skipped, e.Lapsed):
        lines.append(
            Line(f"{len(skipped)} of your orders and bills fell through: see part 3.", tone="bad", rule="Hindrances")
        )
    if messages := record.told(e.MessageHeard):
        lines.append(Line(f"{counted(len(messages), 'message')}: see part 13.", rule="QT-36"))
    yield from items("", dict.fromkeys(lines))


def is_headline(event: e.Dated) -> bool:
    match event:
        case e.ShipLost():
            return event.how == "black hole"
        case e.Surveyed():
            return event.chart.habitable or event.chart.planets == "terraformable"
        case e.Accounts():
            return event.lost > 0
    return isinstance(event, HEADLINES)


def _ending(record: Record) -> Iterator[Block]:
    result = record.view.result
    for final in (it for it in record.events if result and isinstance(it, e.FinalStandings)):
        winners = listed(it.race for seat, it in final.standings.items() if result and seat in result.winners)
        yield Paragraph(f"The game is over, and won by {winners}.")
        rows = (
            Row((it.race, *(f"{n:,}" for n in (it.economic, it.territory, it.military, it.scientific, it.points))))
            for it in sorted(final.standings.values(), key=lambda it: -it.points)
        )
        yield from table("", ("Race", "Economic", "Territory", "Military", "Scientific", "Points"), rows)
        rulings = (Line(f"Before year {it.year}: {it.summary}", rule="Game master") for it in final.interventions)
        yield from items("The game master's interventions", rulings)


def skipped(record: Record) -> Iterator[Block]:
    yield from items("On day 0", record.told(e.Skipped))
    yield from items("Bills that lapsed", record.told(e.Lapsed))
    yield from items("Tasks", record.dated(e.Hindered))


def dated(record: Record) -> Iterator[Block]:
    lines = ((it.day, record.line(it)) for it in record.events if isinstance(it, DATED))
    yield from table("", ("Day", "Event"), (Row((str(day), line.text), line.hex) for day, line in lines))
