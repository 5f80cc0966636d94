"""Writes a production draft from a blank sheet, cutting each order down to what the rules allow."""

from msgspec.structs import replace

from starhall.engine import Draft, Drafting, Order
from starhall.games.stellar_conquest.rules import accounts
from starhall.games.stellar_conquest.rules.production import Build, Emigrate, Research
from starhall.games.stellar_conquest.state import Ledger, PlanetId
from starhall.games.stellar_conquest.view import View


class Clerk:
    def __init__(self, view: View) -> None:
        self.lines: list[Order] = []
        self.view = replace(view, draft=Draft((view.me.seat,), view.asked(Drafting).blank(view)))

    @property
    def technologies(self) -> tuple[str, ...]:
        return self.view.sheet.technologies

    def ledger(self, colony: PlanetId) -> Ledger:
        return accounts.ledger_of(self.view, colony)

    def built(self, item: str) -> int:
        return sum(ledger.built.get(item, 0) for ledger in self.view.sheet.ledgers)

    def berths(self, colony: PlanetId) -> int:
        """How many transports the colony could load."""
        if accounts.shipyard_objection(self.view, colony, "transport"):
            return 0
        affordable = self.ledger(colony).unspent // self.view.components.prices["transport"].price
        return min(affordable, accounts.in_stock(self.view, "transport"))

    def emigrate(self, colony: PlanetId, millions: int, bonus: int) -> None:
        if millions:
            self._write(Emigrate(colony, millions, bonus))

    def build(self, colony: PlanetId, item: str, count: float) -> int:
        """Returns how many were built."""
        count = int(min(count, accounts.most_buildable(self.view, colony, item)[0])) if count >= 1 else 0
        if count:
            self._write(Build(colony, item, count))
        return count

    def research(self, colony: PlanetId, technology: str, points: float) -> None:
        if not accounts.research_objection(self.view, technology):
            points = int(min(points, self.ledger(colony).unspent, self.owed(technology)))
            if points > 0:
                self._write(Research(colony, technology, points))

    def owed(self, technology: str) -> int:
        return accounts.owed(self.view.components, self.view.sheet, technology)

    def _write(self, order: Order) -> None:
        self.lines.append(order)
        self.view = replace(self.view, draft=Draft((self.view.me.seat,), order.write(self.view)))
