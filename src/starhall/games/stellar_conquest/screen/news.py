"""The log, and "since your last turn"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from starhall.engine import AnsweredFor, Event, Seat, Undone
from starhall.games.stellar_conquest import events as e
from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.narration import Line, Narrator
from starhall.games.stellar_conquest.view import View
from starhall.screen.words import counted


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
    for event in events:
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
                    stories.append(moves := Story(Line(""), mine=False))
                moves.hexes = list(dict.fromkeys([*moves.hexes, path[-1]]))
                moves.line = Line(f"{say.who(seat)} moved {counted(len(moves.hexes), 'stack')}:", None, seat)
            case e.RiskRolled(star, dice):
                safe = "All came through." if 1 not in dice else "Each 1 is a ship lost."
                text = f"{counted(len(dice), 'unescorted ship')} ran the risk of exploring {say.star(star)}. {safe}"
                stories.append(Story(Line(text, star, me), mine=1 in dice, details=[event]))
            case e.AttackAnnounced() if _goes_on(fight, event):
                pass  # Another round of the same assault.
            case e.ShipsSighted() if line:
                stories.append(Story(line, mine=True, sighting=True))
            case e.BattleBegan(star, attacker, rival) | e.AttackAnnounced(star, attacker, rival) if line:
                stories[:] = [story for story in stories if not (story.sighting and story.line.hex == star)]
                fight = Story(line, me in (attacker, rival), key=f"fight-{turn}-{attacker}-{len(stories)}")
                stories.append(fight)
            case e.Barrage() if fight:
                fight.details.append(event)
            case e.Withdrew() | AnsweredFor() if fight and line:
                fight.details.append(line)
            case e.BattleEnded() if fight:
                fight.outcome = line
            case _ if line:
                concerns_me = (
                    line.seat == me or bool(line.tone) or (isinstance(event, e.Examined) and event.mover == me)
                )
                stories.append(Story(line, concerns_me and me is not None and not isinstance(event, Undone)))
    return [chapter for chapter in book if chapter.stories]


def _goes_on(fight: Story | None, attack: e.AttackAnnounced) -> bool:
    """Whether the attack is on just the bases that survived the last round."""
    for last in [detail for detail in (fight.details if fight else ()) if isinstance(detail, e.Barrage)][-1:]:
        left = Counter(last.forces.get(attack.owner, {})) - Counter(last.losses.get(attack.owner, {}))
        return last.star == attack.star and bool(left) and left == Counter(attack.bases)
    return False


def stories(events: Sequence[Event], say: Narrator) -> list[Story]:
    return [story for chapter in chapters(since_last_turn(events, say.view), say) for story in chapter.stories]


def since_last_turn(events: Sequence[Event], view: View) -> Sequence[Event]:
    """From the start of this seat's last finished turn. A spectator gets the last round."""
    starts = [number for number, event in enumerate(events) if isinstance(event, e.TurnBegan)]
    own = [number for number, event in enumerate(events) if isinstance(event, e.TurnBegan) and event.seat == view.seat]
    back, among = (2 if view.active == view.seat else 1, own) if own else (len(view.seats), starts)
    return events[among[-back] :] if len(among) >= back else events
