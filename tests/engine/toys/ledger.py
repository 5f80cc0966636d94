"""Ledger: each year every seat sends a whole order sheet. A bad line is skipped, and the rest stands."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from starhall.engine import (
    EDITS,
    Between,
    Commit,
    Drafting,
    Event,
    Game,
    OneOf,
    Order,
    Refusal,
    Result,
    Text,
    View,
)
from tests.engine.toys import Toy

INCOME = 10
YEARS = 2


class Books(Struct, frozen=True):
    reserve: int = INCOME
    designs: tuple[str, ...] = ()
    ships: int = 0


class World(Struct, frozen=True):
    books: Mapping[str, Books]
    year: int = 1


class LedgerView(View, frozen=True, kw_only=True):
    year: int
    books: Books | None


class Skipped(Event, frozen=True):
    line: int
    rule: str


class Design(Order, frozen=True):
    name: str

    @staticmethod
    def name_choices(view):
        return Text(20, Refusal("Q1", "A name has up to 20 letters."))

    def write(self, view):
        return replace(view.draft.sheet, designs=(*view.draft.sheet.designs, self.name))


class Build(Order, frozen=True):
    design: str
    count: int = 1

    @staticmethod
    def design_choices(view):
        broke = None if view.draft.sheet.reserve >= 3 else Refusal("Q3", "You cannot pay.")
        return OneOf(view.draft.sheet.designs, Refusal("Q2", "You have no such design."), lambda _: broke)

    @staticmethod
    def count_choices(view, design):
        return Between(1, view.draft.sheet.reserve // 3, Refusal("Q3", "You cannot pay."))

    def write(self, view):
        books = view.draft.sheet
        return replace(books, reserve=books.reserve - 3 * self.count, ships=books.ships + self.count)


class Year(Drafting, frozen=True):
    actions: ClassVar = (Design, Build, *EDITS)

    def blank(self, view):
        return view.books

    def fault(self, view):
        return None

    def default(self, view):
        return Commit()

    def resolve(self, game, drafts):
        for draft in drafts:
            for index, refusal in draft.struck.items():
                game.tell(Skipped(index + 1, refusal.rule), to=draft.seats)
        books = {draft.seats[0]: replace(draft.sheet, reserve=draft.sheet.reserve + INCOME) for draft in drafts}
        game.world = World(books, game.world.year + 1)
        if game.world.year <= YEARS:
            return [self]
        ships = {seat: books[seat].ships for seat in game.seats}
        game.finish(Result(tuple(seat for seat in ships if ships[seat] == max(ships.values())), ships))
        return []


class Ledger(Toy):
    id = name = "ledger"
    players = (2, 3)
    package = __name__
    world_type = World
    sheet_type = Books

    def set_up(self, game):
        game.world = World(dict.fromkeys(game.seats, Books()))
        return [Year()]

    def view(self, game, seat, shared):
        return LedgerView(**shared, year=game.world.year, books=game.world.books.get(seat))


RULES = Ledger()


def start(players=2):
    return Game.start(RULES, players, seed=1)
