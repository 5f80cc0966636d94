"""A game in play: the one entry point for every change."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from starhall.engine.actions import Action
from starhall.engine.anytime import Reopen, Resign, StandingOrder, Undo
from starhall.engine.dice import Dice, Roll
from starhall.engine.drafts import Draft, Drafting, Edit, redraft
from starhall.engine.errors import TURN, BadSetup, IllegalAction, Refusal
from starhall.engine.events import EVERYONE, AnsweredFor, Audience, Event, GameEnded, Resigned, Undone
from starhall.engine.offers import anytime_kinds, kind_in
from starhall.engine.records import SEATS, Seat, without
from starhall.engine.rules import Rules
from starhall.engine.state import Checkpoint, Earlier, Pending, State
from starhall.engine.steps import Ask, Jointly, Poll, Question, Step, Task
from starhall.engine.view import Result, View

T = TypeVar("T")
World = TypeVar("World")

DRAFT_UNDO_DEPTH = 30


class Game(Generic[World]):
    """Players use `seats`, `waiting`, `result`, `view`, `apply` and `clone`. The rest is for rules and saves."""

    def __init__(
        self,
        rules: Rules[World],
        seats: tuple[Seat, ...],
        options: Any,
        components: Any,
        state: State[World, Any, Any, Any],
    ) -> None:
        self.rules = rules
        self.seats = seats
        self.options = options
        self.components = components
        self.state = state
        self.events: list[Event] = []  # Those of the latest change. The log is kept by whoever runs the game.
        self.rolls: list[Roll] = []  # The same, and secret until the game is over.
        self._views: dict[Seat | None, View] = {}
        self._waited: tuple[object, tuple[Seat, ...]] = None, ()  # The top of the stack, and whom it waits for.

    @classmethod
    def start(
        cls,
        rules: Rules[World],
        players: int,
        seed: int | None = None,
        options: Mapping[str, Any] | None = None,
        components: Struct | None = None,
    ) -> Self:
        if type(players) is not int or players not in rules.players:
            counts = ", ".join(map(str, rules.players))
            raise BadSetup(f"{rules.name} is for {counts} players, not {players!r}.")
        if seed is not None and type(seed) is not int:
            raise BadSetup(f"A seed is a whole number, not {seed!r}.")
        chosen = rules.read_options(options or {})
        if misfit := rules.misfit(players, chosen):
            raise BadSetup(misfit)
        seats = SEATS[:players]
        serials = dict.fromkeys(seats, 0)
        state: Any = State(None, Dice.from_seed(seed), serials, serials, {seat: {} for seat in seats})
        game = cls(rules, seats, chosen, components or rules.components, state)
        game.begin(rules.set_up(game))
        return game

    # For players.

    @property
    def result(self) -> Result | None:
        return self.state.result

    @property
    def waiting(self) -> tuple[Seat, ...]:
        if not (stack := self.state.stack):
            return ()
        top, (known, seats) = stack[-1], self._waited
        if top is not known:
            self._waited = top, (seats := top.waiting)
        return seats

    def view(self, seat: Seat | None) -> View:
        view = self._views.get(seat)
        if view is None:
            if seat is not None and seat not in self.seats:
                raise ValueError(f"There is no seat {seat!r}. The seats are {', '.join(self.seats)}.")
            view = self._views[seat] = self.rules.view(self, seat, self._shared_view(seat))
        return view

    def apply(self, seat: Seat, action: Action | Mapping[str, Any]) -> list[Event]:
        """Play one action, and run on to the next decision. Returns every event, each with its audience."""
        if seat not in self.seats:
            raise IllegalAction(Refusal(TURN, "There is no such seat in this game."))
        view = self.view(seat)
        if view.anytime_id is None:
            raise IllegalAction(Refusal(TURN, "The game is over."))
        off_turn = kind_in(action) in anytime_kinds(type(view))
        offer = view.anytime if off_turn else view.decision
        if offer is None:
            raise IllegalAction(Refusal(TURN, "The game is not waiting for you."))
        checked = offer.check(action)

        before = self.state, self.events, self.rolls
        question, waiting, serials = self.question, self.waiting, self.state.decision_serials
        self.state = state = replace(self.state)
        self.events, self.rolls = [], []
        try:
            state.anytime_serials = _bumped(state.anytime_serials, seat)
            if off_turn:
                self._off_turn(seat, checked)
            else:
                self._answer(seat, checked)
            self._answer_automatically()
            # A seat that is still being asked the same thing keeps its id, which would otherwise betray its rivals.
            if unused := [other for other in waiting if state.decision_serials[other] == serials[other]]:
                still_asked = self.waiting if state.stack and _same(self.question, question) else ()
                self._retire_ids([other for other in unused if other not in still_asked])
        except BaseException:
            self.state, self.events, self.rolls = before
            self._views = {}
            raise
        view.findings.clear()  # Domains may refer to the view, which could then be freed only by the cycle collector.
        return self.events

    def clone(self) -> Self:
        """An exact copy, future dice included."""
        twin = type(self)(self.rules, self.seats, self.options, self.components, replace(self.state))
        twin.events = self.events.copy()
        return twin

    # For whoever runs the game.

    def rolled_back_from(self, later: "Game[World]") -> Self:
        """This position, to be played again: with new dice and shuffles, and with ids that `later` has not used."""
        game = self.clone()
        state, game.events = game.state, []
        state.dice, state.checkpoint = Dice.from_seed(None), None
        state.decision_serials = {seat: serial + 1 for seat, serial in later.state.decision_serials.items()}
        state.anytime_serials = {seat: serial + 1 for seat, serial in later.state.anytime_serials.items()}
        self.rules.reshuffle(game)
        return game

    # For rules.

    @property
    def world(self) -> World:
        return self.state.world

    @world.setter
    def world(self, world: World) -> None:
        self.state.world = world
        self._views = {}

    @property
    def question(self) -> Any:
        """The question that is being answered."""
        return self.state.stack[-1].step

    def roll(self, count: int, sides: int = 6) -> tuple[int, ...]:
        dice = self.state.dice
        faces, self.state.dice = dice.roll(count, sides)
        self.rolls.append(Roll(dice.tick, sides, faces))
        return faces

    def roll_off(self, seats: Sequence[Seat]) -> tuple[tuple[Seat, ...], dict[Seat, tuple[int, ...]]]:
        """The seats from highest to lowest, and the dice of each. Only those who tie roll again."""
        dice: dict[Seat, tuple[int, ...]] = dict.fromkeys(seats, ())
        while tied := [seat for seat in seats if list(dice.values()).count(dice[seat]) > 1]:
            dice |= {seat: (*dice[seat], face) for seat, face in zip(tied, self.roll(len(tied)), strict=True)}
        return tuple(sorted(seats, key=dice.__getitem__, reverse=True)), dice

    def shuffled(self, items: Sequence[T]) -> list[T]:
        dice = self.state.dice
        order, self.state.dice = dice.shuffle(range(len(items)))
        self.rolls.append(Roll(dice.tick, 0, tuple(order)))
        return [items[place] for place in order]

    def tell(self, event: Event, to: Audience) -> None:
        audience = to if to is EVERYONE else tuple([seat for seat in self.seats if seat in to])
        self.events.append(replace(event, audience=audience))

    def standing_orders(self, seat: Seat) -> Mapping[str, Any]:
        return self.state.standing[seat]

    def keep_standing_order(self, seat: Seat, order: StandingOrder) -> None:
        self._set_standing(seat, {**self.state.standing[seat], order.key: order})

    def drop_standing_order(self, seat: Seat, key: str) -> None:
        if key in (orders := self.state.standing[seat]):
            self._set_standing(seat, without(orders, key))

    def resign(self, seat: Seat) -> None:
        """Leave the seat to the computer, at its own wish or by a rule."""
        self.state.resigned = tuple(other for other in self.seats if other == seat or other in self.state.resigned)
        self._views = {}
        self.tell(Resigned(seat), to=(seat,) if self.rules.secret_resignation else EVERYONE)

    def reinstate(self, seat: Seat) -> None:
        """Give a resigned seat back to a person, in a game whose rules allow that."""
        self.state.resigned = tuple(other for other in self.state.resigned if other != seat)
        self._views = {}

    def unseal(self) -> None:
        """Give the drafts that are being vetted back to their sides."""
        self.state.stack = tuple(
            replace(it, vetted=False, drafts=tuple(replace(draft, confirmed=()) for draft in it.drafts))
            if it.vetted
            else it
            for it in self.state.stack
        )

    def finish(self, result: Result) -> None:
        self.state.result = result
        self._views = {}
        self.tell(GameEnded(result.winners), to=EVERYONE)

    def begin(self, steps: Sequence[Step]) -> None:
        """Play from these steps alone: at set-up, or from a position that a test has arranged."""
        self._retire_ids(self.waiting)
        self.state.stack = tuple(Pending(step) for step in reversed(steps))
        self.state.checkpoint = None
        self._run()
        self._answer_automatically()

    # Views.

    def _shared_view(self, seat: Seat | None) -> dict[str, Any]:
        state = self.state
        top = state.stack[-1] if state.stack and isinstance(state.stack[-1].step, Question) else None
        draft = next((draft for draft in top.drafts if seat in draft.seats), None) if top and top.drafts else None
        asked = top is not None and seat in self.waiting
        resigned = state.resigned
        if resigned and self.rules.secret_resignation and state.result is None:
            resigned = tuple(other for other in resigned if other == seat)
        return {
            "game": self.rules.id,
            "seat": seat,
            "seats": self.seats,
            "options": self.options,
            "components": self.components,
            "waiting": top.step.seen_waiting(self, seat) if top else (),
            "resigned": resigned,
            "result": state.result,
            "standing": state.standing[seat] if seat else {},
            "draft": draft,
            "question": top.step if top and (asked or draft) else None,
            "decision_id": f"d{state.decision_serials[seat]}" if seat and asked else None,
            "anytime_id": f"a{state.anytime_serials[seat]}" if seat and top else None,
            "can_undo": bool(top and asked and (self._checkpoint_of(seat) or seat in top.earlier_lines)),
        }

    def _checkpoint_of(self, seat: Seat | None) -> Checkpoint[World, Any, Any] | None:
        checkpoint = self.state.checkpoint
        return checkpoint if checkpoint and checkpoint.seat == seat else None

    # The stack.

    def _run(self) -> None:
        """Run tasks until a question waits, and put it to its seats."""
        state = self.state
        while state.result is None:
            if not state.stack:
                raise RuntimeError(f"{self.rules.name} ran out of steps without a result.")
            top = state.stack[-1]
            if isinstance(top.step, Task):
                self._replace_top(top.step.run(self))
                continue
            self._views = {}
            if isinstance(top.step, Drafting) and not top.vetted:
                self._open_drafts()
            if self.waiting:
                return
            self._close()
        state.stack, state.checkpoint = (), None
        self._views = {}

    def _replace_top(self, steps: Sequence[Step]) -> None:
        """A question that is listed again, under an interrupt, keeps its drafts."""
        stack, top = self.state.stack, self.state.stack[-1]
        self.state.stack = stack[:-1] + tuple([top if step == top.step else Pending(step) for step in reversed(steps)])
        self._views = {}

    def _change_top(self, **changes: Any) -> None:
        stack = self.state.stack
        self.state.stack = (*stack[:-1], replace(stack[-1], **changes))
        self._views = {}

    def _close_if_all_replied(self) -> None:
        if not self.waiting:
            self._close()
            self._run()

    def _close(self) -> None:
        top = self.state.stack[-1]
        if isinstance(top.step, Poll):
            steps = top.step.answered(self, {seat: top.answers[seat] for seat in top.step.seats})
        elif not top.vetted and (vetting := top.step.vetting(self)):
            self._change_top(vetted=True)
            return self._replace_top([*vetting, top.step])
        else:
            steps = top.step.resolve(self, top.drafts)
        self._change_top(answers={}, drafts=(), earlier_lines={}, vetted=False)  # It may be put again, afresh.
        return self._replace_top(steps)

    def _retire_ids(self, seats: Iterable[Seat]) -> None:
        """These seats' decisions have been used or withdrawn, so their next ones take new ids."""
        for seat in seats:
            self.state.decision_serials = _bumped(self.state.decision_serials, seat)
            self._views.pop(seat, None)

    # Answers.

    def _answer(self, seat: Seat, action: Action) -> None:
        views, top = self._views, self.state.stack[-1]
        if isinstance(top.step, Poll):
            self._change_top(answers={**top.answers, seat: action})
            self._keep_unchanged(views, (seat,))
            self._close_if_all_replied()
        elif isinstance(action, Edit):
            self._keep_unchanged(views, self._edit(seat, action))
            self._close_if_all_replied()
        else:
            self._act(seat, action)
        self._retire_ids((seat,))

    def _keep_unchanged(self, views: Mapping[Seat | None, View], side: tuple[Seat, ...]) -> None:
        """A private reply can change nothing in a rival's view but who is waited for. A game master sees more."""
        question, master = self.question, self.rules.master(self)
        self._views = {
            seat: view
            for seat, view in views.items()
            if seat not in side and seat != master and view.waiting == question.seen_waiting(self, seat)
        }

    def _act(self, seat: Seat, action: Action) -> None:
        state, question = self.state, self.question
        checkpoint = self._checkpoint_of(seat) or Checkpoint(seat, state.world, question)  # A teammate's is closed.
        dice, standing, depth, told = state.dice, state.standing, len(state.stack), len(self.events)
        steps = action.apply(self, seat)
        if steps is not None:
            self._replace_top(steps)
        events = self.events[told:]
        still_deciding = len(state.stack) == depth and type(self.question) is type(question)
        still_deciding = still_deciding and isinstance(question, (Ask, Jointly)) and seat in self.waiting
        # Only what the seat hears counts: were undo closed by an event hidden from it, that would betray the event.
        if still_deciding and state.dice is dice and not any(it.reveals and it.seen_by(seat) for it in events):
            state.checkpoint = checkpoint.after(action, events, standing, state.standing)
        else:
            state.checkpoint = None
        self._run()

    def _answer_automatically(self) -> None:
        while self._answer_for_one():
            pass

    def _answer_for_one(self) -> bool:
        for seat in self.waiting:
            view = self.view(seat)
            if automatic := self.question.automatic(view):
                assert view.decision is not None
                action, reason = automatic
                try:
                    action = view.decision.check(action)
                except IllegalAction as illegal:  # It is no fault of the seat that acted, nor may it see the reason.
                    raise RuntimeError(f"The automatic answer to {self.question.kind} is illegal.") from illegal
                self.tell(AnsweredFor(seat, self.question.kind, reason), to=(seat,))
                self._answer(seat, action)
                if self.state.checkpoint:  # If undone, it would only be given again.
                    self.state.checkpoint, self._views = None, {}
                return True
        return False

    # Drafts.

    def _open_drafts(self) -> None:
        """Give each side a blank sheet or, after an interrupt, recheck its lines against the world as it now is."""
        drafts = self.state.stack[-1].drafts or tuple(Draft(side, None) for side in self.question.sides(self))
        self._change_top(drafts=drafts)
        rechecked = [redraft(self.view(draft.seats[0]), draft.lines) for draft in drafts]
        self._change_top(drafts=tuple(rechecked))
        if any(draft.confirmed for draft in drafts):
            self._change_top(drafts=tuple(map(self._resealed, drafts, rechecked)))

    def _resealed(self, old: Draft[Any, Any], new: Draft[Any, Any]) -> Draft[Any, Any]:
        """A commit survives an interrupt, unless a line has been struck or the plan is now at fault."""
        sound = new.struck.keys() <= old.struck.keys() and not self.question.fault(self.view(new.seats[0]))
        return replace(new, confirmed=old.confirmed if sound else ())

    def _edit(self, seat: Seat, action: Edit) -> tuple[Seat, ...]:
        """Returns the seats that share the draft."""
        view = self.view(seat)
        assert view.draft is not None
        draft = action.edit(view)
        earlier = self.state.stack[-1].earlier_lines.get(seat, ())
        if seat not in draft.confirmed or draft.lines != view.draft.lines:
            earlier = (*earlier, Earlier.of(view.draft.lines, draft.lines))[-DRAFT_UNDO_DEPTH:]
        self._put_draft(seat, draft, earlier)
        return draft.seats

    def _put_draft(self, seat: Seat, draft: Draft[Any, Any], earlier: tuple[Earlier[Any], ...]) -> None:
        """A teammate's undo is closed, or it would wipe this edit."""
        top = self.state.stack[-1]
        kept = {**top.earlier_lines, **dict.fromkeys(draft.seats, ()), seat: earlier}
        self._change_top(
            drafts=tuple(draft if old.seats == draft.seats else old for old in top.drafts),
            earlier_lines={editor: kept[editor] for editor in self.seats if kept.get(editor)},
        )

    # Off-turn actions.

    def _off_turn(self, seat: Seat, action: Action) -> None:
        state = self.state
        match action:
            case Resign():
                self.resign(seat)
                self.rules.after_resignation(self)
            case Reopen():
                draft = self.view(seat).draft
                assert draft is not None
                others = tuple(teammate for teammate in draft.confirmed if teammate != seat)
                if not draft.lines:  # Whatever sealed it may have marked the blank sheet.
                    draft = redraft(self.view(seat), ())
                self._put_draft(seat, replace(draft, confirmed=others), state.stack[-1].earlier_lines.get(seat, ()))
            case Undo():
                self._undo(seat)
                self._retire_ids([seat])
            case _:
                action.apply(self, seat)
        self._views = {}
        if state.result:
            self._run()

    def _set_standing(self, seat: Seat, orders: Mapping[str, Action]) -> None:
        self.state.standing = {**self.state.standing, seat: orders}
        self._views = {}

    def _undo(self, seat: Seat) -> None:
        checkpoint = self.state.checkpoint
        if checkpoint is None:
            view, (*earlier, last) = self.view(seat), self.state.stack[-1].earlier_lines[seat]
            assert view.draft is not None
            self._put_draft(seat, redraft(view, last.lines(view.draft.lines)), tuple(earlier))
            return
        *kept, undone = checkpoint.deeds
        present, standing = self.state.standing, self.state.standing
        self.world = checkpoint.world
        self._change_top(step=checkpoint.question)
        for deed in kept:
            standing = deed.standing or standing
            self.state.standing, self._views = standing, {}
            if (steps := deed.action.apply(self, seat)) is not None:
                self._replace_top(steps)
        self.state.standing = present
        for owner, order in undone.dropped:
            self._set_standing(owner, {order.key: order, **self.state.standing[owner]})
        self.state.checkpoint = replace(checkpoint, deeds=tuple(kept)) if kept else None
        self.events = []
        if public := tuple(kind for kind, audience in undone.told if audience is EVERYONE):
            self.tell(Undone(seat, public), to=EVERYONE)
        for hearer in self.seats:  # Told one by one, since the seat may not know who else heard.
            private = tuple(kind for kind, audience in undone.told if audience and hearer in audience)
            if private or (hearer == seat and not public):
                self.tell(Undone(seat, private), to=(hearer,))


def _same(now: Step, before: Step) -> bool:
    """A joint question is still the same one when a teammate has finished with it."""
    if isinstance(now, Jointly) and isinstance(before, Jointly):
        return replace(now, seats=before.seats) == before
    return now == before


def _bumped(serials: Mapping[Seat, int], seat: Seat) -> dict[Seat, int]:
    return {**serials, seat: serials[seat] + 1}
