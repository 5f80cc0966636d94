"""Moves queued ahead of a turn: rehearsing them, and playing or dropping them when it comes."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from starhall import catalog
from starhall.engine import AnsweredFor, Event, Game, IllegalAction, Poll, Seat, View, to_json
from starhall.engine.offers import fields_of
from starhall.hall.affairs import Queue
from starhall.hall.change import Change
from starhall.hall.errors import Declined, TooMany
from starhall.hall.mandates import mandate_for
from starhall.hall.table import digest

MOST_ACTIONS, LARGEST_QUEUE = 100, 2**15  # The latter in bytes of JSON.
FARTHEST = 500  # Decisions from now to the seat's next turn.


def keep(change: Change, seat: Seat, actions: Sequence[Mapping[str, Any]]) -> None:
    """Replace the seat's queue."""
    view = change.game.view(seat)
    if actions and not can_queue(view):
        raise Declined("Moves can be queued only while another player has the turn, in a game that takes turns.")
    if len(actions) > MOST_ACTIONS or len(msgspec.json.encode(actions)) > LARGEST_QUEUE:
        raise TooMany(f"A queue holds at most {MOST_ACTIONS} actions, and {LARGEST_QUEUE:,} bytes.")
    for action in actions:
        fields_of(action)
    change.edit_chair(seat, queue=Queue(tuple(actions), _footing(view)) if actions else None)


def can_queue(view: View) -> bool:
    return view.anytime is not None and view.decision is None and view.seat not in view.resigned and bool(view.footing)


def _footing(view: View) -> dict[str, bytes]:
    return {reason: digest(value) for reason, value in view.footing.items()}


def _is_turn(view: View) -> bool:
    """As against a poll, or a question that a rival's move has raised."""
    question = view.question
    return bool(view.decision and question and not isinstance(question, Poll) and not question.delegable_as(view))


def is_due(change: Change) -> Seat | None:
    """A seat whose queue is to be played or dropped now."""
    for seat in change.game.waiting:
        queue = change.chair(seat).queue
        if queue and _is_turn(change.game.view(seat)) and not mandate_for(change.game, change.affairs, seat):
            return seat
    return None


def play_those_due(change: Change) -> None:
    while seat := is_due(change):
        queue = change.chair(seat).queue
        assert queue is not None
        change.edit_chair(seat, queue=None)
        if reason := _play_first(change, seat, queue):
            change.record(f"Your {'remaining ' * bool(queue.begun)}queued moves were dropped: {reason}", seat)
        elif not queue.actions[1:]:
            change.record("Your queued moves were played.", seat)


def _play_first(change: Change, seat: Seat, queue: Queue) -> str | None:
    view = change.game.view(seat)
    assert view.decision is not None
    if queue.begun is None:
        if changed := [reason for reason, now in _footing(view).items() if queue.footing.get(reason) != now]:
            return f"{', and '.join(changed)}."
    elif queue.begun != view.progress:
        return "the turn had ended."
    first, *rest = queue.actions
    try:
        change.play(seat, view.decision.check(first))
    except IllegalAction as illegal:
        return f"“{first['kind'].replace('_', ' ')}” is no longer legal. {illegal.reason}"
    change.edit_chair(seat, absence=None)
    if rest:
        change.edit_chair(seat, queue=replace(queue, actions=tuple(rest), begun=view.progress))
    return None


class Rehearsal(NamedTuple):
    game: Game[Any]  # Imagined from the seat's view, at its next turn, with the queue played.
    events: tuple[Event, ...] = ()
    actions: tuple[Mapping[str, Any], ...] = ()
    closed: bool = False  # The last action rolls, reveals or ends the turn. It is not shown, and none can follow.

    def after(self, seat: Seat, action: object) -> "Rehearsal":
        decision, game = self.game.view(seat).decision, self.game.clone()
        if self.closed or decision is None:
            raise Declined("What follows your last queued move cannot be known yet. Take it back, or wait.")
        checked = decision.check(action)
        heard = tuple(event for event in game.apply(seat, checked) if event.seen_by(seat))
        actions = (*self.actions, to_json(checked))
        news = (event for event in heard if event.reveals and not isinstance(event, AnsweredFor))
        learned = game.state.dice != self.game.state.dice or any(news)
        if learned or not _is_turn(game.view(seat)):
            return self._replace(actions=actions, closed=True)
        return Rehearsal(game, (*self.events, *heard), actions)


def rehearse(view: View, actions: Sequence[Mapping[str, Any]]) -> Rehearsal:
    """As far as the actions are legal. It reads only the view, so it can betray nothing."""
    seat = view.seat
    if seat is None or not can_queue(view):
        raise Declined("There is no turn to plan for just now.")
    game = catalog.imagine(view, seed=0)
    for _ in range(FARTHEST):
        if game.result or _is_turn(game.view(seat)):
            break
        decision = game.view(game.waiting[0]).decision
        assert decision is not None
        game.apply(game.waiting[0], decision.default)
    if not _is_turn(game.view(seat)):
        raise Declined("You have no further turn to plan for.")
    rehearsal = Rehearsal(game)
    for action in actions:
        try:
            rehearsal = rehearsal.after(seat, action)
        except (IllegalAction, Declined):
            break
    return rehearsal
