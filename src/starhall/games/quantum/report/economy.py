"""Parts 4, 9 and 12: accounts, populations and technology."""

from collections.abc import Iterator

from starhall.games.quantum import events as e
from starhall.games.quantum import naming
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.naming import BILLS, POPULATIONS
from starhall.games.quantum.reckoning import budget, science
from starhall.games.quantum.report.blocks import Block, Paragraph, Row, Table, items, table
from starhall.games.quantum.report.record import Record
from starhall.games.quantum.state import Natives
from starhall.screen.words import opening


def _figures(title: str, entries: list[tuple[str, int]], *totals: tuple[str, int]) -> Table:
    rows = [Row((name, f"{amount:+,}")) for name, amount in entries if amount]
    return Table(title, ("Item", "RP"), (*rows, *(Row((name, f"{amount:,}")) for name, amount in totals)))


def _before_spending(books: e.Accounts) -> list[tuple[str, int]]:
    takings = {"Income": books.income, "Trade": books.trade, "Scrap, plunder and gifts": books.receipts}
    bills = ((opening(BILLS.get(bill, bill)), -amount) for bill, amount in books.bills.items())
    return [("Purse" if books.pregame else "Reserve", books.reserve), *takings.items(), *bills]


def accounts(books: e.Accounts) -> Table:
    entries = [*_before_spending(books), ("New spending", -books.spent), ("Lost, over the limit", -books.lost)]
    return _figures("Before play" if books.pregame else f"Year {books.year}", entries, ("Kept", books.kept))


def money(record: Record) -> Iterator[Block]:
    yield from (accounts(it) for it in record.events if isinstance(it, e.Accounts))
    yield from items("During the year", record.dated(e.Paid, e.Credited))
    if not record.playing:
        return
    race, books = record.desk.race, record.outlook.accounts
    if race.pregame:
        yield Paragraph(
            f"You have {race.reserve:,} RP for the pre-game purchase, of which up to {budget.MOST_SAVED:,} may be "
            f"saved. Year 1 then adds an income of {books.income:,}, and bills you for what you have bought."
        )
        return
    totals = ("Free to spend", books.kept + books.lost), ("Most that can be kept", books.income)
    yield _figures(f"Year {books.year}, before any order", _before_spending(books), *totals)
    lapses = (record.line(it) for it in record.outlook.desk.news if isinstance(it, e.Lapsed))
    yield from items("Unless you economise, this is how day 0 will go", lapses)


def populations(record: Record) -> Iterator[Block]:
    desk, race, place = record.desk, record.desk.race, record.names.place
    rows = (
        Row((place(at), POPULATIONS[it.type], f"{_income(desk, at):,}", "; ".join(_condition(desk, at))), at)
        for at, it in race.populations.items()
    )
    yield from table("", ("System", "Kind", "RP", "Condition"), rows)
    yields = desk.charts.populations["primitive"].income
    rows = (
        Row((place(at), _standing(it), str(yields * (it.pays and not it.resistance))), at)
        for at, it in race.natives.items()
    )
    yield from table("Primitive Cultures", ("System", "Standing", "RP"), rows)
    yield from table("Lost to others", ("System",), (Row((place(at),), at) for at in sorted(race.lost, key=xy)))


def _standing(natives: Natives) -> str:
    idle = f", produces from year {natives.pays_from}" * bool(natives.pays_from)
    return natives.stance + ", resisting" * natives.resistance + idle


def _income(desk: Desk, at: Square) -> int:
    return desk.charts.populations[desk.race.populations[at].type].income * budget.producing(desk, at)


def _condition(desk: Desk, at: Square) -> Iterator[str]:
    it = desk.race.populations[at]
    if budget.producing(desk, at):
        yield "producing"
    elif it.produces_from > desk.year:
        yield f"produces from year {it.produces_from}"
    if it.taken_from:
        yield f"taken from {naming.people(it.taken_from)}"
    states = {
        "short of its garrison": not budget.garrisoned(desk, at),
        "resisting": it.resistance,
        "blockaded": it.blockaded,
        "invaded": it.contested,
        "can be upgraded": it.type == "dome" and it.habitable,
    }
    yield from (state for state, holds in states.items() if holds)
    if it.terraforming is not None:
        yield f"terraforming, years paid: {it.terraforming}" + f" of {it.terraformed_in}" * bool(it.terraformed_in)
    if it.evacuated_in:
        yield f"to be evacuated in year {it.evacuated_in}"


def technology(record: Record) -> Iterator[Block]:
    desk, race = record.desk, record.desk.race
    yield from items("", record.told(e.Discovered, e.Aided))
    rows = []
    for tech, system in desk.charts.systems.items():
        level, project = race.tech.get(tech, 0), race.projects.get(tech)
        finished = level >= (system.top or level + 1)
        if project:
            state = f"under way, years paid: {project.paid}"
        else:
            state = "" if finished else "not yet open" if science.objection(desk, tech) else f"research {tech}"
        aided = f"; aided to level {race.aid[tech]}" if race.aid.get(tech, 0) > level else ""
        held = "-" if not level else "yes" if system.top == 1 else str(level)
        rows.append(
            Row((system.title, held, "" if finished else str(budget.research_price(desk, tech)), state + aided))
        )
    yield from table("", ("Technology", "Level", "RP a year", "Next level"), rows)
