"""The sequence of play: the game master's review, if there is one, and then every race's sheet for the year."""

from collections.abc import Sequence
from typing import Any, ClassVar

from starhall.engine import EDITS, Action, Commit, Draft, Drafting, Refusal, Seat, Step, Task, Terms
from starhall.engine.drafts import Edit
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.orders import ORDERS
from starhall.games.quantum.reckoning import budget
from starhall.games.quantum.rules import trial, year
from starhall.games.quantum.rules.master import Review
from starhall.games.quantum.state import Game, Sheet
from starhall.games.quantum.view import View, master_of


class NoSheet(Edit, frozen=True):
    """No sheet came. Unlike the commit of an empty draft, which is a deliberate hold, it counts toward QT-58."""

    weight: ClassVar[float] = 0.01

    @classmethod
    def barred(cls, view: Any) -> Refusal | None:
        written = view.draft.lines and view.seat not in view.resigned
        return Refusal("QT-58", "There is a sheet: commit it, or empty it.") if written else None

    def edit(self, view: Any) -> Draft[Any, Any]:
        blank = view.question.blank(view)
        return Draft(view.draft.seats, Sheet(blank.race, blank.tally, missed=True), confirmed=view.draft.seats)


class NewYear(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        return (Orders(game.world.year, game.world.rulings.seconds),)


class Orders(Drafting, frozen=True):
    """Every race writes its sheet. Only a game master is told who has sent one."""

    actions: ClassVar = (*ORDERS, *EDITS, NoSheet)
    year: int
    seconds: int | None = None

    def sides(self, game: Game) -> Sequence[tuple[Seat, ...]]:
        races = game.world.races
        return [(seat,) for seat in game.seats if seat in races and not races[seat].out]

    def seen_waiting(self, game: Game, viewer: Seat | None) -> tuple[Seat, ...]:
        master = master_of(game.seats, game.options)
        return tuple(seat for seat in game.waiting if viewer and viewer in (seat, master))

    def terms(self, view: View) -> Terms:
        return Terms(self.seconds, on_expiry="default", secret=True)

    def blank(self, view: View) -> Sheet:
        assert view.race is not None
        desk = Desk(view.race, view.components, view.options, view.year)
        budget.open_books(desk)
        return Sheet(view.race, desk.tally)

    def fault(self, view: View) -> None:
        """A bad line is skipped and reported. The rest of the sheet stands."""

    def default(self, view: View) -> Action:
        return Commit() if view.draft and view.draft.lines else NoSheet()

    def automatic(self, view: View) -> tuple[Action, str] | None:
        if view.seat in view.resigned and view.options.dropout != "computer":
            return NoSheet(), "the race is dropped"
        return None

    def vetting(self, game: Game) -> Sequence[Step]:
        master = master_of(game.seats, game.options)
        return (trial.Trial(master, self.year),) if master and trial.wanted(game.standing_orders(master)) else ()

    def resolve(self, game: Game, drafts: Sequence[Draft[Any, Any]]) -> Sequence[Step]:
        if result := year.resolve(game, {draft.seats[0]: draft for draft in drafts}):
            game.finish(result)
            return ()
        return next_year(game)


def next_year(game: Game) -> Sequence[Step]:
    master = master_of(game.seats, game.options)
    return (Review(master, game.world.year), NewYear()) if master else (NewYear(),)
