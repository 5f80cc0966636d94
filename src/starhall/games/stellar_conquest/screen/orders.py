"""The production sheet: turns "set this number to that" into a whole draft."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import astuple, replace

from starhall.engine import Draft, IllegalAction, Order, Refusal, redraft
from starhall.games.stellar_conquest.narration import Narrator
from starhall.games.stellar_conquest.rules import accounts
from starhall.games.stellar_conquest.rules.production import (
    Build,
    Emigrate,
    Research,
    all_ledgers,
)
from starhall.games.stellar_conquest.state import Ledger, PlanetId
from starhall.games.stellar_conquest.view import View

Spending = Emigrate | Research | Build
PLENTY = 10**6
NOT_DRAFTING = Refusal("6.1.1", "There are no production orders to write now.")


def lines_of(view: View) -> list[Order]:
    if view.draft is None:
        raise IllegalAction(NOT_DRAFTING)
    return list(view.draft.lines)


def trying(view: View, lines: Sequence[Order]) -> View:
    return replace(view, draft=redraft(view, lines))


def struck_lines(view: View) -> int:
    return len(view.draft.struck) if view.draft else 0


def _subject(line: Order) -> tuple[object, ...]:
    """What a line is about, less how much."""
    return (line.kind, *astuple(line)[: 1 if isinstance(line, Emigrate) else 2])


def amount_of(line: Spending) -> int:
    amount: int = line.millions if isinstance(line, Emigrate) else astuple(line)[2]
    return amount


def order_for(colony: PlanetId, what: str, name: str, amount: int) -> Spending:
    if what in ("emigrate", "bonus"):
        return Emigrate(colony, amount, PLENTY)
    return Build(colony, name, amount) if what == "build" else Research(colony, name, amount)


def cut_down(view: View, line: Order) -> Order | None:
    """As much of an order as could be added to the sheet."""
    try:
        values: list[object] = []
        for value in astuple(line):
            domain = line.domain(view, values)
            values.append(domain.admit(min(value, getattr(domain, "high", 0)) if isinstance(value, int) else value))
    except IllegalAction:
        return None
    return type(line)(*values)


def fitted(view: View, lines: Iterable[Order]) -> list[Order]:
    """Each line cut down to what is legal after those before it, or dropped."""
    so_far = trying(view, [])
    for line in lines:
        if order := cut_down(so_far, line):
            so_far = replace(so_far, draft=order.edit(so_far))
    return lines_of(so_far)


class Row(NamedTuple):
    amount: int
    most: int
    why_not: Refusal | None  # Why there can be no more.


class Desk:
    """One colony's part of the draft.

    It is worked last where that strikes no line and costs no output, so that it can use all that the others research.
    """

    def __init__(self, view: View, colony: PlanetId) -> None:
        self.view, self.colony = view, colony
        lines = lines_of(view)
        self.own = [line for line in lines if isinstance(line, Spending) and line.colony == colony]
        self.before = [line for line in lines if line not in self.own]
        self.after: list[Order] = []
        self.whole = self.here = trying(view, [*self.before, *self.own])
        if self.own and (struck_lines(self.whole) > struck_lines(view) or _output(self.whole) != _output(view)):
            place = lines.index(self.own[0])
            self.before, self.after = self.before[:place], self.before[place:]
            self.whole, self.here = view, trying(view, [*self.before, *self.own])
        self.ledger = accounts.ledger_of(self.here, colony)

    @property
    def working_factories(self) -> int:
        colony, ledger = self.view.me.colonies[self.colony], self.ledger
        return max(0, ledger.output // (2 if colony.planet.mineral_rich else 1) - ledger.population)

    @property
    def unlocked(self) -> list[str]:
        """What this colony has the technology to build, or has an order for."""
        prices, technologies = self.view.components.prices, self.here.sheet.technologies
        ordered = [line.item for line in self.own if isinstance(line, Build)]
        items = ("scout", "corvette") if self.colony == accounts.FLEET else [i for i in prices if i != "transport"]
        return [item for item in items if prices[item].allowed_by(technologies) or item in ordered]

    @property
    def best_load(self) -> int:
        """The fewest emigrants who earn the whole bonus (SC-41)."""
        return 3 * accounts.bonus_earned(self.view, self.ledger, PLENTY)

    @property
    def offers_best_load(self) -> bool:
        best = self.best_load
        return self.ledger.emigrants < best and self.row("emigrate").most >= best + best // 3

    def row(self, what: str, name: str = "") -> Row:
        wanted = order_for(self.colony, what, name, 1)
        amount = sum(amount_of(line) for line in self.own if _subject(line) == _subject(wanted))
        view, unspent = self.here, self.ledger.unspent
        if what == "emigrate":
            why_not = accounts.shipyard_objection(view, self.colony, "transport")
            return Row(amount, amount if why_not else min(self.ledger.population, self._berths), why_not)
        if what == "bonus":
            return Row(self.ledger.bonus, self._most_bonus(self.ledger.emigrants), None)
        if what == "build":
            more, limit = accounts.most_buildable(view, self.colony, name)
            return Row(amount, amount + more, None if more else limit)
        why_not = accounts.research_objection(view, name)
        done = why_not or name in self.whole.sheet.technologies
        return Row(
            amount,
            amount + (0 if done else min(unspent, accounts.owed(view.components, self.whole.sheet, name))),
            why_not,
        )

    def _most_bonus(self, emigrants: int) -> int:
        return max(0, min(accounts.bonus_earned(self.view, self.ledger, emigrants), self._berths - emigrants))

    @property
    def _berths(self) -> int:
        """The transports that it has ordered, and those that it still could."""
        affordable = self.ledger.unspent // self.view.components.prices["transport"].price
        return self.ledger.emigrants + self.ledger.bonus + min(affordable, accounts.in_stock(self.whole, "transport"))

    def with_amount(self, what: str, name: str, amount: int) -> list[Order]:
        """Emigrants come first (6.1.5), then research, so that what it unlocks can be built at once."""
        row = self.row(what, name)
        line = order_for(self.colony, what, name, min(amount, max(row.most, row.amount)))
        if what == "bonus":
            line = Emigrate(self.colony, self.ledger.emigrants, max(0, amount_of(line)))
        elif isinstance(line, Emigrate):
            line = replace(line, bonus=self._most_bonus(line.millions))
        own = {_subject(old): old for old in _merged(self.own)} | {_subject(line): line}
        kept = [order for order in own.values() if amount_of(order) > 0]
        kept.sort(key=lambda order: (Emigrate, Research, Build).index(type(order)))
        return for_most_output(self.view, [*self.before, *kept, *self.after])


class Pool:
    """All the colonies, as one payer of research."""

    def __init__(self, view: View) -> None:
        self.view = view

    def row(self, what: str, name: str) -> Row:
        view, ledgers = self.view, all_ledgers(self.view)
        amount = sum(ledger.invested.get(name, 0) for ledger in ledgers)
        why_not = accounts.research_objection(view, name)
        more = min(sum(ledger.unspent for ledger in ledgers), accounts.owed(view.components, view.sheet, name))
        return Row(amount, amount if why_not else amount + more, why_not)

    def paying(self, name: str, amount: int) -> View:
        """More is taken from the first colonies with points left, and less from the last that pay."""
        view = self.view
        lacking = amount - self.row("research", name).amount
        for ledger in all_ledgers(view)[:: 1 if lacking > 0 else -1]:
            paid = ledger.invested.get(name, 0)
            if (
                lacking
                and (ledger.unspent if lacking > 0 else paid)
                and (lacking < 0 or name not in view.sheet.technologies)
            ):
                view = trying(view, Desk(view, ledger.colony).with_amount("research", name, max(0, paid + lacking)))
                lacking -= accounts.ledger_of(view, ledger.colony).invested.get(name, 0) - paid
        return view


def for_most_output(view: View, lines: list[Order]) -> list[Order]:
    """SC-39: a colony goes last if industry that another researches would put more of its factories to work."""
    planned = trying(view, lines)
    unopened = replace(planned, draft=Draft((), replace(planned.sheet, ledgers=())))
    for ledger in planned.sheet.ledgers:
        if accounts.ledger_of(unopened, ledger.colony).output > ledger.output:
            moved = trying(view, sorted(lines_of(planned), key=lambda line: _is_for(line, ledger.colony)))
            if _output(moved) > _output(planned) and struck_lines(moved) <= struck_lines(planned):
                planned = moved
    return lines_of(planned)


def _is_for(line: Order, colony: PlanetId) -> bool:
    return isinstance(line, Spending) and line.colony == colony


def _merged(lines: Sequence[Spending]) -> Iterable[Spending]:
    """A program may have written several lines about one thing."""
    merged: dict[tuple[object, ...], Spending] = {}
    for line in lines:
        if (twin := merged.get(_subject(line))) and not isinstance(line, Emigrate):
            line = order_for(line.colony, line.kind, astuple(line)[1], amount_of(line) + amount_of(twin))
        merged[_subject(line)] = line
    return merged.values()


def _output(view: View) -> int:
    return sum(ledger.output for ledger in all_ledgers(view))


def overfull(view: View) -> dict[PlanetId, int]:
    """The millions that each colony would lose for want of room (SC-40)."""
    ledgers = [(ledger, view.me.colonies[ledger.colony]) for ledger in all_ledgers(view) if view.phase != "bonus"]
    excess = {
        ledger.colony: ledger.population - ledger.emigrants - colony.planet.capacity for ledger, colony in ledgers
    }
    return {colony: millions for colony, millions in excess.items() if millions > 0}


def next_to_spend(view: View, after: PlanetId) -> PlanetId | None:
    """The next colony in the list with points left, going round."""
    colonies = accounts.producers(view)
    place = colonies.index(after)
    others = colonies[place + 1 :] + colonies[:place]
    return next((colony for colony in others if accounts.ledger_of(view, colony).unspent), None)


def at_stake(view: View) -> bool:
    """Whether sealing now would lose points or people."""
    return any(ledger.unspent for ledger in all_ledgers(view)) or bool(overfull(view))


def describe(say: Narrator, line: Order) -> str:
    """A struck line may name anything at all, since a program may have written it."""
    colonies, components = say.view.me.colonies, say.view.components
    match line:
        case Build(_, item) if item in components.prices:
            subject = f"the {say.item(item)} order"
        case Research(_, technology) if technology in components.research:
            subject = f"the payment for {components.research[technology].name}"
        case _:
            subject = "the emigration order" if isinstance(line, Emigrate) else "an order"
    colony = colonies.get(line.colony) if isinstance(line, Spending) else None
    return f"{say.planet(colony.planet)}: {subject}" if colony else subject


def repeated(view: View) -> list[Order]:
    """Last time's orders, as far as they still can be given."""
    return fitted(view, [line for ledger in view.me.last_production for line in _orders_in(ledger)])


def _orders_in(ledger: Ledger) -> list[Order]:
    return [
        Emigrate(ledger.colony, ledger.emigrants, PLENTY),
        *(Research(ledger.colony, name, points) for name, points in ledger.invested.items()),
        *(Build(ledger.colony, item, count) for item, count in ledger.built.items()),
    ]
