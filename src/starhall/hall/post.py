"""Order sheets in and reports out, for the games that have them. Any carrier may use it: it takes and gives text."""

import re
from bisect import bisect_right
from hmac import compare_digest

from starhall import catalog
from starhall.engine import Commit, Reopen, Rewrite, Seat, View
from starhall.hall import timekeeping
from starhall.hall.change import Change
from starhall.hall.errors import NotKept
from starhall.hall.history import History
from starhall.hall.store import Store
from starhall.hall.table import Table
from starhall.sheets import Address, BadSheet, Receipt, Sheets


class Post:
    """One seat's, at one moment."""

    def __init__(self, store: Store, table: Table, seat: Seat) -> None:
        sheets = catalog.order_sheets(table.game.rules.id)
        if sheets is None:
            raise NotKept(f"{table.game.rules.name} has no order sheets or reports.")
        self.store, self.table, self.seat, self.view = store, table, seat, table.game.view(seat)
        self.sheets: Sheets = sheets
        self.address = Address(table.word, table.affairs.chairs[seat].sheet_key)

    def draft(self) -> str:
        return self.sheets.write(self.view, self.address)

    def receive(self, change: Change, text: str) -> Receipt:
        """The draft is reopened, replaced and sealed in one change, so no year runs on half of that."""
        seat, take_over = self.seat, change.game.rules.take_over
        receipt = self.sheets.receipt(self.view, text, self.address)
        if receipt.rejected:
            raise BadSheet(receipt.rejected)
        if receipt.check:
            return receipt
        if seat in self.view.resigned:
            if take_over is None:
                raise BadSheet("This seat has resigned, and takes no more sheets.")
            change.play(seat, take_over)
        if not change.game.view(seat).decision_id:
            change.play(seat, Reopen())
        timekeeping.heard_from(change, seat)
        change.play(seat, Rewrite(tuple(receipt.draft)))
        change.play(seat, Commit())
        return receipt

    def report(self, year: int | None) -> str:
        history = History(self.store.database, self.table)
        step, view, latest = self.table.step, self.view, self.sheets.reported(self.view)
        if year is not None and year != latest:
            if not 0 <= year < latest:
                raise NotKept(f"The reports so far are for years 0 to {latest}.")
            step, view = self._last_reporting(history, year)
        begun = [milestone.step for milestone in history.milestones() if milestone.step <= step]
        log = history.log(self.seat, 0, self.table.heard[self.seat], since=begun[-2:][0])
        return self.sheets.report(view, [entry.event for entry in log], self.address)

    def _last_reporting(self, history: History, year: int) -> tuple[int, View]:
        def view_at(step: int) -> View:
            return self.store.game_at(self.table, step).view(self.seat)

        steps = history.steps()
        step = steps[max(0, bisect_right(steps, year, key=lambda step: self.sheets.reported(view_at(step))) - 1)]
        if self.sheets.reported(view := view_at(step)) != year:
            raise NotKept(f"No seat was waited for after year {year}, so it has no report of its own.")
        return step, view


def seat_with_key(table: Table, key: str) -> Seat | None:
    def letters(spelt: str) -> str:
        return re.sub("[^a-z]", "", spelt)

    chairs = table.affairs.chairs
    return next((seat for seat in chairs if compare_digest(letters(chairs[seat].sheet_key), letters(key))), None)
