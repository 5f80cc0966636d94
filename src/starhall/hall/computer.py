"""What the computer plays at one table: its own seats, the caretaker's and overdue answers, within a budget."""

import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from threading import Thread
from time import monotonic, sleep
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from starhall import catalog
from starhall.bots import Bot
from starhall.engine import Action, Game, Jointly, Seat, TimeRanOut, View
from starhall.hall.change import Change
from starhall.hall.mandates import Mandate, mandate_for, next_mandate
from starhall.hall.seating import usual_bot
from starhall.hall.table import Move, Table, play

logger = logging.getLogger(__name__)


class Budget(Struct, frozen=True):
    seconds: float = 10.0  # For one action.
    actions: int = 2000  # By one side in a row: more, and it is going in circles.
    run_seconds: float = 0.25  # Then what has been played is stored and shown, and other tables get their turn.
    secret_slot: float = 0.005  # An answer to a secret question takes a whole number of these.


class Planned(NamedTuple):
    """A move that is not yet stored."""

    move: Move
    view: View  # What it was chosen from.
    mandate: Mandate


class Computer:
    def __init__(self, budget: Budget, strict: bool) -> None:
        self.budget, self.strict = budget, strict
        self.bots: dict[Seat, Bot] = {}  # Kept between calls, since a bot may remember its plan.
        self._left_at: Mapping[Seat, int] = {}  # How often each seat had acted when the last run ended.
        self._last: View | None = None
        self._in_a_row = 0

    def run(self, table: Table) -> tuple[Game[Any], list[Planned]]:
        """Play on a clone, until a person is waited for or the run's time is up."""
        game = table.game.clone()
        planned: list[Planned] = []
        until = monotonic() + self.budget.run_seconds
        # A bot's plan is void if its moves were not stored, or if a person or another server has played its seat.
        acted = game.state.anytime_serials
        self.bots = {seat: bot for seat, bot in self.bots.items() if self._left_at.get(seat) == acted[seat]}
        while (mandate := next_mandate(game, table.affairs)) and (not planned or monotonic() < until):
            planned.append(self._plan(table, game, mandate))
        if not mandate:
            self._last = None
        self._left_at = game.state.anytime_serials
        return game, planned

    def _plan(self, table: Table, game: Game[Any], mandate: Mandate) -> Planned:
        began = monotonic()
        view = game.view(mandate.seat)
        assert view.decision is not None
        self._in_a_row = self._in_a_row + 1 if self._last and _same_side(self._last, view) else 1
        self._last = view
        by_default = mandate.by == "default" or self._in_a_row > self.budget.actions + 1
        move = None if by_default else self._bots_move(table, game, view)
        move = move or play(game, mandate.seat, view.decision.id, view.decision.default)
        if view.decision.terms.secret and table.affairs.people(view.resigned):
            # Or a slow answer would tell a person that there was something to think about.
            sleep((began - monotonic()) % self.budget.secret_slot)
        return Planned(move, view, mandate)

    def _bots_move(self, table: Table, game: Game[Any], view: View) -> Move | None:
        seat, decision = view.seat, view.decision
        assert seat is not None
        assert decision is not None
        try:
            return play(game, seat, decision.id, decision.check(self._choose(table, seat, view)))
        except Exception:
            self.bots.pop(seat, None)
            if self.strict:
                raise
            logger.exception("A bot failed, so its default is played.", extra={"table": table.word, "seat": seat})
            return None

    def _choose(self, table: Table, seat: Seat, view: View) -> Action:
        if self._in_a_row > self.budget.actions:
            raise TimeoutError(f"It has played {self.budget.actions} actions without ending its turn.")
        if seat not in self.bots:
            self.bots[seat] = catalog.bot_for(view.game, table.occupants[seat].bot or usual_bot(view.game))
        answer: Future[Action] = Future()
        # A thread cannot be stopped, but one that overruns can be left behind: it holds only a view.
        Thread(target=_think, args=(self.bots[seat], view, answer), name="bot", daemon=True).start()
        return answer.result(self.budget.seconds)


def _think(bot: Bot, view: View, answer: Future[Action]) -> None:
    try:
        answer.set_result(bot.choose(view))
    except Exception as error:
        answer.set_exception(error)


def _same_side(earlier: View, later: View) -> bool:
    """Teammates count as one, since two bots can go in circles by undoing each other's work."""
    if earlier.draft and later.seat in earlier.draft.seats:
        return True
    together = isinstance(later.question, Jointly) and type(earlier.question) is type(later.question)
    return together or earlier.seat == later.seat


def adopt(change: Change, began: Table, game: Game[Any], planned: Sequence[Planned]) -> None:
    """Add the planned moves to a change. If the table has changed since, each must still have its view and mandate."""
    if change.table.revision == began.revision:
        change.take(game, [plan.move for plan in planned])
    else:
        for move, then, mandate in planned:
            # A rival's commit changes only who is waited for, and should not make a bot think again.
            unchanged = replace(change.game.view(mandate.seat), waiting=()) == replace(then, waiting=())
            if not unchanged or mandate_for(change.game, change.affairs, mandate.seat) != mandate:
                break
            change.play(mandate.seat, move.action)
    for index, (move, (_, view, mandate)) in enumerate(zip(change.moves, planned, strict=False)):
        turn = change.chair(mandate.seat).turn
        if mandate.overdue and turn and not turn.told_of_lapse and view.question:
            notice = TimeRanOut(mandate.seat, view.question.kind, audience=(mandate.seat,))
            change.moves[index] = replace(move, events=(notice, *move.events))
            change.edit_chair(mandate.seat, turn=replace(turn, told_of_lapse=True))
        if change.chair(mandate.seat).queue and mandate.by == "bot":
            change.edit_chair(mandate.seat, queue=None)
            change.record("Your queued moves were dropped: the computer has moved for you.", mandate.seat)
