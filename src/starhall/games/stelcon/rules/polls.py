"""Polls: who is asked, for how long, and whose answer happens (supplement 3.2 and 3.3).

None of it looks at what a hand holds.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from starhall.engine import Action, Poll, Seat, Step, Terms
from starhall.games.stelcon.components import Window
from starhall.games.stelcon.rules import chain, legality, plays, standing
from starhall.games.stelcon.rules.table import look
from starhall.games.stelcon.rules.timing import Deed, OpenWindow
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.state import Game
from starhall.games.stelcon.tally import combatants
from starhall.games.stelcon.view import View

COMBATANTS_TIME = 3


class Pass(Action, frozen=True):
    weight: ClassVar[float] = 1


class CardPoll(Poll, frozen=True):
    actions: ClassVar = (Pass, *plays.PLAYS)
    window: Window
    involved: tuple[Seat, ...]

    def default(self, view: View) -> Action:
        return Pass()

    def terms(self, view: View) -> Terms:
        seconds = view.options.poll_seconds * (COMBATANTS_TIME if view.me in combatants(view.table) else 1)
        return Terms(seconds if view.options.pace == "live" else None, on_expiry="default", secret=True)

    def automatic(self, view: View) -> tuple[Action, str] | None:
        reason = standing.why_unasked(view.standing, view.options, view.me in self.involved)
        if not reason:
            return None
        match = next(standing.matches(view.table, view.me, view.standing, self.window), None)
        return (match[1], "by standing order") if match else (Pass(), reason)

    def answered(self, game: Game, answers: Mapping[Seat, Action]) -> Sequence[Step]:
        if all(isinstance(answer, Pass) for answer in answers.values()):
            return chain.unanswered(game) if self.window == "reply" else ()
        s = look(game)
        seat, answer = next((it, answers[it]) for it in priority(game) if isinstance(answers.get(it), Deed))
        assert isinstance(answer, Deed)
        # Whether the seat was asked is no guide: it may have changed its level since it answered.
        matches = standing.matches(s, seat, game.standing_orders(seat), self.window)
        if used := next((order for order, play in matches if play == answer), None):
            game.drop_standing_order(seat, used.key)
        steps = answer.perform(game, seat)
        return steps if self.window == "reply" else (*steps, OpenWindow(self.window))


def priority(game: Game) -> Sequence[Seat]:
    """The order that the lead has set is its secret, so a poll lists its seats as they sit."""
    s = look(game)
    lead = s.turn.seats[0]
    order = game.standing_orders(lead).get(standing.PRIORITY)
    return (*s.turn.seats, *(order.seats if order else ()), *combatants(s), *s.clockwise_from(lead))


def involved(s: Situation, window: Window) -> set[Seat | None]:
    if window == "explore":
        assert s.galaxy.exploration is not None
        return {s.galaxy.exploration.seat}
    concerned: set[Seat | None] = set(combatants(s))
    if window == "reply":
        *earlier, newest = s.galaxy.pending
        concerned |= {newest.beneficiary, *map(s.holder_of, legality.verb_of(s, newest).struck(s, newest))}
        if earlier:  # A reply's target is the card before it.
            concerned |= {earlier[-1].player, earlier[-1].beneficiary}
    return concerned


def poll(game: Game, window: Window) -> CardPoll:
    s = look(game)
    player = s.galaxy.pending[-1].player if window == "reply" else None
    seats = tuple(it for it in s.seats if it != player and (game.world.hands[it] or legality.usable(s, it, window)))
    concerned = involved(s, window)
    return CardPoll(seats, window, tuple(seat for seat in seats if seat in concerned))
