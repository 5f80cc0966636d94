"""The `normal` bot's orders for the year, put in words, with the fact that weighs most on them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from msgspec.structs import replace

from starhall.engine import Commit, Order, Rewrite, Seat, redraft
from starhall.games.quantum import bot, orders
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.naming import Names
from starhall.games.quantum.odds import exact
from starhall.games.quantum.orders.covert import Spy
from starhall.games.quantum.orders.founding import bought_before_play, designs_race
from starhall.games.quantum.recall import recalled
from starhall.games.quantum.reckoning import budget
from starhall.games.quantum.reckoning.forecast import forecast
from starhall.games.quantum.view import View
from starhall.screen import Advice
from starhall.screen.words import counted, listed, opening, percent

MOST_TOLD = 4  # Kinds of order, in a sentence.


def advise(view: View, names: Mapping[Seat, str]) -> Advice:
    assert view.decision is not None
    if view.draft is None:
        return _to_master(view)
    lines = view.draft.lines
    kept = lines[: bought_before_play(lines)] or tuple(filter(designs_race, lines))
    grounds = ("advice", view.race, view.year, kept, view.options, view.components)
    plan = recalled(grounds, lambda: redraft(view, _plan(view, kept)).lines)  # In the draft's own spelling.
    own, advised = ([line for line in it if line not in kept] for it in (lines, plan))
    if 2 * sum(line in own for line in advised) >= len(advised):  # It has been filled in, and perhaps edited.
        return _to_finish(view)
    pregame = view.desk.race.pregame
    deeds = listed(list(_deeds(advised, pregame))[:MOST_TOLD] or ["give " + counted(len(advised), "order")])
    instead = f", in place of your {counted(len(own), 'order')}" if own else ""
    label = "Fill in my purchase" if pregame else "Fill in my orders"
    return Advice(f"{opening(deeds)}{instead}.", next(_reasons(view, advised)), [Rewrite(plan)], label)


def _plan(view: View, kept: Sequence[Order]) -> tuple[Order, ...]:
    """It leaves the race's design alone and, once that is over, the purchase. Before play it stops at the purchase."""
    draft = redraft(view, kept)
    if draft.sheet.race.pregame:
        return tuple(takewhile(lambda it: not isinstance(it, orders.FirstYear), bot.plan(replace(view, draft=draft))))
    return (*kept, *bot.plan(replace(view, race=draft.sheet.race, draft=None)))


def _to_master(view: View) -> Advice:
    assert view.decision is not None
    assert view.world is not None
    rulings = counted(sum(it.year == view.year for it in view.world.rulings.log), "ruling")
    if view.decision.question.on_trial(view):
        move, reason = f"Confirm year {view.year}.", "Every sheet is in, and it will run just as in the trial."
    else:
        move, reason = f"Let year {view.year} begin.", f"You have made {rulings} for it, and it needs none."
    return Advice(move, reason, [view.decision.default])


def _to_finish(view: View) -> Advice:
    outlook, pregame = forecast(view), view.desk.race.pregame
    books = (outlook.pregame_accounts if pregame else None) or outlook.accounts
    lost = f", and {books.lost:,} cannot be saved" if books.lost else ""
    skipped = f" {counted(len(outlook.skipped), 'order')} will be skipped or cut down." if outlook.skipped else ""
    reason = f"You spend {books.spent:,} RP and keep {books.kept:,}{lost}.{skipped}"
    if pregame:
        return Advice("Begin year 1.", reason, [orders.FirstYear()], "Begin")
    return Advice(f"Seal your orders for year {view.year}.", reason, [Commit()], "Seal them")


def _of(lines: Sequence[Order], *kinds: type) -> list[Order]:
    return [line for line in lines if isinstance(line, kinds)]


def _deeds(lines: Sequence[Order], pregame: bool) -> Iterator[str]:
    """The weightiest first."""
    sent = Counter(line.type for line in lines if isinstance(line, orders.Colonize))
    built = sum(line.count for line in lines if isinstance(line, orders.Build))
    counts = (
        ("declare war on", len(_of(lines, orders.War)), "race"),
        ("load", len(_of(lines, orders.Lift)), "transport"),
        ("found" if pregame else "send", sent["colony"], "colony"),
        ("found" if pregame else "send", sent["dome"], "dome"),
        ("buy" if pregame else "build", built, "ship"),
        ("explore with", len({line.fleet for line in lines if isinstance(line, orders.Explore)}), "scout"),
        ("begin", len(_of(lines, orders.Research)), "research project"),
        ("move", len({line.fleet for line in lines if isinstance(line, orders.Move)}), "fleet"),
        ("terraform", len(_of(lines, orders.Terraform)), "planet"),
        ("make", len(_of(lines, orders.Propose, orders.Petition)), "offer"),
        ("raise troops on", len({line.at for line in lines if isinstance(line, orders.Raise)}), "world"),
        ("pay for", len(_of(lines, Spy)), "spy mission"),
    )
    return (f"{verb} {counted(count, noun)}" for verb, count, noun in counts if count)


def _reasons(view: View, lines: Sequence[Order]) -> Iterator[str]:
    """Each is true of the position and bears on these orders. The last always is."""
    assert view.race is not None
    race, charts = view.race, view.components
    desk, place = Desk(race, charts, view.options, view.year), Names(charts, race).place
    if view.desk.race.pregame and race.reserve > budget.MOST_SAVED:
        saved = f"Only {budget.MOST_SAVED:,} of your {race.reserve:,} RP can be saved"
        yield f"{saved}, and ships bought now are ready at once."
    if _of(lines, orders.Move, orders.Build, orders.Raise):
        for at in (at for at, it in race.populations.items() if it.contested):
            yield f"Enemy troops have landed at {place(at)}, which makes nothing while they stay."
        blockades = {at: race.sightings.get(at) for at, it in race.populations.items() if it.blockaded}
        sizes = {
            at: sum(n for label, n in it.ships.items() if desk.at_war(label)) for at, it in blockades.items() if it
        }
        for at in sorted(sizes, key=sizes.__getitem__, reverse=True):
            yield f"The enemy blockades {place(at)} with {counted(sizes[at], 'ship')}."
    for line in lines:
        if isinstance(line, orders.Move) and (foreign := race.foreign.get(line.to)) and desk.at_war(foreign.race):
            income = charts.populations[foreign.type].income
            yield f"The enemy’s {foreign.type} at {place(line.to)} makes up to {income:,} RP a year."
    if colonies := sum(isinstance(line, orders.Colonize) and line.type == "colony" for line in lines):
        income = colonies * charts.populations["colony"].income
        yield f"{counted(colonies, 'more Colony')} would add {income:,} RP to your {budget.production(desk):,} a year."
    if _of(lines, orders.Explore):
        unknown = counted(len(desk.galaxy.squares) - len(race.charts), "system")
        yield f"You have yet to survey {unknown}, and about {percent(exact.habitable(charts))} are habitable."
    yield (
        f"You make {budget.production(desk):,} RP a year and have {view.desk.race.reserve:,} in reserve, "
        "and no more than a year’s production can be kept."
    )
