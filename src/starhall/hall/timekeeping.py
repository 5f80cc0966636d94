"""Who is hurried, until when, and what comes of it. The engine only states each decision's terms."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from starhall.engine import Poll, Seat, View
from starhall.hall import ahead
from starhall.hall.affairs import Absence, Hold, Turn
from starhall.hall.change import Change
from starhall.hall.desk import orders_of
from starhall.hall.mandates import mandate_for, next_mandate, turn_key
from starhall.hall.words import span

RECONNECTING = 20  # Seconds for pages to find a restarted server. A hidden tab looks in every 15.
NOTABLE_OUTAGE = 300
QUIET = 300  # Someone who has acted this lately is at the table, and is told of a turn only if it then stays open.
SHORTEST_REMINDED = 3600  # A shorter turn gets no reminder.


def wind(change: Change) -> None:
    """Open and close turns to match the game."""
    game, public = change.game, change.game.view(None)
    people, moved_on = change.people, public.progress != change.affairs.progress
    if moved_on:
        change.edit(progress=public.progress)
    if game.result and (change.affairs.hold or change.affairs.proposal):
        change.edit(hold=None, proposal=None)
    for seat, chair in change.affairs.chairs.items():
        since = (not moved_on and chair.waited_since) or change.now if seat in public.waiting else None
        turn = _turn(change, game.view(seat), chair.turn) if seat in people else None
        if (since, turn) != (chair.waited_since, chair.turn):
            change.edit_chair(seat, waited_since=since, turn=turn)


def _turn(change: Change, view: View, earlier: Turn | None) -> Turn | None:
    key = turn_key(view)
    if key is None or view.question is None or view.seat is None:
        return None
    terms, pace = view.question.terms(view), change.affairs.pace
    brisk = isinstance(view.question, Poll) and terms.seconds is not None and pace.kind != "correspondence"
    own = terms.seconds if brisk or not isinstance(view.question, Poll) else None
    seconds = (own or pace.seconds) if _keeps_time(change) else None
    grace = 0 if brisk or not seconds else pace.grace or 0
    if earlier is None or earlier.key != key:
        tell_at = None if brisk else max(change.now, change.chair(view.seat).acted + QUIET)
        earlier = Turn(key, tell_at=tell_at)
    elif (earlier.seconds, earlier.grace) == (seconds, grace):
        return earlier
    return _afresh(change, replace(earlier, seconds=seconds, grace=grace, brisk=brisk))


def _afresh(change: Change, turn: Turn, more: float = 0) -> Turn:
    hold = change.affairs.hold
    due = (hold.since if hold else change.now) + turn.seconds + more if turn.seconds else None
    return replace(turn, due=due, reminded=0)


def _keeps_time(change: Change) -> bool:
    """Only when, as far as all may know, another person is kept waiting."""
    affairs = change.affairs
    unclaimed = any(chair.occupant.unclaimed for chair in affairs.chairs.values())
    return not affairs.shared_screen and not unclaimed and len(affairs.people(change.game.view(None).resigned)) > 1


def open_turns(change: Change) -> dict[Seat, Turn]:
    """Those that wait for a person, and not for the computer."""
    game, affairs = change.game, change.affairs
    turns = ((seat, affairs.chairs[seat].turn) for seat in game.waiting)
    return {seat: turn for seat, turn in turns if turn and not mandate_for(game, affairs, seat)}


def reminder_time(turn: Turn) -> float | None:
    """With a quarter of the time left, and again as the grace begins."""
    if turn.due is None or turn.seconds is None or turn.seconds < SHORTEST_REMINDED:
        return None
    return turn.due - turn.seconds / 4 if not turn.reminded else turn.due if turn.reminded == 1 and turn.grace else None


def set_alarm(change: Change) -> None:
    game, affairs = change.game, change.affairs
    if next_mandate(game, affairs) or ahead.is_due(change):
        change.alarm = 0
        return
    times = []
    for seat, turn in open_turns(change).items():
        reachable = any(contact.confirmed for contact in affairs.chairs[seat].contacts.values())
        times += [turn.tell_at] if reachable else []
        if turn.due and not affairs.hold:
            times += [turn.due + turn.grace, reminder_time(turn) if reachable else None]
    change.alarm = min(filter(None, times), default=None)


# Expiry.


def expire(change: Change, now: float, forced: bool = False) -> bool:
    """Let the turns that are overdue at `now` lapse. Returns True if the table is held instead."""
    if change.affairs.hold:
        return False
    turns = open_turns(change)
    late = [seat for seat, turn in turns.items() if turn.due and turn.due + turn.grace <= now]
    if late and not forced and (hold := _hold_for_silence(change, late)):
        change.edit(hold=hold)
        change.record("The deadline has passed with most players silent, so the game waits for them, or for the host.")
        return True
    for seat in late:
        _lapse(change, seat, turns[seat])
    return False


def _hold_for_silence(change: Change, late: Sequence[Seat]) -> Hold | None:
    game, affairs, people = change.game, change.affairs, change.people
    views = [game.view(seat) for seat in late]
    # A hold is public, so it must not show that a poll or a private battle was waiting.
    telling = [view for view in views if view.decision and (view.draft or not view.decision.terms.secret)]
    missing = [view.seat for view in telling if orders_of(view) != "draft"]
    away = [seat for seat in people if affairs.in_care(seat, affairs.progress)]
    drafting = [seat for seat in people if game.view(seat).draft]
    counted = len({*drafting, *away} if len(drafting) > 1 else people)
    silent = tuple(seat for seat in people if seat in missing or seat in away)
    needed = len(silent) - counted // 2
    return Hold("silence", change.now, silent, needed) if missing and needed > 0 else None


def _lapse(change: Change, seat: Seat, turn: Turn) -> None:
    view = change.game.view(seat)
    assert view.decision is not None
    terms = view.decision.terms
    by = "default" if orders_of(view) == "draft" else terms.on_expiry  # A draft counts as it stands.
    change.edit_chair(seat, turn=replace(turn, lapsed=by))
    if by == "default" or turn.brisk:
        return
    earlier = change.chair(seat).absence
    misses = (earlier.misses if earlier else 0) + (not terms.secret)
    stays = misses >= change.affairs.pace.patience
    change.edit_chair(seat, absence=Absence(misses, None if stays else view.progress))
    if not terms.secret:
        outcome = "until they take the seat back" if stays else "this turn"
        change.record(f"{change.name(seat)} missed the deadline. The caretaker plays for them {outcome}.")


def heard_from(change: Change, seat: Seat) -> None:
    """A person has acted, or has taken their seat back."""
    chair, hold = change.chair(seat), change.affairs.hold
    turn = chair.turn
    if turn and turn.tell_at is not None:
        turn = replace(turn, tell_at=change.now + QUIET)
    change.edit_chair(seat, acted=change.now, absence=None, turn=None if chair.absence else turn)
    if chair.absence and chair.absence.during is None:
        change.record(f"{change.name(seat)} has taken the seat back.")
    if hold and seat in hold.silent:
        silent = tuple(other for other in hold.silent if other != seat)
        change.edit(hold=replace(hold, silent=silent, needed=hold.needed - 1))
        if hold.needed == 1:
            change.edit(hold=None)
            _each_deadline(change, lambda turn: _afresh(change, turn))
            change.record("Enough players are back. The clock starts afresh.")


# Stopping the clocks.


def resume(change: Change, forced: bool) -> None:
    """Each turn has the time that it had. If `forced`, the silent ones lapse now."""
    hold = change.affairs.hold
    assert hold is not None
    change.edit(hold=None)
    if hold.why == "silence" and not forced:
        _each_deadline(change, lambda turn: _afresh(change, turn))
    else:
        extend(change, change.now - hold.since)
        expire(change, change.now, forced=True)


def extend(change: Change, seconds: float) -> None:
    _each_deadline(change, lambda turn: replace(turn, due=(turn.due or 0) + seconds, reminded=0))


def make_up_for_outage(change: Change) -> None:
    """Nobody loses time, and a turn that would have lapsed is held for a whole new allowance."""
    lost, now = change.table.lost, change.now
    if not lost or change.affairs.hold:
        return

    def made_up(turn: Turn) -> Turn:
        fresh = _afresh(change, turn, RECONNECTING)
        assert turn.due is not None
        assert fresh.due is not None
        if turn.due + turn.grace <= now:
            return replace(fresh, tell_at=None if turn.brisk else now)
        return replace(turn, due=min(turn.due + lost + RECONNECTING, max(fresh.due, turn.due)))

    _each_deadline(change, made_up)
    if lost >= NOTABLE_OUTAGE and change.affairs.pace.seconds and _keeps_time(change) and not change.game.result:
        change.record(f"The server was down for about {span(lost)}. Deadlines have been put back.")


def _each_deadline(change: Change, moved: Callable[[Turn], Turn]) -> None:
    for seat, chair in change.affairs.chairs.items():
        if chair.turn and chair.turn.due and not chair.turn.lapsed:
            change.edit_chair(seat, turn=moved(chair.turn))
