"""From a card's play to its effect: cancel chains and Clones (supplement 3.4)."""

from collections.abc import Sequence

from msgspec.structs import replace

from starhall.engine import Step, Task
from starhall.games.stelcon import events
from starhall.games.stelcon.rules import decks, legality, rests
from starhall.games.stelcon.rules.berths import all_boosted
from starhall.games.stelcon.rules.table import announce, edit, look, new_id
from starhall.games.stelcon.rules.timing import OpenWindow
from starhall.games.stelcon.state import Game, Played


def make_pending(game: Game, played: Played) -> Sequence[Step]:
    """The card has left its hand."""
    played = replace(played, id=new_id(game, "play"))
    edit(game, pending=(*game.world.galaxy.pending, played))
    announce(game, events.CardPlayed(played))
    rests.end(game, "turn")
    return (OpenWindow("reply"),)


def unanswered(game: Game) -> Sequence[Step]:
    """REPLY has closed on the newest card."""
    s = look(game)
    *pending, newest = s.galaxy.pending
    ready, copies = [], s.galaxy.copies
    if s.mode(newest).verb == "cancel":
        victim = pending.pop()
        announce(game, events.CardCancelled(victim, newest))
        for played in (victim, newest):
            decks.discard(game, played.card, "play", played.player)
    elif pending:
        copies = (*copies, newest)
    else:
        ready.append(newest)
    if pending:
        edit(game, pending=tuple(pending), copies=copies)
        return (OpenWindow("reply"),)
    ready += sorted(copies, key=lambda copy: int(copy.id.rpartition("-")[2]))  # In the order played.
    edit(game, pending=(), copies=(), resolving=(*s.galaxy.resolving, *reversed(ready)))
    return [TakeEffect() for _ in ready]


class TakeEffect(Task, frozen=True):
    def run(self, game: Game) -> Sequence[Step]:
        *later, played = game.world.galaxy.resolving
        edit(game, resolving=tuple(later), craft=all_boosted(look(game)))
        s = look(game)
        verb, stands = legality.verb_of(s, played), legality.stands(s, played)
        announce(game, events.CardResolved(played) if stands else events.CardWasted(played))
        steps = verb.act(game, played) if stands else ()
        if not (stands and verb.lingers):
            decks.discard(game, played.card, "play", played.player)
        return steps
