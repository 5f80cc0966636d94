"""One table's computer seats: their bots, their budget, and what happens when one fails."""

import logging
from concurrent.futures import Future
from threading import Thread
from time import monotonic
from typing import Any

from msgspec import Struct

from starhall import catalog
from starhall.bots import Bot
from starhall.engine import Action, Game, Seat, View
from starhall.hall.seating import usual_bot
from starhall.hall.table import Move, Table, computer_to_move, play

logger = logging.getLogger(__name__)


class Budget(Struct, frozen=True):
    seconds: float = 10.0  # For one action.
    actions: int = 2000  # By one seat in a row: more, and it is going in circles.
    run_seconds: float = 0.25  # Then what has been played is stored and shown, and other tables get their turn.


class Computer:
    def __init__(self, budget: Budget, strict: bool) -> None:
        self.budget, self.strict = budget, strict
        self.bots: dict[Seat, Bot] = {}  # Kept between calls, since a bot may remember its plan.
        self._last_seat: Seat | None = None
        self._in_a_row = 0

    def run(self, table: Table) -> tuple[Game[Any], list[Move]]:
        """Play on a clone until a person is waited for, or the run's time is up."""
        game = table.game.clone()
        played: list[Move] = []
        until = monotonic() + self.budget.run_seconds
        while (seat := computer_to_move(game, table.occupants)) and (not played or monotonic() < until):
            played.append(self._move(table, game, seat))
        if not computer_to_move(game, table.occupants):
            self._last_seat = None
        return game, played

    def _move(self, table: Table, game: Game[Any], seat: Seat) -> Move:
        view = game.view(seat)
        decision = view.decision
        assert decision is not None
        self._in_a_row = self._in_a_row + 1 if seat == self._last_seat else 1
        self._last_seat = seat
        if self._in_a_row <= self.budget.actions + 1:
            try:
                return play(game, seat, decision.id, decision.check(self._choose(table, seat, view)))
            except Exception:
                self.bots.pop(seat, None)
                if self.strict:
                    raise
                logger.exception("The %s bot failed at table %d, so its default is played.", seat, table.key)
        return play(game, seat, decision.id, decision.default)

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
