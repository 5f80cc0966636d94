"""The log, "since your last turn", and the discoveries that the reader has yet to see."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from starhall.engine import AnsweredFor, Event, Seat, Undone
from starhall.games.starfall import events as e
from starhall.games.starfall.citations import rule_of
from starhall.games.starfall.mapboard import Hex
from starhall.games.starfall.narration import Narrator
from starhall.games.starfall.screen.ui import Ui
from starhall.games.starfall.ships import Tally, plus
from starhall.games.starfall.state import Side
from starhall.games.starfall.view import View
from starhall.screen import Scene
from starhall.screen.telling import Line, not_undone
from starhall.screen.words import counted, opening

PURCHASES = (e.ShipsPlaced, e.ShipsOrdered, e.DefenseBuilt, e.Scrapped)
ROUTINE = (
    *PURCHASES, e.IncomeCounted, e.OrdersShown, e.MarkerRemoved, e.Fell, e.AttemptMade, e.RevoltQuadrantRolled,
    e.GameTurnBegan, e.HomeChosen, AnsweredFor, Undone,
)  # fmt: skip
OPENERS = (e.BattleBegan, e.SystemAttacked, e.Struck, e.AttemptRolled)
DETAILS = (e.AvoidanceChosen, e.AvoidanceRolled, e.ForcesShown, e.ShipsLost, e.DefenseChanged)
REACH = 600  # Events: enough to reach back a round and a half in the busiest game.
RECENT = 12  # Stories.


@dataclass
class Story:
    """A line of news, with the dice and losses behind it."""

    line: Line
    event: Event
    key: str
    routine: bool = False
    hexes: list[Hex] = field(default_factory=list)  # Where moving fleets ended up.
    details: list[Line | e.Shot] = field(default_factory=list)
    readings: Sequence[e.Reading] = ()
    losses: dict[Side, Tally] = field(default_factory=dict)  # Over all its exchanges.
    times: int = 1  # How often it happened in a row.

    @property
    def costly(self) -> bool:
        return any(isinstance(it, Line) and it.tone == "bad" for it in (self.line, *self.details))


@dataclass
class Chapter:
    turn: int
    seat: Seat | None = None
    stories: list[Story] = field(default_factory=list)

    def add(self, line: Line, event: Event, routine: bool = False) -> Story:
        self.stories.append(Story(line, event, f"story-{self.turn}-{self.seat}-{len(self.stories)}", routine))
        return self.stories[-1]


def chapters(events: Sequence[Event], say: Narrator) -> list[Chapter]:
    """One for the start of each Game Turn, and one for each player's turn."""
    begun = any(isinstance(event, e.GameTurnBegan | e.PlayerTurnBegan) for event in events)
    book = [Chapter(0) if begun else Chapter(say.view.turn, say.view.active)]
    moves: dict[str, Story] = {}
    running: Story | None = None
    for event in not_undone(events):
        if isinstance(event, e.GameTurnBegan | e.PlayerTurnBegan):
            book.append(Chapter(event.turn, event.seat if isinstance(event, e.PlayerTurnBegan) else None))
            moves, running = {}, None
        chapter, line = book[-1], say.line(event)
        last = chapter.stories[-1] if chapter.stories else None
        match event:
            case e.Moved(side, path):
                story = moves[side] = moves.get(side) or chapter.add(Line(""), event, routine=side in say.view.seats)
                story.hexes = list(dict.fromkeys([*story.hexes, path[-1]]))
                story.line = Line(opening(f"{say.side(side)} moved to"), None, say.seat(side), rule=rule_of(event))
            case e.Exchanged(hex, shots):
                if shots[0].target == "revolt" or not (running and running.line.hex == hex):
                    fighting = Line(f"There was fighting at {hex}.", hex, say.view.seat, rule=rule_of(event))
                    running = chapter.add(fighting, event)
                running.details += shots
            case e.Surveyed(_, hex, survey, True, readings) if last and _found_at(last) == hex:
                last.details.append(Line(f"{say.survey(survey)}."))
                last.readings = readings
            case _ if line and isinstance(event, DETAILS) and running and running.line.hex == line.hex:
                running.details.append(line)
                if isinstance(event, e.ShipsLost):
                    running.losses[event.side] = plus(running.losses.get(event.side, {}), event.ships)
            case _ if last and last.routine and last.line == line:
                last.times += 1
            case _ if line:
                story = chapter.add(line, event, _is_routine(event, line, say.view.seat, chapter.turn))
                if isinstance(event, OPENERS):
                    running = story
                    story.details += _shots(event)
    return book


def _found_at(story: Story) -> Hex | None:
    return story.event.hex if isinstance(story.event, e.Searched) and story.event.found else None


def _shots(event: Event) -> Sequence[e.Shot]:
    return (event.shot,) if isinstance(event, e.Struck) else event.shots if isinstance(event, e.AttemptRolled) else ()


def _is_routine(event: Event, line: Line, reader: Seat | None, turn: int) -> bool:
    if isinstance(event, e.Searched):
        return not event.found or line.seat != reader
    return isinstance(event, ROUTINE) or (not turn and not isinstance(event, e.ControllerChosen))


def since_last_turn(book: Sequence[Chapter], say: Narrator) -> Sequence[Chapter]:
    """From this seat's last finished turn. Others, the Enemy player among them, get the last round."""
    view = say.view
    own = [place for place, chapter in enumerate(book) if view.seat and chapter.seat == view.seat]
    if not own:
        return book[-len(view.seats) - 1 :]
    back = 2 if view.active == view.seat else 1
    return book[own[-back] :] if len(own) >= back else book


class Digest(NamedTuple):
    alerts: list[Story]
    own: list[Story]
    others: list[Story]
    routine: dict[Seat, list[Story]]


def digest(book: Sequence[Chapter], say: Narrator) -> Digest:
    """The news since the last turn, with what is wrong first."""
    me, sorted_out = say.view.seat, Digest([], [], [], {})
    for story in (story for chapter in since_last_turn(book, say) for story in chapter.stories):
        if story.routine:
            if story.line.seat and story.line.seat != me:
                sorted_out.routine.setdefault(story.line.seat, []).append(story)
        elif story.costly and not isinstance(story.event, e.AttemptRolled):
            sorted_out.alerts.append(story)
        elif me and (story.line.seat == me or story.line.tone):
            sorted_out.own.append(story)
        else:
            sorted_out.others.append(story)
    return sorted_out


def period(book: Sequence[Chapter], say: Narrator) -> str:
    """What the digest covers, as its heading."""
    view = say.view
    begun = sum(chapter.seat == view.seat for chapter in book)
    return (
        "Before your first turn" if view.turn <= 1 and begun <= (view.active == view.seat) else "Since your last turn"
    )


def doings(book: Sequence[Chapter]) -> list[Story]:
    """Of the turn in progress, the latest first: searches, falls, fights and attempts."""
    told = (story for story in book[-1].stories if not story.routine or isinstance(story.event, e.Searched | e.Fell))
    return list(told)[::-1]


def latest(book: Sequence[Chapter]) -> list[Story]:
    """All that has just happened, the latest first."""
    return [story for chapter in book for story in chapter.stories][: -RECENT - 1 : -1]


def purchases(book: Sequence[Chapter]) -> list[Story]:
    return [story for story in book[-1].stories if isinstance(story.event, PURCHASES)]


def latest_at(book: Sequence[Chapter], hex: Hex) -> Story | None:
    """The fight or attempt that is going on there."""
    return next((story for story in reversed(book[-1].stories) if story.line.hex == hex and story.details), None)


def unacknowledged(scene: Scene[View, Ui]) -> list[Story]:
    say = Narrator.of(scene)
    return discoveries(chapters(scene.log(REACH), say), say, scene.ui.acknowledged)


def discoveries(book: Sequence[Chapter], say: Narrator, acknowledged: str) -> list[Story]:
    """The reader's recent finds, after the one with that key."""
    own = (chapter for chapter in since_last_turn(book, say) if say.view.seat and chapter.seat == say.view.seat)
    finds = [story for chapter in own for story in chapter.stories if _found_at(story)]
    keys = [story.key for story in finds]
    return finds[keys.index(acknowledged) + 1 :] if acknowledged in keys else finds


def strength(story: Story, shot: e.Shot) -> str:
    """Settling goes by a ship's strength, which is not its CF in combat."""
    return f"strength {shot.strength}" if isinstance(story.event, e.AttemptRolled) else f"{shot.strength} CF"


def effect(shot: e.Shot) -> str:
    return counted(shot.hits, "point") if shot.target == "system" else counted(shot.hits, "hit")
