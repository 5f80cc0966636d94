"""Figures of the position that several kinds of advice give as their reason."""

from starhall.games.stelcon.bot.threats import Threats
from starhall.games.stelcon.forecast import defence
from starhall.games.stelcon.naming import Names
from starhall.games.stelcon.situation import Situation

LONGEST = 160  # Characters: three lines on a phone.


def briefly(full: str, short: str) -> str:
    return full if len(full) <= LONGEST else short


def threat(say: Names, s: Situation, home_only: bool = False) -> str | None:
    """The gravest that a rival could make next turn. One to the homeworld comes before all others."""
    me, threats = say.view.me, Threats(s, say.view.me)
    places = [at for at in s.held(me) if at == s.home(me) or not home_only]
    strikes = [(at, seat, round(strike)) for at in places for seat, strike in threats.against(at)]
    if not strikes:
        return None
    at, seat, strike = max(strikes, key=lambda it: (it[0] == s.home(me), it[2] - defence(s, it[0])))
    guard = defence(s, at)
    return f"{say.who(seat)} could bring about {strike} firepower to {say.place(at)}, where you will have {guard}."
