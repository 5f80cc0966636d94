"""When cards may be played: in the polled windows (supplement 3.1), and in the active side's own time (SI-36)."""

from collections.abc import Sequence
from typing import ClassVar

from starhall.engine import Action, Drafting, Jointly, Poll, Refusal, Seat, Step, Task
from starhall.games.stelcon.components import Window
from starhall.games.stelcon.rules import hops
from starhall.games.stelcon.rules.table import edit_budget
from starhall.games.stelcon.state import Game
from starhall.games.stelcon.view import View

DOCK_FIRST = Refusal("SI-3", "Ships in the Shipyard must move first.")


class OpenWindow(Task, frozen=True):
    window: Window

    def run(self, game: Game) -> Sequence[Step]:
        # Windows lead to plays, and plays to windows, so the circle of imports is broken here.
        from starhall.games.stelcon.rules import polls

        return (polls.poll(game, self.window),)


class OwnTime:
    """A question of steps 1 to 3, put to the active side."""

    __slots__ = ()
    window: ClassVar[Window] = "turn"

    def resumption(self) -> Step:
        """What asks it again after an interrupt."""
        raise NotImplementedError


def window_of(view: View) -> Window:
    window: Window = view.question.window  # type: ignore[union-attr]
    return window


def dock_first(view: View) -> Refusal | None:
    """SI-3. It bars no answer to a poll, which a teammate's card can open before the seat's dock moves."""
    budget = view.galaxy.turn.budgets.get(view.me)
    return DOCK_FIRST if budget and budget.must_move and not isinstance(view.question, Poll) else None


class Deed(Action, frozen=True):
    """Something done in the side's own time. It ends the dock moves, and locks the hops planned so far (SI-11)."""

    @classmethod
    def barred(cls, view: View) -> Refusal | None:
        return dock_first(view) or unsound_plan(view)

    def perform(self, game: Game, seat: Seat) -> Sequence[Step]:
        raise NotImplementedError

    def ends_dock_moves(self, game: Game) -> bool:
        return True

    def apply(self, game: Game, seat: Seat) -> Sequence[Step] | None:
        question = game.question
        if isinstance(question, Drafting):
            draft = game.view(seat).draft
            assert draft is not None
            hops.carry_out(game, draft)
        elif self.ends_dock_moves(game):
            end_dock_moves(game, seat)
        steps = self.perform(game, seat)
        return (*steps, question.resumption()) if steps or isinstance(question, Drafting) else None


def end_dock_moves(game: Game, seat: Seat) -> None:
    if (budget := game.world.galaxy.turn.budgets.get(seat)) and budget.may_move:
        edit_budget(game, seat, may_move=())


def unsound_plan(view: View) -> Refusal | None:
    if isinstance(view.question, Poll | Jointly) or not (fault := view.asked(Drafting).fault(view)):
        return None
    return Refusal(fault.rule, f"That would lock the moves planned so far. {fault.reason}")
