"""The `normal` bot's move, in words and with its reason."""

from collections.abc import Mapping

from starhall.engine import Action, Commit, RemoveLine, Rewrite, Seat
from starhall.games.stelcon.advisor import answers, cards, plans, spending
from starhall.games.stelcon.bot.player import Player
from starhall.games.stelcon.bot.temperament import NORMAL
from starhall.games.stelcon.narration import Narrator
from starhall.games.stelcon.rules.deeds import Discard, Transfer
from starhall.games.stelcon.rules.plays import Aim, Play, PlayFor, Use
from starhall.games.stelcon.rules.polls import Pass
from starhall.games.stelcon.rules.star_dock import StarDock
from starhall.games.stelcon.view import View
from starhall.screen import Advice
from starhall.screen.words import opening


def advise(view: View, names: Mapping[Seat, str]) -> Advice:
    say, bot = Narrator(view, names), Player(NORMAL, seed=0)
    if isinstance(view.question, StarDock):
        bot, purchases, after = spending.rehearsed(view)
        if purchases:
            move, reason = map(opening, spending.told(say, purchases, after))
            return Advice(move, reason, purchases, "Do all this" if purchases[1:] else "Do it")
    action = bot.choose(view)
    move, reason = map(opening, _told(say, action))
    return Advice(move, reason, [action], "Fill in my plan" if isinstance(action, Rewrite) else "Do it")


def _told(say: Narrator, action: Action) -> tuple[str, str]:
    match action:
        case Play() | Use() | Aim() | PlayFor() | Pass() | Discard() | Transfer():
            return cards.told(say, action)
        case Rewrite() | RemoveLine() | Commit():
            return plans.told(say, action)
    return spending.finished(say) if isinstance(say.view.question, StarDock) else answers.told(say, action)
