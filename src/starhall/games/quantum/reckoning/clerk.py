"""Writes a sheet for a race that no person plays. Each line is tried on a copy, and kept if legal and affordable."""

from starhall.engine import IllegalAction
from starhall.games.quantum import orders, phrases
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.reckoning import bills, budget, settings
from starhall.games.quantum.state import TREATIES, Fleet, Label


class Clerk:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk.copy()
        self.race = self.desk.race
        self.lines: list[orders.Line] = []
        budget.open_books(self.desk)

    def order(self, line: orders.Line, keeping: int = 0) -> bool:
        """Whether it was written. One with a price must leave `keeping` in the reserve."""
        try:
            line = line.checked(self.desk)
        except IllegalAction:
            return False
        price = line.price(self.desk)
        if price and price > self.race.reserve - keeping:
            return False
        self.race.reserve -= price
        line.perform(self.desk)
        self.lines.append(line)
        return True

    def set(self, name: str, value: str, fleet: Fleet | None = None, versus: Label | None = None) -> None:
        if settings.setting(self.race, name, fleet, versus) != value:
            self.order(orders.Set(name, value, fleet.name if fleet else None, versus))

    def draw_up(self, line: orders.DrawUp) -> None:
        if self.race.designs.get(line.name) != line.design(self.desk):
            self.order(line)

    def take_income(self) -> None:
        budget.open_books(self.desk)
        self.race.reserve += self.race.receipts + self.desk.tally["income"]
        self.race.receipts = 0

    def pay_bills(self) -> None:
        bills.pay(self.desk)

    def observe_courtesies(self) -> None:
        """The same for non-players and computer players, so that none of them tells which a race is."""
        for label, contact in self.race.contacts.items():
            if contact.met == self.desk.year - 1 and contact.relation in TREATIES:
                self.order(orders.Message(label, phrases.GREETING))
            if contact.relation == "alliance":
                self.set("passage", "yes", versus=label)
            if contact.trade and not budget.can_be_port(self.desk, contact.port):
                any(self.order(orders.Port(label, at)) for at in self.race.populations)
