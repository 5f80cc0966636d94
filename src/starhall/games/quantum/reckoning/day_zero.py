"""Day 0, as far as it is a race's own affair. The year is run with it, and a forecast is nothing more than it."""

from collections.abc import Mapping, Sequence

from msgspec.json import encode

from starhall.engine import IllegalAction, Refusal
from starhall.games.quantum import events
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders import FirstYear, Line
from starhall.games.quantum.orders.line import Stage
from starhall.games.quantum.reckoning import bills, budget, duties


class DayZero:
    """Call `open`, settle treaties between the races, and call `spend`."""

    def __init__(self, desk: Desk, lines: Sequence[Line], struck: Mapping[int, Refusal] | None = None) -> None:
        self.desk = desk
        self.struck = struck or {}
        self.lines = list(enumerate(lines))
        self.ran: list[Line] = []
        self.prices: dict[int, int] = {}  # By line.
        self.spent = 0

    def open(self) -> None:
        """The pre-game purchase, if this is the first year, and step 2."""
        budget.open_books(self.desk)
        if self.desk.race.pregame:
            self._buy_before_play()
        self._run_stage(Stage.GOVERNMENT)
        self._run_stage(Stage.TREATIES)

    def spend(self) -> None:
        """Steps 3 to 8."""
        desk, race = self.desk, self.desk.race
        budget.open_books(desk)
        reserve, receipts, production = race.reserve, race.receipts, desk.tally["production"]
        race.reserve, race.receipts = reserve + receipts + desk.tally["income"], 0
        self._run_stage(Stage.ECONOMIES)
        paid = bills.pay(desk)
        self._run_stage(Stage.SPENDING)
        lost = max(0, race.reserve - production)
        race.reserve -= lost
        trade = desk.tally["income"] - production
        desk.tell(events.Accounts(reserve, production, trade, receipts, paid, self.spent, lost, race.reserve))
        desk.memo.clear()
        duties.send_for_repairs(desk)
        duties.check_supply(desk)

    def _buy_before_play(self) -> None:
        desk, race = self.desk, self.desk.race
        purse = race.reserve
        ends = (index for index, line in self.lines if isinstance(line, FirstYear) and index not in self.struck)
        end = next(ends, len(self.lines))
        for index, line in self.lines[:end]:
            self._run(index, line)
        FirstYear().perform(desk)
        lost = purse - self.spent - race.reserve
        desk.tell(events.Accounts(purse, 0, 0, 0, {}, self.spent, lost, race.reserve, pregame=True))
        self.lines, self.spent = self.lines[end + 1 :], 0

    def _run_stage(self, stage: Stage) -> None:
        for index, line in self.lines:
            if line.stage == stage:
                self._run(index, line)

    def _run(self, index: int, line: Line) -> None:
        desk = self.desk
        if refusal := self.struck.get(index):
            desk.tell(events.Skipped(index, refusal.rule, refusal.reason, order=encode(line).decode()))
            return
        attempt: Line | None = line
        while attempt is not None:
            try:
                attempt = self._affordable(attempt)
                break
            except IllegalAction as illegal:
                refusal, attempt = refusal or illegal.refusal, attempt.cut_down(desk)
        if attempt is not None:
            price = self.prices[index] = attempt.price(desk)
            desk.race.reserve -= price
            self.spent += price
            attempt.perform(desk)
            self.ran.append(attempt)
        if refusal:
            line.forgo(desk, attempt)
            desk.tell(events.Skipped(index, refusal.rule, refusal.reason, attempt is not None, encode(line).decode()))

    def _affordable(self, line: Line) -> Line:
        line = line.checked(self.desk)
        price, left = line.price(self.desk), self.desk.race.reserve
        if price > left:
            raise IllegalAction(Refusal("1.1", f"It costs {price:,} RP, and {left:,} are left."))
        return line
