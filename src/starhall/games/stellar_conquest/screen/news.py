"""The log, and "since your last turn"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from starhall.engine import AnsweredFor, Event, Seat, Undone
from starhall.games.stellar_conquest import events as e
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.narration import RULES, Narrator
from starhall.games.stellar_conquest.rules.exploration import LOST_ON
from starhall.games.stellar_conquest.state import WARSHIPS
from starhall.games.stellar_conquest.view import View
from starhall.screen.telling import Line, not_undone
from starhall.screen.words import counted

ROUTINE = (e.Entered, e.Explored, e.LostExploring, e.Examined, e.StacksAppeared, e.PostLifted, e.PassedOver, Undone)


@dataclass
class Story:
    """A line of news, with the rounds and dice behind it if it was a fight."""

    line: Line
    mine: bool
    key: str = ""
    hexes: list[Hex] = field(default_factory=list)  # Where moving stacks ended up.
    details: list[Line | e.Barrage | e.RiskRolled] = field(default_factory=list)
    outcome: Line | None = None
    sighting: bool = False
    routine: bool = False  # A rival's everyday doings, which are folded away.


@dataclass
class Chapter:
    title: str
    seat: Seat | None = None
    stories: list[Story] = field(default_factory=list)


def chapters(events: Sequence[Event], say: Narrator) -> list[Chapter]:
    """One for each player's turn and each production."""
    me, turn = say.view.seat, 0
    book = [Chapter("")]
    moves: Story | None = None
    fight: Story | None = None
    risk: e.RiskRolled | None = None
    for event in not_undone(events, lasting=(e.PostLifted,)):  # Every change of posts is public (SC-14).
        stories, line = book[-1].stories, say.line(event)
        match event:
            case e.TurnBegan(turn, seat):
                book.append(Chapter(f"Turn {turn}", seat))
                moves = fight = None
            case e.ProductionBegan(turn):
                book.append(Chapter(f"Production after turn {turn}"))
                fight = None
            case e.Moved(seat, path):
                if moves is None:
                    stories.append(moves := Story(Line(""), mine=False, routine=True))
                moves.hexes = list(dict.fromkeys([*moves.hexes, path[-1]]))
                text = f"{say.who(seat)} moved {counted(len(moves.hexes), 'stack')}:"
                moves.line = Line(text, None, seat, rule=RULES[e.Moved])
            case e.RiskRolled(star, dice):
                risk = event
                if LOST_ON not in dice:
                    text = f"{counted(len(dice), 'unescorted ship')} survived exploring {say.star(star)}."
                    survived = Line(text, star, me, rule=RULES[e.RiskRolled])
                    stories.append(Story(survived, mine=False, details=[event], routine=True))
            case e.LostExploring(seat) if seat == me and line and risk:
                text = f"{line.text} Without a warship, a ship at a new star is lost on a 1."
                stories.append(Story(line._replace(text=text), mine=True, details=[risk]))
            case e.AttackAnnounced() if _goes_on(fight, event):
                pass  # Another round of the same assault.
            case e.ShipsSighted() if line:
                stories.append(Story(line, mine=True, sighting=True))
            case e.BattleBegan(star, attacker, rival) | e.AttackAnnounced(star, attacker, rival) if line:
                stories[:] = [story for story in stories if not (story.sighting and story.line.hex == star)]
                fight = Story(line, me in (attacker, rival), key=f"fight-{turn}-{attacker}-{len(stories)}")
                one_sided = isinstance(event, e.BattleBegan) and any(
                    ships.keys().isdisjoint(WARSHIPS) for ships in event.forces.values()
                )
                fight.routine = one_sided and not fight.mine
                stories.append(fight)
            case e.Barrage() if fight:
                fight.details.append(event)
            case e.Withdrew() | AnsweredFor() if fight and line:
                fight.details.append(line)
            case e.BattleEnded(_, holder) if fight and line:
                fought = any(isinstance(detail, e.Barrage) for detail in fight.details)
                tone = "bad" if fight.mine and holder != me else line.tone
                setbacks = (detail for detail in fight.details if isinstance(detail, Line) and detail.tone == "bad")
                fight.outcome = line._replace(tone=tone) if fought or any(setbacks) else None
            case _ if line and not any(story.line == line for story in stories[-1:]):
                mine = me is not None and (line.seat == me or bool(line.tone))
                stories.append(Story(line, mine, routine=isinstance(event, ROUTINE) and not line.tone))
    return [chapter for chapter in book if chapter.stories]


def losses(rounds: Sequence[e.Barrage]) -> dict[Seat, Counter[str]]:
    totals: dict[Seat, Counter[str]] = {}
    for barrage in rounds:
        for seat, lost in barrage.losses.items():
            totals.setdefault(seat, Counter()).update(lost)
    return {seat: lost for seat, lost in totals.items() if lost}


def _goes_on(fight: Story | None, attack: e.AttackAnnounced) -> bool:
    """Whether the attack is on just the bases that survived the last round."""
    for last in [detail for detail in (fight.details if fight else ()) if isinstance(detail, e.Barrage)][-1:]:
        left = Counter(last.forces.get(attack.owner, {})) - Counter(last.losses.get(attack.owner, {}))
        return last.star == attack.star and bool(left) and left == Counter(attack.bases)
    return False


def stories(events: Sequence[Event], say: Narrator) -> list[Story]:
    return [story for chapter in chapters(since_last_turn(events, say.view), say) for story in chapter.stories]


class Digest(NamedTuple):
    alerts: list[Story]
    own: list[Story]
    others: list[Story]
    routine: dict[Seat, list[Story]]


def digest(events: Sequence[Event], say: Narrator) -> Digest:
    """The news since the last turn, with what is wrong first."""
    view = say.view
    sorted_out = Digest([], [], [], {})
    for story in stories(events, say):
        if story.routine and story.line.seat:
            if story.line.seat != view.seat:
                sorted_out.routine.setdefault(story.line.seat, []).append(story)
        elif (story.outcome or story.line).tone == "bad":
            sorted_out.alerts.append(story)
        else:
            (sorted_out.own if story.mine else sorted_out.others).append(story)
    sorted_out.alerts.reverse()
    if view.empire and not view.result:
        sorted_out.own[:0] = (Story(line, mine=True) for line in approaches(say))
    return sorted_out


def approaches(say: Narrator) -> Iterator[Line]:
    """Rival stacks that flew straight toward a colony, and could reach it by flying as far again."""
    view = say.view
    for seat, rival in view.footprints.items():
        paths = [path for path in rival.paths if seat != view.seat and path[-1] in rival.stacks]
        pace = max(map(len, rival.paths), default=1) - 1
        nearing = {
            star: path[-1]
            for star in view.me.home_stars
            for path in paths
            if 0 < (away := view.board.distance(star, path[-1])) <= pace
            and view.board.distance(star, path[0]) - away == len(path) - 1
        }
        if nearing:
            text = f"{say.who(seat)} has ships heading toward {say.places(nearing)}."
            yield Line(text, next(iter(nearing.values())), seat, rule="3.7.2")


def since_last_turn(events: Sequence[Event], view: View) -> Sequence[Event]:
    """From the start of this seat's last finished turn. A spectator gets the last round."""
    starts = [number for number, event in enumerate(events) if isinstance(event, e.TurnBegan)]
    own = [number for number, event in enumerate(events) if isinstance(event, e.TurnBegan) and event.seat == view.seat]
    back, among = (2 if view.active == view.seat else 1, own) if own else (len(view.seats), starts)
    return events[among[-back] :] if len(among) >= back else events
