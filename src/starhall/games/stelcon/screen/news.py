"""The log, cut into turns, and what the panels repeat of it."""

from collections.abc import Sequence
from typing import NamedTuple

from starhall.engine import Event
from starhall.games.stelcon import events
from starhall.games.stelcon.narration import Line, Narrator
from starhall.games.stelcon.state import Side


class Chapter(NamedTuple):
    title: str
    seats: Side
    lines: list[Line]
    battles: list[events.BattleDecided]


def chapters(heard: Sequence[Event], say: Narrator) -> list[Chapter]:
    found = [Chapter("Set-up" if heard and isinstance(heard[0], events.RolledForRaces) else "Earlier", (), [], [])]
    for event, line in say.lines(heard):
        if isinstance(event, events.TurnBegan):
            found.append(Chapter(f"Round {event.round}", event.seats, [], []))
        elif line:
            found[-1].lines.append(line)
        if isinstance(event, events.BattleDecided):
            found[-1].battles.append(event)
    return found if found[0].lines or not found[1:] else found[1:]


def last_round(chapters: Sequence[Chapter], say: Narrator) -> Sequence[Chapter]:
    """The turns since the reader's last. For a spectator, as many as there are sides."""
    turns = [chapter for chapter in chapters if chapter.seats][-len(say.view.galaxy.sides) :]
    own = [index for index, chapter in enumerate(turns[:-1]) if say.view.seat in chapter.seats]
    return [chapter for chapter in turns[own[-1] + 1 if own else 0 :] if say.view.seat not in chapter.seats]
