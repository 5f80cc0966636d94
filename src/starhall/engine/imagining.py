"""Imagining a whole game from one view. A game draws its own secrets, and what all games share is filled in here."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from starhall.engine.anytime import Delegate
from starhall.engine.dice import Dice
from starhall.engine.drafts import Draft, Drafting, Order, redraft
from starhall.engine.errors import BadSetup
from starhall.engine.game import Game
from starhall.engine.records import Seat
from starhall.engine.rules import Rules
from starhall.engine.state import Checkpoint, Deed, Earlier, Pending, State
from starhall.engine.steps import Poll, Step
from starhall.engine.view import View

# A view says that an action can be undone, but not which. This stands for it, and neither undoing it nor playing it
# again changes anything, since undo leaves standing orders as they are.
BYGONE: Deed[Any] = Deed(Delegate("", enabled=False), told=())


class Imagination(ABC):
    """A game's guesses at what a view leaves out. All chance comes from `random` or from the game's fresh dice."""

    @abstractmethod
    def position(self, game: Game[Any], view: Any, random: Random) -> Sequence[Step]:
        """Give `game.world` a value that agrees with the view, and return the pending steps, a question first."""

    def sealed_orders(self, view: Any, random: Random) -> Sequence[Order]:
        """What a rival who is seen to have committed might have written, from its view of the imagined game."""
        return ()


def imagine(rules: Rules[Any], imagination: Imagination, view: View, seed: int | None) -> Game[Any]:
    if seed is not None and type(seed) is not int:
        raise BadSetup(f"A seed is a whole number, not {seed!r}.")
    random = Random(None if seed is None else f"imagine {seed}")  # Not the dice of a real game with that seed.
    state: State[Any, Any, Any, Any] = State(
        None,
        Dice(random.randbytes(32)),
        _serials(view, view.decision_id),
        _serials(view, view.anytime_id),
        {seat: view.standing if seat == view.seat else {} for seat in view.seats},
        resigned=view.resigned,
        result=view.result,
    )
    game = Game(rules, view.seats, view.options, view.components, state)
    steps = imagination.position(game, view, random)
    game.events = []
    if view.result:
        return game.clone()
    state.stack = tuple(Pending(step) for step in reversed(steps))
    if isinstance(game.question, Drafting):
        return _with_drafts(game, imagination, view, random)
    if isinstance(game.question, Poll):
        return _with_answers(game, view)
    if view.seat and view.can_undo:
        state.checkpoint = Checkpoint(view.seat, game.world, game.question, (BYGONE,))
    return game.clone()


def _serials(view: View, offer_id: str | None) -> Mapping[Seat, int]:
    return {seat: int(offer_id[1:]) if offer_id and seat == view.seat else 0 for seat in view.seats}


def _with_replies(game: Game[Any], **replies: Any) -> Game[Any]:
    """A copy, which has none of the views that were made on the way."""
    twin = game.clone()
    *below, top = twin.state.stack
    twin.state.stack = (*below, replace(top, **replies))
    return twin


def _with_drafts(game: Game[Any], imagination: Imagination, view: View, random: Random) -> Game[Any]:
    """A rival has yet to write anything, unless the viewer can see that it has committed."""
    own = view.draft
    blanks = (own if own and view.seat in side else Draft(side, None) for side in game.question.sides(game))
    game = _with_replies(game, drafts=tuple(blanks))
    sealed = set(game.question.seen_waiting(game, view.seat)).difference(view.waiting)

    def filled(draft: Draft[Any, Any]) -> Draft[Any, Any]:
        if draft is own:
            return draft
        rival = game.view(draft.seats[0])
        blank = redraft(rival, ())
        if sealed.isdisjoint(draft.seats):
            return blank
        written = redraft(rival, imagination.sealed_orders(replace(rival, draft=blank), random))
        return Draft(draft.seats, written.sheet, written.standing_lines, confirmed=draft.seats)

    earlier = {view.seat: (Earlier.of(own.lines[:-1], own.lines),)} if own and view.can_undo else {}
    return _with_replies(game, drafts=tuple(map(filled, game.state.stack[-1].drafts)), earlier_lines=earlier)


def _with_answers(game: Game[Any], view: View) -> Game[Any]:
    """A view does not hold its seat's own answer, so that is the default. Rivals have yet to give theirs."""
    game, poll = game.clone(), game.question
    answers = {}
    if view.seat in poll.seats and view.decision is None:
        answers[view.seat] = poll.default(game.view(view.seat))
    rivals = (seat for seat in poll.seats if seat != view.seat)
    unasked = {seat: automatic[0] for seat in rivals if (automatic := poll.automatic(game.view(seat)))}
    if len(answers) + len(unasked) < len(poll.seats):  # Otherwise one of them must have chosen to be asked.
        answers |= unasked
    return _with_replies(game, answers=answers)
