"""What the computer plays at one table: its own seats and overdue answers, within a budget."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Thread
from time import monotonic, sleep
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from starhall import catalog
from starhall.bots import Bot
from starhall.engine import Action, AnsweredFor, Game, Jointly, Seat, View
from starhall.hall.deadlines import TIME_RAN_OUT
from starhall.hall.seating import people, usual_bot
from starhall.hall.table import Move, Table, computer_to_move, play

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
    overdue: bool  # It answers for a person whose time ran out.


class Computer:
    def __init__(self, budget: Budget, strict: bool) -> None:
        self.budget, self.strict = budget, strict
        self.bots: dict[Seat, Bot] = {}  # Kept between calls, since a bot may remember its plan.
        self._last: View | None = None
        self._in_a_row = 0

    def run(self, table: Table, now: float) -> tuple[Game[Any], list[Planned]]:
        """Play on a clone: overdue answers, then bots until a person is waited for or the run's time is up."""
        game = table.game.clone()
        planned = []
        until = monotonic() + self.budget.run_seconds
        for late, deadline in table.deadlines.items():
            if deadline.due <= now and game.view(late).decision_id == deadline.decision:
                planned.append(self._plan(table, game, late, overdue=True))
                self.bots.pop(late, None)  # The person plays on, so whatever it meant to do next is void.
        while (seat := computer_to_move(game, table.occupants)) and (not planned or monotonic() < until):
            planned.append(self._plan(table, game, seat, overdue=False))
        if not computer_to_move(game, table.occupants):
            self._last = None
        return game, planned

    def _plan(self, table: Table, game: Game[Any], seat: Seat, overdue: bool) -> Planned:
        began = monotonic()
        view = game.view(seat)
        assert view.decision is not None
        terms = view.decision.terms
        self._in_a_row = self._in_a_row + 1 if self._last and _same_side(self._last, view) else 1
        self._last = view
        by_default = (overdue and terms.on_expiry == "default") or self._in_a_row > self.budget.actions + 1
        move = None if by_default else self._bots_move(table, game, view, overdue)
        move = move or _play(game, view, view.decision.default, overdue)
        if terms.secret and people(table.occupants, view.resigned):
            # Or a slow answer would tell a person that there was something to think about.
            sleep((began - monotonic()) % self.budget.secret_slot)
        return Planned(move, view, overdue)

    def _bots_move(self, table: Table, game: Game[Any], view: View, overdue: bool) -> Move | None:
        assert view.seat is not None
        assert view.decision is not None
        try:
            return _play(game, view, view.decision.check(self._choose(table, view.seat, view)), overdue)
        except Exception:
            self.bots.pop(view.seat, None)
            if self.strict:
                raise
            logger.exception("The %s bot failed at table %d, so its default is played.", view.seat, table.key)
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


def _play(game: Game[Any], view: View, action: object, overdue: bool) -> Move:
    seat, decision = view.seat, view.decision
    assert seat is not None
    assert decision is not None
    move = play(game, seat, decision.id, action)
    if not overdue:
        return move
    notice = AnsweredFor(seat, decision.question.kind, TIME_RAN_OUT, audience=(seat,))
    return replace(move, events=(notice, *move.events))


def carried_over(table: Table, planned: Sequence[Planned]) -> tuple[Game[Any], list[Move]]:
    """A person acted while the bots thought. Keep each move for as long as its seat sees what it was chosen from."""
    game = table.game.clone()
    played = []
    for move, then, overdue in planned:
        view = game.view(move.seat)
        # A rival's commit changes only who is waited for, and should not make a bot think again.
        if replace(view, waiting=()) != replace(then, waiting=()) or (overdue and move.seat not in table.deadlines):
            break
        played.append(_play(game, view, move.action, overdue))
    return game, played
