"""The answers that the page gives by itself, so that a lone player is stopped only for a real choice."""

from collections.abc import Sequence

from starhall.engine import Commit, Seat
from starhall.games.stelcon import odds
from starhall.games.stelcon.rules import exploration
from starhall.games.stelcon.rules.movement import Movement
from starhall.games.stelcon.rules.polls import CardPoll, Pass
from starhall.games.stelcon.screen import hand
from starhall.games.stelcon.screen.ui import Ui
from starhall.games.stelcon.situation import Situation
from starhall.games.stelcon.tally import combatants
from starhall.games.stelcon.view import View
from starhall.screen import Automatic
from starhall.screen.asking import deciding

GLANCE, WATCH = 600, 1400  # Milliseconds, for a battle's opening and for dice.


def automatic(view: View, ui: Ui, watched: bool) -> Automatic | None:
    answer = _answer(view, ui, watched)
    return None if answer and answer.pause == WATCH and ui.waits else answer


def _answer(view: View, ui: Ui, watched: bool) -> Automatic | None:
    question, s = deciding(view), view.table
    if isinstance(question, Movement):
        idle = not any(s.ships_of(seat) or s.craft_of(seat) for seat in question.seats)
        return Automatic(Commit()) if idle else None
    if not isinstance(question, CardPoll):
        return None
    if question.window == "free" and view.me in s.turn.seats and ui.finished == s.galaxy.serial:
        return Automatic(Pass())  # They have just said that they are done, whatever they hold.
    if watched:
        return None
    if question.window == "post" and not ui.meddle and _beating_militia(view):
        return Automatic(Pass(), WATCH)
    if question.window != "reply" and not ui.meddle and _over_producing(view):
        return Automatic(Pass(), WATCH)
    if question.window == "pre" and not ui.meddle and ui.finished == s.galaxy.serial and _nothing_new(view):
        return Automatic(Pass(), GLANCE)
    if hand.usable(view) or stopping(view, ui):
        return None
    battle = s.galaxy.battle
    if battle and (battle.holder or view.me in combatants(s)) and question.window != "reply":
        return Automatic(Pass(), GLANCE if question.window == "pre" else WATCH)
    return Automatic(Pass(), WATCH if view.me in question.involved else 0)


def playable(view: View) -> list[str]:
    return [card for card in dict.fromkeys(view.hand) if hand.prospect(view, card)]


def stopping(view: View, ui: Ui) -> list[str]:
    """The cards in hand for which a lone player is stopped in this poll."""
    s, window, cards = view.table, view.asked(CardPoll).window, playable(view)
    battle, roll = s.galaxy.battle, s.galaxy.exploration
    between_players = battle and battle.holder and not roll
    if bystander(view):
        turn_ends = window == "free" and s.turn.step == "draw"  # The next turn offers the same plays.
        if not ui.meddle and (turn_ends or (window != "reply" and (battle or roll) and not between_players)):
            return []
        cards = [card for card in cards if card not in ui.saved]
    partner = any(seat != view.me and not s.opposed(view.me, seat) for seat in _rolling(s))
    gifts = ui.meddle or partner or between_players
    return [card for card in cards if gifts or hand.prospect(view, card) == "lit"]


def bystander(view: View) -> bool:
    """The poll concerns nobody on the reader's side, and no homeworld is at stake."""
    s = view.table
    concerned = {*view.asked(CardPoll).involved, *_rolling(s)}
    return concerned.isdisjoint(s.sides[view.me]) and not (s.galaxy.battle and s.galaxy.battle.at in s.homes)


def _rolling(s: Situation) -> Sequence[Seat]:
    return (s.galaxy.exploration.seat,) if s.galaxy.exploration else combatants(s)


def _over_producing(view: View) -> bool:
    """The reader's exploration roll could be no better."""
    roll = view.galaxy.exploration
    return roll is not None and roll.seat == view.me and exploration.shift(roll.total) > 0


def _nothing_new(view: View) -> bool:
    """The reader attacks militia, and could have played each of their cards before choosing to fight."""
    battle = view.table.battle
    if battle.defender.side or view.me not in battle.attacker.side or hand.usable(view):
        return False
    own = (card for card in view.hand if hand.prospect(view, card) == "lit")
    modes = (mode for card in own for mode in hand.modes(view, {"kind": "play", "card": card}).values())
    return all("turn" in mode.windows for mode in modes)


def _beating_militia(view: View) -> bool:
    """A higher score gains nothing against militia, and a rival's card would open a new poll."""
    battle = view.table.battle
    return not battle.defender.side and view.me in battle.attacker.side and odds.chance(view.table, battle) == 1
