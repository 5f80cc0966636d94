"""What a task reports when it is looked at, and the few ways in which it can leave its fleet."""

from enum import Enum, auto

from starhall.games.quantum.desk import Desk
from starhall.games.quantum.rules.referee import Referee
from starhall.games.quantum.state import Fleet


class Progress(Enum):
    DONE = auto()
    BUSY = auto()  # Or waiting.
    REWRITTEN = auto()  # The head of the queue has changed.


def rest(fleet: Fleet) -> None:
    """A stop loses the progress made."""
    fleet.doing = fleet.due = fleet.hop = None
    fleet.months = 0


def begin(fleet: Fleet, doing: str, due: int) -> Progress:
    """Or go on, if it is doing that already."""
    if fleet.doing != doing or fleet.due is None:
        fleet.doing, fleet.due, fleet.hop, fleet.months = doing, due, None, 0
    fleet.waiting = None
    return Progress.BUSY


def wait(ref: Referee, desk: Desk, fleet: Fleet, reason: str) -> Progress:
    rest(fleet)
    if fleet.waiting != reason:
        fleet.waiting = reason
        desk.hinder(fleet, "waits", reason)
        if len(ref.visitors[fleet.at]) > 1:
            ref.stirred.add(fleet.at)  # A blocker may now seek battle.
    return Progress.BUSY


def drop(desk: Desk, fleet: Fleet, reason: str) -> Progress:
    desk.hinder(fleet, "dropped", reason)
    return Progress.DONE


def stop(desk: Desk, fleet: Fleet, reason: str) -> Progress:
    desk.hinder(fleet, "stopped", reason)
    fleet.tasks = ()
    rest(fleet)
    return Progress.REWRITTEN
