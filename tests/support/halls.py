"""Shorthand for playing at a hall in this process."""

from functools import reduce
from operator import or_

import msgspec

from starhall.engine import Commit
from starhall.hall import REQUESTS, Pace


def answer(hall, table_id, seat, action=None):
    decision = hall.look(table_id, seat).view.decision
    return hall.act(table_id, seat, decision.id, action or decision.default)


def off_turn(hall, table_id, seat, action):
    return hall.act(table_id, seat, hall.look(table_id, seat).view.anytime.id, action)


def play_defaults(hall, table_id, until=lambda view: view.result):
    """Answer for every person with defaults, until a spectator's view satisfies `until`."""
    hall.settle()
    while not until(view := hall.look(table_id, None).view):
        answer(hall, table_id, view.waiting[0])
        hall.settle()


def bidding(view):
    return len(view.waiting) > 1


class Party:
    """A table of people at separate screens, who have all taken their seats."""

    def __init__(self, hall, game, players=2, pace="correspondence", options=None, bots=(), **figures):
        made = hall.create(game, ["human", *["open"] * (players - 1), *bots], options, pace=Pace(pace, **figures))
        self.hall, self.id = hall, made.id
        self.tokens = {
            it.seat: it.token or hall.claim(it.invitation) for it in made.places if it.token or it.invitation
        }
        self.seats = list(self.tokens)
        self.tokens["host"] = made.host_token
        hall.settle()

    def ask(self, who, kind, **fields):
        token = self.hall.ask(self.tokens[who], msgspec.convert({"kind": kind, **fields}, reduce(or_, REQUESTS)))
        self.hall.settle()
        return token

    def look(self, seat=None):
        return self.hall.look(self.id, seat)

    def view(self, seat=None):
        return self.look(seat).view

    def own(self, seat):
        return self.look(seat).desk.own

    def left(self, seat):
        deadline = self.own(seat).deadline
        return deadline and deadline.due - self.hall.clock()

    @property
    def game(self):
        return self.hall.room.table(self.id).game

    def answer(self, seat, action=None):
        answer(self.hall, self.id, seat, action)
        self.hall.settle()

    def play(self, until, but=()):
        """Defaults, or a sealed draft, for all but those seats."""
        while not until() and (seat := next((seat for seat in self.game.waiting if seat not in but), None)):
            decision = self.view(seat).decision
            self.answer(seat, Commit() if decision.offers(Commit) else None)

    def talk(self, seat=None):
        return [remark.text for remark in self.hall.talk(self.look(seat), 100)]

    def heard(self, seat, kind):
        return [entry.event for entry in self.hall.log(self.look(seat)) if isinstance(entry.event, kind)]

    def subscribe(self):
        for seat in self.seats:
            self.ask(seat, "set_webhook", url=f"https://hooks.example/{seat}")
        return self
