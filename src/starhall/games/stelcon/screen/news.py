"""The log, cut into turns, and what the panels repeat of it."""

from collections.abc import Sequence
from typing import NamedTuple

from starhall.engine import Event, Seat, Undone
from starhall.games.stelcon import events
from starhall.games.stelcon.narration import Line, Narrator, Routine
from starhall.games.stelcon.state import Side
from starhall.screen.words import counted, listed, opening

MOST_SPOKEN = 6


class Chapter(NamedTuple):
    title: str
    seats: Side
    lines: list[Line]
    heard: list[Event]

    @property
    def battles(self) -> list[events.BattleDecided]:
        return [event for event in self.heard if isinstance(event, events.BattleDecided)]


def chapters(heard: Sequence[Event], say: Narrator) -> list[Chapter]:
    found = [Chapter("Set-up" if heard and isinstance(heard[0], events.RolledForRaces) else "Earlier", (), [], [])]
    for event, line in say.lines(heard):
        if isinstance(event, events.TurnBegan):
            found.append(Chapter(f"Round {event.round}", event.seats, [], []))
        elif line:
            found[-1].lines.append(line)
        found[-1].heard.append(event)
    return found if found[0].lines or not found[1:] else found[1:]


def last_round(chapters: Sequence[Chapter], say: Narrator) -> Sequence[Chapter]:
    """The turns since the reader's last. For a spectator, as many as there are sides."""
    turns = [chapter for chapter in chapters if chapter.seats][-len(say.view.galaxy.sides) :]
    own = [index for index, chapter in enumerate(turns[:-1]) if say.view.seat in chapter.seats]
    return [chapter for chapter in turns[own[-1] + 1 if own else 0 :] if say.view.seat not in chapter.seats]


def alerts(chapters: Sequence[Chapter], say: Narrator) -> list[Line]:
    """What has hurt the reader since their last turn."""
    return [line for turn in last_round(chapters, say) for line in turn.lines if line.tone == "bad"]


def latest(unseen: Sequence[Event], say: Narrator) -> list[Line]:
    """What a screen reader says unasked."""
    return [line for _, line in say.lines(unseen) if line and not line.routine][-MOST_SPOKEN:]


def gist(chapter: Chapter, say: Narrator) -> list[Line]:
    """A turn in short: each seat's routine in one line, then all that is not routine."""
    if any(isinstance(event, Undone) for event in chapter.heard):  # A sum would count what was taken back.
        return chapter.lines
    routines = (_routine(chapter, seat, say) for seat in chapter.seats)
    return [*filter(None, routines), *(line for line in chapter.lines if not line.routine)]


def _routine(chapter: Chapter, seat: Seat, say: Narrator) -> Line | None:
    built, mods, cards, ends = [], 0, 0, {}
    for event in chapter.heard:
        match event:
            case events.ShipBuilt() if event.seat == seat:
                built.append(f"the {say.piece(event.ship)}")
            case events.ModBuilt() | events.CraftPlaced() if event.seat == seat:
                mods += not (isinstance(event, events.CraftPlaced) and say.piece(event.craft) == "fighter")
            case events.Moved(how="move") if event.seat == seat:
                ends.update(dict.fromkeys(event.pieces, event.to))
            case events.CardPlayed() if event.played.player == seat:
                cards += 1
    built += [counted(mods, "MOD")] if mods else []
    deeds = [f"built {listed(built)}"] if built else []
    deeds += [f"moved to {listed(map(say.place, dict.fromkeys(ends.values())))}"] if ends else []
    deeds += [f"played {counted(cards, 'card')}"] if cards else []
    rule = "Building" if built else "Movement" if ends else "Conquest Cards"
    return Routine(f"{opening(say.who(seat))} {'; '.join(deeds)}.", seat=seat, rule=rule) if deeds else None
